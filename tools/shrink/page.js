// Makes the page's module small: splits it in two, optimises both parts, and shortens the glue.
// Usage: node tools/shrink/page.js FOLDER split|whole. FOLDER has wasm-bindgen's input and output.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { laterFunctions } from "./reach.js";
import { assemble, chunk, list, number, open, Reader, SECTION, sections } from "./wasm.js";

const OPTIMISE = ["-Oz", "--strip-debug", "--strip-producers", "--strip-target-features"];

/** @type {(tool: string, ...args: string[]) => unknown} */
const run = (tool, ...args) => execFileSync(tool, args, { stdio: ["ignore", 2, 2] });

/** @param {string} file */
function optimised(file) {
  run("wasm-opt", file, "--output", file, ...OPTIMISE);
  return readFileSync(file);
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
  writeFileSync("later.txt", laterFunctions(readFileSync("linked.wasm")).join("\n"));
  run(
    "wasm-split",
    ...["first.wasm", "--split-funcs", "@later.txt", "--no-placeholders", "--quiet"],
    ...["-o1", "first.wasm", "-o2", "second.wasm"],
  );
  return optimised("second.wasm");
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
