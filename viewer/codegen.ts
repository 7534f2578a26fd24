// The viewer's types and checks, from the JSON Schema that generate.py writes.
import { Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import { compile, type JSONSchema } from "json-schema-to-typescript";

const HEADER = "// Generated from format.schema.json by `make viewer`. Do not edit.\n";
const CHECKED = ["Analysis", "Comparison", "Input"];
/** The viewer writes these itself, and may leave out what has a default. */
const WRITTEN = ["Input", "Marks"];

export const VALIDATORS_TYPES = `${HEADER}import type { ErrorObject } from "ajv";
import type { ${CHECKED.join(", ")} } from "./format.ts";

export interface Check<Kind> {
  (data: unknown): data is Kind;
  errors: ErrorObject[];
}
${CHECKED.map((name) => `export const is${name}: Check<${name}>;\n`).join("")}`;

/** Plain functions, so that the page needs no eval. They fill in the defaults. */
export function validators(schema: string): string {
  const ajv = new Ajv2020({
    code: { source: true, esm: true, lines: true },
    useDefaults: true,
    inlineRefs: false,
    messages: false,
    strictTuples: false,
  });
  ajv.addSchema(JSON.parse(schema) as object, "format");
  const exported = CHECKED.map((name): [string, string] => [`is${name}`, `format#/$defs/${name}`]);
  // Even as a module, the code names its helpers with require().
  const imports: string[] = [];
  const code = standalone(ajv, Object.fromEntries(exported)).replace(
    /const (\w+) = require\("(.+?)"\)\.default;/g,
    (_, name: string, path: string) => {
      imports.push(`import ${name}Module from "${path}.js";\n`);
      return `const ${name} = ${name}Module.default ?? ${name}Module;`;
    },
  );
  return `${HEADER}${imports.join("")}${code}\n`;
}

/** In the older dialect that the compiler reads, and without a type for each titled field. */
function plainer(_: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  const node = value as JSONSchema;
  if (typeof node.title === "string") delete node.title;
  if (node.prefixItems)
    return { ...node, items: node.prefixItems as unknown, prefixItems: undefined };
  return node.type === "array" && node.maxItems !== 0
    ? { ...node, minItems: undefined, maxItems: undefined }
    : node;
}

export async function declarations(schema: string): Promise<string> {
  const root = JSON.parse(schema, plainer) as JSONSchema & { $defs: Record<string, JSONSchema> };
  for (const [name, kind] of Object.entries(root.$defs)) {
    if (kind.properties && !WRITTEN.includes(name)) kind.required = Object.keys(kind.properties);
  }
  const anyOf = [...CHECKED, "Listing", "Workings", "Heads", "Picture"].map((name) => ({
    $ref: `#/$defs/${name}`,
  }));
  return compile({ anyOf, $defs: root.$defs }, "Checked", {
    bannerComment: HEADER,
    additionalProperties: false,
  });
}
