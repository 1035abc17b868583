// The notices of everything that is in the page.

import { readFile, readdir } from "node:fs/promises";

async function noticeOf(folder) {
  const name = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!name) throw new Error(`${folder} has no licence file`);
  return (await readFile(new URL(name, folder), "utf8")).trim();
}

/** `inputs` are the paths of the bundled files, from `root`. Packages that have the same notice share it. */
export async function licences(root, inputs) {
  const packages = new Set(inputs.flatMap((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const namesByNotice = new Map([[(await readFile(new URL("../LICENSE-MIT", root), "utf8")).trim(), ["ferz"]]]);
  for (const name of [...packages].sort()) {
    const notice = await noticeOf(new URL(`node_modules/${name}/`, root));
    namesByNotice.set(notice, [...(namesByNotice.get(notice) ?? []), name]);
  }
  const notices = [...namesByNotice].map(([notice, names]) => `== ${names.join(", ")} ==\n\n${notice}`);
  return [...notices, await readFile(new URL(import.meta.resolve("ferz/NOTICES.txt")), "utf8")].join("\n\n");
}
