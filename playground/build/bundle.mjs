// Writes dist/index.html, with the styles, the scripts, the engine and the licences inside it.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { licences } from "./licences.mjs";

const root = new URL("..", import.meta.url);

async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: fileURLToPath(root),
    entryPoints: [entry],
    outdir: "dist",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    legalComments: "none",
    loader: { ".pl": "text" },
    ...options,
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text;
  return { script: textOf(".js"), style: textOf(".css"), inputs: Object.keys(metafile.inputs) };
}

// A worker is given the compiled module, so the package never looks for its file.
const worker = await bundle("src/worker/main.ts", { logOverride: { "empty-import-meta": "silent" } });
const page = await bundle("src/main.ts", { define: { WORKER_SCRIPT: JSON.stringify(worker.script) } });
if (page.script.includes("<!--")) throw new Error("a script that holds <!-- may not end where it should");

const engine = await readFile(new URL(import.meta.resolve("ferz/ferz.wasm")));
const notices = await licences(root, [...page.inputs, ...worker.inputs]);
const parts = {
  style: page.style,
  script: page.script,
  wasm: gzipSync(engine, { level: 9 }).toString("base64url"),
  licences: notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const html = (await readFile(new URL("src/index.html", root), "utf8")).replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[name],
);

await mkdir(new URL("dist", root), { recursive: true });
await writeFile(new URL("dist/index.html", root), html);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
console.log(`dist/index.html: ${megabytes(Buffer.byteLength(html))}, and ${megabytes(gzipSync(html).length)} gzipped`);
