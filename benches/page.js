// Measures the built page in Chromium. docs/performance.md describes the method.

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { backupOf } from "../scripts/backups.js";
import { launchOptions, serve } from "../scripts/site.js";
import { Game, initSync } from "../www/pkg/fourfall.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROUNDS = 7;
const PRESSES = 100;
const PRESS_GAP_MS = 40;
const IDLE_MS = 2000;
const MOVE_TARGETS = { classic: 1.3, sprint: 1.6 };
const SEEK_TARGET_MS = 50;

const browser = await chromium.launch(launchOptions);
const [site, benches] = await Promise.all([serve("www"), serve("benches")]);

/**
 * @template T
 * @param {(page: Page) => Promise<T>} measure
 * @returns {Promise<T>}
 */
async function inFreshPage(measure) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    return await measure(page);
  } finally {
    await page.close();
  }
}

/**
 * Main-thread milliseconds spent during `activity`.
 * @param {Page} page
 * @param {() => Promise<unknown>} activity
 * @param {string} [metric]
 */
async function threadTime(page, activity, metric = "TaskDuration") {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === metric)?.value ?? Number.NaN);
  };
  const before = await read();
  await activity();
  return (await read()) - before;
}

/**
 * @param {Page} page
 * @param {string} phase
 */
function reach(page, phase) {
  return page.locator(`#game[data-phase=${phase}]`).waitFor();
}

/** @param {Page} page */
async function timePerMove(page) {
  await sleep(300);
  const total = await threadTime(page, async () => {
    const start = performance.now();
    for (let press = 0; press < PRESSES; press++) {
      await page.keyboard.press(press % 4 < 2 ? "ArrowLeft" : "ArrowRight");
      await sleep(Math.max(0, start + (press + 1) * PRESS_GAP_MS - performance.now()));
    }
  });
  return total / PRESSES;
}

/** @param {number[]} values */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * @param {string} figure
 * @param {number} value
 * @param {number} target
 */
function report(figure, value, target) {
  console.log(`${figure} (at most ${target}: ${value <= target ? "met" : "MISSED"})`);
}

/**
 * Bare board and game take turns, so that both meet the same load on the machine.
 * @param {string} mode
 * @param {number} target
 */
async function benchMoves(mode, target) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const bare = await inFreshPage(async (page) => {
      await page.goto(`${benches.url}bare-board.html`);
      return timePerMove(page);
    });
    const game = await inFreshPage(async (page) => {
      await page.goto(`${site.url}?mode=${mode}&seed=${round}`);
      await reach(page, "ready");
      await page.keyboard.press("Enter");
      await reach(page, "playing");
      const time = await timePerMove(page);
      // A game that had paused or ended would have been cheap.
      await reach(page, "playing");
      return time;
    });
    rounds.push({ bare, game });
  }
  const ratios = rounds.map(({ bare, game }) => game / bare);
  const [game, bare] = [median(rounds.map((r) => r.game)), median(rounds.map((r) => r.bare))];
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  report(
    `${mode}: ${game.toFixed(2)} ms a move, bare board ${bare.toFixed(2)} ms, ratio ${median(ratios).toFixed(2)}, ${range}`,
    median(ratios),
    target,
  );
}

/** @param {Page} page */
async function benchIdle(page) {
  await page.goto(site.url);
  const drops = Array(40).fill("Space");
  const keysTo = { ready: [], paused: ["Enter", "p"], over: ["p", ...drops] };
  for (const [phase, keys] of Object.entries(keysTo)) {
    for (const key of keys) await page.keyboard.press(key);
    await reach(page, phase);
    await sleep(1000);
    const script = await threadTime(page, () => sleep(IDLE_MS), "ScriptDuration");
    report(`${phase}: ${script.toFixed(2)} ms of script in ${IDLE_MS} ms`, script, 0);
  }
}

/** An hour of Marathon at three pieces a second. */
function hourLongReplay() {
  initSync({ module: readFileSync(new URL("../www/pkg/fourfall_bg.wasm", import.meta.url)) });
  const game = new Game({ mode: "marathon", goal: Infinity, queue: "O".repeat(11_000) });
  for (let piece = 0; game.timeMs < 3_600_000 && !game.over; piece++) {
    const shift = [-4, 4, -2, 2, 0][piece % 5];
    for (let tap = 0; tap < Math.abs(shift); tap++) {
      game.key(shift < 0 ? "ArrowLeft" : "ArrowRight");
      game.advance(60);
    }
    game.key("Space");
    game.advance(189);
  }
  if (game.over) throw new Error("the game ended before its hour");
  return game.replay();
}

/**
 * @param {Page} page
 * @param {string} text
 * @param {string} sign a selector that matches once the text has been opened
 */
async function timeToOpen(page, text, sign) {
  await page.goto(site.url);
  await reach(page, "ready");
  const start = performance.now();
  const file = { name: "file.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.locator("#import-file").setInputFiles(file);
  await page.locator(sign).waitFor({ timeout: 120_000 });
  return Math.round(performance.now() - start);
}

/** @param {Page} page */
async function benchSeek(page) {
  console.log(
    `opening an hour-long replay: ${await timeToOpen(page, hourLongReplay(), "#viewer")} ms`,
  );
  const times = await page.locator("#timeline").evaluate((timeline) =>
    Array.from({ length: 200 }, (_, index) => {
      const start = performance.now();
      Object.assign(timeline, { value: (index * 1_234_567) % 3_600_000 });
      timeline.dispatchEvent(new Event("input"));
      timeline.getBoundingClientRect();
      return performance.now() - start;
    }),
  );
  const worst = Math.max(...times);
  report(
    `seek: ${median(times).toFixed(1)} ms, at worst ${worst.toFixed(1)}`,
    worst,
    SEEK_TARGET_MS,
  );
}

/** @param {Page} page */
async function benchHistory(page) {
  const listed = "#history[data-games='10000'] #history-rows";
  console.log(`importing 10,000 games: ${await timeToOpen(page, backupOf(10_000), listed)} ms`);
  await page.reload();
  const button = page.locator("[data-command=history]");
  await button.waitFor();
  const time = await button.evaluate(async (button, listed) => {
    const start = performance.now();
    button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    while (!document.querySelector(listed)) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, listed);
  console.log(`opening a history of 10,000 games: ${Math.round(time)} ms`);
}

console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
await inFreshPage(benchIdle);
await inFreshPage(benchSeek);
await inFreshPage(benchHistory);
for (const [mode, target] of Object.entries(MOVE_TARGETS)) await benchMoves(mode, target);
await browser.close();
site.close();
benches.close();
