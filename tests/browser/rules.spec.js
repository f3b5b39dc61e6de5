import { expect, test, times } from "./fixtures.js";

test("rules are made, refused beside their field, kept, linked to and played", async ({
  game,
  page,
}) => {
  await game.open("?mode=custom");
  await game.button("Your own…").click();
  await page.getByLabel("Start from").selectOption("League");
  await page.getByLabel("Width").fill("21");
  await expect(page.getByLabel("Width")).toHaveAccessibleDescription("Enter 4 to 20.");
  await page.locator("[data-command=rules-play]").click();
  await expect(page.locator("#rules-status")).toHaveText("Mend the marked field first.");
  await page.getByLabel("Width").fill("6");
  await page.getByLabel("Invisible stack").check();
  await expect(page.locator("#rules-warning")).toContainText("bot");
  await page.getByLabel("Name", { exact: true }).fill("<b>Narrow</b>");
  await game.button("Keep").click();
  await expect(page.locator("#rules-start option:checked")).toHaveText("<b>Narrow</b>");
  await game.button("Copy link").click();
  await expect(page.locator("#rules-link")).toBeVisible();
  const link = await page.locator("#rules-link").inputValue();

  await game.open(link.slice(game.url.length));
  await expect(page.locator("#mode-name")).toHaveText("<b>Narrow</b>");
  await expect(page.locator("#game > div")).toHaveCount(120);
  await game.press("Enter");
  await game.countDown();
  await game.press("Space");
  await expect(page.locator("#game .done").first()).toBeHidden();
  await game.dropToTheEnd();
  await expect(page.locator("#game .done").first()).toBeVisible();
});

test("League shows the chain and the surge that it has charged", async ({ game, page }) => {
  await game.open(`?mode=sprint&queue=${"O".repeat(30)}`);
  await game.button("League").click();
  await game.button("Play").click();
  await game.countDown();
  for (let allClears = 0; allClears < 5; allClears++) {
    await expect(page.locator("#well .chain b")).toBeEmpty();
    for (const side of ["ArrowLeft", "ArrowRight"]) {
      await game.press(times(4, side), "Space", times(2, side), "Space");
    }
    await game.press("Space");
  }
  await expect(page.locator("#well .chain > *")).toHaveText([/5/, /4/]);
});

test("Retro and Master wait between pieces, and show their own figures", async ({ game, page }) => {
  for (const [mode, figure] of [
    ["retro", "drought"],
    ["master", "grade"],
  ]) {
    await game.start(`?mode=${mode}&queue=OO`);
    await expect(page.locator(`#${figure}`)).toBeVisible();
    await game.press("Space");
    await page.keyboard.down("ArrowDown");
    while ((await game.cells("done")).length === 0) await game.wait(100);
    await page.keyboard.up("ArrowDown");
    expect(await game.cells("current")).toEqual([]);
    await game.wait(500);
    expect(await game.cells("current")).toHaveLength(4);
  }
});
