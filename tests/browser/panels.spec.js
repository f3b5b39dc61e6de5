// What the list of keys, the figures and the card say beside the board.

import { centreOf, expect, test, times } from "./fixtures.js";

const row = (page, name) => page.locator("#help div").filter({ hasText: name });

test("the list of keys has every key that is bound, and one Shift for both", async ({
  game,
  page,
}) => {
  for (const [bound, shown] of [
    ["KeyC ShiftLeft ShiftRight ControlLeft", ["C", "Shift", "Ctrl"]],
    ["ShiftRight ControlLeft", ["Right Shift", "Ctrl"]],
    ["Numpad4 NumpadAdd ControlLeft", ["Num 4", "Num +", "Ctrl"]],
  ]) {
    await page.addInitScript(
      (keys) => localStorage.setItem("fourfall.keys.hold", `[${keys}]`),
      bound,
    );
    await game.open("?mode=marathon");
    await expect(row(page, "Hold").locator("kbd")).toHaveText(shown);
    await expect(row(page, "Hold").getByText("Ctrl")).toBeInViewport({ ratio: 1 });
  }
  await expect(row(page, "Player")).toBeHidden();
});

test("two players each have a column of keys, and figures of their own", async ({ game, page }) => {
  await game.open("?mode=duo&queue=OOOOO");
  for (const [number, key] of [
    ["1", "A"],
    ["2", "←"],
  ]) {
    const heading = await centreOf(row(page, "Player").getByText(number));
    const cap = await centreOf(row(page, "Left").first().getByText(key, { exact: true }));
    expect(Math.abs(heading.x - cap.x)).toBeLessThan(4);
  }
  await game.press("Enter");
  await game.countDown();
  for (const [key, count] of [
    ["ArrowLeft", 4],
    ["ArrowLeft", 2],
    ["ArrowRight", 4],
    ["ArrowRight", 2],
  ]) {
    await game.press(times(count, key), "ArrowUp");
  }
  await game.press("ArrowUp");
  await expect(page.locator("#attack, #rival-attack")).toHaveText(["10", "0"]);
  await expect(page.locator("#rival-kpp")).toHaveText("3.40");
});

test("a card gives the best, once there is one", async ({ game, page }) => {
  await game.open("?mode=marathon");
  await expect(page.locator("#ready-best")).toBeHidden();
  await game.press("Enter");
  await game.countDown();
  await game.dropToTheEnd();
  const score = await page.locator("#score").textContent();
  await game.open("?mode=marathon");
  await expect(page.locator("#ready-best")).toHaveText(`Your best is ${score}.`);
});
