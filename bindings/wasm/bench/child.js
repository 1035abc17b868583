// One measurement in a new process: `node child.js SYSTEM FILE`. It prints milliseconds, and the program's output.

import { readFileSync } from "node:fs";

const [system, file] = process.argv.slice(2);
const program = readFileSync(file, "utf8");
let output = "";

/** Each loads the program, and gives what runs a goal once. */
const starters = {
  async ferz() {
    const { Engine } = await import("../dist/node.js");
    const engine = await Engine.create({ output: text => (output += text), errorOutput() {} });
    engine.consult("program.pl", program);
    return goal => engine.once(goal);
  },
  async swipl() {
    const { default: create } = await import("swipl-wasm");
    const { prolog, FS } = await create({ arguments: ["-q", "-O"], print: line => (output += `${line}\n`), printErr() {} });
    FS.writeFile("/program.pl", program);
    prolog.query("consult('/program.pl')").once();
    return goal => (prolog.query(goal).once().success ? {} : null);
  },
};

const started = performance.now();
const once = await starters[system]();
const loaded = performance.now();
if (!(await once("main"))) throw new Error(`main has failed on ${system}`);
console.log(JSON.stringify({ whole: performance.now() - started, run: performance.now() - loaded, output }));
