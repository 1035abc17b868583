// The package for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { fetched, readWith } from "./module.js";

readWith(place => {
  const isUrl = (scheme: RegExp) => scheme.test(String(place));
  return isUrl(/^https?:/) ? fetched(place) : readFile(isUrl(/^file:/) ? new URL(place) : place);
});

export * from "./index.js";
