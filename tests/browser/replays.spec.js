// Sharing, opening and watching replays.

import { readFileSync } from "node:fs";
import { expect, fixture, test } from "./fixtures.js";

const SPRINT = fixture("sprint").trim();

async function watch(game, replay = SPRINT) {
  await game.open(`#replay=${replay}`);
  await expect(game.page.locator("#viewer")).toBeVisible();
}

const clock = (page) => page.locator("#viewer-time");

test("the viewer runs from 0.25× to 8×, pauses, scrubs and steps by piece", async ({
  game,
  page,
}) => {
  await watch(game);
  await game.press("ArrowDown", "ArrowDown", "ArrowDown");
  await game.wait(4000);
  await expect(clock(page)).toHaveText(/^0:0(0\.9|1\.0) \/ 0:51\.3$/);
  await page.locator("#rate").selectOption("8");
  await game.wait(1000);
  await expect(clock(page)).toHaveText(/^0:0[89]\./);
  await page.locator("#viewer-play").click();
  await page.locator("#timeline").fill("30000");
  await game.wait(5000);
  await expect(clock(page)).toHaveText(/^0:30\.0/);

  const seen = [];
  for (let step = 0; step < 3; step++)
    seen.push(
      await game
        .button("Next piece")
        .click()
        .then(() => game.picture()),
    );
  expect(new Set(seen).size).toBe(3);
  for (const earlier of [seen[1], seen[0]]) {
    await game.press("ArrowLeft");
    expect(await game.picture()).toBe(earlier);
  }
});

test("a replay of every mode plays to its result", async ({ game, page }) => {
  await game.open();
  const scores = {
    classic: 160,
    rush: 140,
    compact: 140,
    wide: 1600,
    marathon: 17757,
    sprint: 8107,
    ultra: 5410,
    dig: 12384,
    practice: 90,
    tiles: 39,
  };
  for (const [mode, score] of Object.entries(scores)) {
    await game.give("paste", fixture(mode));
    await expect(page.locator("#viewer-title")).toHaveText(new RegExp(`^${mode}`, "i"));
    await game.wait(1000);
    await game.press("End");
    await expect(page.locator("#score")).toHaveText(String(score));
  }
  await expect(page.locator("#tiles .fatal")).toHaveCount(1);
  await expect(game.notices).toHaveCount(0);
});

test("Race this deals the same pieces, with the replay on a second board", async ({
  game,
  page,
}) => {
  await watch(game);
  const pieces = await page.locator("#previews").innerHTML();
  await game.button("Race this").click();
  await game.press("Enter");
  await game.countDown();
  expect(await page.locator("#previews").innerHTML()).toBe(pieces);
  await game.wait(10_000);
  await expect(page.locator("#rival-caption")).toHaveText(/lines [5-9]$/);
  expect((await game.cells("done", "#rival .field")).length).toBeGreaterThan(0);
  expect(await game.cells("done")).toEqual([]);
  await game.dropToTheEnd();
  await expect(page.locator("#result-unranked")).toContainText("no record");
  await game.press("r");
  await expect(page.locator("#rival-caption")).toHaveText(/lines 0$/);
});

test("on loopback there is text and a file, with how to open them", async ({
  game,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await watch(game);
  await game.button("Share").click();
  await expect(page.locator("#share-link")).toBeHidden();
  await expect(page.locator("#share-advice")).toContainText("paste or drop it");
  await game.button("Copy text").click();
  await expect(page.locator("#share-status")).toHaveText("Copied.");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    game.button("Save file").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(SPRINT);

  await game.open("?mode=classic");
  await game.press("ControlOrMeta+v");
  await expect(page.locator("#viewer-title")).toHaveText("Sprint · 40 lines");
  await game.press("Escape");
  await game.show("import");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    game.button("Pick a file…").click(),
  ]);
  await chooser.setFiles(await download.path());
  await expect(page.locator("#viewer")).toBeVisible();
});

test("on a public host there is a link, which opens the replay", async ({
  game,
  page,
  site,
  errors,
}) => {
  // The name is answered here, from the test's own server.
  const host = "https://fourfall.test/play/";
  await page.route(`${host}**`, async (route) =>
    route.fulfill({
      response: await route.fetch({ url: route.request().url().replace(host, site) }),
    }),
  );
  game.url = host;
  await game.start("?mode=classic");
  await game.dropToTheEnd();
  const [end, link] = [await game.picture(), await game.share("Copy link")];
  expect(link).toMatch(/^https:\/\/fourfall\.test\/play\/#replay=FF[\w-]+$/);
  await page.goto(link);
  await expect(page.locator("#viewer")).toBeVisible();
  await game.press("End");
  expect(await game.picture()).toBe(end);
  expect(errors.splice(0).filter((error) => !error.startsWith(`requested ${host}`))).toEqual([]);
});

test("what cannot be opened gets a message that says which, as text", async ({ game, page }) => {
  await game.start("?mode=sprint");
  const before = await game.picture();
  for (const [text, message] of [
    [SPRINT.slice(0, 500), "replay is cut off"],
    [SPRINT.replace(/(?<=^.{300})./, (digit) => (digit === "A" ? "B" : "A")), "replay is damaged"],
    ["<img src=x onerror=alert(1)>", "not a Fourfall replay"],
    ["v105@7eEfYk", "another version"],
    ["v115@AAvhAAgH", "fumen is damaged"],
    [fixture("backup").slice(0, 500), "backup is cut off"],
  ]) {
    await game.give("drop", text, { asFile: true });
    await expect(page.locator("#import-status")).toContainText(message);
  }
  await page
    .locator("#import-text")
    .fill(`Look! https://example.org/#replay=${SPRINT.slice(0, 70)}\n ${SPRINT.slice(70)}.`);
  await game.button("Open").click();
  await expect(page.locator("#viewer")).toBeVisible();
  await game.press("Escape");
  expect(await game.picture()).toBe(before);
});
