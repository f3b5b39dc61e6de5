// A press meant for one thing never lands on the next, by a real mouse, fingers and keys.
// twice.spec.js goes through every control.

import { readFileSync } from "node:fs";
import { centreOf, expect, PHONE } from "./fixtures.js";
import { test } from "./screens.js";

const backup = readFileSync(new URL("../data/v2/backup.txt", import.meta.url), "utf8");

async function tap(game, point) {
  await game.touch("touchStart", [point]);
  await game.touch("touchEnd");
}

test("a double click deletes one game, and its undo stays in sight", async ({ game, page }) => {
  await page.setViewportSize({ width: 900, height: 400 });
  await game.start("?mode=classic");
  for (let games = 0; games < 3; games += 1) {
    await game.dropToTheEnd();
    await game.wait(10);
    await game.press("r");
  }
  await game.show("home");
  await game.show("history");
  const [count, bin] = ["#history", "#history-rows [data-command=history-delete]"];
  await page.locator(bin).nth(1).scrollIntoViewIfNeeded();
  const { x, y } = await centreOf(page.locator(bin).nth(1));
  await page.mouse.click(x, y);
  await expect(page.locator(count)).toHaveAttribute("data-games", "2");
  await game.wait(150);
  await page.mouse.click(x, y, { clickCount: 2 });
  await expect(page.locator("#history-undo")).toBeInViewport({ ratio: 1 });
  expect(await game.storedKeys("games")).toHaveLength(2);

  await game.wait(350);
  await page.locator(bin).last().click();
  await expect(page.locator(count)).toHaveAttribute("data-games", "1");

  await page.locator("#history-rows [data-command=history-watch]").click();
  await expect(page.locator("#viewer")).toBeVisible();
  await game.press("Escape");
  await page.locator("#history-undo").click();
  await expect(page.locator(count)).toHaveAttribute("data-games", "2");
});

test("a button that steps works again at once, and any other once", async ({ game, page }) => {
  await game.open("?mode=marathon");
  await page.locator("#levels [data-command=faster]").dblclick();
  await expect(page.locator("#levels output")).toHaveText("Level 3");
  await page.locator("#mute").dblclick();
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");

  await game.give("paste", backup);
  await expect(page.locator("#history-rows td").first()).toBeVisible();
  await game.give("paste", '{"handling": {"das": 6}}');
  await page.locator("#bring-apply").dblclick();
  expect(await page.evaluate(() => localStorage.getItem("fourfall.setting.das"))).toBe("100");
});

test("in a lobby, neither a double click nor an input method's Enter goes further", async ({
  game,
  page,
  server,
}) => {
  await game.openInRealTime("?room=presses");
  await expect(page.locator("#room-terms")).toBeEnabled();
  server.addGuests("presses", 3, 1000);
  const members = page.locator("#room-members li");
  await expect(members).toHaveCount(4);
  await members.nth(1).locator("button").dblclick();
  await expect(members).toHaveCount(3);

  const name = page.locator("#room-name");
  await name.dispatchEvent("keydown", { code: "Enter", isComposing: true, bubbles: true });
  await name.fill("Done");
  await expect(members.first().locator("bdi")).toHaveText("Done");
  await expect(members).toHaveCount(3);
  await expect(members.first()).toHaveAttribute("data-state", "plays");
  await name.press("Enter");
  await expect(page.locator("#room")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a double tap on Next does not drop the next puzzle's piece", async ({ game, page }) => {
    await game.open("#lesson=1.1");
    await expect(page.locator("#coach")).toBeVisible();
    await game.reaches("playing");
    await game.press("h");
    await game.wait(5000);
    const next = await centreOf(page.locator("#coach .primary"));
    await tap(game, next);
    await game.reaches("playing");
    const picture = await game.picture();
    const under = ({ x, y }) => document.elementFromPoint(x, y).closest("button") !== null;
    expect(await page.evaluate(under, next)).toBe(true);
    await game.wait(150);
    await tap(game, next);
    expect(await game.picture()).toBe(picture);
  });

  test("a tap just after a flick is a click", async ({ game, page }) => {
    await game.start("?mode=practice");
    const { x, y } = await centreOf(page.locator("#game"));
    await game.touch("touchStart", [{ x, y: y - 150 }]);
    for (const down of [-100, -30, 60, 150]) await game.touch("touchMove", [{ x, y: y + down }]);
    await game.touch("touchEnd");
    await tap(game, await centreOf(page.locator("#pause")));
    await game.reaches("paused");
  });
});
