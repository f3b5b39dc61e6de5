import { expect, test } from "./fixtures.js";
import { A, allowPads, B, DOWN, LEFT, POLL_MS, plugIn, RIGHT, SELECT, START, UP } from "./pads.js";

test.beforeEach(({ page }) => allowPads(page));

test("the second pad plays though an idle device is the first", async ({ game, page }) => {
  await game.open("?mode=practice&queue=TI");
  await plugIn(game, 0, [0, 0, 0, 0, -1, -1]);
  const pad = await plugIn(game, 1);
  await pad.tap(START, RIGHT, A);
  expect(await game.cells("current")).toEqual([5, 6, 15]);
  await pad.tilt(0, -0.9);
  await game.wait(100);
  await pad.tilt(0, -0.5);
  await game.wait(200);
  await pad.tilt(0, 0);
  await pad.tap(UP);
  expect(await game.cells("done")).toEqual([170, 180, 181, 190]);
  await expect(page.locator("#key-help")).toContainText("Start");
  await pad.tap(START);
  await game.reaches("paused");
  await pad.tap(SELECT);
  expect([await game.phase(), await game.cells("done")]).toEqual(["playing", []]);
});

test("unplugging pauses and lets go, and pads are polled only while there is one", async ({
  game,
  page,
}) => {
  const pollsInASecond = async () => {
    const before = await page.evaluate("polls");
    await game.wait(1000);
    return (await page.evaluate("polls")) - before;
  };
  await game.start("?mode=practice&queue=T");
  expect(await pollsInASecond()).toBe(0);
  const pad = await plugIn(game, 0);
  expect(await pollsInASecond()).toBe(1000 / POLL_MS);
  await pad.set(LEFT, true);
  await pad.unplug();
  await game.reaches("paused");
  await expect(game.notices).toContainText("unplugged");
  await game.press("Enter");
  expect([await pollsInASecond(), await game.position()]).toEqual([0, [2, 0]]);
});

test("a pad alone picks a mode, changes a setting and rebinds itself", async ({ game, page }) => {
  await game.open();
  const pad = await plugIn(game, 0);
  await pad.tap(B, DOWN, DOWN, DOWN, DOWN, RIGHT, RIGHT);
  await expect(game.tile("practice")).toBeFocused();
  await expect(page.locator(":focus")).toHaveCSS("outline-style", "solid");
  await pad.tap(A);
  await game.loaded();
  await pad.goTo(game.button("Settings"));
  await pad.tap(A);
  const openGroup = async (name, by) => {
    const tabs = page.locator("#settings .tabs");
    while ((await tabs.locator(":focus").count()) === 0) await pad.tap(by);
    const tab = tabs.locator(`[data-open="settings=${name}"]`);
    await pad.goTo(tabs.locator("button").first(), LEFT);
    await pad.goTo(tab, RIGHT);
    await pad.tap(A);
  };
  await openGroup("look", DOWN);
  await pad.goTo(page.locator("[name=theme]"));
  await pad.tap(RIGHT, RIGHT);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await pad.goTo(page.locator("#trial"));
  await pad.tap(UP, B);
  await expect(page.locator("#trial .done")).toHaveCount(4);
  await openGroup("handling", DOWN);
  await pad.goTo(page.locator("#das"));
  await pad.tap(LEFT);
  await openGroup("keys", UP);
  await pad.goTo(page.locator("[data-binding=hardDrop] .add"));
  await pad.tap(A, 16, B);
  await expect(page.locator("#settings")).toBeHidden();
  await game.reload();
  const again = await plugIn(game, 0);
  await again.tap(A, 16);
  expect(await game.cells("done")).toHaveLength(4);
  expect(await page.evaluate("localStorage['fourfall.setting.das']")).toBe("166");
});

test("a pad changes the rules and plays by them", async ({ game, page }) => {
  await game.open("?mode=practice");
  const pad = await plugIn(game, 0);
  await game.button("Your own…").dispatchEvent("click");
  await pad.goTo(page.getByLabel("Width"));
  await pad.tap(LEFT, LEFT);
  await pad.goTo(page.locator("[data-command=rules-play]"));
  await pad.tap(A);
  await expect(page.locator("#game > div")).toHaveCount(160);
});

test("two players have a pad each, in the order that they first press", async ({ game }) => {
  await game.open("?mode=duo&queue=OO");
  const [second, first] = [await plugIn(game, 0), await plugIn(game, 2)];
  await first.tap(START);
  await game.countDown();
  await second.tap(RIGHT, UP);
  await first.tap(LEFT, UP);
  expect(await game.cells("done")).toEqual([183, 184, 193, 194]);
  expect(await game.cells("done", "#rival .field")).toEqual([185, 186, 195, 196]);

  await first.unplug();
  const replaced = await plugIn(game, 1);
  await second.tap(START);
  await game.countDown();
  await replaced.tap(UP);
  expect([
    (await game.cells("done")).length,
    (await game.cells("done", "#rival .field")).length,
  ]).toEqual([8, 4]);
});

test("the last moves of a game press nothing on its result", async ({ game, page }) => {
  await game.start("?mode=classic");
  const pad = await plugIn(game, 0);
  while ((await game.phase()) === "playing") await pad.tap(UP);
  await pad.tap(LEFT, A, UP, A);
  await expect(page.locator("#well")).toBeFocused();
  await game.wait(500);
  await pad.tap(A);
  await game.reaches("playing");
});
