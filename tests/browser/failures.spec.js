// The browser's own failures and oddities, as the page meets them.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { centreOf, expect, GamePage, PHONE, test, times } from "./fixtures.js";
import { stack } from "./stacker.js";

test("a transaction that is broken off gives no empty list and no empty backup", async ({
  game,
  page,
}) => {
  await game.start("?mode=classic");
  await game.dropToTheEnd();
  await page.evaluate(() => {
    const { getAllKeys } = IDBObjectStore.prototype;
    window.mend = () => Object.assign(IDBObjectStore.prototype, { getAllKeys });
    IDBObjectStore.prototype.getAllKeys = function (range) {
      const request = getAllKeys.call(this, range);
      this.transaction.abort();
      return request;
    };
  });
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await game.show("history");
  await expect(page.locator("#history-status")).toContainText("stopped answering");
  await expect(page.locator("#history-empty")).toBeHidden();
  await game.button("Export").click();
  await page.evaluate("mend() && null");
  // Or the two would be a double click.
  await game.wait(500);
  await game.button("Export").click();
  await expect.poll(() => downloads).toHaveLength(1);
  expect(readFileSync(await downloads[0].path(), "utf8")).toMatch(/^game .* classic /m);
});

test("a database that is cleared under the page is opened again", async ({ game, page }) => {
  await game.start("?mode=classic");
  await game.press("Space");
  await game.storedKeys("saves");
  const session = await page.context().newCDPSession(page);
  const origin = new URL(game.url).origin;
  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  for (let round = 0; round < 3; round++) {
    await game.dropToTheEnd();
    await game.press("r");
  }
  await game.show("history");
  await expect(page.locator("#history-rows li")).toHaveCount(3);
  await expect.poll(() => game.storedKeys("games")).toHaveLength(3);
});

test("each tab goes back to its own game, and takes up the other's settings", async ({
  game,
  page,
}) => {
  await game.start("?mode=marathon");
  await game.press("Space", "p");
  const other = await game.newTab();
  await other.start("?mode=marathon");
  await other.press("Space", "Space");
  await other.button("Mute").click();
  await expect(game.button("Mute")).toHaveAttribute("aria-pressed", "true");
  await other.page.goto("about:blank");
  await game.reload();
  expect(await game.cells("done")).toHaveLength(4);
  await game.button("Unfinished games: 1").click();
  await page.locator("#history").getByRole("button", { name: "Resume" }).first().click();
  await expect.poll(() => game.cells("done")).toHaveLength(8);
});

test("a whole browser that is closed and started again has all that it had", async ({
  site,
  launchOptions,
}) => {
  const profile = mkdtempSync(join(tmpdir(), "fourfall-"));
  const visit = async (play) => {
    const browser = await chromium.launchPersistentContext(profile, launchOptions);
    const game = new GamePage(await browser.newPage(), site);
    const result = await play(game);
    await game.page.close({ runBeforeUnload: true });
    await browser.close();
    return result;
  };
  const cells = await visit(async (game) => {
    await game.start("?mode=ultra");
    await game.button("Mute").click();
    await game.dropToTheEnd();
    await game.press("r");
    await game.countDown();
    await game.press("Space", "Space");
    await game.storedKeys("saves");
    return game.cells("done");
  });
  await visit(async (game) => {
    await game.open();
    expect([await game.phase(), await game.cells("done")]).toEqual(["paused", cells]);
    await expect(game.button("Mute")).toHaveAttribute("aria-pressed", "true");
    await expect(game.page.locator("#best")).not.toHaveText("0");
    await game.show("history");
    await expect(game.page.locator("#history-rows li")).toHaveCount(1);
  });
  rmSync(profile, { recursive: true });
});

test("a browser that cannot draw the board says which can", async ({ page, site }) => {
  await page.addInitScript(() => Object.assign(CSS, { supports: () => false }));
  await page.goto(site);
  await expect(page.locator("#failure")).toContainText(/too old.*Safari 17.5/s);
});

test("a restarted match is brought back from its notice", async ({ game, page }) => {
  await game.start("?mode=duo");
  while (!(await page.locator("#well .verdict").isVisible())) await game.press("w");
  await game.press("r");
  await expect(page.locator("#rounds")).toHaveText("0 : 0");
  await game.button("Bring it back").click();
  await expect(page.locator("#rounds")).toHaveText("0 : 1");
});

test("a race says that it sets no record, and then who won by how much", async ({ game, page }) => {
  await game.rigSeed(7);
  await game.start("?mode=sprint&goal=2");
  await stack(game, { thinkMs: 300 });
  await expect(page.locator("#result-record")).toHaveText("New best!");
  const pieces = (await page.locator("#result-details").textContent()).match(/Pieces(\d+)/)[1];
  await game.button("Watch").click();
  await game.button("Race this").click();
  await expect(page.locator("#ready")).toContainText("sets no record");
  await game.press("Enter");
  await game.countDown();
  await stack(game, { thinkMs: 200 });
  const gap = `0:0${(pieces / 10).toFixed(3)}`;
  await expect(page.locator("#result-record")).toHaveText(`You beat the replay by ${gap}.`);
});

test("a comma, two decimals and wide digits are taken as they were meant", async ({
  game,
  page,
}) => {
  await game.open();
  await game.show("settings=handling");
  for (const [name, typed, kept] of [
    ["arr", "16.67", "16.7"],
    ["das", "90,5", "90.5"],
    ["dcd", "１２", "12"],
  ]) {
    await page.locator(`#${name}`).fill(typed);
    expect(await page.evaluate(`localStorage["fourfall.setting.${name}"]`)).toBe(kept);
  }
  await expect(page.locator("#arr-note")).toContainText("Taken as 16.7 ms");
  await page.locator("#das").press("ArrowUp");
  await expect(page.locator("#das")).toHaveValue("91.5");
});

test("Ctrl is bound with a warning, and plays", async ({ game, page }) => {
  await game.open("?mode=practice&queue=TO");
  await page.locator("#open-settings").click();
  await page.locator("[data-binding=hold] .add").click();
  await game.press("Control");
  await expect(page.locator("[data-binding=hold] .note")).toContainText("Ctrl+W");
  await game.press("Escape", "Enter", "Control+ArrowLeft");
  expect((await game.position())[0]).toBe(3);
  expect(await game.cells("current", "#hold")).toHaveLength(4);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a thumb that slides from one button to the next moves the other way", async ({ game }) => {
    await game.start("?mode=practice&queue=O");
    await game.press(times(2, "ArrowLeft"));
    await game.touch("touchStart", [await centreOf(game.button("Left"))]);
    await expect.poll(async () => (await game.position())[0]).toBe(1);
    await game.touch("touchMove", [await centreOf(game.button("Right"))]);
    await expect.poll(async () => (await game.position())[0]).toBe(2);
    await game.wait(900);
    expect((await game.position())[0]).toBe(8);
  });
});
