import { expect, test, times } from "./fixtures.js";

test("a first visit shows Classic, ready, as a matrix of divs", async ({ game, page }) => {
  await game.open("?queue=T0I1");
  await game.reaches("ready");
  await expect(page.locator("#ready")).toContainText("Classic");
  const survey = (grid) =>
    [...grid.children].map((cell) => {
      const [box, origin] = [cell.getBoundingClientRect(), grid.getBoundingClientRect()];
      const states = ["none", "current", "done"].filter((name) => cell.classList.contains(name));
      const place = [(box.x - origin.x) / box.width, (box.y - origin.y) / box.height];
      return [cell.tagName, getComputedStyle(cell).position, states.length, ...place];
    });
  const expected = (columns, rows) =>
    Array.from({ length: columns * rows }, (_, i) => {
      return ["DIV", "absolute", 1, i % columns, Math.floor(i / columns)];
    });
  expect(await page.locator("#game").evaluate(survey)).toEqual(expected(10, 20));
  expect(await page.locator("#next").evaluate(survey)).toEqual(expected(4, 4));
  expect(await game.cells("current")).toEqual([4, 13, 14, 15]);
  expect(await game.cells("current", "#next")).toEqual([4, 5, 6, 7]);
  await expect(page.locator("#key-help")).toHaveText(
    "Left←Right→Turn↑XDown↓DropSpacePausePEscRestartR",
  );
});

test("on the real clock, pieces fall by themselves and a game ends", async ({ game }) => {
  await game.openInRealTime();
  // Enter also resumes, should a busy machine have stalled the page.
  const after = (key, look) => () => game.press("Enter", key).then(look);
  await expect.poll(after("Shift", async () => (await game.position())[1])).toBeGreaterThan(2);
  const phase = after("Space", () => game.phase());
  await expect.poll(phase, { intervals: [0] }).toBe("over");
});

test("R, Restart and Play again each begin afresh", async ({ game, page }) => {
  await game.start("?seed=5");
  const fresh = await game.picture();
  const playAgain = async () => {
    await game.dropToTheEnd();
    await game.wait(500);
    await game.button("Play again").click();
  };
  for (const restart of [() => game.press("r"), () => game.button("Restart").click(), playAgain]) {
    await game.press("Space");
    await game.wait(1500);
    await restart();
    await game.reaches("playing");
    expect(await game.picture()).toBe(fresh);
    await expect(page.locator("#gameover")).toBeEmpty();
  }
});

test("nothing runs while ready, paused or over", async ({ game, page }) => {
  await game.open();
  await page.evaluate(() => {
    window.calls = 0;
    for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
      const schedule = window[name];
      window[name] = (callback, ...rest) => schedule(() => callback(window.calls++), ...rest);
    }
  });
  const callsInAWhile = async () => {
    const before = await page.evaluate("calls");
    await game.wait(1000);
    return (await page.evaluate("calls")) - before;
  };
  expect(await callsInAWhile()).toBe(0);
  await game.press("Enter");
  expect(await callsInAWhile()).toBe(5);
  await game.press("p");
  expect(await callsInAWhile()).toBe(0);
  await game.press("p", times(40, "Space"));
  await game.reaches("over");
  expect(await callsInAWhile()).toBe(0);
});

test("a move writes only the cells that change", async ({ game, page }) => {
  await game.start("?queue=O");
  await page.evaluate(() => {
    window.writes = 0;
    const everything = { subtree: true, attributes: true, childList: true, characterData: true };
    new MutationObserver((list) => {
      window.writes += list.length;
    }).observe(document, everything);
  });
  await game.press("ArrowLeft");
  expect(await page.evaluate("writes")).toBe(4);
});
