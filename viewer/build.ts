// Builds the viewer into visbert/export/static, which is committed so that running needs no Node.
// With --check it writes nothing, and fails if a built or generated file is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { build, type BuildOptions, type Metafile } from "esbuild";
import { declarations, validators, VALIDATORS_TYPES } from "./codegen.ts";

const VIEWER = import.meta.dirname;
const ROOT = dirname(VIEWER);
const STATIC = join(ROOT, "visbert", "export", "static");
const RUNTIME = join(ROOT, "visbert", "hosting", "runtime");
const ORT = join(ROOT, "node_modules", "onnxruntime-web", "dist");
/** The first versions with color-mix(), container queries and CompressionStream. */
const BROWSERS = { Safari: "16.4", Chrome: "111", Firefox: "113" };

const read = (path: string) => readFileSync(path, "utf8");

/** A .gz is compared by what it holds, since each version of zlib packs in its own way. */
function emit(path: string, content: string | Buffer): void {
  const data = Buffer.from(content);
  const packed = path.endsWith(".gz");
  const held = existsSync(path) && readFileSync(path);
  if (held && data.equals(packed ? gunzipSync(held) : held)) return;
  if (process.argv.includes("--check")) {
    console.error(`${relative(ROOT, path)} is stale. Run \`make viewer\`.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, packed ? gzipSync(data, { level: 9 }) : data);
  }
}

/** The licence of each package that has code in a bundle. */
function licences({ outputs }: Metafile): string {
  const inputs = Object.values(outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const folders = used.flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const path = join(ROOT, folder);
    const about = JSON.parse(read(join(path, "package.json"))) as Record<string, string>;
    const file = readdirSync(path).find((name) => /^licen[cs]e/i.test(name));
    const text = file ? read(join(path, file)).replaceAll("\r", "").trim() : "";
    return `/*! ${about.name} ${about.version} (${about.license})\n\n${text.replaceAll("*/", "* /")}\n*/\n`;
  });
  return notices.join("");
}

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(VIEWER, entry)],
    absWorkingDir: ROOT,
    preserveSymlinks: true,
    bundle: true,
    minify: true,
    legalComments: "eof",
    target: Object.entries(BROWSERS).map(([name, version]) => name.toLowerCase() + version),
    ...options,
    write: false,
    metafile: true,
  });
  return outputFiles[0].text + licences(metafile);
}

const schema = read(join(VIEWER, "generated", "format.schema.json"));
emit(join(VIEWER, "generated", "format.ts"), await declarations(schema));
emit(join(VIEWER, "generated", "validators.js"), validators(schema));
emit(join(VIEWER, "generated", "validators.d.ts"), VALIDATORS_TYPES);

const versions = Object.entries(BROWSERS).map((browser) => browser.join(" "));
const constants = {
  STYLESHEET: JSON.stringify(await bundle("styles/index.css")),
  BROWSERS: JSON.stringify(new Intl.ListFormat("en-GB", { type: "disjunction" }).format(versions)),
};
const scripts = {
  "start.js": bundle("start.ts", { define: constants, target: "es5" }),
  "viewer.js": bundle("main.ts", { define: constants, globalName: "VisBERT" }),
  "worker.js": bundle("engine/worker.ts", { format: "esm" }),
  // The only stylesheet that plotly.js imports is for its maps.
  "plotly.js": bundle("scatter.ts", {
    define: { global: "window", "define.amd": "false" },
    loader: { ".css": "empty" },
  }),
};
for (const [name, script] of Object.entries(scripts)) emit(join(STATIC, name), await script);
emit(join(STATIC, "page.html"), read(join(VIEWER, "page.html")));
// ONNX Runtime's licence and notices are not in its npm package. They are from its wheel.
emit(
  join(RUNTIME, "ort.js"),
  read(join(ORT, "ort.wasm.bundle.min.mjs")).replace(/\n\/\/# sourceMappingURL.*/, ""),
);
emit(join(RUNTIME, "ort.wasm.gz"), readFileSync(join(ORT, "ort-wasm-simd-threaded.wasm")));
