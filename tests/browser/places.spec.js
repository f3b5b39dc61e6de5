// The wiring of addresses, Back and Forward. Where each leads is tested in src/app/tests/.

import { expect, fixture, test } from "./fixtures.js";

test("a link stays in the address until its replay is closed", async ({ game, page }) => {
  const link = `#replay=${fixture("sprint").trim()}`;
  await game.open(`?lang=en${link}`);
  await page.locator("#viewer [data-command=race]").click();
  expect(await game.address()).toMatch(/^\?lang=en&mode=sprint&[^#]+$/);
  await page.goBack();
  await expect(page.locator("#viewer")).toBeVisible();
  expect(await game.address()).toBe(`?lang=en${link}`);
  await game.press("Escape");
  await game.reaches("ready");
  expect(await game.address()).toBe("?lang=en&mode=classic");
});

test("Back gives a page the focus where it was", async ({ game, page }) => {
  await game.open("?mode=dig");
  await game.button("Home").click();
  await game.tile("rush").click();
  await expect(page.locator("#mode-name")).toHaveText("Rush");
  await page.goBack();
  await expect(game.tile("rush")).toBeFocused();
});

test("a lesson outlasts a reload, and Esc and Back close the same pages", async ({
  game,
  page,
}) => {
  await game.open("?mode=dig");
  await game.button("Home").click();
  await game.tab("learn").click();
  await page.locator("[data-open='lesson=7']").click();
  await expect(page.locator("#coach-title")).toContainText("7.");
  await game.reload();
  await expect(page.locator("#coach-title")).toContainText("7.");
  expect(await game.address()).toBe("#lesson=7.1");
  await page.goBack();
  await expect(page.locator("#learn")).toBeVisible();
  await game.press("Escape");
  await expect(page.locator("#home")).toBeVisible();
  expect(await game.address()).toBe("?mode=dig#home");
  await page.goForward();
  await expect(page.locator("#learn")).toBeVisible();
});
