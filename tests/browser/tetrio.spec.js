// src/foreign/tetrio/tests.rs has the reader. These are about the way of a file through the page.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, pickFiles, test } from "./fixtures.js";
import { entrant, lostMatch, matchOf, pickAll } from "./foreign.js";
import { A, allowPads, B, DOWN, LEFT, plugIn } from "./pads.js";

const THOUGHT = { timeout: 60_000 };
const NAME = "<img src=x onerror=alert(1)>";

const MATCH = matchOf([entrant(NAME), entrant("two", { stated: 4, alive: false })]);

test("a match is watched, marked where inexact, kept, and listed in the table", async ({
  game,
  page,
}) => {
  await game.open();
  await game.give("drop", `\ufeff${MATCH}`, { asFile: true });
  await expect(page.locator("#bring bdi")).toHaveText([NAME, "two"], THOUGHT);
  await expect(page.locator("#bring-status")).toContainText("marked as inexact: 1.");
  await game.button("This is me").click();
  await page.locator("#bring").getByRole("button", { name: "Watch" }).first().click();
  await game.wait(2500);
  expect(await game.cells("done")).toHaveLength(8);
  await expect(page.locator("#viewer-inexact")).toBeVisible();

  await game.show("history");
  await expect(page.locator("#history-rows .mode")).toHaveText("TETR.IO match");
  await expect.poll(() => game.storedKeys("figures"), THOUGHT).toHaveLength(1);
  const download = page.waitForEvent("download");
  await game.button("Export as CSV").click();
  expect((await download).suggestedFilename()).toMatch(/\.csv$/);
  const table = await readFile(await (await download).path(), "utf8");
  expect(table).toContain(
    '"imported-match","","unranked",,3000,0,3,1,0,,1.00,0.00,0.00,,,,,"two"\r\n',
  );
});

test("a file that is cut off, or has an option that is not played, says so", async ({
  game,
  page,
}) => {
  await game.open();
  for (const [text, words] of [
    [MATCH.slice(0, 200), "cut off"],
    [MATCH.replace('"seed"', '"usebombs":true,"seed"'), "bombs in its garbage"],
  ]) {
    await game.give("drop", text, { asFile: true });
    await expect(page.locator("#bring-status")).toContainText(words, THOUGHT);
  }
  await expect(page.locator("#bring-stated tr").first()).toContainText(NAME);
});

test("a gzipped file is unpacked, unless it is cut off or would be too large", async ({
  game,
  page,
}) => {
  await game.open();
  const pick = (buffer) => pickFiles(page, { name: "a.ttrm.gz", mimeType: "", buffer });
  const packed = gzipSync(Buffer.from(`\ufeff${MATCH}`, "utf16le"));
  await game.show("import");
  await pick(packed.subarray(0, -9));
  await expect(page.locator("#import-status")).toContainText("damaged or cut off");
  await pick(gzipSync(Buffer.alloc(41_000_000)));
  await expect(page.locator("#import-status")).toContainText("limit of 40 MB", THOUGHT);
  await pick(packed);
  await expect(page.locator("#bring bdi")).toHaveText([NAME, "two"], THOUGHT);
});

test("many files lead to the habits, their proof and a drill, by a gamepad", async ({
  game,
  page,
}) => {
  await allowPads(page);
  await game.open();
  await game.show("import");
  await pickAll(page, [lostMatch(NAME, "two", 5), "words", lostMatch(NAME, "three", 6)]);
  await expect(page.locator("#bring-names bdi")).toHaveText([NAME, "three", "two"], THOUGHT);
  await expect(page.locator("#bring-left-out")).toContainText("1.ttrm");
  const pad = await plugIn(game, 0);
  const choose = async (selector, by = DOWN) => {
    await pad.goTo(page.locator(selector).first(), by);
    await pad.tap(A);
  };
  await choose("#bring-names button");
  await choose("#bring-onward button");
  await expect(page.locator("#habits[data-whole] h3").first()).toHaveText(/Covering/, THOUGHT);
  await expect(page.locator("#habits-about")).toContainText("From 2 games");
  const overlapping = page.locator("#habits-costs > *").filter({ hasText: "overlaps the other" });
  await expect(overlapping.locator("h3")).toHaveText(["Playing without hold"]);
  await pad.goTo(page.locator("#habits .proofs button").first());
  await choose("#habits-costs .primary", LEFT);
  await expect(page.locator("#coach-words")).toContainText("From your game", THOUGHT);
  await game.press("Space");
  await expect(page.locator("#coach-status")).toContainText("Not this time", THOUGHT);
  await game.wait(500);
  await game.press("Escape");

  const proof = page.locator("#habits .proofs button").first();
  const shown = await game.cells("current", "#habits .proofs .field");
  await proof.click();
  await expect(page.locator("#review-reason")).toContainText("Covers", THOUGHT);
  expect(await game.cells("current", "#review-board .field")).toEqual(shown);
  await expect(page.locator("#review-status")).toContainText(/(two|three) won/);
  await pad.tap(B);
  await expect(page.locator("#habits")).toBeVisible();
});
