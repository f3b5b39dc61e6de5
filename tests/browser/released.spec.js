// All that a player stored with the first release opens, and shows as it did then.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";

const data = (name) =>
  JSON.parse(readFileSync(new URL(`../data/v1/${name}.json`, import.meta.url), "utf8"));
const STORAGE = data("storage");
const SHOWN = data("storage-shown");
// The release added 2 s for each break to a match's row, but not to its result.
SHOWN.history["Two players"][0].row[3] = "0:07.7";
// Its Tutorial theme is a skin now, over the theme that it stood in for.
SHOWN.settings.theme = "dark";

/** As the stored player has set them. */
const KEYS = { left: "j", right: "l", softDrop: "k", hardDrop: "i", hold: "Space" };
const COUNTDOWN_MS = 600;

test.use({ locale: "en-US", timezoneId: "UTC" });

// On a blank page, so that the game finds the database as the release left it, and upgrades it.
test.beforeEach(async ({ game, page }) => {
  const blank = `${game.url}blank`;
  const body = '<link rel="icon" href="data:,">';
  await page.route(blank, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(blank);
  await page.evaluate(async (storage) => {
    const decoded = (value) => {
      if (Array.isArray(value)) return value.map(decoded);
      return value.bytes ? Uint8Array.from(atob(value.bytes), (byte) => byte.charCodeAt(0)) : value;
    };
    Object.assign(localStorage, storage.localStorage);
    const request = indexedDB.open("fourfall", 1);
    request.addEventListener("upgradeneeded", () => {
      for (const [name, records] of Object.entries(storage.indexedDB)) {
        const store = request.result.createObjectStore(name);
        for (const [key, value] of Object.entries(records)) store.put(decoded(value), key);
      }
    });
    await new Promise((done) => request.addEventListener("success", done));
    request.result.close();
  }, STORAGE);
  await page.unrouteAll();
});

test.afterEach(({ game }) => expect(game.notices).toHaveCount(0));

/** The boards and figures on show. Settled cells are capitals, and the piece in play is not. */
function standing(page) {
  return page.evaluate(() => {
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const letter = ({ className }) => className.match(/piece-(\w)\b/)?.[1] ?? "#";
    const symbol = (cell) => {
      if (cell.matches(".done")) return letter(cell).toUpperCase();
      return cell.matches(".current") ? letter(cell) : ".";
    };
    const rows = ({ children }) => {
      const width = [...children].filter((cell) => cell.offsetTop === children[0].offsetTop).length;
      return [...children]
        .map(symbol)
        .join("")
        .match(new RegExp(`.{${width}}`, "g"));
    };
    const pieces = (selector) =>
      shown(`${selector} .current`)
        .filter((_, index) => index % 4 === 0)
        .map(letter)
        .join("");
    const figures = Object.fromEntries(shown("#figures dd").map((dd) => [dd.id, dd.textContent]));
    const [tiles] = shown("#tiles");
    if (!tiles) {
      const boards = shown("#game, #rival .field").map(rows);
      return { figures, hold: pieces("#hold"), next: pieces("#previews"), boards };
    }
    const field = tiles.getBoundingClientRect();
    const lanes = shown("#tiles .black")
      .map((tile) => tile.getBoundingClientRect())
      .filter((box) => box.bottom > field.top + 1 && box.top < field.bottom)
      .sort((a, b) => b.y - a.y)
      .map((box) => Math.round((box.x - field.x) / box.width));
    return { figures, blackLanes: lanes };
  });
}

/** An object with the entry that `read` makes of each element. */
async function table(page, selector, read) {
  return Object.fromEntries(await page.locator(selector).evaluateAll(read));
}

async function play(game) {
  await game.press("Enter");
  if ((await game.phase()) === "countdown") await game.wait(COUNTDOWN_MS);
  await game.reaches("playing");
}

async function plugInPad(page) {
  await page.evaluate(() => {
    const buttons = Array(17).fill({ pressed: false });
    window.pad = { index: 0, connected: true, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
}

/** A real click waits for two still frames, which adds up over so many games. */
const click = (button) => button.dispatchEvent("click");

async function openHistory(game) {
  await game.show("history");
  await expect(game.page.locator("#history-rows tr").first()).toBeVisible();
}

const cellsOf = async (row) =>
  (await row.locator("td:not(:has(button))").allTextContents()).map((text) =>
    text.replace(/\s/g, " "),
  );

test("the language, last mode, settings and keys are shown", async ({ game, page }) => {
  await game.open();
  await expect(page.locator("html")).toHaveAttribute("lang", SHOWN.language);
  await game.show("home");
  await expect(game.tile(SHOWN.lastMode)).toHaveAttribute("aria-current", "true");
  await game.open("?lang=en");
  await plugInPad(page);
  await game.button("Settings").click();
  const settings = await table(page, "#settings [name]", (fields) =>
    fields.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]),
  );
  expect(settings).toMatchObject(SHOWN.settings);
  const keys = await table(page, "[data-binding]", (rows) =>
    rows.map((row) => [
      row.dataset.binding,
      [...row.querySelectorAll(".keys button")].map((key) => key.textContent),
    ]),
  );
  expect(keys).toMatchObject(SHOWN.keys);

  await expect(page.locator("html")).toHaveAttribute("data-skin", "bare");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("the settings and keys are in effect, and a race is run against the pace", async ({
  game,
  page,
}) => {
  await game.open("?lang=en&mode=sprint&goal=40&queue=IIOTOO");
  await play(game);
  expect(await game.cells("ghost")).toEqual([]);
  await expect(page.locator("#previews .preview:visible")).toHaveCount(3);
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");

  // DAS is 83.3 and ARR 12.5.
  await page.keyboard.down(KEYS.left);
  const columns = [];
  for (const ms of [83, 1, 11, 1]) {
    await game.wait(ms);
    columns.push((await game.position())[0]);
  }
  expect(columns).toEqual([2, 1, 1, 0]);
  await page.keyboard.up(KEYS.left);
  await game.press(KEYS.hardDrop);
  await game.hold(KEYS.right, 150);
  await game.press(KEYS.hardDrop, KEYS.hardDrop);
  await expect(page.locator("#gap")).toHaveText(SHOWN.gap);

  await game.press(KEYS.hold, KEYS.softDrop);
  await expect(page.locator("#hold .piece-t")).toHaveCount(4);
  expect(await game.position()).toEqual([4, 17]);
  // The trainer gives back a piece that took too many keys.
  await game.press(KEYS.hardDrop, KEYS.left, KEYS.right, KEYS.hardDrop);
  expect(await game.cells("done")).toHaveLength(6);

  await plugInPad(page);
  await game.wait(10);
  await page.evaluate(() => pad.buttons.splice(6, 1, { pressed: true }));
  await game.wait(10);
  expect(await game.cells("done")).toHaveLength(10);

  await game.open("?lang=en&mode=duo&seed=1");
  await play(game);
  await game.press("w", "ArrowUp", "e", "Numpad0", "Numpad0");
  await expect(page.locator("#game .done")).toHaveCount(4);
  await expect(page.locator("#rival .field .done")).toHaveCount(8);
});

test("each saved game is where it was left, and goes on", async ({ game, page }) => {
  await game.open("?lang=en&mode=wide");
  for (const [mode, saved] of Object.entries(SHOWN.saves)) {
    await game.pick(mode);
    await game.reaches("paused");
    expect(await standing(page), mode).toMatchObject(saved);
    await play(game);
  }
  await game.pick("practice");
  for (const [step, { key, times, ...shown }] of SHOWN.practiceSteps.entries()) {
    await game.press(Array(times).fill(key));
    expect(await standing(page), `step ${step}`).toMatchObject(shown);
  }
  expect(await game.storedKeys("unreadable")).toEqual(Object.keys(STORAGE.indexedDB.unreadable));
});

test("the records, goals and levels are shown", async ({ game, page }) => {
  await game.open("?lang=en&mode=wide");
  await game.show("home");
  const bests = await table(page, "#home [data-mode]", (modes) =>
    modes.map((mode) => [mode.dataset.mode, mode.querySelector(".best").textContent]),
  );
  expect(bests).toMatchObject(SHOWN.bests);
  for (const [mode, choices] of Object.entries(SHOWN.choices)) {
    await game.pick(mode);
    // Only a mode without a saved game opens on the remembered options.
    await click(page.locator("#paused").getByText("New game"));
    await game.pick(mode);
    await game.reaches("ready");
    for (const offer of await game.notices.filter({ hasText: "you left" }).all()) {
      await click(offer.locator(".icon"));
    }
    const chosen = page.locator(
      mode === "tiles" ? "#speed" : "#goals [aria-pressed=true], #levels output",
    );
    expect(await chosen.filter({ visible: true }).allTextContents(), mode).toEqual(choices);
  }
});

test("the history lists each game, and plays it to its end", async ({ game, page }) => {
  // Opening Compact hands in a game that the database had refused.
  await game.open("?lang=en&mode=compact");
  await expect
    .poll(() => game.storedKeys("games"))
    .toHaveLength(Object.keys(STORAGE.indexedDB.games).length + 1);
  const [ranking, rows] = [page.locator("#history-ranking"), page.locator("#history-rows tr")];
  await openHistory(game);
  await expect(ranking.locator("option")).toHaveText(Object.keys(SHOWN.history));
  await game.press("Escape");
  for (const [label, games] of Object.entries(SHOWN.history)) {
    for (const [index, { row, end }] of games.entries()) {
      await openHistory(game);
      await ranking.selectOption({ label });
      await expect(rows).toHaveCount(games.length);
      expect(await cellsOf(rows.nth(index)), label).toEqual(row);
      await click(rows.nth(index).getByText("Watch"));
      await expect(page.locator("#history")).toBeHidden();
      await game.press("End");
      expect(await standing(page), `${label}, row ${index}`).toMatchObject(end);
    }
  }
});

test("an export holds every game, preference and record", async ({ game, page }) => {
  await game.open("?lang=en&mode=wide");
  await openHistory(game);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    game.button("Export").click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8")
    .split("\n")
    .map((line) => line.replace(/ \d+$/, ""));
  const values = Object.entries(STORAGE.localStorage)
    .map(([key, value]) => `value ${key.replace("fourfall.", "")} ${value}`)
    .map((line) => line.replace("theme tutorial", "skin bare"))
    .filter((line) => !/^value (save\.|unreadable\.|last-mode|setting\.muted\.before)/.test(line));
  const games = Object.entries(STORAGE.indexedDB.games).map((game) => `game ${game.join(" ")}`);
  expect([...values, ...games].filter((line) => !lines.includes(line))).toEqual([]);
});
