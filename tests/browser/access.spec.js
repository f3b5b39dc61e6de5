// layout.spec.js has axe look at every screen.

import { expect, test, times } from "./fixtures.js";

test("Tab reaches every control, with a ring around it", async ({ game, page }) => {
  await game.open("?mode=marathon");
  for (const scope of ["#app", "#frame"]) {
    if (scope === "#frame") await page.locator("#open-settings").press("Enter");
    // Arrow keys, not Tab, reach the other radio buttons of a group.
    const stops = ":is(button, input, select, summary):not([type=radio]:not(:checked)):visible";
    const controls = page.locator(scope).locator(stops);
    const count = await controls.count();
    await page.evaluate(() => {
      window.ringed = new Set();
      window.onkeyup = ({ target }) => {
        if (getComputedStyle(target).outlineStyle !== "none") ringed.add(target);
      };
    });
    await game.press(times(count + 4, "Tab"));
    const missed = await controls.evaluateAll((all) =>
      all.filter((one) => !one.disabled && !ringed.has(one)).map((one) => one.outerHTML),
    );
    expect(count).toBeGreaterThan(10);
    expect(missed).toEqual([]);
  }
});

test("clears, levels and results are announced, and cells are not", async ({ game, page }) => {
  const said = page.locator("#announcer[aria-live=polite] p");
  await game.start(`?mode=marathon&goal=12&queue=${"O".repeat(30)}`);
  const twoRows = async () => {
    for (const [key, count] of [
      ["ArrowLeft", 4],
      ["ArrowLeft", 2],
      ["ArrowRight", 4],
      ["ArrowRight", 2],
    ]) {
      await game.press(times(count, key), "Space");
    }
    await game.press("Space");
  };
  await twoRows();
  await expect(said).toHaveText(["Double", "All clear"]);
  for (let pair = 0; pair < 4; pair++) await twoRows();
  await expect(said).toHaveText(["Double", "All clear", "Level 2"]);
  await twoRows();
  await expect(said).toHaveText(["Finished!", "11,640"]);
  for (const id of ["game", "next", "hold", "above"]) {
    await expect(page.locator(`#${id}:is([aria-hidden=true], [aria-hidden=true] *)`)).toHaveCount(
      1,
    );
  }
});

/** How many different looks the seven pieces have, once colours are left out. */
async function shapesOfMarks(game) {
  await game.start("?mode=practice&queue=IJLOSTZ");
  await game.press(times(7, "Space"));
  const images = await game.page
    .locator("#game .done")
    .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).backgroundImage));
  return new Set(images.map((image) => image.replaceAll(/(rgba?|color)\(.*?\)/g, ""))).size;
}

test("patterns tell the pieces apart without colour", async ({ game, page }) => {
  expect(await shapesOfMarks(game)).toBe(1);
  await game.show("settings=look");
  await page.getByLabel("Patterns on pieces").check();
  expect(await shapesOfMarks(game)).toBe(7);
});

test("high contrast is a theme, and follows the system's wish", async ({ game, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await game.open();
  await page.emulateMedia({ contrast: "more" });
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(0, 0, 0)");
  await page.emulateMedia({ contrast: "no-preference", colorScheme: "light" });
  await game.configure({ theme: "contrast" });
  expect(await shapesOfMarks(game)).toBe(7);
  await expect(page.locator("html")).toHaveCSS("color", "rgb(0, 0, 0)");
});

test("forced colours leave the pieces in sight, in the system's colours", async ({
  game,
  page,
}) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  expect(await shapesOfMarks(game)).toBe(7);
  const ink = await page.locator("html").evaluate((root) => getComputedStyle(root).color);
  await expect(page.locator("#game .done").first()).toHaveCSS("background-color", ink);
});

test("with reduced motion, Wide's pieces step instead of gliding", async ({ game, page }) => {
  for (const [reducedMotion, slides] of [
    ["no-preference", 4],
    ["reduce", 0],
  ]) {
    await page.emulateMedia({ reducedMotion });
    await game.start("?mode=wide");
    await game.wait(700);
    const count = (field) => field.getAnimations({ subtree: true }).length;
    expect(await page.locator("#game").evaluate(count)).toBe(slides);
  }
});
