// Faults with keys and focus that players report in other games. src/app/tests/keys.rs has those
// that need no browser.

import { centreOf, expect, PHONE, test, times } from "./fixtures.js";

const GAME_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "x", "Space"];

const LEAVING = {
  "leaving the window": () => dispatchEvent(new Event("blur")),
  "hiding the tab": () => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },
};
for (const [way, leave] of Object.entries(LEAVING)) {
  test(`${way} pauses and releases every key`, async ({ game, page }) => {
    await game.start("?queue=O");
    await page.keyboard.down("ArrowDown");
    await page.keyboard.down("ArrowLeft");
    await page.evaluate(leave);
    await game.reaches("paused");
    await game.press("p");
    await game.wait(199);
    expect(await game.position()).toEqual([3, 1]);
  });
}

test("after a click on a button, Space drops once and presses nothing", async ({ game }) => {
  await game.open("?queue=OOO");
  for (const name of ["Play", "Restart"]) {
    await game.button(name).click();
    await game.press("Space");
    await game.reaches("playing");
    expect(await game.cells("done")).toHaveLength(4);
  }
  await game.button("Mute").click();
  await game.press("Space", "Enter");
  expect(await game.cells("done")).toHaveLength(8);
  await expect(game.button("Mute")).toHaveAttribute("aria-pressed", "true");
});

test("Space presses a focused button in menus, but not in play", async ({ game }) => {
  await game.open();
  await game.press("Tab");
  await expect(game.button("Play")).toBeFocused();
  await game.press("Space");
  await game.reaches("playing");
  expect(await game.cells("done")).toHaveLength(0);
  await game.button("Pause").focus();
  await game.press("Space");
  await game.reaches("playing");
  expect(await game.cells("done")).toHaveLength(4);
});

/** Records which keys the page kept from the browser. */
async function watchClaims(page) {
  await page.evaluate(() => {
    window.claimed = [];
    addEventListener("keydown", (event) => {
      if (event.defaultPrevented) window.claimed.push(event.code);
      // F5 must not really reload the page under the test.
      if (event.code === "F5") event.preventDefault();
    });
  });
  return () => page.evaluate(() => window.claimed.splice(0));
}

test("bound keys never scroll a short window, in any phase", async ({ game, page }) => {
  await page.setViewportSize({ width: 700, height: 220 });
  await game.open();
  const claimed = await watchClaims(page);
  for (const keysToPhase of [[], ["Enter"], ["p"], ["p", ...times(40, "Space")]]) {
    await game.press(keysToPhase);
    await claimed();
    await game.press(GAME_KEYS);
    await page.keyboard.down("ArrowDown");
    await page.keyboard.down("ArrowDown");
    await page.keyboard.up("ArrowDown");
    expect(await claimed()).toHaveLength(GAME_KEYS.length + 2);
    expect(await page.evaluate(() => scrollY + document.body.scrollTop)).toBe(0);
  }
});

test("the browser and text fields get their own keys", async ({ game, page }) => {
  await game.start("?queue=OT");
  await game.press("Space");
  const [before, claimed] = [await game.picture(), await watchClaims(page)];
  await game.press("Control+r", "Control+l", "Meta+ArrowLeft", "Alt+ArrowRight", "F5", "Tab");
  await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
  await game.press("x", "Space", "p", "r", "ArrowLeft", "Enter");
  await expect(page.locator("body > input")).toHaveValue("x pr");
  expect(await claimed()).toEqual([]);
  expect(await game.picture()).toBe(before);
  await game.reaches("playing");
});

test("keys bind by position, whatever they type", async ({ game, page }) => {
  await game.start("?queue=T0");
  const session = await page.context().newCDPSession(page);
  const type = async (code, key, windowsVirtualKeyCode) => {
    for (const type of ["rawKeyDown", "keyUp"]) {
      await session.send("Input.dispatchKeyEvent", { type, code, key, windowsVirtualKeyCode });
    }
    return game.cells("current");
  };
  expect(await type("KeyX", "ч", 88)).toEqual([3, 13, 14, 23]);
  expect(await type("KeyX", "X", 88)).toEqual([3, 4, 5, 14]);
  expect(await type("KeyX", "Process", 229)).toEqual([4, 13, 14, 24]);
  expect(await type("KeyB", "x", 88)).toEqual([4, 13, 14, 24]);
});

test("keys are labelled by the layout, where the browser tells it", async ({ game, page }) => {
  await page.addInitScript(() => {
    const layout = new Map(Object.entries({ KeyX: "ч", KeyP: "з", KeyR: "к" }));
    navigator.keyboard.getLayoutMap = async () => layout;
  });
  await game.open();
  await expect(page.locator("#key-help")).toContainText("Turn↑Ч");
  await expect(page.locator("#key-help")).toContainText("PauseЗEscRestartК");
});

test("the system's key repeat drops one piece and moves nothing", async ({ game, page }) => {
  await game.start("?queue=OOO");
  for (const key of [...times(10, "Space"), ...times(10, "ArrowLeft"), ...times(4, "p")]) {
    await page.keyboard.down(key);
  }
  expect(await game.cells("done")).toHaveLength(4);
  expect(await game.position()).toEqual([3, 0]);
  await game.reaches("paused");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("one tap is one move, and two quick taps do not zoom", async ({ game }) => {
    await game.start("?queue=O");
    await game.button("Left").tap();
    expect(await game.position()).toEqual([3, 0]);
    await game.button("Left").tap();
    await game.button("Left").tap();
    expect(await game.position()).toEqual([1, 0]);
    // Emulated taps never zoom, so this is all that can be seen of it.
    await expect(game.button("Left")).toHaveCSS("touch-action", "none");
  });

  test("a held button repeats until the finger lifts", async ({ game }) => {
    await game.start("?queue=O");
    await game.touch("touchStart", [await centreOf(game.button("Right"))]);
    await expect.poll(() => game.position()).toEqual([5, 0]);
    await game.wait(170);
    await game.touch("touchEnd");
    await game.wait(200);
    expect(await game.position()).toEqual([6, 1]);
  });
});
