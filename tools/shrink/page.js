// Makes the page's module small: splits it in two, optimises both parts, and shortens the glue.
// Usage: node tools/shrink/page.js FOLDER split|whole. FOLDER has wasm-bindgen's input and output.

import { readFileSync, writeFileSync } from "node:fs";
import { lend } from "./exports.js";
import { replaced, shorten } from "./glue.js";
import { GATE, PANICS } from "./reach.js";
import { begin, optimised, split } from "./split.js";

const [folder, layout] = process.argv.slice(2);
process.chdir(folder);
const whole = begin("page_bg.wasm");
const lazy = layout === "split" ? split([GATE, ...PANICS]) : undefined;
if (lazy) writeFileSync("out/lazy.wasm", lazy);
const first = lazy ? lend(optimised("first.wasm"), lazy, whole) : optimised("first.wasm");
const { module, glue } = shorten(first, readFileSync("page.js", "utf8"));
const script = replaced(glue, "export { initSync, ", "export { ");
writeFileSync("out/page_bg.wasm", module);
writeFileSync("out/page.js", `${script}export const isSplit = ${layout === "split"};`);
