// What the scenes of `screens.js` are made of. A step is a function of the game's page.

import { expect } from "./fixtures.js";

/** @typedef {import("./screens.js").Scene} Scene */

/** For what waits on the bot or the server. */
export const SLOW = { timeout: 60_000 };

export const press =
  (...keys) =>
  (game) =>
    game.press(...keys);
export const click = (selector) => (game) =>
  game.page.locator(selector).first().dispatchEvent("click");
export const fill = (selector, text) => (game) => game.page.locator(selector).fill(text);
export const choose = (selector, value) => (game) =>
  game.page.locator(selector).selectOption(value);
export const wait = (ms) => (game) => game.wait(ms);
export const paste = (text) => (game) => game.give("paste", text);
/** A locator's own wait would come to look only once a second. */
export const until = (selector) => (game) => {
  const isVisible = () => game.page.locator(selector).first().isVisible();
  return expect
    .poll(isVisible, { ...SLOW, intervals: [20, 50, 100], message: selector })
    .toBe(true);
};

export const open = (place) => async (game) => {
  await game.historySettled();
  await game.show(place);
  const settled = game.page.locator("#app:not([data-looking], :has(~ #opening[open]))");
  await settled.waitFor({ state: "attached" });
};
export const dropToTheEnd = (game) => game.dropToTheEnd();

/**
 * @param {string} name
 * @param {string} shows selectors, with commas between them
 * @returns {Scene}
 */
export function scene(name, shows, ...steps) {
  const enter = async (game) => {
    for (const step of steps.flat()) await step(game);
  };
  return { name, shows: shows.split(", "), enter, follows: false };
}

/** @returns {Scene} */
export const next = (...parts) => ({ ...scene(...parts), follows: true });
