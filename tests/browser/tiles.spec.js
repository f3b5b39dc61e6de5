import { centreOf, expect, PHONE, test } from "./fixtures.js";

/** The lanes that seed 1 deals first. */
const KEYS = ["f", "d", "k", "k", "j", "f", "j", "k", "j", "k"];
const ROW_MS = 2300;

/** The boxes of the black tiles that show, lowest first, as they are on screen. */
async function blackTiles(game) {
  await game.showAnimations("#tiles");
  const boxes = await game.page
    .locator("#tiles .black")
    .evaluateAll((tiles) => tiles.map((tile) => tile.getBoundingClientRect().toJSON()));
  const field = await game.page.locator("#tiles").boundingBox();
  return boxes.filter((box) => box.bottom > field.y + 1).sort((a, b) => b.y - a.y);
}

const middle = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

async function start(game) {
  await game.rigSeed(1);
  await game.start("?mode=tiles");
}

test("keys play the melody, speed rises at 10, and a miss ends the game", async ({
  game,
  page,
}) => {
  const heard = await game.listen();
  await start(game);
  const nodes = await page.locator("#tiles *").count();
  for (const [row, key] of KEYS.entries()) {
    if (row > 0) await game.wait(ROW_MS);
    await expect(page.locator("#speed")).toHaveText("1");
    await game.press(key);
  }
  await game.press("d", "f", "j", "k");
  await expect(page.locator("#score")).toHaveText("10");
  await expect(page.locator("#speed")).toHaveText("2");
  const tune = (await heard()).filter((_, index) => index % 2 === 0).map(({ pitch }) => pitch);
  expect(tune).toEqual([7, 7, 8, 10, 10, 8, 7, 5, 3, 3]);

  await game.wait(3 * ROW_MS);
  await game.reaches("over");
  await expect(page.locator("#result")).toContainText(/10.*New best.*reached the floor/s);
  const [field, fatal, card] = await Promise.all(
    ["#tiles", ".black.fatal", "#result-report"].map((selector) =>
      page.locator(selector).boundingBox(),
    ),
  );
  expect(Math.abs(fatal.y + fatal.height - field.y - field.height)).toBeLessThan(2);
  expect(card.x).toBeGreaterThan(field.x + field.width);
  expect(await page.locator("#tiles *").count()).toBe(nodes);

  await game.wait(500);
  await game.button("Play again").click();
  await expect(page.locator("#score")).toHaveText("0");
  await expect(page.locator("#speed")).toHaveText("1");
});

test("the first row enters at once, and the mouse scores on its way down", async ({
  game,
  page,
}) => {
  await start(game);
  await game.wait(ROW_MS / 10);
  const [tile] = await blackTiles(game);
  const field = await page.locator("#tiles").boundingBox();
  expect(tile.bottom - field.y).toBeCloseTo(field.height / 50 - 1, 0);
  await page.mouse.click(field.x + 5, tile.bottom + 4);
  await game.reaches("playing");
  await page.mouse.move(middle(tile).x, tile.bottom - 2);
  await page.mouse.down();
  await expect(page.locator("#score")).toHaveText("1");
  await expect(page.locator("#tiles .tapped")).toHaveCount(1);
});

test("a tap is judged by where the tile was when it was made", async ({ game, page }) => {
  await start(game);
  await game.wait(2 * ROW_MS - 100);
  const [tile] = await blackTiles(game);
  await game.wait(300);
  await game.ageEvents(300);
  await page.mouse.click(middle(tile).x, tile.top + 2);
  await expect(page.locator("#score")).toHaveText("1");
  await game.ageEvents(0);
  await page.mouse.click(middle(tile).x, tile.top + 2);
  await game.reaches("over");
  await expect(page.locator("#tiles .white.fatal")).toHaveCount(1);
});

test("nothing scores or changes speed while paused or over", async ({ game, page }) => {
  await start(game);
  await game.wait(2 * ROW_MS);
  for (const keysToPhase of [["p"], ["p", "k"]]) {
    await game.press(keysToPhase);
    const tiles = await blackTiles(game);
    await game.wait(10 * ROW_MS);
    await game.press("f");
    await page.mouse.click(middle(tiles[1]).x, tiles[1].y + 3);
    await expect(page.locator("#faster")).toBeDisabled();
    await expect(page.locator("#score")).toHaveText("0");
    expect(await blackTiles(game)).toEqual(tiles);
  }
  await game.reaches("over");
});

test("the starting speed is kept, stays above 0, and has its own best", async ({ game, page }) => {
  await game.rigSeed(1);
  await game.open("?mode=tiles");
  for (const name of ["Slower", "Slower", "Faster", "Faster"]) await game.button(name).click();
  await game.start();
  await expect(page.locator("#speed")).toHaveText("3");
  await game.button("Faster").click();
  await game.press("f");
  await game.wait(2 * ROW_MS);
  await expect(page.locator("#best")).toHaveText("1");
  await game.wait(500);
  await game.button("Set up").click();
  await expect(page.locator("#speed")).toHaveText("3");
  await game.button("Faster").click();
  await expect(page.locator("#best")).toHaveText("0");

  await game.press("Enter", "f");
  await game.button("Slower").click();
  await game.wait(3 * ROW_MS);
  await expect(page.locator("#result-unranked")).toContainText("slowed down");
  await expect(page.locator("#best")).toHaveText("0");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("several fingers tap at once, and one finger is one tap", async ({ game, page }) => {
    await start(game);
    await game.wait(3 * ROW_MS - 1);
    const fingers = (await blackTiles(game)).map((tile, id) => ({ ...middle(tile), id }));
    await game.touch("touchStart", fingers);
    await expect(page.locator("#score")).toHaveText("3");
    // By now white tiles are under the fingers, so a second tap would end the game.
    await game.wait(ROW_MS);
    await game.touch("touchEnd");
    await game.touch("touchStart", [{ ...(await centreOf(page.locator("#figures"))), id: 0 }]);
    await game.touch("touchEnd");
    await game.press("p");
    await game.reaches("paused");
  });
});
