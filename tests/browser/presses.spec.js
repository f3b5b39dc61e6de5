// A press meant for one thing never lands on the next, by a real mouse, fingers and keys.
// twice.spec.js goes through every control.

import { backupOf } from "../../tools/backups.js";
import { centreOf, expect, PHONE } from "./fixtures.js";
import { test } from "./screens.js";

const commandAt = (page, point) =>
  page.evaluate(({ x, y }) => {
    const { command, action } = document.elementFromPoint(x, y).closest("button")?.dataset ?? {};
    return command ?? action;
  }, point);

async function tap(game, point) {
  await game.touch("touchStart", [point]);
  await game.touch("touchEnd");
}

test("a double click deletes one game, and its undo stays in sight", async ({ game, page }) => {
  await game.open();
  await game.give("paste", backupOf(28));
  const [history, bin] = ["#history", "[data-command=history-delete]"].map((it) =>
    page.locator(it),
  );
  await bin.nth(18).scrollIntoViewIfNeeded();
  const point = await centreOf(bin.nth(18));
  for (const [games, ms] of [
    ["27", 150],
    ["27", 350],
    ["26", 0],
  ]) {
    expect(await commandAt(page, point)).toBe("history-delete");
    await page.mouse.click(point.x, point.y);
    // The first read waits for the page's own, and the second for the deletion after that.
    await game.storedKeys("games");
    expect(String((await game.storedKeys("games")).length)).toBe(games);
    await expect(history).toHaveAttribute("data-games", games);
    await expect(page.locator("#history-undo")).toBeInViewport({ ratio: 1 });
    await game.wait(ms);
  }

  await page.locator("[data-command=history-watch]").first().click();
  await expect(page.locator("#viewer")).toBeVisible();
  await game.press("Escape");
  await page.locator("#history-undo").click();
  await expect(history).toHaveAttribute("data-games", "27");

  await game.wait(1000);
  await game.press("Enter");
  await expect(history).toHaveAttribute("data-games", "28");
  await expect(page.locator("#history-rows > *").nth(18).locator(":focus")).toHaveCount(1);
});

test("a button that steps works again at once, and any other once", async ({ game, page }) => {
  await game.open("?mode=marathon");
  await page.locator("#levels [data-command=faster]").dblclick();
  await expect(page.locator("#levels output")).toHaveText("Level 3");
  await page.locator("#mute").dblclick();
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");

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
  await expect(page.locator("#room-terms")).toBeVisible();
  server.addGuests("presses", 3, 1000);
  const members = page.locator("#room-members li");
  await expect(members).toHaveCount(4);
  // However long the room takes to answer, the second click is within the double click.
  await page.evaluate(() => void Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await members.nth(1).locator("[data-command=room-manage]").dispatchEvent("click");
  const handOver = page.locator("[data-command=room-hand-over]");
  await handOver.dblclick();
  await expect(handOver).toHaveText("Sure? Press again");
  await page.locator("[data-command=room-remove]").dblclick();
  await expect(
    page.locator("#room-members li:has([data-command=room-readmit]:visible)"),
  ).toHaveCount(1);

  const name = page.locator("#room-name");
  await name.dispatchEvent("keydown", { code: "Enter", isComposing: true, bubbles: true });
  await name.fill("Done");
  await expect(members.first().locator("bdi")).toHaveText("Done");
  await expect(page.locator("#room-members [data-state=ready]")).toHaveCount(2);
  await expect(members.first()).toHaveAttribute("data-state", "notReady");
  await name.press("Enter");
  await expect(page.locator("[data-command=room-ready]")).toBeFocused();
  await expect(members.first()).toHaveAttribute("data-state", "notReady");
  await page.keyboard.press("Enter");
  await expect(page.locator("#room")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a double tap after a puzzle drops no piece of the next", async ({ game, page }) => {
    await game.open("#puzzle=12");
    await expect(page.locator("#coach")).toBeVisible();
    const drop = await centreOf(page.locator("#pad [data-action=hardDrop]"));
    await game.press("h");
    await game.wait(30_000);
    expect(await commandAt(page, drop)).toBe("play");
    await tap(game, drop);
    await game.reaches("playing");
    expect(await commandAt(page, drop)).toBe("hardDrop");
    const settled = await game.cells("done");
    await game.wait(150);
    await tap(game, drop);
    expect(await game.cells("done")).toEqual(settled);
    await game.wait(350);
    await tap(game, drop);
    expect(await game.cells("done")).not.toEqual(settled);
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
