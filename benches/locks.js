// The main thread's longest task after a lock, for the locks that draw the most.

import { setTimeout as sleep } from "node:timers/promises";
import { encoder, Field } from "tetris-fumen";
import { inFreshPage, longest, open, reach, report, tasksDuring, timeToOpen } from "./measure.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROUNDS = 5;
const TARGET_MS = 16;
/** The longest effect is over by then. */
const EFFECTS_MS = 1800;

/** @param {number} count rows of mixed colours, each with its last cell open */
const rows = (count) =>
  Array.from(
    { length: count },
    (_, row) =>
      `${"IJLOSTZ"
        .repeat(3)
        .slice(row % 7)
        .slice(0, 9)}_`,
  );

/** @param {number} count rows that an upright I on the right does not fill */
const cover = (count) => rows(count).map((row) => `_${row.slice(1)}`);

/** @type {(stack: string[]) => (page: Page) => Promise<void>} */
const inPractice = (stack) => async (page) => {
  const fumen = encoder.encode([{ field: Field.create(stack.join("")), comment: "#Q=[](I)T" }]);
  await timeToOpen(page, fumen, "#game[data-phase=playing]");
  for (const key of ["ArrowUp", ...Array(4).fill("ArrowRight")]) await page.keyboard.press(key);
};

/** @param {Page} page */
async function beforeTheEnd(page) {
  await open(page, "?rules=standard_goal-pieces_target-8");
  await page.keyboard.press("Enter");
  await reach(page, "playing");
  for (let piece = 1; piece < 8; piece++) await page.keyboard.press("Space");
}

/** Each leaves the page one hard drop from its lock. */
const LOCKS = {
  "a plain lock": inPractice(cover(8)),
  "a quad under 4 rows": inPractice([...cover(4), ...rows(4)]),
  "a quad under 12 rows, the most that collapse": inPractice([...cover(12), ...rows(4)]),
  "an all clear": inPractice(rows(4)),
  "the last lock, with its result": beforeTheEnd,
};

export async function locks() {
  for (const [name, prepare] of Object.entries(LOCKS)) {
    let worst = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const tasks = await inFreshPage(async (page) => {
        await prepare(page);
        await sleep(500);
        return tasksDuring(page, () => page.keyboard.press("Space").then(() => sleep(EFFECTS_MS)));
      });
      worst = Math.max(worst, longest(tasks, "thread"));
    }
    report(`${name}: ${worst.toFixed(1)} ms at worst`, worst, TARGET_MS);
  }
}
