import { expect, test, times } from "./fixtures.js";

/** With seed 3, these keys clear one row. */
const ONE_ROW = [
  [...times(4, "ArrowLeft"), "Space", ...times(4, "ArrowRight"), "Space", "ArrowLeft", "Space"],
  ["ArrowRight", "ArrowRight", "Space", "ArrowUp", ...times(3, "ArrowLeft"), "Space"],
  ["ArrowUp", ...times(4, "ArrowRight"), "Space", "ArrowUp", "Space", "ArrowLeft", "ArrowLeft"],
].flat();

async function scoreTen(game) {
  await game.rigSeed(3);
  await game.start();
  await game.press(ONE_ROW);
  await game.dropToTheEnd();
  await expect(game.page.locator("#score")).toHaveText("10");
}

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

test("the best score is kept, and a lower one does not replace it", async ({ game, page }) => {
  await scoreTen(game);
  await expect(page.locator("#result-record")).toHaveText("New best!");
  await game.start();
  await expect(page.locator("#best")).toHaveText("10");
  await game.dropToTheEnd();
  await expect(page.locator("#result-record")).toContainText("−10 on your best, 10");
  expect(Object.keys(await stored(page)).filter((key) => !key.startsWith("fourfall"))).toEqual([]);
});

const BROKEN = {
  denied: () => {
    const deny = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: deny });
    IDBFactory.prototype.open = deny;
    navigator.locks.request = async () => deny();
  },
  full: () => {
    for (let size = 1 << 22, index = 0; size >= 1; ) {
      try {
        localStorage.setItem(String(index++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};
for (const [state, breakStorage] of Object.entries(BROKEN)) {
  test(`with storage ${state} the game plays, and says so once`, async ({ game, page }) => {
    await page.addInitScript(breakStorage);
    await scoreTen(game);
    await game.button("Mute").click();
    await expect(game.notices).toHaveText([/blocked or full/]);
    await game.button("Dismiss").click();
    await game.button("Mute").click();
    await game.press("r");
    await expect(page.locator("#best")).toHaveText("10");
    await expect(game.notices).toHaveCount(0);
  });
}
