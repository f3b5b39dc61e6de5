// Makes the page's module small: splits it into its parts, optimises each, and shortens the glue.
// Usage: node tools/shrink/page.js FOLDER, which has wasm-bindgen's input and output.

import { readFileSync, writeFileSync } from "node:fs";
import { PAGE_PARTS } from "../../www/host/part-order.js";
import { glueFor, replaced, shorten } from "./glue.js";
import { optimise } from "./optimise.js";
import { partition } from "./parts.js";
import { split } from "./split.js";
import { rootsOf } from "./uses.js";
import { exportedNames } from "./wasm.js";

process.chdir(process.argv[2]);
const { module, glue } = shorten(readFileSync("page_bg.wasm"), readFileSync("page.js", "utf8"));
const parts = partition(rootsOf(readFileSync("linked.wasm")), exportedNames(module), PAGE_PARTS);
const [first, ...lazy] = split(module, parts).map((part, index) =>
  optimise(part, `out/${index === 0 ? "page_bg" : parts[index].name}.wasm`),
);
/** In place of wasm-bindgen's many ways to start. */
const started = (/** @type {string} */ glue, /** @type {string} */ start) =>
  replaced(glue, "export { initSync, __wbg_init as default };", start);

const START = `export default async ({ module_or_path }) => {
  const response = await module_or_path;
  if (!response.ok) throw new Error("cannot load " + response.url);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), __wbg_get_imports());
  return __wbg_finalize_init(instance);
};`;
writeFileSync("out/page.js", started(glueFor(glue, [first]), START));

// The lazy parts have a glue of their own, which works on the first module's memory.
const START_OF_PARTS = `export function importsOfParts(first) {
  wasm = first;
  return { ...__wbg_get_imports(), first };
}`;
const unexported = glueFor(glue, lazy).replaceAll(/^export (?=function)/gm, "");
writeFileSync("out/parts.js", started(unexported, START_OF_PARTS));
