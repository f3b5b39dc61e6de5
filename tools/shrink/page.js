// Makes the page's module small: splits it in two, optimises both parts, and shortens the glue.
// Usage: node tools/shrink/page.js FOLDER split|whole. FOLDER has wasm-bindgen's input and output.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { divide } from "./reach.js";
import {
  assemble,
  chunk,
  list,
  number,
  open,
  Reader,
  SECTION,
  sections,
  segments,
} from "./wasm.js";

const OPCODE = { i32Const: 0x41, end: 0x0b };
const OPTIMISE = ["-Oz", "--strip-debug", "--strip-producers", "--strip-target-features"];

/** @typedef {import("./reach.js").Item} Item */

/** @type {(tool: string, ...args: string[]) => unknown} */
const run = (tool, ...args) => execFileSync(tool, args, { stdio: ["ignore", 2, 2] });

/** @param {string} file */
function optimised(file) {
  run("wasm-opt", file, "--output", file, ...OPTIMISE);
  return readFileSync(file);
}

/**
 * Blanks the data that only the later part uses, and returns it as that part's data section.
 * @param {Buffer} module
 * @param {Iterable<Item>} first
 * @param {Iterable<Item>} later
 */
function takeData(module, first, later) {
  /** @param {Item} item */
  const addresses = ({ address, start, end }) =>
    address === undefined ? [] : Array.from({ length: end - start }, (_, at) => address + at);
  // The linker lets a string share the tail of another.
  const moves = new Set([...later].flatMap(addresses));
  for (const address of [...first].flatMap(addresses)) moves.delete(address);

  const taken = [];
  for (const { address, bytes } of segments(module)) {
    for (let end = 0; end < bytes.length; end++) {
      const start = end;
      while (end < bytes.length && moves.has(address + end)) end++;
      if (end === start) continue;
      const place = [Buffer.of(0, OPCODE.i32Const), number(address + start), Buffer.of(OPCODE.end)];
      taken.push(Buffer.concat([...place, chunk(bytes.subarray(start, end))]));
      bytes.fill(0, start, end);
    }
  }
  return list(taken);
}

/**
 * Each import's name ends in a hash, which gzip cannot shrink, and stands in both files.
 * @param {Buffer} module
 * @param {string} glue
 */
function shortenImports(module, glue) {
  const imports = open(module, SECTION.import);
  const entries = imports.list((index) => {
    const [from, name, kind] = [imports.name(), imports.name(), imports.number()];
    const [key, short] = [` ${name}: function`, `_${index.toString(36)}`];
    if (kind !== 0 || !glue.includes(key)) throw new Error(`the glue has no function ${name}`);
    glue = glue.replace(key, ` ${short}: function`).replace(`"${from}": import0`, '"": import0');
    return Buffer.concat([chunk(""), chunk(short), Buffer.of(kind), number(imports.number())]);
  });
  const renamed = sections(module).map(({ id, body }) => ({
    id,
    body: id === SECTION.import ? list(entries) : body,
  }));
  return { module: assemble(renamed), glue };
}

/** Writes first.wasm, and returns the later part. */
function split() {
  const { first, later } = divide(readFileSync("linked.wasm"));
  const laterFunctions = later.filter(({ address }) => address === undefined);
  writeFileSync("later.txt", laterFunctions.flatMap(({ names }) => names).join("\n"));
  const whole = readFileSync("first.wasm");
  const data = { id: SECTION.data, body: takeData(whole, first, later) };
  writeFileSync("whole.wasm", whole);
  run(
    "wasm-split",
    ...["whole.wasm", "--split-funcs", "@later.txt", "--no-placeholders", "--quiet"],
    ...["-o1", "first.wasm", "-o2", "second.wasm"],
  );
  return assemble([...sections(optimised("second.wasm")), data]);
}

/** @param {import("./wasm.js").Section} section */
const isForLinker = ({ id, body }) =>
  id === SECTION.custom && /^(linking|reloc\.)/.test(new Reader(body).name());

const [folder, layout] = process.argv.slice(2);
process.chdir(folder);
const bound = sections(readFileSync("page_bg.wasm"));
writeFileSync("first.wasm", assemble(bound.filter((section) => !isForLinker(section))));
if (layout === "split") writeFileSync("out/later.wasm", split());
const { module, glue } = shortenImports(optimised("first.wasm"), readFileSync("page.js", "utf8"));
writeFileSync("out/page_bg.wasm", module);
writeFileSync(
  "out/page.js",
  `${glue.replace("export { initSync, ", "export { ")}export const isSplit = ${layout === "split"};`,
);
