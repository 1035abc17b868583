import { readFileSync } from "node:fs";

import { Engine } from "ferz";

export const QUEENS = readFileSync("queens.pl", "utf8");

export async function engineWith(program, options) {
  const engine = await Engine.create(options);
  const faults = engine.consult("test.pl", program);
  if (faults.length > 0) throw new Error(faults[0].text);
  return engine;
}

export async function all(answers, name) {
  const found = [];
  for await (const answer of answers) found.push(answer[name]);
  return found;
}
