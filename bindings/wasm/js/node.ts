// The package for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { fetched, loadWith } from "./module.js";

loadWith(async place => {
  const isUrl = (scheme: RegExp) => scheme.test(String(place));
  return isUrl(/^https?:/) ? fetched(place) : WebAssembly.compile(await readFile(isUrl(/^file:/) ? new URL(place) : place));
});

export * from "./index.js";
