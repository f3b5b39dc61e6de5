// Share's pictures. What is in them is tested natively.

import { readFileSync } from "node:fs";
import { expect, fixture, PHONE, test } from "./fixtures.js";
import { A, allowPads, LEFT, plugIn } from "./pads.js";

const SLOW = { timeout: 60_000 };
const control = (page, value) => page.locator(`#share [value="${value}"]`);

async function watch(game, name) {
  await game.open(`#replay=${fixture(name).trim()}`);
  await game.page.locator("#viewer [data-open=share]").click();
}

async function saved(page, press) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(control(page, "save")),
  ]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

test("a position is saved and copied in the player's colours", async ({ game, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.configure({ palette: "distinct" });
  await game.start("?mode=sprint&queue=T");
  await game.press("Space", "p");
  await game.button("Share").click();
  await control(page, 1).click();
  await control(page, "copy").click();
  await expect(page.locator("#share-status")).toHaveText("Copied.");
  const types = await page.evaluate(async () => (await navigator.clipboard.read())[0].types);
  expect(types).toEqual(["image/png"]);
  await control(page, "svg").click();
  await expect(control(page, "copy")).toBeVisible();
  const [name, file] = await saved(page, (button) => button.click());
  expect(name).toMatch(/^fourfall-sprint-[\d-]+\.svg$/);
  expect(String(file)).toContain('fill="#cc79a7"');
});

test.describe(() => {
  test.use(PHONE);

  test("a GIF goes to the share sheet, which may be closed without blame", async ({
    game,
    page,
  }) => {
    await page.addInitScript(() => {
      navigator.canShare = () => true;
      navigator.share = ({ files: [{ type }] }) => {
        window.sent = type;
        return Promise.reject(new DOMException("", window.refusal));
      };
    });
    await watch(game, "sprint");
    await control(page, 1).tap();
    await control(page, "gif").tap();
    for (const [refusal, status] of [
      ["NotAllowedError", /would not/],
      ["AbortError", ""],
    ]) {
      await page.evaluate((refusal) => Object.assign(window, { refusal }) && null, refusal);
      await control(page, "send").tap(SLOW);
      await expect(page.locator("#share-status")).toHaveText(status);
      await game.wait(1000);
    }
    expect(await page.evaluate(() => sent)).toBe("image/gif");
  });
});

test("a long game asks for a range, which a gamepad can choose", async ({ game, page }) => {
  await allowPads(page);
  await watch(game, "long");
  const pad = await plugIn(game, 0);
  const press = async (button) => {
    await pad.goTo(button);
    await pad.tap(A);
  };
  await press(control(page, 1));
  await press(control(page, "gif"));
  await expect(page.locator("#share-limit")).toContainText("up to 200 pieces", SLOW);
  await pad.goTo(page.locator("#share-to"));
  await pad.tap(LEFT, LEFT);
  const stride = await page.locator("#share-to").getAttribute("data-stride");
  await expect(page.locator("#share-range")).toContainText(`To piece ${40 - 2 * stride}`);
  await press(game.button("Make the GIF"));
  await expect(control(page, "save")).toBeFocused(SLOW);
  const [, file] = await saved(page, () => pad.tap(A));
  expect(String(file.subarray(0, 6))).toBe("GIF89a");
});
