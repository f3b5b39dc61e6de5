import { expect, test } from "./fixtures.js";

const field = (page, name) => page.locator(`#settings [name=${name}]`);
const row = (page, name) => page.locator(`[data-binding=${name}]`);

const group = (page, name) => page.locator("#settings .tabs").getByText(name).click();

async function openSettings(game, name) {
  await game.open("?mode=sprint&queue=OOO");
  await game.button("Settings").click();
  if (name) await group(game.page, name);
}

test("opening the settings pauses, and keys then stay out of the game", async ({ game, page }) => {
  await game.start("?mode=sprint");
  await game.button("Settings").click();
  await game.reaches("paused");
  const before = await game.picture();
  await game.press("r", "p", "ArrowLeft", "Escape");
  await expect(page.locator("#settings")).toBeHidden();
  expect([await game.phase(), await game.picture()]).toEqual(["paused", before]);
});

test("handling is shown in frames, remembered, and applies to a paused game", async ({
  game,
  page,
}) => {
  await game.start("?mode=sprint&queue=O");
  await game.button("Settings").click();
  await group(page, "Handling");
  await field(page, "das").fill("83.3");
  await field(page, "arr").fill("0");
  await expect(page.locator("#das-note")).toHaveText("5.0 frames");
  await page.locator("#to-board").click();
  await game.press("Enter");
  await game.countDown();
  await game.hold("ArrowLeft", 83);
  expect((await game.position())[0]).toBe(3);
  await game.hold("ArrowRight", 84);
  expect((await game.position())[0]).toBe(8);

  await game.start("?mode=classic&queue=O");
  await game.hold("ArrowRight", 166);
  expect((await game.position())[0]).toBe(5);
  await game.button("Settings").click();
  await expect(field(page, "das")).toHaveValue("83.3");
});

test("a value out of range is refused beside its field, and the old one stands", async ({
  game,
  page,
}) => {
  await openSettings(game);
  for (const [tab, name, range, kept, values] of [
    ["Handling", "das", "0 to 1000, in steps of 0.1", "167", ["-1", "1500", "1000.1", "1.2.3", ""]],
    ["Handling", "sdf", "1 to 100, in steps of 1", "20", ["0", "101", "1.5"]],
    ["Game", "previews", "0 to 5, in steps of 1", "5", ["6"]],
  ]) {
    await group(page, tab);
    for (const value of values) {
      await field(page, name).selectText();
      await game.press("Delete", [...value]);
      await expect(field(page, name)).toHaveAttribute("aria-invalid", "true");
      await expect(field(page, name)).toHaveAccessibleDescription(
        `Enter ${range}. It is still ${kept}.`,
      );
    }
  }
  await page.locator("#to-board").click();
  await game.button("Settings").click();
  await expect(field(page, "das")).toHaveValue("167");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(0);
});

test("the small board answers to the handling as it is typed", async ({ game, page }) => {
  await openSettings(game, "Handling");
  const column = async () => {
    const parts = [".above", ".field"].map((part) => game.cells("current", `#trial ${part}`));
    return Math.min(...(await Promise.all(parts)).flat().map((cell) => cell % 10));
  };
  await field(page, "arr").fill("0");
  await field(page, "das").fill("50");
  await game.wait(5000);
  await game.press("Enter");
  await expect(page.locator("#trial")).toBeFocused();
  await page.keyboard.down("ArrowLeft");
  await game.wait(49);
  expect(await column()).toBeGreaterThan(0);
  await game.wait(1);
  expect(await column()).toBe(0);
  for (let drop = 0; drop < 15; drop++) await game.press("Space");
  expect(await column()).toBe(0);
  await game.reaches("ready");
});

test("ghost, previews, theme, volume and countdown take effect", async ({ game, page }) => {
  const heard = await game.listen();
  await openSettings(game, "Look");
  await field(page, "ghost").uncheck();
  await field(page, "theme").selectOption("dark");
  await group(page, "Game");
  await field(page, "previews").fill("2");
  await field(page, "countdown").selectOption("0");
  await group(page, "General");
  await field(page, "volume").fill("100");
  const [loud] = await heard();
  await field(page, "volume").fill("50");
  expect((await heard())[0].loudness).toBeCloseTo(loud.loudness / 4);
  await game.open("?mode=sprint");
  await game.press("Enter");
  await game.reaches("playing");
  expect(await game.cells("ghost")).toEqual([]);
  await expect(page.locator("#previews .preview:visible")).toHaveCount(2);
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(14, 12, 32)");
});

test("handling can be typed in frames", async ({ game, page }) => {
  await openSettings(game, "Handling");
  await field(page, "time-unit").selectOption("frames");
  await expect(field(page, "das")).toHaveValue("10");
  await field(page, "das").fill("7");
  await expect(page.locator("#das-note")).toHaveText("116.7 ms");
  await field(page, "arr").fill("61");
  await expect(page.locator("#arr-note")).toContainText("Enter 0 to 60");
  await field(page, "time-unit").selectOption("ms");
  await expect(field(page, "das")).toHaveValue("116.7");
});

test("any action takes several keys, which the key help then shows", async ({ game, page }) => {
  await openSettings(game);
  for (const [action, key] of [
    ["Left", "j"],
    ["Restart", "Backspace"],
    ["Tiles, lane 2", "j"],
  ]) {
    await game.button(`Add a key for ${action}`).click();
    await game.press(key);
  }
  await game.button("Remove R from Restart").click();
  await expect(row(page, "left").locator(".conflict")).toHaveCount(0);
  await game.start("?mode=sprint&queue=O");
  await expect(page.locator("#key-help")).toContainText(/^Left←J.*RestartBackspace$/);
  await page.keyboard.down("ArrowLeft");
  await game.press("j", "r");
  await game.wait(170);
  expect((await game.position())[0]).toBe(1);
  await game.press("Backspace");
  await game.reaches("countdown");
});

test("conflicts, missing keys and reserved keys are shown", async ({ game, page }) => {
  await openSettings(game);
  await game.button("Add a key for Hold").click();
  await game.press("Space");
  await expect(row(page, "hold")).toContainText("Space is also bound to Hard drop.");
  await expect(row(page, "hardDrop")).toContainText("Space is also bound to Hold.");
  await game.button("Remove Space from Hard drop").click();
  await expect(row(page, "hardDrop")).toContainText("No key does this.");
  await expect(page.locator(".conflict")).toHaveCount(0);
  await game.button("Add a key for Hard drop").click();
  await game.press("F5");
  await expect(row(page, "hardDrop")).toContainText("F5 is kept for the browser");
  await game.button("Add a key for Hard drop").click();
  await game.press("Escape");
  await expect(page.locator("#settings")).toBeVisible();
  await expect(row(page, "hardDrop")).toContainText("No key does this.");
});

test("reset gives every default, keeps the records, and can be undone", async ({ game, page }) => {
  await openSettings(game);
  await page.evaluate(() => localStorage.setItem("fourfall.best.classic", "90"));
  await game.button("Remove Space from Hard drop").click();
  await group(page, "Handling");
  await field(page, "das").fill("1");
  await group(page, "Look");
  await field(page, "theme").selectOption("dark");
  await group(page, "General");
  await game.button("Reset to defaults").click();
  await expect(field(page, "das")).toHaveValue("167");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "system");
  await expect(page.locator("#key-help")).toContainText("Hard dropSpace");
  expect(await page.evaluate('localStorage["fourfall.best.classic"]')).toBe("90");
  await game.button("Bring back my settings").click();
  await expect(field(page, "das")).toHaveValue("1");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("#settings-replaced")).toBeHidden();
});
