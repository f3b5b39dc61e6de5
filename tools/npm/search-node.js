// fourfall/search as Node loads it: there, fetch cannot read the module from disk.

import { readFile } from "node:fs/promises";
import load from "./search.js";

export * from "./search.js";

/** @type {typeof load} */
const init = (source) =>
  load(source ?? { module_or_path: readFile(new URL("bot_bg.wasm", import.meta.url)) });

export default init;
