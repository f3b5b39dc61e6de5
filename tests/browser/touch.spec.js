import { centreOf, expect, PHONE, test } from "./fixtures.js";
import { intoFrame, sweep } from "./sweep.js";

/** One finger along a path of [columns, rows, ms] from the middle of the board. */
async function stroke(game, path, { from = 5, lift = true } = {}) {
  const board = await game.page.locator("#game").boundingBox();
  const cell = board.width / 10;
  const at = (x, y) => [{ x: board.x + (from + x) * cell, y: board.y + (8 + y) * cell }];
  // Moves reach the page with its next frame, and the clock must not run on before they have.
  const arrives = async (kind, send) => {
    await game.page.evaluate((kind) => {
      window.arrival = new Promise((done) => addEventListener(kind, () => done(), { once: true }));
    }, kind);
    await send();
    await game.page.evaluate("arrival");
  };
  await arrives("pointerdown", () => game.touch("touchStart", at(0, 0)));
  for (const [x, y, ms] of path) {
    await game.wait(ms);
    await arrives("pointermove", () => game.touch("touchMove", at(x, y)));
  }
  if (lift) await arrives("pointerup", () => game.touch("touchEnd"));
}

test.describe("gestures", () => {
  test.use(PHONE);

  test("a drag moves by cells, a tap turns, a swipe up holds and a flick drops", async ({
    game,
  }) => {
    await game.start("?mode=practice&queue=TIO");
    await stroke(game, [
      [0, 3.2, 600],
      [-2.3, 3.2, 300],
    ]);
    expect(await game.cells("current")).toEqual([22, 31, 32, 33]);
    await stroke(game, []);
    expect(await game.cells("current")).toEqual([22, 32, 33, 42]);
    await stroke(game, [], { from: 1 });
    expect(await game.cells("current")).toEqual([22, 31, 32, 33]);
    await stroke(game, [[0, -3, 80]]);
    expect(await game.cells("current", "#hold")).toHaveLength(4);
    await stroke(game, [
      [0.4, 2, 30],
      [0.9, 4, 30],
    ]);
    expect(await game.cells("done")).toEqual([193, 194, 195, 196]);
  });

  test("a stroke that lands a piece in Classic leaves the next one alone", async ({ game }) => {
    await game.start("?mode=classic&queue=OO");
    await stroke(game, [[0, 11, 30]], { lift: false });
    await game.touch("touchCancel");
    await stroke(game, [[0, 11, 30]]);
    expect([(await game.cells("done")).length, (await game.position())[1] < 3]).toEqual([4, true]);
  });

  test("two players each have their side of the screen", async ({ game, page }) => {
    await game.start("?mode=duo&queue=TT");
    const { x, y } = await centreOf(page.locator("#rival-well"));
    await page.touchscreen.tap(x, y + 200);
    expect(await game.cells("current")).toEqual([3, 4, 5]);
    await expect.poll(() => game.cells("current", "#rival .field")).toEqual([4, 5, 14]);
  });

  test("a tap that was meant for the last piece does not press the result", async ({
    game,
    page,
  }) => {
    await game.start("?mode=sprint");
    const drop = await centreOf(game.button("Hard drop"));
    while ((await game.phase()) === "playing") await page.touchscreen.tap(drop.x, drop.y);
    await game.button("Share").tap();
    await game.wait(500);
    await game.button("Watch").tap();
    await expect(page.locator("#viewer")).toBeVisible();
  });

  test("either kind of control can be switched off, but not both", async ({ game, page }) => {
    for (const buttons of [true, false]) {
      await game.configure({ gestures: false, buttons });
      await game.open(`?mode=marathon&queue=T&seed=${Number(buttons)}`);
      await expect(page.locator("#gesture-help")).toBeVisible({ visible: !buttons });
      await game.press("Enter");
      await game.countDown();
      await stroke(game, [[3.2, 0, 50]]);
      expect(await game.position()).toEqual([buttons ? 3 : 6, 0]);
      await expect(page.locator("#pad")).toBeVisible({ visible: buttons });
    }
  });

  test("a card names only the gestures that its mode has", async ({ game, page }) => {
    await game.open();
    const named = {};
    for (const mode of ["marathon", "classic", "rush", "retro", "master"]) {
      await game.pick(mode);
      const words = await page.locator("#gesture-help").innerText();
      named[mode] = words.match(/move|turn|drop|hold/g).join(" ");
    }
    expect(named).toEqual({
      marathon: "move turn drop hold",
      classic: "move turn drop",
      rush: "move turn",
      retro: "move turn",
      master: "move turn",
    });
  });

  test("in play, fingers neither zoom, scroll, select nor open a menu", async ({ game, page }) => {
    await game.start("?mode=sprint");
    const [{ x, y }, apart] = [await centreOf(page.locator("#figures")), [10, 60, 140]];
    for (const [index, gap] of apart.entries()) {
      const fingers = [
        { x, y: y - gap, id: 0 },
        { x: x - 2 * gap, y: y + gap, id: 1 },
      ];
      await game.touch(index === 0 ? "touchStart" : "touchMove", fingers);
    }
    const isMenuStopped = await page.evaluate(() => {
      const event = new Event("contextmenu", { bubbles: true, cancelable: true });
      return !document.getElementById("score").dispatchEvent(event);
    });
    await game.touch("touchEnd");
    expect([isMenuStopped, await page.evaluate("[visualViewport.scale, scrollY]")]).toEqual([
      true,
      [1, 0],
    ]);
    await expect(page.locator("html")).toHaveCSS("overscroll-behavior-y", "none");
    await expect(page.locator("#score")).toHaveCSS("user-select", "none");
  });

  test("two thumbs work at once, and a held button repeats by the handling", async ({
    game,
    page,
  }) => {
    await game.configure({ das: 100, arr: 50 });
    await game.start("?mode=practice&queue=I");
    const thumb = async (action, id) => ({
      ...(await centreOf(page.locator(`#pad [data-action=${action}]`))),
      id,
    });
    const left = await thumb("left", 0);
    await game.touch("touchStart", [left]);
    await game.touch("touchStart", [left, await thumb("clockwise", 1)]);
    await expect.poll(() => game.cells("current")).toEqual([4, 14, 24]);
    await game.wait(150);
    expect(await game.cells("current")).toEqual([2, 12, 22]);
  });

  test("a notice waits for a pause, and covers no falling piece", async ({ game }) => {
    await game.start("?mode=duo");
    await game.press("w", "r");
    await expect(game.notices).toHaveCount(1);
    await expect(game.notices).toBeHidden();
    await game.countDown();
    await expect(game.notices).toBeHidden();
    await game.press("p");
    await expect(game.button("Bring it back")).toBeVisible();
  });

  test("a notice leaves a paused exercise its words", async ({ game, page }) => {
    await game.open("?mode=nonsense#puzzle=12");
    await expect(page.locator("#coach")).toBeVisible();
    await expect(game.notices).toBeVisible();
    await game.press("p");
    await expect(game.notices).toBeHidden();
  });

  test("a notch and a home bar cover nothing", async ({ game, page }) => {
    const insets = { top: 59, bottom: 34, left: 20, right: 20 };
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setSafeAreaInsetsOverride", { insets });
    await game.start("?mode=practice");
    for (const part of await page.locator("#well, #tools, .thumb:visible, #practice").all()) {
      const { x, y, width, height } = await part.boundingBox();
      const spare = [
        y - insets.top,
        844 - y - height - insets.bottom,
        x - insets.left,
        390 - x - width - insets.right,
      ];
      expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
    }
  });
});

