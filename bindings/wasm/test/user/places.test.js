// The package where its users have it: under TypeScript, in a bundle, in a page and in a worker.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { test } from "node:test";

const tool = createRequire(process.env.FERZ_PACKAGE);
const USE = `const engine = await Engine.create(options);
  const signal = AbortSignal.timeout(30), ending = await engine.once("repeat, fail", {}, { signal }).catch(error => error.name);
  return [ending, (await engine.once("consult(example(queens)), queens(4, Qs)")).Qs];`;
const EXPECTED = ["TimeoutError", [3, 1, 4, 2]];

test("the types fit a user's program", () => {
  const words = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "typed.ts"];
  assert.equal(execFileSync(process.execPath, [tool.resolve("typescript/bin/tsc"), ...words], { encoding: "utf8" }), "");
});

test("the module does not say where it was built", () => {
  const bytes = readFileSync("node_modules/ferz/dist/ferz.wasm");
  assert.ok(!bytes.includes(join(process.env.FERZ_PACKAGE, "..", "..", "target")) && !bytes.includes("registry/src"));
});

test("it runs in a page, in a worker and in a bundle", async context => {
  const { outputFiles: [bundle] } = tool("esbuild").buildSync({
    stdin: { contents: `import { Engine } from "ferz"; import wasm from "ferz/ferz.wasm"; export default async (options = { wasm }) => { ${USE} };`, resolveDir: "." },
    bundle: true, format: "esm", loader: { ".wasm": "binary" }, write: false,
  });
  const made = {
    "/": "<!doctype html>",
    "/bundle.js": bundle.text,
    "/plain.js": `import { Engine } from "/node_modules/ferz/dist/index.js"; export default async options => { ${USE} };`,
    "/worker.js": 'import run from "/plain.js"; postMessage(await run());',
  };
  const server = createServer(({ url }, response) => {
    const body = made[url] ?? (url.startsWith("/node_modules/ferz/dist/") ? readFileSync(`.${url}`) : "");
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html").end(body);
  });
  await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map(folder => join(folder, "chromium")).find(existsSync);
  const browser = await tool("playwright-core").chromium.launch({ executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  assert.deepEqual(await page.evaluate('import("/plain.js").then(module => module.default())'), EXPECTED);
  assert.deepEqual(await page.evaluate('import("/bundle.js").then(module => module.default())'), EXPECTED);
  const inWorker = 'new Promise(resolve => { new Worker("/worker.js", { type: "module" }).onmessage = event => resolve(event.data); })';
  assert.deepEqual(await page.evaluate(inWorker), EXPECTED);
});
