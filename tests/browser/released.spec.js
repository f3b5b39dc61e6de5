// All that a player stored with each release opens, and is drawn as it was then.
// src/app/tests/released*.rs play each game and try each setting.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";

const data = (name) =>
  JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8"));

test.use({ locale: "en-US", timezoneId: "UTC" });

/** On a blank page, so that the game finds the database at the version that the release left. */
async function restore({ page, url }, storage, version) {
  const blank = `${url}blank`;
  const body = '<link rel="icon" href="data:,">';
  await page.route(blank, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(blank);
  const write = async ([storage, version]) => {
    const decoded = (value) => {
      if (Array.isArray(value)) return value.map(decoded);
      return value.bytes ? Uint8Array.from(atob(value.bytes), (byte) => byte.charCodeAt(0)) : value;
    };
    Object.assign(localStorage, storage.localStorage);
    const request = indexedDB.open("fourfall", version);
    request.addEventListener("upgradeneeded", () => {
      for (const [name, records] of Object.entries(storage.indexedDB)) {
        const store = request.result.createObjectStore(name);
        for (const [key, value] of Object.entries(records)) store.put(decoded(value), key);
      }
    });
    await new Promise((done) => request.addEventListener("success", done));
    request.result.close();
  };
  await page.evaluate(write, [storage, version]);
  await page.unrouteAll();
}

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

async function plugInPad(page) {
  await page.evaluate(() => {
    const buttons = Array(17).fill({ pressed: false });
    window.pad = { index: 0, connected: true, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
}

/** The words of each row of each list of the history, by the list's name. */
async function listedGames({ page }) {
  await expect(page.locator("#history-rows li").first()).toBeVisible();
  const [ranking, lists] = [page.locator("#history-ranking"), {}];
  for (const label of await ranking.locator("option:not([value$=all])").allTextContents()) {
    await ranking.selectOption({ label });
    const rows = new Map();
    for (const ending of ["unfinished", "finished"]) {
      await page.locator(`#history [value=${ending}]`).dispatchEvent("click");
      const found = await table(page, "#history-rows li:not(:has([data-open]))", (all) =>
        all.map((row) => [row.querySelector("button").value, row.textContent.replace(/\s+/g, " ")]),
      );
      for (const [entry, words] of Object.entries(found)) rows.set(entry, words);
    }
    lists[label] = [...rows.keys()]
      .sort()
      .reverse()
      .map((entry) => rows.get(entry));
  }
  return lists;
}

/** Matches a row that says what a release's did. It has no tenths, recent year or match's lines. */
function rowLike(list, [date, result, remark, time, lines]) {
  const hasLines = !result.includes(" : ") && !list.startsWith("Tiles");
  const parts = [
    ...date.split(/ \d{4},/),
    result,
    remark === "lost" ? "goal missed" : remark,
    time.split(".")[0],
  ];
  const ahead = parts.map((part) => `(?=.*${part.replace(/[.*+()]/g, "\\$&")})`);
  return expect.stringMatching(ahead.join("") + (hasLines ? `(?=.* ${lines} (/|line))` : ""));
}

test("the first release's settings, keys, records, saves and history are shown", async ({
  game,
  page,
}) => {
  const [storage, shown] = [data("v1/storage"), data("v1/storage-shown")];
  // The release added 2 s for each break to a match's row, but not to its result.
  shown.history["Two players"][0].row[3] = "0:07.7";
  // It showed the number pad's keys by their codes.
  Object.assign(shown.keys, { "player2-hardDrop": ["Num 0"], "player2-left": ["←", "Num 4"] });
  await restore(game, storage, 1);
  await game.open();
  await expect(page.locator("html")).toHaveAttribute("lang", shown.language);

  // Opening Compact hands in a game that the database had refused.
  await game.open("?lang=en&mode=compact");
  await expect.poll(() => game.storedKeys("games")).toHaveLength(16);
  await plugInPad(page);
  await game.show("settings");
  const settings = await table(page, "#settings [name]", (fields) =>
    fields.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]),
  );
  // Its Tutorial theme is a skin now, over the theme that it stood in for.
  expect(settings).toMatchObject({ ...shown.settings, theme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-skin", "bare");
  const keys = await table(page, "[data-binding]", (rows) =>
    rows.map((row) => [
      row.dataset.binding,
      [...row.querySelectorAll(".keys button")].map((key) => key.textContent),
    ]),
  );
  expect(keys).toMatchObject(shown.keys);

  await game.show("home");
  await expect(page.locator("#to-board b")).toHaveText("Compact");
  const bests = await table(page, "#home [data-mode]", (modes) =>
    modes.map((mode) => [mode.dataset.mode, mode.querySelector(".best").textContent]),
  );
  expect(bests).toMatchObject(shown.bests);

  for (const [mode, saved] of Object.entries(shown.saves)) {
    await game.pick(mode);
    await game.reaches("paused");
    expect(await standing(page), mode).toMatchObject(saved);
  }
  await game.show("history");
  expect(Object.entries(await listedGames(game))).toEqual(
    Object.entries(shown.history).map(([list, games]) => [
      list,
      games.map(({ row }) => rowLike(list, row)),
    ]),
  );
  expect(await game.storedKeys("unreadable")).toEqual(Object.keys(storage.indexedDB.unreadable));
  await expect(game.notices).toHaveCount(0);
});

test("the second release's language, progress, saves and history are shown", async ({
  game,
  page,
}) => {
  const [storage, shown] = [data("v2/storage"), data("v2/storage-shown")];
  // So that it is read from its chunk in the database.
  const copy = Object.keys(storage.localStorage).find((key) => key.includes("save.practice"));
  delete storage.localStorage[copy];
  await restore(game, storage, 2);
  await game.open();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hant");

  await game.open("?lang=en&mode=practice");
  await game.reaches("paused");
  expect((await standing(page)).boards).toEqual(shown.saves.practice.boards);
  await game.show("learn=daily");
  for (const [id, text] of Object.entries(shown.learn)) {
    // The course has a lesson more than it had.
    await expect(page.locator(`#${id}`)).toHaveText(text.replace("of 12", "of 13"));
  }

  await game.show("history");
  const lists = await listedGames(game);
  expect(Object.values(lists).flat()).toHaveLength(13);
  for (const { list, row } of shown.history) expect(lists[list]).toContainEqual(rowLike(list, row));
  const { list, end } = shown.history.find(({ list }) => list.includes("room"));
  await page.locator("#history-ranking").selectOption({ label: list });
  await game.button("Watch").click();
  await expect(page.locator("#viewer")).toBeVisible();
  await game.press("End");
  expect((await standing(page)).boards).toEqual(end.boards);
  await expect(page.locator("#gallery button:visible")).toHaveText([/Борис/]);
  await expect(game.notices).toHaveCount(0);
});
