import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";
import typescript from "typescript-eslint";

/** A folder of the viewer imports only from those before it. */
const LEVELS = ["kit", "state", "plot", "export", "panels"];

export default defineConfig(
  { ignores: ["viewer/generated/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with h(), so that text stays text.",
        })),
      ],
    },
  },
  {
    files: ["viewer/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: { "import-x/extensions": [".ts"] },
    rules: {
      // Without `includeTypes`, a circle that holds one `import type` goes unseen.
      "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }],
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", name: "test", package: "node:test" }] },
      ],
    },
  },
  {
    files: ["viewer/**/*.ts"],
    ignores: ["viewer/kit/viewport.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "CallExpression[callee.property.name=/^(focus|scrollIntoView)$/]",
          "CallExpression[callee.property.name='select'][arguments.length=0]",
          "CallExpression[callee.object.name='window'][callee.property.name=/^scroll/]",
          "CallExpression[callee.name=/^scroll(To|By)?$/]",
          "Property[key.name='autofocus']",
        ].map((selector) => ({
          selector,
          message:
            "Use kit/viewport.ts, so that an embed leaves its host's focus and scroll alone.",
        })),
      ],
    },
  },
  LEVELS.slice(0, -1).map((folder, level) => ({
    files: [`viewer/${folder}/**`],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: LEVELS.slice(level + 1).map((above) => `../${above}/*`) },
      ],
    },
  })),
  {
    files: ["viewer/engine/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: LEVELS.slice(LEVELS.indexOf("plot")).map((above) => `../${above}/*`) },
      ],
    },
  },
  // A classic script in ES5, whose interface adds to the global Window.
  {
    files: ["viewer/start.ts"],
    rules: { "no-var": "off", "@typescript-eslint/no-unused-vars": "off" },
  },
  {
    files: ["visbert/ui/boot.js"],
    languageOptions: { globals: { element: "readonly", props: "readonly" } },
  },
);
