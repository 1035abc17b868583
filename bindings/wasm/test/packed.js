// Packs the package, installs it in an empty folder outside the checkout, and runs the tests of user/ there.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "ferz-package-"));
const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, stdio: "inherit", env: { ...process.env, FERZ_PACKAGE: here } });
const named = ending => readdirSync(folder).filter(name => name.endsWith(ending));

try {
  run(here, "npm", "pack", "--silent", "--pack-destination", folder, ...process.argv.slice(2));
  cpSync(join(here, "test", "user"), folder, { recursive: true });
  cpSync(join(here, "..", "..", "examples", "queens.pl"), join(folder, "queens.pl"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run(folder, "npm", "install", "--silent", "--offline", "--no-audit", ...named(".tgz").map(name => `./${name}`));
  run(folder, process.execPath, "--expose-gc", "--test", "--test-reporter=spec", ...named(".test.js"));
} finally {
  rmSync(folder, { recursive: true });
}
