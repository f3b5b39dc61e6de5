// Fumens of many pages, which only the page opens and writes, against the reference implementation.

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
      await page
        .locator("#fumen-page")
        .evaluate(
          (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("change")),
          index + 1,
        );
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
