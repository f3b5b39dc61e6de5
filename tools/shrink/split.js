// What the page's module and the embedded board's share. It works on files in the present folder.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { moveData } from "./data.js";
import { lazyPart } from "./reach.js";
import { assemble, Reader, SECTION, sections } from "./wasm.js";

// The stack comes first in memory, so that nothing lies in its lowest kilobyte.
const OPTIMISE = [
  "--low-memory-unused",
  "-Oz",
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

/** @type {(tool: string, ...args: string[]) => unknown} */
const run = (tool, ...args) => execFileSync(tool, args, { stdio: ["ignore", 2, 2] });

/** @param {string} file */
export function optimised(file) {
  run("wasm-opt", file, "--output", file, ...OPTIMISE);
  return readFileSync(file);
}

/** @param {import("./wasm.js").Section} section */
const isForLinker = ({ id, body }) =>
  id === SECTION.custom && /^(linking|reloc\.)/.test(new Reader(body).name());

/**
 * Writes first.wasm, and returns it.
 * @param {string} file wasm-bindgen's output
 */
export function begin(file) {
  const whole = assemble(sections(readFileSync(file)).filter((section) => !isForLinker(section)));
  writeFileSync("first.wasm", whole);
  return whole;
}

/**
 * Takes all that lies behind these functions out of first.wasm, and returns it as a second module.
 * @param {string[]} gates
 */
export function split(gates) {
  const { names: lazy, addresses } = lazyPart(readFileSync("linked.wasm"), gates);
  // wasm-split passes over names that it does not find.
  const whole = readFileSync("first.wasm");
  if (!lazy.some((name) => name.includes(gates[0]) && whole.includes(name))) {
    throw new Error("wasm-bindgen has changed or dropped the names of functions");
  }
  writeFileSync("lazy.txt", lazy.join("\n"));
  run(
    "wasm-split",
    ...["first.wasm", "--split-funcs", "@lazy.txt", "--no-placeholders", "--quiet"],
    ...["-o1", "first.wasm", "-o2", "second.wasm"],
  );
  const [first, second] = moveData(readFileSync("first.wasm"), optimised("second.wasm"), addresses);
  writeFileSync("first.wasm", first);
  return second;
}
