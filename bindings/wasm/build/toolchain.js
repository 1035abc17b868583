// A Rust that can compile for WebAssembly. Run as a program, this prints the PATH that has one.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";
export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

/** In milliseconds. With no network, rustup may wait for long. */
const PATIENCE = { rustup: 120_000 };

/** @returns {string} */
export function pathWithTarget() {
  const own = join(ROOT, "target", "tools", "rust");
  const withOwn = join(own, "bin") + delimiter + process.env.PATH;
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  const succeeds = (command, ...words) => spawnSync(command, words, { stdio: ["ignore", 2, 2], timeout: PATIENCE[command] }).status === 0;
  if (existsSync(library.trim())) return process.env.PATH;
  if (existsSync(join(own, "lib", "rustlib", TARGET))) return withOwn;
  if (succeeds("rustup", "target", "add", TARGET)) return process.env.PATH;
  // Where rustup cannot add the target, conda-forge has a compiler that comes with it.
  if (succeeds("micromamba", "create", "--yes", "--quiet", "--prefix", own, "--channel", "conda-forge", "rust", `rust-std-${TARGET}`)) return withOwn;
  throw new Error(`Rust has no standard library for ${TARGET}; install it, as with: rustup target add ${TARGET}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(pathWithTarget());
