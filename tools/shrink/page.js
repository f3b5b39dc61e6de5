// Makes the page's module small: splits it in two, optimises both parts, and shortens the glue.
// Usage: node tools/shrink/page.js FOLDER split|whole. FOLDER has wasm-bindgen's input and output.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { moveData } from "./data.js";
import { shorten } from "./glue.js";
import { GATE, lazyPart } from "./reach.js";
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
function optimised(file) {
  run("wasm-opt", file, "--output", file, ...OPTIMISE);
  return readFileSync(file);
}

/** Writes first.wasm, and returns the lazy part. */
function split() {
  const { names: lazy, addresses } = lazyPart(readFileSync("linked.wasm"));
  // wasm-split passes over names that it does not find.
  const whole = readFileSync("first.wasm");
  if (!lazy.some((name) => name.includes(GATE) && whole.includes(name))) {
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

/** @param {import("./wasm.js").Section} section */
const isForLinker = ({ id, body }) =>
  id === SECTION.custom && /^(linking|reloc\.)/.test(new Reader(body).name());

const [folder, layout] = process.argv.slice(2);
process.chdir(folder);
const bound = sections(readFileSync("page_bg.wasm"));
writeFileSync("first.wasm", assemble(bound.filter((section) => !isForLinker(section))));
const lazy = layout === "split" ? split() : undefined;
if (lazy) writeFileSync("out/lazy.wasm", lazy);
const { module, glue } = shorten(optimised("first.wasm"), readFileSync("page.js", "utf8"));
writeFileSync("out/page_bg.wasm", module);
writeFileSync("out/page.js", `${glue}export const isSplit = ${layout === "split"};`);
