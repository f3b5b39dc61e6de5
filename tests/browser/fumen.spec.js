// Fumens of many pages, which only the page opens and writes, against the reference implementation.

import { readFileSync } from "node:fs";
import { decoder, encoder, Field } from "tetris-fumen";
import { expect, fixture, test } from "./fixtures.js";

let state = 115;
function below(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

/** The settled cells on the page, as the reference prints a field. */
function shownField() {
  const letter = (cell) => (cell.matches(".done") ? cell.className.split("-")[1] : "_");
  const cells = [...document.querySelectorAll("#above > *, #game > *")].map(letter);
  return cells
    .join("")
    .replaceAll("grey", "x")
    .toUpperCase()
    .match(/.{10}/g)
    .join("\n")
    .replace(/^(_{10}(\n|$))+/, "");
}

test("every page opens as the reference has it, with rises, mirrors and a running queue", async ({
  game,
  page,
}) => {
  await game.open();
  for (let round = 0; round < 6; round++) {
    const queue = Array.from({ length: 16 }, () => "IJLOSTZ"[below(7)]);
    const pages = [
      {
        field: Field.create("XXXXXX____", "XXXX_XXXXX"),
        comment: `#Q=[](${queue[0]})${queue.slice(1).join("")}`,
      },
    ];
    for (let index = 0; index < 9; index++) {
      const { field, comment } = decoder.decode(encoder.encode([...pages, {}])).at(-1);
      const [, hold, current, next] = comment.match(/\[(.?)\]\((.)\)(.)/);
      const piece = {
        type: below(3) ? current : hold || next,
        rotation: ["spawn", "right", "reverse", "left"][below(4)],
        x: 2 + below(6),
        y: 20,
      };
      while (field.canFill({ ...piece, y: piece.y - 1 })) piece.y--;
      pages.push({
        operation: piece,
        flags: { rise: below(5) === 0, mirror: below(4) === 0, lock: below(8) > 0 },
      });
    }
    const fumen = encoder.encode(pages);
    await game.give("paste", fumen);
    for (const [index, expected] of decoder.decode(fumen).entries()) {
      await page.evaluate((number) => {
        document.getElementById("open-fumen").click();
        const field = Object.assign(document.getElementById("fumen-page"), { value: number });
        field.dispatchEvent(new Event("change"));
        document.getElementById("fumen-all").click();
      }, index + 1);
      expect(await page.evaluate(shownField), `${fumen} page ${index}`).toBe(
        expected.field.str({ garbage: false }),
      );
      const shown = await page.evaluate(() =>
        ["#hold", "#well", "#next"].map(
          (part) =>
            document.querySelector(`${part} .current`)?.className.at(-1).toUpperCase() ?? "",
        ),
      );
      expect(expected.comment).toContain(`#Q=[${shown[0]}](${shown[1]})${shown[2]}`);
    }
  }
});

test("the reference plays each whole game that we write to the same board", async ({
  game,
  page,
}) => {
  await game.open();
  for (const mode of ["classic", "rush", "compact", "sprint", "ultra", "dig"]) {
    await game.give("paste", fixture(mode));
    await expect(page.locator("#viewer-title")).toHaveText(new RegExp(`^${mode}`, "i"));
    const pages = decoder.decode(await game.share("Copy the whole game"));
    // Each board follows from the last by its piece alone, unless garbage rose.
    expect(pages.filter((page) => page.refs.field === undefined).length).toBeLessThan(
      mode === "dig" ? 10 : 2,
    );
    const { field, operation } = pages.at(-1);
    field.fill(operation);
    field.clearLine();
    await page.locator("#well").focus();
    await game.press("End");
    expect(await page.evaluate(shownField)).toBe(field.str({ garbage: false }));
  }
});

/** For each fumen, the cells and the words of each page in the dialog. */
function pagesShown(fumens) {
  const byId = (id) => document.getElementById(id);
  const letter = ({ className }) => (className.split("-")[1] ?? "_").replace("grey", "x");
  return fumens.map((fumen) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", fumen);
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    if (byId("import").open) return byId("import-status").textContent;
    byId("open-fumen").click();
    return Array.from({ length: Number(byId("fumen-page").max) }, () => {
      const cells = [...document.querySelectorAll("#fumen .field > *")].map(letter).join("");
      const shown = [cells.toUpperCase().padStart(240, "_"), byId("fumen-words").textContent];
      document.querySelector("[data-command=page-forward]").click();
      return shown;
    });
  });
}

async function expectAsInReference(page, fumens) {
  const shown = await page.evaluate(pagesShown, fumens);
  for (const [index, fumen] of fumens.entries()) {
    const expected = decoder.decode(fumen).map(({ field, operation, comment }) => {
      if (operation) field.fill(operation, true);
      const hasPieces = /^\s*(#Q=|[IJLOSTZ][IJLOSTZ ,]+$)/.test(comment);
      const cells = field.str({ reduced: false, separator: "" });
      return [cells, hasPieces ? expect.any(String) : comment.trim()];
    });
    expect(shown[index], fumen).toEqual(expected);
  }
}

test("the dialog shows each page as it was drawn, with its comment", async ({ game, page }) => {
  await game.open();
  const field = Field.create("XXXXIIIIXXXXXXJJJXXX", "XXXX_XXXXX");
  const operation = { type: "T", rotation: "reverse", x: 4, y: 22 };
  const pages = [
    { field, operation, comment: "<b>später</b> 消す 😀" },
    { flags: { rise: true } },
    {},
  ];
  await expectAsInReference(page, [encoder.encode(pages), "v110@7eEfYk", "v110@neI3qbAAA"]);
});

test("every posted fumen that the reference opens shows the same pages", async ({ game, page }) => {
  test.skip(!process.env.FOURFALL_SHARED, "FOURFALL_SHARED names no folder with fumens.tsv");
  const opens = (fumen) => {
    try {
      return decoder.decode(fumen).every(({ field }) => field.str() !== undefined);
    } catch {
      return false;
    }
  };
  const lines = readFileSync(`${process.env.FOURFALL_SHARED}/fumens.tsv`, "utf8").split("\n");
  const fumens = lines.map((line) => line.split("\t")[0]).filter(opens);
  expect(fumens.length).toBeGreaterThan(200);
  await game.open();
  await expectAsInReference(page, fumens);
});
