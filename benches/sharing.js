// A Sprint as a GIF, and a page with fifty embedded boards.

import { readFileSync, statSync } from "node:fs";
import { kilobytes } from "../tools/download.js";
import { Game, initSync } from "../www/pkg/fourfall.js";
import { inFreshPage, open, report, site, threadTime } from "./measure.js";

/** @typedef {import("@playwright/test").Page} Page */

const WOBBLE = ["ArrowLeft", "ArrowRight", "ArrowUp", "KeyZ"];

/**
 * Our bot's, with each piece moved four times before it is placed.
 * @param {number} ms for each piece
 */
async function sprint(ms) {
  const built = new URL("../target/web/bot/out/", import.meta.url);
  const script = readFileSync(new URL("bot.js", built), "base64");
  const bot = await import(`data:text/javascript;base64,${script}`);
  bot.initSync({ module: readFileSync(new URL("bot_bg.wasm", built)) });
  initSync({ module: readFileSync(new URL("../www/pkg/fourfall_bg.wasm", import.meta.url)) });
  const game = new Game({ mode: "sprint", seed: 1 });
  while (!game.over) {
    for (const code of WOBBLE) {
      game.advance(ms / 5);
      game.key(code);
    }
    game.advance(ms / 5);
    game.place(bot.suggest(game.replay(), { nodes: 2000 })[0]);
  }
  return game;
}

/** @type {(page: Page, game: Game) => Promise<void>} */
async function gif(page, game) {
  await open(page, `#replay=${game.replay()}`);
  await page.locator("#viewer [data-open=share]").click();
  await page.locator("#share .tabs [value='1']").click();
  const start = performance.now();
  await page.locator("#share [value=gif]").click();
  await page.locator("#share-range").waitFor();
  await page.locator("#share [value=copy]").waitFor();
  const seconds = (performance.now() - start) / 1000;
  const download = page.waitForEvent("download");
  await page.locator("#share-main").click();
  const megabytes = statSync(await (await download).path()).size / 1e6;
  console.log(`a Sprint of ${Math.round(game.timeMs / 1000)} s as a GIF`);
  report(`  ${seconds.toFixed(1)} s`, seconds, 5);
  report(`  ${megabytes.toFixed(2)} MB`, megabytes, 2);
}

/** @type {(page: Page, game: Game) => Promise<void>} */
async function fiftyBoards(page, game) {
  const boards = `<fourfall-board text="${game.replay()}"></fourfall-board>`.repeat(50);
  const loading = await threadTime(page, async () => {
    await page.setContent(`<script src="${site.url}pkg/embed.js" defer></script>${boards}`);
    await page.locator(".seat").nth(49).waitFor();
    await page.waitForTimeout(500);
  });
  const resting = await threadTime(page, () => page.waitForTimeout(2000), "ScriptDuration");
  console.log(`fifty embedded Sprints load in ${loading.toFixed(0)} ms of thread time`);
  report(`  script at rest: ${resting.toFixed(1)} ms`, resting, 0);
}

export async function sharing() {
  const games = [await sprint(600), await sprint(3000)];
  for (const game of games) await inFreshPage((page) => gif(page, game));
  await inFreshPage((page) => fiftyBoards(page, games[0]));
  const size = kilobytes("pkg/embed.js");
  report(`embed.js: ${size.toFixed(1)} kB gzipped`, size, 110);
}
