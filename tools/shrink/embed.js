// Makes the embedded board's module small. It is split as the page's is, and the part that has only the
// text and the places of panics is thrown away. Usage: node tools/shrink/embed.js FOLDER split|whole

import { readFileSync, writeFileSync } from "node:fs";
import { withExportsOf } from "./exports.js";
import { shorten } from "./glue.js";
import { PANICS } from "./reach.js";
import { begin, optimised, split } from "./split.js";

const [folder, layout] = process.argv.slice(2);
process.chdir(folder);
const whole = begin("embed_bg.wasm");
if (layout === "split") split(PANICS);
writeFileSync("first.wasm", withExportsOf(whole, readFileSync("first.wasm")));
const { module, glue } = shorten(optimised("first.wasm"), readFileSync("embed.js", "utf8"));
writeFileSync("out/embed_bg.wasm", module);
writeFileSync("out/embed.js", glue);
