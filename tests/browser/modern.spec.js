// Marathon, Sprint, Ultra and Dig.

import { COUNTDOWN_MS, expect, test, times } from "./fixtures.js";
import { stack } from "./stacker.js";

const L = "ArrowLeft";
const R = "ArrowRight";
/** Five O pieces, which clear two rows. */
const TWO_ROWS = [[...times(4, L)], [L, L], [], [R, R], times(4, R)].flatMap((keys) => [
  ...keys,
  "Space",
]);

test("a Sprint is finished by real keys, and a second is compared with it", async ({
  game,
  page,
}) => {
  await game.rigSeed(7);
  await game.start("?mode=sprint&goal=6");
  await stack(game, { thinkMs: 601 });
  await expect(page.locator("#gameover")).toHaveText("Finished!");
  await expect(page.locator("#lines")).toHaveText("6/6");
  const details = page.locator("#result-details");
  const pieces = Number((await details.textContent()).match(/Pieces(\d+)/)[1]);
  const time = `0:${(pieces * 0.601).toFixed(3)}`;
  await expect(page.locator("#result-headline")).toHaveText(time);
  await expect(details).toContainText("PPS1.66");
  await expect(page.locator("#result-record")).toHaveText("New best!");

  await game.press("r");
  await game.countDown();
  await stack(game, { thinkMs: 401, pieces: 10 });
  await expect(page.locator("#gap")).toHaveText(/^−[12]\.\d\d$/);
  await expect(page.locator("#gap")).toHaveClass("ahead");
  await game.wait(900);
  await stack(game, { thinkMs: 901 });
  const behind = (900 - 2000 + (pieces - 10) * 300) / 1000;
  await expect(page.locator("#gap")).toHaveText(`+${behind.toFixed(2)}`);
  await expect(page.locator("#result-record")).toHaveText(
    `+${behind.toFixed(3)} on your best, ${time}`,
  );
  await expect(page.locator("#result-pace polyline.best")).toHaveAttribute(
    "points",
    /^0,1000 .* \d{3},0 $/,
  );
  await expect(page.locator("#result-pace polyline:not(.best)")).toHaveAttribute(
    "points",
    / 1000,0 $/,
  );
});

test("Ultra's clock counts down, and says when the time is up", async ({ game, page }) => {
  // Flat pieces that land on one another do not reach the top in that time.
  await game.start(`?mode=ultra&queue=${"I".repeat(12)}`);
  await game.wait(119_950);
  await expect(page.locator("#time")).toHaveText("0:00.1");
  await game.wait(50);
  await expect(page.locator("#gameover")).toHaveText("Time's up!");
});

test("a lost race says how it was lost, and sets no record", async ({ game, page }) => {
  await game.rigSeed(1);
  await game.start("?mode=sprint");
  await game.dropToTheEnd();
  await expect(page.locator("#result-cause")).toHaveText(/no room|above the top line/);
  await expect(page.locator("#best")).toHaveText("–");
});

test("variants are chosen on the card, remembered, and put in the address", async ({
  game,
  page,
}) => {
  await game.open("?mode=marathon");
  await game.button("Endless").click();
  for (const name of [...times(3, "Higher level"), "Lower level"]) await game.button(name).click();
  await expect(page).toHaveURL(/\?mode=marathon&goal=endless&level=3$/);
  await game.pick("dig");
  await expect(page.locator("#goals")).toHaveText(/10 lines\s+18 lines\s+100 lines/);
  await game.pick("marathon");
  await expect(page.locator("#level")).toHaveText("3");
  await expect(page.locator("#lines")).toHaveText("0");
});

test("the board shows its spawn rows, a ghost, five previews and the hold", async ({
  game,
  page,
}) => {
  await game.start("?mode=sprint&queue=TIOSZJL");
  await expect(page.locator("#game > div")).toHaveCount(200);
  expect([await game.cells("current", "#above"), await game.cells("current")]).toEqual([
    [24],
    [3, 4, 5],
  ]);
  expect(await game.cells("ghost")).toEqual([184, 193, 194, 195]);
  await expect(page.locator("#game .ghost.none")).toHaveCount(4);
  const shown = () =>
    page
      .locator("#held .matrix, #previews .matrix")
      .evaluateAll((grids) =>
        grids.map((grid) => grid.querySelector(".current")?.className.at(-1) ?? "-").join(""),
      );
  expect(await shown()).toBe("-ioszj");
  await game.press("c", "Shift");
  expect(await shown()).toBe("toszjl");
  await game.press("Space", "Shift");
  expect((await shown()).slice(0, 5)).toBe("oszjl");
  expect(await game.cells("current")).toEqual([3, 4, 5]);
});

