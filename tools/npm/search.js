// fourfall/search. The page's bot is the same module, and has one more export, which is no promise.

import load, * as engine from "./bot.js";

let isLoaded = false;

/** @param {Parameters<typeof load>[0]} source */
export default async function init(source) {
  await load(source);
  isLoaded = true;
}

function loaded() {
  if (!isLoaded) throw new Error("fourfall/search has an init() of its own; await that first");
  return engine;
}

/** @type {typeof engine.solve} */
export const solve = (pattern, options) => loaded().solve(pattern, options);
/** @type {typeof engine.analyse} */
export const analyse = (pattern, options) => loaded().analyse(pattern, options);
/** @type {typeof engine.suggest} */
export const suggest = (position, options) => loaded().suggest(position, options);
/** @type {typeof engine.review} */
export const review = (game) => loaded().review(game);
