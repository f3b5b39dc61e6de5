import { expect, fixture, test, times } from "./fixtures.js";

const THOUGHT = { timeout: 60_000 };
const KEYS = { "←": "ArrowLeft", "→": "ArrowRight", "↓": "ArrowDown", "↑": "ArrowUp" };

test("following the keys of a hint puts the piece in its outline", async ({ game, page }) => {
  await game.start("?mode=practice&seed=3");
  await game.press("ArrowRight", "z");
  const placed = [];
  for (const ask of [() => game.press("h"), () => game.button("Hint").click()]) {
    await ask();
    await expect(page.getByText("The bot would play")).toBeVisible(THOUGHT);
    placed.push(...(await game.cells("target")));
    const names = await page.locator("#advice li span").allTextContents();
    const keys = await page.locator("#advice kbd").allTextContents();
    for (const [index, key] of keys.entries()) {
      await expect(page.locator("#advice")).toBeVisible();
      const ms = /to the wall|all the way/.test(names[index]) ? 1200 : 0;
      for (const code of times(Number(names[index].split("×")[1] ?? 1), KEYS[key] ?? key)) {
        await game.hold(code, ms);
      }
    }
    await expect(page.locator("#advice")).toBeHidden();
    expect(await game.cells("done")).toEqual(placed.sort((a, b) => a - b));
  }
  expect(placed).toHaveLength(8);
});

test("a review draws each mistake beside the better move, and retries it in one click", async ({
  game,
  page,
}) => {
  await game.start("?mode=sprint&seed=1");
  await game.dropToTheEnd();
  await game.button("Review").click();
  await expect(page.locator("#review-status")).toContainText(
    /^Sound placements: \d+ of \d+$/,
    THOUGHT,
  );
  const cards = page.locator("#review-mistakes li");
  await expect(page.locator("#review-chart .marks i")).toHaveCount(await cards.count());
  const card = cards.first();
  await expect(card.locator(".reason")).toHaveText(/^[A-Z][\w\s:-]+$/);
  const picture = (name, index) => card.locator(".matrix").nth(index).locator(name).count();
  expect([await picture(".current", 0), await picture(".current", 1)]).toEqual([4, 4]);
  const stack = await picture(".done", 0);
  await card.getByRole("button", { name: "Try it again" }).click();
  await expect(page.locator("#mode-name")).toHaveText("Practice");
  await game.reaches("playing");
  await expect(page.locator("#well .done")).toHaveCount(stack);
  await game.button("Back to review").click();
  await expect(card).toBeVisible();
});

test("a review shows its progress, and Cancel stops the bot", async ({ game, page }) => {
  await game.open();
  await game.give("paste", fixture("dig"));
  // Holds the report back, so that the test cannot be too slow for it.
  await page.evaluate(() => {
    const start = fourfallHost.startBot;
    fourfallHost.startBot = () => {
      const worker = start();
      worker.addEventListener("message", (event) => {
        const REPORT = 4;
        if (event.data[1] === REPORT) event.stopImmediatePropagation();
      });
      return worker;
    };
  });
  await game.button("Review").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^[1-9]/, THOUGHT);
  await game.button("Cancel").click();
  await expect.poll(() => page.workers().length, THOUGHT).toBe(0);
  await expect(page.locator("#review")).toBeHidden();
});

test("the history reviews either player of a match, and no small game", async ({ game, page }) => {
  await game.start("?mode=classic");
  await game.dropToTheEnd();
  await expect(game.button("Review")).toHaveCount(0);
  await game.start("?mode=duo&goal=1");
  while ((await game.phase()) === "playing") await game.press("ArrowUp");
  await game.show("history");
  await page.locator("#history").getByRole("button", { name: "Review" }).click();
  await expect(page.locator("#review-status")).toContainText("No piece was placed", THOUGHT);
  await page.getByLabel("Whose game").selectOption("Player 2");
  await expect(page.locator("#review-status")).toContainText("Sound placements", THOUGHT);
});
