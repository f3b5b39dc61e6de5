// Generated cases, against tetris-fumen, the format's reference implementation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { decoder, encoder, Field } from "tetris-fumen";
import { Game } from "./fourfall.js";

let state = 2026;
function below(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}
const letters = (count, alphabet) =>
  Array.from({ length: count }, () => alphabet[below(alphabet.length)]).join("");

/** Rows with a hole each, so that none is cleared, and a top row that is not empty. */
function randomRows(count) {
  return Array.from({ length: count }, () => {
    const [row, hole] = [[...letters(10, "___XXIJLOSTZ")], 1 + below(9)];
    return Object.assign(row, { 0: letters(1, "XIJLOSTZ"), [hole]: "_" }).join("");
  });
}

const fieldOf = (fumen) => decoder.decode(fumen)[0].field.str({ garbage: false });

test("what we write is, to the letter, what the reference writes", () => {
  for (let round = 0; round < 300; round++) {
    const [rows, queue] = [randomRows(below(20)), letters(7, "IJLOSTZ")];
    const board = rows.join("/").replaceAll("_", ".").replaceAll("X", "#");
    const game = new Game({ mode: "practice", board, queue });
    const held = below(2);
    if (held) game.key("KeyC");
    const comment = `#Q=[${queue.slice(0, held)}](${queue[held]})${queue.slice(held + 1)}`;
    assert.equal(game.fumen(), encoder.encode([{ field: Field.create(rows.join("")), comment }]));
  }
});

test("what the reference writes, we read with its colours, hold and queue", () => {
  for (let round = 0; round < 300; round++) {
    const [rows, hold, queue] = [
      randomRows(below(20)),
      letters(below(2), "IJLOSTZ"),
      letters(6, "IJLOSTZ"),
    ];
    const comment = `#Q=[${hold}](${queue[0]})${queue.slice(1)}`;
    const operation = { type: "T", rotation: "spawn", x: 4, y: 21 };
    const field = Field.create(rows.join(""), letters(10, "_X"));
    const fumen = encoder.encode([{ field, comment, operation }, { comment: "später 消す 100%" }]);
    const read = new Game({ mode: "practice", fumen }).fumen();
    assert.deepEqual([fieldOf(read), decoder.decode(read)[0].comment], [rows.join("\n"), comment]);
  }
});
