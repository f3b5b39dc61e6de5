// A simple player for the modern modes, which sees only what the page shows.

import { times } from "./fixtures.js";

const BOXES = {
  i: "..../####/..../....",
  j: "#../###/...",
  l: "..#/###/...",
  o: "..../.##./.##./....",
  s: ".##/##./...",
  t: ".#./###/...",
  z: "##./.##/...",
};
const TURN_KEYS = [[], ["ArrowUp"], ["a"], ["z"]];

/** A piece's cells as [column, row], at its spawn column, after some clockwise turns. */
function cellsOf(kind, turns) {
  const rows = BOXES[kind].split("/");
  let cells = rows.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell === "#" ? [[x, y]] : [])),
  );
  for (let turn = 0; turn < turns; turn++) cells = cells.map(([x, y]) => [rows.length - 1 - y, x]);
  return cells.map(([x, y]) => [x + 3, y]);
}

/** Lower is better: a low landing, and few edges between filled and empty cells. */
function costOf(board, cells) {
  const isFree = (x, y) => x >= 0 && x < 10 && y < 20 && !board[y]?.[x];
  let drop = -4;
  if (!cells.every(([x, y]) => isFree(x, y + drop))) return Infinity;
  while (cells.every(([x, y]) => isFree(x, y + drop + 1))) drop++;
  const placed = board.map((row, y) =>
    row.map((cell, x) => cell || cells.some((at) => at[0] === x && at[1] + drop === y)),
  );
  const rows = placed.filter((row) => !row.every(Boolean));
  let cost = -cells.reduce((sum, [, y]) => sum + y + drop, 0) - 3 * (20 - rows.length);
  rows.forEach((row, y) => {
    for (let x = 0; x <= 10; x++) {
      cost += 3 * ((row[x - 1] ?? true) !== (row[x] ?? true));
      if (x === 10) continue;
      cost += 9 * (row[x] !== (rows[y + 1]?.[x] ?? true));
      cost += 8 * (!row[x] && rows.slice(0, y).some((above) => above[x]));
    }
  });
  return cost;
}

async function nextKeys(game) {
  const { kind, board } = await game.page.locator("#game").evaluate((field) => ({
    kind: document.querySelector("#well .current").className.at(-1),
    board: Array.from({ length: 20 }, (_, y) =>
      Array.from({ length: 10 }, (_, x) => field.children[y * 10 + x].classList.contains("done")),
    ),
  }));
  const plans = TURN_KEYS.flatMap((turnKeys, turns) =>
    [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5].map((shift) => ({
      keys: [
        ...turnKeys,
        ...times(Math.abs(shift), shift < 0 ? "ArrowLeft" : "ArrowRight"),
        "Space",
      ],
      cost: costOf(
        board,
        cellsOf(kind, turns).map(([x, y]) => [x + shift, y]),
      ),
    })),
  );
  return plans.reduce((best, plan) => (plan.cost < best.cost ? plan : best)).keys;
}

/** Plays pieces until the game ends or `pieces` are placed. `strike` presses one key. */
export async function stack(
  game,
  { pieces = Infinity, strike = (key) => game.press(key), thinkMs = 0 },
) {
  for (let placed = 0; placed < pieces && (await game.phase()) === "playing"; placed++) {
    await game.wait(thinkMs);
    if ((await game.phase()) !== "playing") return;
    for (const key of await nextKeys(game)) await strike(key);
  }
}
