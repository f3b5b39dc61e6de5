// Walks through every screen of the page, in any language, for checks that apply to all of them.

import { expect, fixture } from "./fixtures.js";

export async function visitScreens(game, check) {
  const { page } = game;
  const press = (selector) => page.locator(`${selector}:visible`).last().click();
  const run = (command) => press(`[data-command=${command}]`);
  const open = (place) => press(`[data-open^="${place}"]`);
  const fromMenu = async (selector) => {
    await game.show("home");
    await page.locator(`#home ${selector}`).click();
    await game.loaded();
  };
  const inDialog = async (id, isReady = "[open]") => {
    await expect(page.locator(`#${id}${isReady}`)).toBeVisible({ timeout: 60_000 });
    await check(id);
    await page.locator(`#${id} [data-command=close]`).first().click();
  };

  await game.configure({ countdown: 0 });
  await game.openInRealTime("?mode=classic");
  await check("welcome");
  await fromMenu("[data-mode=custom]");
  await check("custom");
  await open("rules");
  await page.locator("#rule-width").fill("99");
  await inDialog("rules");
  for (const mode of ["tiles", "master", "marathon", "versus", "duo"]) {
    await fromMenu(`[data-mode=${mode}]`);
    await check(mode);
  }
  await game.press("Enter");
  while (!(await page.locator("#well .verdict").isVisible())) await game.press("w");
  await check("round");
  await game.openInRealTime("?mode=versus&goal=1");
  await game.press("Enter");
  await game.dropToTheEnd();
  await check("match");

  await fromMenu("[data-mode=sprint]");
  await game.press("Enter", "Space", "p");
  await check("paused");
  await game.press("r");
  await game.dropToTheEnd();
  await check("result");
  await open("share");
  await inDialog("share");
  await open("review");
  await expect(page.locator("#review[data-state=done]")).toBeVisible({ timeout: 60_000 });
  await check("review");
  await run("retry");
  await expect(page.locator("#coach")).toBeVisible({ timeout: 60_000 });
  await check("retry");
  await fromMenu("[data-mode=practice]");
  await game.press("Enter");
  await run("hint");
  await expect(page.locator("#advice")).toBeVisible({ timeout: 60_000 });
  await check("practice");
  await open("position");
  await inDialog("position");
  await open("compose");
  await inDialog("compose");
  for (const list of ["lessons", "puzzles", "daily", "openers"]) {
    await game.show(`learn=${list}`);
    await check(list);
  }
  await press(`.icon[data-open^="opener"]`);
  await expect(page.locator("#coach")).toBeVisible({ timeout: 60_000 });
  await check("opener");
  await game.show("lesson");
  await expect(page.locator("#coach-status kbd")).toBeVisible();
  await check("lesson");

  await game.show("settings");
  await page.locator("[name=palette]").selectOption("own");
  await page.locator("#bindings summary").first().click();
  await inDialog("settings");
  await fromMenu("[data-open=history]");
  await inDialog("history", "[data-games]");
  await inDialog("home", "[aria-busy=false]");
  await game.give("paste", '{"handling": {"das": 6, "sdf": 41}, "controls": {"style": "wasd"}}');
  await inDialog("bring", ":has(#bring-apply:not([hidden])):has(td:not(:empty))");
  await game.give("paste", "FFnonsense");
  await inDialog("import");
  await game.give("paste", "v115@9gD8zhF8i0G8RpH8Rpg0C8JeAgWEAl/PFDvhAAAA");
  await inDialog("fumen");
  // With its messages held back, long work stays at its first slice.
  await page.evaluate(() => Object.assign(MessagePort.prototype, { postMessage() {} }) && null);
  await game.give("paste", fixture("../heavy-replays/undo"));
  await inDialog("opening");
  await game.give("paste", fixture("sprint"));
  await expect(page.locator("#viewer")).toBeVisible();
  await check("viewer");
}
