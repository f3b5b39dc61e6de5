// The home screen, and the browser's Back button. src/app/tests/places.rs has the harder paths.

import { expect, PHONE, test } from "./fixtures.js";

test("a first visit offers Classic and a gentler start alike", async ({ game, page }) => {
  await game.open();
  const [play, gentle] = [game.button("Play"), game.button("Start gently")];
  const sizeOf = async (button) =>
    (({ width, height }) => [width, height])(await button.boundingBox());
  expect(await sizeOf(gentle)).toEqual(await sizeOf(play));
  await gentle.click();
  await expect(page.locator("#coach-title")).toHaveText("1. Move and drop");
  await game.pick("classic");
  await expect(gentle).toBeHidden();
});

test("one key opens home, where every mode has a picture, and arrows lead to any", async ({
  game,
  page,
}) => {
  await page.addInitScript(() => localStorage.setItem("fourfall.best.wide", "1400"));
  await game.open();
  await game.press("Escape");
  await expect(page.locator("#home h3:visible")).toHaveText([
    "Play",
    "Learn",
    "Study",
    "Together",
    "Small games",
  ]);
  const pictures = await page
    .locator("#home [data-mode] .field")
    .evaluateAll((fields) => fields.map((field) => field.innerHTML));
  expect(new Set(pictures).size).toBe(15);
  await expect(game.tile("wide")).toHaveAccessibleName("Wide Twenty columns to fill Bronze 1,400");
  await expect(game.tile("classic")).toBeFocused();
  await game.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Enter");
  await expect(page.locator("#mode-name")).toHaveText("Sprint");
  await expect(page.locator("#well")).toBeFocused();
});

test("Back and Forward lead between screens and games, also after a reload", async ({
  game,
  page,
}) => {
  await game.open();
  await game.button("Home").click();
  await game.tile("dig").click();
  await game.button("Settings").click();
  await page.goBack();
  await expect(page.locator("#settings")).toBeHidden();
  await game.reload();
  await page.goBack();
  await expect(page.locator("#home")).toBeVisible();
  await page.goBack();
  await expect(page.locator("#mode-name")).toHaveText("Classic");
  await page.goForward();
  await page.goForward();
  await expect(page.locator("#mode-name")).toHaveText("Dig");
  await expect(page).toHaveURL(/\?mode=dig$/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a game that is left for another is there to continue", async ({ game, page }) => {
    await game.start("?mode=dig");
    await game.press("Space");
    const left = await game.cells("done");
    await game.button("Pause").tap();
    await game.button("Home").tap();
    await game.tile("compact").tap();
    await expect(page.locator("#mode-name")).toHaveText("Compact");
    await game.button("Home").tap();
    await game.button("Dig 0:00 · pieces: 1").tap();
    await game.reaches("paused");
    expect(await game.cells("done")).toEqual(left);
  });
});
