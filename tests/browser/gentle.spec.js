// What a newcomer sees. src/app/tests/gentle.rs has who is offered what, and the whole way.

import { expect, PHONE, test } from "./fixtures.js";

test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

async function lose(game) {
  await game.button("Play").tap();
  await game.countDown();
  await game.dropToTheEnd();
  await game.wait(500);
}

test("a quick loser is offered the gentle way, which leads to a slow game and on", async ({
  game,
  page,
}) => {
  await game.open();
  const [play, gentle] = [game.button("Play"), game.button("Start gently")];
  const sizeOf = async (button) =>
    (({ width, height }) => [width, height])(await button.boundingBox());
  expect(await sizeOf(gentle)).toEqual(await sizeOf(play));
  await lose(game);
  await expect(page.locator("#result-offer .gentle")).toBeInViewport();
  await game.open("?mode=marathon");
  await gentle.tap();
  await expect(page.locator("#coach-title")).toHaveText("Step 1 of 9 · Move and drop");

  await game.show("gentle=3");
  await expect(page.locator("#mode-name")).toHaveText("Clear 3 lines");
  await game.loaded();
  await lose(game);
  await expect(page.locator("#result-step")).toContainText("One line is enough");
  await game.button("Go on: Lesson “Move and drop”").tap();
  await expect(page.locator("#coach-title")).toBeVisible();
  await game.open("?mode=classic");
  await expect(page.locator("#welcome button:visible")).toHaveText([
    "Go on: Lesson “Move and drop”",
  ]);
});

test("a result is plain until more is asked for, and a player is offered nothing", async ({
  game,
  page,
}) => {
  const names = page.locator("#result-details dt:visible");
  await game.open("?mode=marathon");
  await lose(game);
  await expect(names).toHaveText(["Time", "Score", "Lines", "Pieces"]);
  await expect(page.locator("#result-target")).toHaveText("Next: fill a row from wall to wall");
  await expect(page.locator("#medals")).toBeHidden();
  await game.button("More figures").tap();
  await expect(names).toContainText(["PPS", "KPP", "APM"]);

  await game.button("I already play").tap();
  await expect(page.locator("#das")).toBeVisible();
  await game.wait(500);
  await game.button("To the game Sprint").tap();
  await expect(page.locator("#welcome")).toBeHidden();
  await game.wait(500);
  await lose(game);
  await expect(names).toContainText(["PPS"]);
  await expect(page.locator("#result-offer")).toBeHidden();
});