test("special clears are called out", async ({ game, page }) => {
  await game.start(`?mode=marathon&queue=${"O".repeat(25)}`);
  await game.press(TWO_ROWS);
  await expect(page.locator("#callout")).toHaveText("All clear");
  await game.press(TWO_ROWS, TWO_ROWS, TWO_ROWS, TWO_ROWS);
  await expect(page.locator("#callout")).toHaveText("All clearLevel 2");

  await game.start("?mode=sprint&queue=IIOT");
  await game.press(L, L, "Space", R, R, "Space", times(4, R), "Space", L, L, L);
  await game.hold("ArrowDown", 1000);
  await game.press("ArrowUp", "Space");
  await expect(page.locator("#callout")).toHaveText("Mini T-spin");
});

test("the countdown shows 3, 2, 1, and game keys do nothing in it", async ({ game, page }) => {
  await game.open("?mode=sprint&seed=1");
  await game.press("Enter");
  for (const number of ["3", "2", "1"]) {
    await game.reaches("countdown");
    await expect(page.locator("#countdown")).toHaveText(number);
    const before = await game.picture();
    await game.press("Space", L, "ArrowDown", "x", "c");
    expect(await game.picture()).toBe(before);
    await game.wait(500);
  }
  await game.reaches("playing");
  await expect(page.locator("#time")).toHaveText("0:00.0");
  await expect(page.locator("#hold .current")).toHaveCount(0);
});

test("pause hides the field, and resuming counts down without the clock", async ({
  game,
  page,
}) => {
  await game.start("?mode=sprint&queue=O");
  await game.wait(950);
  await game.press("Escape");
  for (const id of ["game", "above", "next", "hold"]) {
    await expect(page.locator(`#${id}`)).toHaveCSS("opacity", "0");
  }
  await game.press("Escape");
  await game.wait(700);
  await game.press("p");
  await game.reaches("paused");
  await game.press("p");
  await game.reaches("countdown");
  await expect(page.locator("#game")).toHaveCSS("opacity", "1");
  await game.wait(COUNTDOWN_MS + 49);
  expect(await game.cells("current")).toEqual([4, 5]);
  await game.wait(1);
  expect(await game.cells("current")).toEqual([4, 5, 14, 15]);
  await expect(page.locator("#time")).toHaveText("0:01.0");
});

test("the running clock is written ten times a second", async ({ game, page }) => {
  await game.start("?mode=sprint");
  await page.locator("#time").evaluate((time) => {
    window.writes = 0;
    new MutationObserver((list) => {
      window.writes += list.length;
    }).observe(time, { childList: true });
  });
  await game.hold(L, 2000);
  expect(await page.evaluate("writes")).toBe(20);
});

test("tapping to the wall shows as a fault, and in the keys per piece", async ({ game, page }) => {
  await game.start("?mode=sprint&queue=O");
  await game.press(times(4, R), "Space");
  await expect(page.locator("#faults")).toHaveText("1");
  await expect(page.locator("#kpp")).toHaveText("5.00");
});

test("the trainer gives the piece back with the shortest keys, and sets no record", async ({
  game,
  page,
}) => {
  await game.configure({ trainer: true });
  await game.rigSeed(1);
  await game.start("?mode=ultra");
  await game.press(L, L, L, "Space");
  expect([await game.cells("done"), await game.cells("target")]).toEqual([
    [],
    [181, 182, 191, 192],
  ]);
  await expect(page.locator("#advice li span")).toHaveText([
    "Hold left to the wall",
    "Tap right",
    "Hard drop",
  ]);
  await game.hold(L, 300);
  await game.press(R, "Space");
  expect([await game.cells("done"), await game.cells("target")]).toEqual([
    [181, 182, 191, 192],
    [],
  ]);
  await expect(page.locator("#advice")).toBeHidden();
  await game.dropToTheEnd();
  await expect(page.locator("#result-unranked")).toContainText("trainer");
  await expect(page.locator("#best")).toHaveText("0");
});

test("advice gives a repeated key once, with its count", async ({ game, page }) => {
  await game.configure({ trainer: true });
  await game.start("?mode=ultra&queue=O");
  await game.press(L, L, L, R, "Space");
  await expect(page.locator("#advice li span")).toHaveText(["Tap left ×2", "Hard drop"]);
});

test("there is no sound device before a gesture, and then each act has its sound", async ({
  game,
  page,
}) => {
  const heard = await game.listen();
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      opened = Object.assign(window, { isOpen: true });
    };
  });
  await game.open("?mode=sprint");
  expect(await page.evaluate("window.isOpen")).toBeUndefined();
  await game.press("Enter");
  expect(await page.evaluate("window.isOpen")).toBe(true);
  await game.countDown();
  expect((await heard()).map(({ pitch }) => pitch)).toEqual([0, 0, 0, 12, 19]);
  const sounds = new Set();
  for (const key of [L, "x", "c", "Space"])
    sounds.add(JSON.stringify(await game.press(key).then(heard)));
  expect([sounds.size, sounds.has("[]")]).toEqual([4, false]);
});
