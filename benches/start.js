// How soon the page can be played: in the main thread's time, and on a slow line.

import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "../tools/server.js";
import { serve } from "../tools/site.js";
import { inFreshPage, median, report, site, threadTime } from "./measure.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROUNDS = 9;
const AFTER_LOAD_MS = 500;
const SLOW_LINE = {
  offline: false,
  latency: 400,
  downloadThroughput: 50_000,
  uploadThroughput: 50_000,
};
const TARGETS = { ratio: 3, boardS: 2, moveS: 4 };

/** @param {string} url */
const timeToStart = (url) =>
  inFreshPage((page) => threadTime(page, () => page.goto(url).then(() => sleep(AFTER_LOAD_MS))));

async function benchThread() {
  const benches = await serve("benches");
  /** @type {number[][]} */
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push([await timeToStart(`${benches.url}bare-board.html`), await timeToStart(site.url)]);
  }
  benches.close();
  const [bare, game] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  const ratio = median(rounds.map(([bare, game]) => game / bare));
  const times = `${game.toFixed(0)} ms, bare board ${bare.toFixed(0)} ms`;
  report(`starting: ${times}, ratio ${ratio.toFixed(1)}`, ratio, TARGETS.ratio);
}

/**
 * Seconds from the navigation to the first frame with the board, and to a piece that has moved.
 * @param {Page} page
 * @param {string} url
 */
async function visitSlowly(page, url) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.emulateNetworkConditions", SLOW_LINE);
  await page.goto(url, { waitUntil: "commit" });
  /** @param {() => unknown} holds */
  const secondsUntil = async (holds) => {
    await page.waitForFunction(holds);
    return page.evaluate(() => performance.now() / 1000);
  };
  const board = await secondsUntil(
    () => (document.getElementById("well")?.offsetHeight ?? 0) > 300,
  );
  await secondsUntil(() => document.querySelector("#game[data-phase=ready]"));
  for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
  return [board, await secondsUntil(() => document.querySelector("#game .done"))];
}

async function benchSlowLine() {
  const server = await new Server().start();
  /** @type {number[][]} */
  const visits = [];
  for (let round = 0; round < ROUNDS / 3; round++) {
    visits.push(await inFreshPage((page) => visitSlowly(page, server.url)));
  }
  await server.close();
  const [board, move] = [0, 1].map((index) => median(visits.map((visit) => visit[index])));
  report(`on a slow line, the board is drawn in ${board.toFixed(2)} s`, board, TARGETS.boardS);
  report(`on a slow line, a move is made in ${move.toFixed(2)} s`, move, TARGETS.moveS);
}

export async function start() {
  await benchThread();
  await benchSlowLine();
}
