import { expect, PHONE, test } from "./fixtures.js";
import { stack } from "./stacker.js";

test("the bare skin has the tutorials' colours, and is remembered", async ({ game, page }) => {
  await game.open();
  await game.show("settings=look");
  await page.getByLabel("Bare divs").check();
  await game.start();
  await game.press("Space");
  const [current, done] = ["current", "done"].map((name) => page.locator(`#game .${name}`).first());
  await expect(current).toHaveCSS("background-color", "rgb(255, 192, 203)");
  await expect(current).toHaveCSS("border", "1px solid rgb(255, 0, 0)");
  await expect(done).toHaveCSS("background-color", "rgb(128, 128, 128)");
  await expect(done).toHaveCSS("border", "1px solid rgb(0, 0, 0)");
  const well = await page.locator("#well").evaluate((well) => {
    const { backgroundColor, boxShadow } = getComputedStyle(well, "::before");
    return [backgroundColor, boxShadow];
  });
  expect(well).toEqual(["rgb(242, 250, 255)", expect.stringContaining("rgb(0, 0, 255)")]);
});

test("light and dark follow the system", async ({ game, page }) => {
  await game.open();
  for (const [colorScheme, colour] of [
    ["light", "rgb(233, 237, 251)"],
    ["dark", "rgb(14, 12, 32)"],
  ]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveCSS("background-color", colour);
  }
});

test("each skin and each palette changes the cells, and so do ghost and grid strength", async ({
  game,
  page,
}) => {
  await game.start("?mode=practice&queue=T");
  await game.show("settings=look");
  const [looks, field] = [new Set(), (name) => page.locator(`#settings [name=${name}]`)];
  const isNew = async () => {
    const look = await page.locator("#well").evaluate((well) => {
      const styles = [".current", ".ghost"].map((it) => getComputedStyle(well.querySelector(it)));
      return [...styles, getComputedStyle(well, "::before")].map((it) => it.background).join();
    });
    return looks.size < looks.add(look).size;
  };
  for (const skin of (await field("skin").all()).reverse()) {
    await skin.check();
    expect(await isNew(), await skin.getAttribute("value")).toBe(true);
  }
  for (const palette of ["pastel", "distinct", "mono"]) {
    await field("palette").selectOption(palette);
    expect(await isNew(), palette).toBe(true);
  }
  for (const strength of ["ghost-strength", "grid-strength"]) {
    await field(strength).fill("100");
    expect(await isNew(), strength).toBe(true);
  }
  await field("palette").selectOption("own");
  await field("colour-t").fill("#123456");
  await game.reload();
  await expect(page.locator("#well .current").first()).toHaveCSS("color", "rgb(18, 52, 86)");
});

test("figures can be called up and hidden, and their terms explain themselves", async ({
  game,
  page,
}) => {
  await game.configure({ "show-apm": "always", "show-best": "never", "show-level": "always" });
  await game.start("?mode=sprint");
  const names = page.locator("#figures dt:visible");
  await expect(names).toHaveText(["Lines", "Time", "Pace", "APM", "PPS", "KPP", "Faults"]);
  await expect(page.getByTitle("Keys per piece")).toContainText("KPP");
  await game.press("p");
  await expect(page.locator("#paused")).toContainText("APMAttack per minute");
});

test("in play the menu and the keys recede, and a pause brings them back", async ({
  game,
  page,
}) => {
  await game.start("?mode=sprint");
  for (const opacity of ["0", "1"]) {
    for (const id of ["brand", "help", "open-home", "open-settings"]) {
      await expect(page.locator(`#${id}`)).toHaveCSS("opacity", opacity);
    }
    await game.press("p");
  }
});

test("a result leaves the board in view, and names the next medal", async ({ game, page }) => {
  await game.rigSeed(7);
  await game.start("?mode=sprint&goal=4");
  await stack(game, { thinkMs: 500 });
  await expect(page.locator("#result-target")).toHaveText(/^Next: (Silver|Gold), at 0:(10|06)$/);
  await expect(page.getByRole("img", { name: "Bronze: earned" })).toBeVisible();
  await expect(page.locator("#result")).toHaveAttribute("data-celebrate");
  await expect(game.button("Review")).toHaveClass("primary");
  for (const size of [{ width: 1366, height: 625 }, PHONE.viewport]) {
    await page.setViewportSize(size);
    const isInView = (cell) => {
      const { x, y, width } = cell.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + width / 2)?.closest("#well") != null;
    };
    const cells = page.locator("#game > :nth-child(11n + 1)");
    for (const cell of await cells.all()) expect(await cell.evaluate(isInView)).toBe(true);
  }
});

for (const [width, height, deviceScaleFactor] of [
  [1280, 800, 1],
  [1920, 1080, 1.25],
  [1000, 603, 1.5],
  [390, 844, 3],
  [320, 568, 2],
  [844, 390, 3],
]) {
  test.describe(`at ${width}×${height}, pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ viewport: { width, height }, deviceScaleFactor });

    test("the board is whole, large and made of whole device pixels", async ({ game, page }) => {
      await game.start("?mode=marathon");
      for (const id of ["above", "game", "hold", "previews", "figures", "open-settings"]) {
        await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.999 });
      }
      await game.pick("classic");
      await game.press("Enter");
      await game.reaches("playing");
      for (const id of ["game", "previews", "score", "pause"]) {
        await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.999 });
      }
      const board = await page.locator("#game").boundingBox();
      expect(board.height / height).toBeGreaterThan(width > height ? 0.9 : 0.6);
      if (width > height) expect(board.x + board.width / 2).toBeCloseTo(width / 2, 0);
      const cellPixels = (board.width / 10) * deviceScaleFactor;
      expect(cellPixels).toBeCloseTo(Math.round(cellPixels), 1);
    });
  });
}
