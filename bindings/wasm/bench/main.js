// The package beside swipl-wasm, interleaved in one run. ../README.md has the method.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** A short run is disturbed more by whatever else the machine does. */
const SHORT_ROUNDS = 3 * ROUNDS;
const CLASSIC_FOLDER = process.env.CLASSIC_PROGRAMS ?? "/usr/share/doc/gprolog-doc/examples/ExamplesPl";
const near = path => fileURLToPath(new URL(path, import.meta.url));
const QUEENS = readFileSync(near("../../../examples/queens.pl"), "utf8");
const median = values => values.toSorted((one, other) => one - other)[values.length >> 1];

/** Prints a row, and gives the median ratio. */
async function compare(name, measure, rounds = SHORT_ROUNDS) {
  const pairs = [];
  for (let round = 0; round < rounds; round++) pairs.push([await measure("ferz"), await measure("swipl")]);
  if (pairs.some(([own, peer]) => own.output.trim() !== peer.output.trim())) throw new Error(`${name}: the answers differ`);
  const ratio = median(pairs.map(([own, peer]) => peer.time / own.time));
  console.log(`| ${name} | ${median(pairs.map(([, peer]) => peer.time)).toFixed(0)} | ${ratio.toFixed(2)} |`);
  return ratio;
}

function inNode(program, span) {
  return system => {
    const folder = mkdtempSync(join(tmpdir(), "ferz-bench-"));
    writeFileSync(join(folder, "program.pl"), program);
    const result = JSON.parse(execFileSync(process.execPath, [near("child.js"), system, join(folder, "program.pl")], { encoding: "utf8" }));
    rmSync(folder, { recursive: true });
    return { time: result[span], output: result.output.replace(/_[A-Z]?\d+/g, "_") };
  };
}

/** The native benchmark's programs and counts. */
function* classics() {
  for (const [, name, count] of readFileSync(near("../../../benches/peers/workloads.rs"), "utf8").matchAll(/^ {4}\("(\w+)", (\d+)\),$/gm)) {
    const driver = `main :- again(${count}), benchmark(true).\nget_cpu_time(0).\nagain(1) :- !.
again(N) :- \\+ \\+ benchmark(${name === "query" ? "fail" : "false"}), M is N - 1, again(M).\n`;
    const text = readFileSync(join(CLASSIC_FOLDER, `${name}.pl`), "utf8");
    yield [name, text.replace(":- include(common).", () => driver).replaceAll("string(", "own_string(")];
  }
}

/** Each is run in the page, with the program and a goal that binds X. */
const IN_PAGE = {
  ferz: `async (program, goal, started) => {
    const engine = await (await import("/dist/index.js")).Engine.create();
    engine.consult("queens.pl", program);
    const loaded = performance.now(), { X } = await engine.once(goal);
    return [X, started, loaded, performance.now()];
  }`,
  swipl: `async (program, goal, started) => {
    await new Promise(onload => document.head.append(Object.assign(document.createElement("script"), { src: "/node_modules/swipl-wasm/dist/swipl/swipl-web.js", onload })));
    const { prolog, FS } = await SWIPL({ arguments: ["-q", "-O"], locateFile: name => "/node_modules/swipl-wasm/dist/swipl/" + name });
    FS.writeFile("/queens.pl", program);
    prolog.query("consult('/queens.pl')").once();
    const loaded = performance.now(), { X } = prolog.query(goal).once();
    return [X, started, loaded, performance.now()];
  }`,
};

/** A new browser for each measurement, so that no compiled code is left from the last. */
function inChromium(address, goal, countsStart) {
  const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map(folder => join(folder, "chromium")).find(existsSync);
  return async system => {
    const browser = await chromium.launch({ executablePath });
    const page = await browser.newPage();
    await page.goto(address);
    await page.waitForTimeout(1000);
    const [answer, started, loaded, ended] = await page.evaluate(`(${IN_PAGE[system]})(...${JSON.stringify([QUEENS, goal])}, performance.now())`);
    await browser.close();
    return { time: ended - (countsStart ? started : loaded), output: String(answer) };
  };
}

const server = createServer(({ url }, response) => {
  const path = near(`..${new URL(url, "http://localhost").pathname}`);
  const type = { js: "text/javascript", wasm: "application/wasm" }[url.split(".").at(-1)] ?? "text/html";
  response.setHeader("content-type", type).end(url !== "/" && existsSync(path) ? readFileSync(path) : "");
});
await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
const address = `http://127.0.0.1:${server.address().port}/`;

console.log("| Measure | swipl-wasm, ms | ferz, as a multiple of its speed |\n| --- | --- | --- |");
await compare("Chromium: all of `queens(11, _)`, the first run in a new page", inChromium(address, "aggregate_all(count, queens(11, _), X)", false));
await compare("Chromium: from start to the first answer of `queens(8, Qs)`", inChromium(address, "queens(8, X)", true));
server.close();
await compare("Node: the same", inNode(`${QUEENS}\nmain :- queens(8, Qs), print(Qs), nl.`, "whole"));
if (!process.argv.includes("--brief")) {
  const ratios = [];
  for (const [name, program] of classics()) ratios.push(await compare(`Node: ${name}`, inNode(program, "run"), ROUNDS));
  console.log(`\nClassic programs, geometric mean: ${Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length).toFixed(2)}`);
}
for (const path of ["../dist/ferz.wasm", "../../../playground/dist/index.html"].filter(path => existsSync(near(path)))) {
  console.log(`${path.replace(/^(\.\.\/)+/, "")}, gzipped: ${(gzipSync(readFileSync(near(path))).length / 1e6).toFixed(2)} MB`);
}
