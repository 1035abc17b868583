// The licences of the crates that are compiled into the module.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { TARGET } from "./toolchain.js";

/**
 * @param {(...words: string[]) => string} cargo runs it, and gives its output
 * @param {{name: string, version: string, license?: string, manifest_path: string}[]} packages
 * @returns {string}
 */
export function notices(cargo, packages) {
  const tree = cargo("tree", "--package", "ferz-wasm", "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.split("\n").map(line => line.split(" ", 2).join(" ")));
  const holders = new Map();
  for (const { name, version, license, manifest_path: manifest } of packages) {
    if (!linked.has(`${name} v${version}`) || !license) continue;
    const files = readdirSync(dirname(manifest)).filter(file => /^licen[cs]e/i.test(file));
    // Where there is a choice, the shorter licence is taken.
    const chosen = / AND /.test(license) ? files : [files.find(file => /mit/i.test(file)) ?? files[0]].filter(Boolean);
    const text = chosen.map(file => readFileSync(join(dirname(manifest), file), "utf8").trim()).join("\n\n") || license;
    holders.set(text, [...(holders.get(text) ?? []), `${name} ${version}`]);
  }
  return [...holders].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}\n`).join("\n");
}
