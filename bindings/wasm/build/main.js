// Builds dist/: the module, its glue, the JavaScript with its types, and the licences.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { notices } from "./notices.js";
import { pathWithTarget, ROOT, TARGET } from "./toolchain.js";

const here = fileURLToPath(new URL("..", import.meta.url));
const [built, dist] = [join(ROOT, "target", "wasm"), join(here, "dist")];
const [compiled, bound] = [join(built, TARGET, "wasm", "ferz_wasm.wasm"), join(built, "bound")];
const env = { ...process.env, PATH: pathWithTarget(), CARGO_TARGET_DIR: built };
const run = (command, ...words) => execFileSync(command, words, { cwd: here, env, encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", 2] });
const cargo = (...words) => run("cargo", ...words);
const changed = path => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// A panic's message names a file, which should not say where this was built.
const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET));
const folders = new Set([ROOT, ...packages.filter(({ source }) => source).map(crate => join(crate.manifest_path, "..", ".."))]);
const remapping = `target.${TARGET}.rustflags = ${JSON.stringify([...folders].map(folder => `--remap-path-prefix=${folder}=`))}`;
cargo("build", "--package", "ferz-wasm", "--target", TARGET, "--profile", "wasm", "--config", remapping);
if (changed(compiled) > changed(join(bound, "ferz_bg.wasm"))) cargo("run", "--quiet", "--package", "ferz-bindgen", "--", compiled, bound);

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
copyFileSync(join(bound, "ferz_bg.wasm"), join(dist, "ferz.wasm"));
// wasm-bindgen's glue serves one instance. Inside a function, it serves one for each call. It is never given
// anything to fetch, and in Node a mere look at `Response` would load a large library.
const glue = readFileSync(join(bound, "ferz.js"), "utf8");
writeFileSync(join(bound, "glue.js"), `export default function glue(outside, receiver, predicates, Request, Response) {\n${glue}\nreturn wasm_bindgen;\n}\n`);
copyFileSync(join(here, "js", "glue.d.ts"), join(dist, "glue.d.ts"));
writeFileSync(join(dist, "NOTICES.txt"), notices(cargo, packages));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join(ROOT, licence), join(dist, licence));
execFileSync(process.execPath, [createRequire(import.meta.url).resolve("typescript/bin/tsc"), "--emitDeclarationOnly"], { cwd: here, stdio: ["ignore", 2, 2] });
// One file for each entry, so that a page does not fetch import after import.
await build({
  entryPoints: ["js/index.ts", "js/node.ts"], absWorkingDir: here, outdir: dist, bundle: true, format: "esm", external: ["node:*"], keepNames: true,
  plugins: [{ name: "glue", setup: ({ onResolve }) => onResolve({ filter: /\/glue\.js$/ }, () => ({ path: join(bound, "glue.js") })) }],
});
