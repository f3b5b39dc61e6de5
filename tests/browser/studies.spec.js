// src/app/tests/studies/ has the study's decisions. These are a whole task by each device, and the
// browser's own storage.

import { centreOf, expect, GamePage, PHONE, test, times } from "./fixtures.js";
import { A, allowPads, B, DOWN, LEFT, plugIn, RIGHT, UP } from "./pads.js";
import { SLOW } from "./steps.js";

const OPENER = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT";
const COMMENT = "Keep the <b>I</b> in hold.";

const stackOf = (page) =>
  page.evaluate(() =>
    [...document.querySelector("#study-board > .field").children]
      .map((cell) => cell.className.split("-")[1]?.toUpperCase() ?? ".")
      .join("")
      .match(/.{10}/g)
      .filter((row) => /\w/.test(row))
      .join("/"),
  );

async function openNew(game) {
  await game.open();
  await game.show("study=new");
  await expect(game.page.locator("#study-board")).toBeVisible();
}

/** `press` works a control as the device would. */
async function countDrillAndShare(game, browser, press) {
  const { page } = game;
  expect(await stackOf(page)).toBe(OPENER);
  await press(page.locator("#study-analyse"));
  await expect(page.locator("#study-count")).toContainText("717 of the 840 queues of I,*p4", SLOW);
  await expect(page.locator("#study-fewest")).toContainText("No smaller set", SLOW);
  await press(game.button("Make them branches"));
  await game.wait(200);
  await expect(page.locator(".fork .tile small:not(:empty)")).toHaveCount(25, SLOW);

  await press(page.locator("#study .tabs").getByText("Play"));
  await press(game.button("Drill from this step"));
  await expect(page.locator("#plan .ghost")).toHaveCount(16, SLOW);
  await press(game.button("Show me"));
  await game.wait(30_000);
  await expect(page.locator("#game .done")).toHaveCount(0);
  await press(page.locator("#coach-list"));

  await press(page.locator("#study-share"));
  await press(game.button("Copy link"));
  await expect(page.locator("#share-output")).toBeVisible();
  const link = await page.locator("#share-output").inputValue();
  const fresh = await browser.newContext();
  const friend = new GamePage(await fresh.newPage(), link);
  await friend.openInRealTime();
  await expect(friend.page.locator("#study-comment")).toHaveValue(COMMENT);
  await expect(friend.page.locator("#study-title")).toHaveValue("PCO");
  await expect(friend.page.locator(".fork .tile")).toHaveCount(25);
  expect(await stackOf(friend.page)).toBe(OPENER);
  await fresh.close();
}

test("an opener is written, counted, drilled and sent by keys", async ({ game, page, browser }) => {
  await openNew(game);
  await expect(page.locator("#study-board")).toBeFocused();
  const [left, right] = [times(3, "ArrowLeft"), times(4, "ArrowRight")];
  for (const keys of [["2"], ["4"], ["3", "x", "x"]]) await game.press(keys, left, "Space");
  await game.press("7", right.slice(1), "Space", "6", "z", right, "ArrowRight", "Space");
  await game.press("5", right, "Space", "Enter");
  await page.keyboard.type(COMMENT);
  await game.press("Escape", times(3, "Shift+Tab"));
  await page.keyboard.type("PCO");
  await countDrillAndShare(game, browser, async (control) => {
    // The drill's board has the game's keys, and Tab leaves it as it does any other.
    for (let stops = 0; !(await control.evaluate((it) => it.matches(":focus"))); stops++) {
      expect(stops).toBeLessThan(120);
      await game.press("Tab");
    }
    await game.press("Enter");
  });
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

  test("the same is done by touch", async ({ game, page, browser }) => {
    await openNew(game);
    const cells = page.locator("#study-board > .field > *");
    const signs = [...OPENER.replaceAll("/", "")];
    for (const piece of "JOLZTS") {
      const own = signs.flatMap((sign, index) => (sign === piece ? index - signs.length : []));
      for (const [index, place] of own.entries()) {
        const at = await cells.evaluateAll((all, place) => {
          const { x, y, width } = all.at(place).getBoundingClientRect();
          return { x: x + width / 2, y: y + width / 2 };
        }, place);
        await game.touch(index === 0 ? "touchStart" : "touchMove", [at]);
      }
      await game.touch("touchEnd");
    }
    await page.locator("#study-comment").fill(COMMENT);
    await page.locator("#study-title").fill("PCO");
    await countDrillAndShare(game, browser, async (control) => {
      await game.wait(600);
      await control.tap();
    });
  });

  test("a finger paints and marks, and the page stays where it is", async ({ game, page }) => {
    await openNew(game);
    const { x, y } = await centreOf(page.locator("#study-board"));
    for (const [tool, drawn] of [
      ["Paint", "#study-board .done.piece-grey"],
      ["Mark", "#study-overlay .target"],
    ]) {
      await game.button(tool).tap();
      await game.touch("touchStart", [{ x: x + 5, y: y + 50 }]);
      await game.touch("touchMove", [{ x: x + 5, y: y - 50 }]);
      await game.touch("touchEnd");
      await expect.poll(() => page.locator(drawn).count()).toBeGreaterThan(3);
    }
    expect(await page.locator("#pages").evaluate((it) => it.scrollTop)).toBe(0);
  });
});

test("a gamepad places, steps back, branches and marks", async ({ game, page }) => {
  await allowPads(page);
  await openNew(game);
  const pad = await plugIn(game, 0);
  await pad.tap(LEFT, UP, B);
  await pad.goTo(game.button("Previous step"));
  await pad.tap(A);
  await pad.goTo(page.locator("#study-board"), UP);
  await pad.tap(RIGHT, UP, B);
  await expect(page.locator(".fork .tile")).toHaveCount(2);
  await pad.goTo(game.button("Mark"), DOWN);
  await pad.tap(A, UP, UP, RIGHT, A);
  expect(await game.cells("target", "#study-overlay .field")).toEqual([111]);
});

test("a second tab shows what the first writes, and both outlast a reload", async ({
  game,
  page,
}) => {
  await openNew(game);
  await game.press("Space");
  const other = await game.newTab();
  await other.open(await game.address());
  await other.page.locator("#study-title").fill("From the second");
  await expect(page.locator("#study-title")).toHaveValue("From the second");
  await page.locator("#study-comment").fill("From the first");
  await game.reload();
  await expect(page.locator("#study-comment")).toHaveValue("From the first");
  await other.show("learn=studies");
  await expect(other.page.locator("#study-list .name")).toHaveText(["From the second"]);
  await other.button("Delete: From the second").click();
  await expect(game.button("Keep a copy")).toBeVisible();
  await expect(other.button("Undo")).toBeFocused();
});

test("an opener shows its chances, and its mirror has the mirrored words", async ({
  game,
  page,
}) => {
  await game.open();
  await game.show("learn=openers");
  const rows = page.locator("#opener-list li");
  await expect(rows.locator(".chance:not(:empty)")).toHaveCount(await rows.count(), SLOW);
  await rows.first().locator(".tile").click();
  const [comment, branches] = [page.locator("#study-comment"), page.locator(".fork .tile")];
  await branches.first().click();
  await expect(comment).toHaveValue(/^Place I, then Z, then J\./);
  await page.locator("#study-chapter").selectOption("2. Mirror");
  await game.wait(600);
  await branches.first().click();
  await expect(comment).toHaveValue(/^Place I, then S, then L\./);
});