test.describe("in the 390×664 that a phone's browser leaves", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

  for (const [buttons, width] of [
    [true, 230],
    [false, 270],
  ]) {
    test(`the board is ${width} px wide ${buttons ? "with" : "without"} buttons`, async ({
      game,
      page,
    }) => {
      await game.configure({ buttons });
      await game.open();
      for (const mode of ["classic", "marathon", "versus", "retro"]) {
        await game.pick(mode);
        await game.press("Enter");
        await game.countDown();
        expect((await page.locator("#game").boundingBox()).width, mode).toBeGreaterThanOrEqual(
          width,
        );
      }
    });
  }

  test("the buttons can be sized and mirrored, and vibrate", async ({ game, page }) => {
    const boxes = async (settings) => {
      await game.configure(settings);
      await game.start("?mode=marathon");
      const box = (action) => page.locator(`#pad [data-action=${action}]`).boundingBox();
      return { left: await box("left"), right: await box("right"), drop: await box("hardDrop") };
    };
    const usual = await boxes({});
    const { left, right, drop } = await boxes({ "button-size": "large", "left-handed": true });
    expect(left.height).toBeGreaterThan(usual.left.height + 10);
    expect([usual.left.x < usual.drop.x, drop.x < left.x, left.x < right.x]).toEqual([
      true,
      true,
      true,
    ]);
    await page.evaluate(() => {
      window.buzzes = 0;
      navigator.vibrate = () => ++window.buzzes;
    });
    await game.button("Left").tap();
    expect(await page.evaluate("buzzes")).toBe(1);
  });
});

test.describe("on phones and tablets, upright and turned", () => {
  test.use({ hasTouch: true });
  const sizes = ["320×568", "568×320", "390×844", "844×390", "768×1024", "1024×768"];

  /** The boxes of these elements at each size. */
  const measure = ({ page }, selector) =>
    page.evaluate(
      ([selector, sizes]) =>
        sizes.map((size) => {
          [frameElement.width, frameElement.height] = size.split("×");
          const boxes = [...document.querySelectorAll(selector)].map((part) =>
            part.getBoundingClientRect().toJSON(),
          );
          return { width: innerWidth, height: innerHeight, boxes };
        }),
      [selector, sizes],
    );

  test("each mode's field is over half the height, and nothing is amiss", async ({ game }) => {
    await intoFrame(game);
    await game.open();
    const faults = [];
    for (const entry of await game.page.locator("#home [data-mode]").all()) {
      await entry.dispatchEvent("click");
      await game.loaded();
      await game.press("Enter");
      await game.countDown();
      const mode = await entry.getAttribute("data-mode");
      const found = await sweep(game, [{ pointer: "coarse", sizes }]);
      for (const { width, height, boxes } of await measure(game, "#well")) {
        // Two boards cannot both be that large on an upright phone.
        const isShared = mode === "duo" && width < 600 && width < height;
        if (boxes[0].height <= height / (isShared ? 3.2 : 2)) {
          found.push(`the field is ${boxes[0].height} high at ${width}×${height}`);
        }
      }
      faults.push(...found.map((fault) => `${mode}: ${fault}`));
    }
    expect(faults).toEqual([]);
  });

  test("the buttons that turn a piece stay in one row, with 180° in the middle", async ({
    game,
  }) => {
    await intoFrame(game);
    await game.start("?mode=versus");
    const turns = "#pad :is([data-action$=lockwise], [data-action=halfTurn])";
    for (const { boxes } of await measure(game, turns)) {
      const [left, half, right] = boxes;
      expect([left.x < half.x, half.x < right.x, left.y, half.y]).toEqual([
        true,
        true,
        right.y,
        right.y,
      ]);
    }
  });
});
