// The built module, loaded as a Node program loads it.

import { readFileSync } from "node:fs";
import { initSync } from "../../www/pkg/fourfall.js";

export { Game, Tiles } from "../../www/pkg/fourfall.js";
export const built = (name) => readFileSync(new URL(`../../www/pkg/${name}`, import.meta.url));
export const { memory } = initSync({ module: built("fourfall_bg.wasm") });
