import { expect, fixture, test } from "./fixtures.js";

test("one click gives the Tutorial theme, and it is remembered", async ({ game, page }) => {
  await game.open();
  await game.button("Tutorial theme").click();
  await game.start();
  await game.press("Space");
  const [current, done] = ["current", "done"].map((name) => page.locator(`#game .${name}`).first());
  await expect(current).toHaveCSS("background-color", "rgb(255, 192, 203)");
  await expect(current).toHaveCSS("border", "1px solid rgb(255, 0, 0)");
  await expect(done).toHaveCSS("background-color", "rgb(128, 128, 128)");
  await expect(done).toHaveCSS("border", "1px solid rgb(0, 0, 0)");
  await expect(page.locator("#well")).toHaveCSS("background-color", "rgb(242, 250, 255)");
  await expect(page.locator("#well")).toHaveCSS("box-shadow", /rgb\(0, 0, 255\)/);
});

test("light and dark follow the system", async ({ game, page }) => {
  await game.open();
  for (const [colorScheme, colour] of [
    ["light", "rgb(243, 241, 236)"],
    ["dark", "rgb(16, 18, 25)"],
  ]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveCSS("background-color", colour);
  }
});

test("a lock flashes, unless motion is to be reduced", async ({ game, page }) => {
  await page.addInitScript(() => {
    const play = Animation.prototype.play;
    window.flashes = 0;
    Animation.prototype.play = function () {
      play.call(this);
      const { target } = this.effect;
      const isLit = target.checkVisibility({ opacityProperty: true });
      window.flashes += target.matches(".effects > *") && isLit;
    };
  });
  await game.start();
  await game.press("Space");
  expect(await page.evaluate("flashes")).toBe(4);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.press("Space");
  expect(await page.evaluate("flashes")).toBe(4);
});

for (const [width, height, deviceScaleFactor] of [
  [1280, 800, 1],
  [1920, 1080, 1.25],
  [1000, 603, 1.5],
  [390, 844, 3],
  [320, 568, 2],
  [844, 390, 3],
]) {
  test.describe(`at ${width}×${height}, pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ viewport: { width, height }, deviceScaleFactor });

    test("the board is whole, large and made of whole device pixels", async ({ game, page }) => {
      await game.start("?mode=marathon");
      for (const id of ["above", "game", "hold", "previews", "figures", "open-settings"]) {
        await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.999 });
      }
      await game.start("?mode=classic");
      for (const id of ["game", "next", "score", "restart", "tutorial-theme"]) {
        await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.999 });
      }
      const board = await page.locator("#game").boundingBox();
      expect(board.height / height).toBeGreaterThan(width > height ? 0.9 : 0.6);
      if (width > height) expect(board.x + board.width / 2).toBeCloseTo(width / 2, 0);
      const cellPixels = (board.width / 10) * deviceScaleFactor;
      expect(cellPixels).toBeCloseTo(Math.round(cellPixels), 1);
    });
  });
}

for (const [width, height, hasTouch] of [
  [1366, 650, false],
  [768, 1024, false],
  [820, 1180, true],
  [390, 844, true],
  [320, 568, true],
  [844, 390, true],
]) {
  test.describe(`at ${width}×${height}${hasTouch ? " with touch" : ""}`, () => {
    test.use({ viewport: { width, height }, hasTouch, isMobile: hasTouch });

    test("no two parts of the page overlap", async ({ game, page }) => {
      const overlaps = (parts) => {
        const shown = parts.filter((part) => part.checkVisibility());
        const meet = (a, b) =>
          a.left < b.right - 1 &&
          b.left < a.right - 1 &&
          a.top < b.bottom - 1 &&
          b.top < a.bottom - 1;
        return shown.flatMap((a, index) =>
          shown
            .slice(0, index)
            .filter((b) => meet(a.getBoundingClientRect(), b.getBoundingClientRect()))
            .map((b) => `${a.id || a.className} and ${b.id || b.className}`),
        );
      };
      const parts = page.locator("#well, #rival, #app .panel, #help, .thumb, #tools, .bar");
      for (const query of [
        "?mode=marathon",
        "?mode=wide",
        "?mode=tiles",
        "#v115@vhFRQJUGJKJJvMJTNJGBJ",
      ]) {
        await game.open(query);
        expect(await parts.evaluateAll(overlaps), query).toEqual([]);
      }
      await game.give("paste", fixture("sprint"));
      await expect(page.locator("#viewer")).toBeVisible();
      expect(await parts.evaluateAll(overlaps), "viewer").toEqual([]);
      await game.button("Race this").click();
      expect(await parts.evaluateAll(overlaps), "race").toEqual([]);
      await expect(page.locator("#rival")).toBeInViewport({ ratio: 0.999 });
      await expect(page.locator("#time")).toBeInViewport();
    });
  });
}
