// Browsers in a room, on a real server of the test's own and in real time.

import { Server } from "../../tools/server.js";
import { violations } from "./axe.js";
import { test as base, expect, GamePage } from "./fixtures.js";
import { SLOW } from "./steps.js";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  server: async ({}, use) => {
    const server = await new Server().start();
    await use(server);
    await server.close();
  },

  /** Opens the room in a browser of its own, unless it is given a `context`. */
  join: async ({ browser, server }, use) => {
    const [contexts, errors] = [new Set(), []];
    await use(async (name, { query = "?room=test", prepare, context, ...options } = {}) => {
      context ??= await browser.newContext({ serviceWorkers: "block", ...options });
      contexts.add(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("request", (it) => it.url().startsWith(server.url) || errors.push(it.url()));
      await page.addInitScript((name) => localStorage.setItem("fourfall.name", name), name);
      await prepare?.(page);
      const game = new GamePage(page, server.url);
      await game.openInRealTime(query);
      if (query)
        await expect(page.locator("#room-members li, #gallery button")).not.toHaveCount(0, SLOW);
      return game;
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
});

export const reach = (game, phase) =>
  expect(game.page.locator("#game")).toHaveAttribute("data-phase", phase, SLOW);
export const expectResult = (game, text) =>
  expect(game.page.locator("#room-result")).toHaveText(text, SLOW);

export async function begin(rounds, ...games) {
  await games[0].page.locator("#room-rounds").selectOption(String(rounds));
  for (const { page } of games)
    await expect(page.locator("#room-summary")).toContainText(`First to ${rounds}`, SLOW);
  for (const game of games) await game.page.locator("[data-command=room-ready]").press("Enter");
  for (const game of games) await reach(game, "playing");
}

export async function keptReplays(game) {
  await expect.poll(() => game.storedKeys("games"), SLOW).not.toEqual([]);
  return game.inStore("games", "getAll");
}

export async function expectAxeFindsNothing(page) {
  expect(await violations(page)).toEqual([]);
}
