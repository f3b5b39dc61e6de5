// A starter bot for `fourfall arena` and `fourfall join`, which docs/your-bot.md explains.
// With the npm package, import from "fourfall", and `await init()` in place of `initSync`.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { Game, initSync } from "../www/pkg/fourfall.js";

initSync({ module: readFileSync(new URL("../www/pkg/fourfall_bg.wasm", import.meta.url)) });

/** @typedef {import("../www/pkg/fourfall.js").Piece} Piece */
/** @typedef {(string | null)[][]} Board 40 rows from the floor up, with null where a cell is empty */
/** @type {{board: Board, hold: Piece | null, queue: Piece[]}} */
let { board, hold, queue } = { board: [], hold: null, queue: [] };
/** Those last suggested. @type {ReturnType<typeof think>} */
let moves = [];

/** The board once these cells are filled and full rows are gone. @param {number[][]} cells */
function after(cells) {
  const rows = board.map((row) => [...row]);
  for (const [x, y] of cells) rows[y][x] = "#";
  const kept = rows.filter((row) => row.includes(null));
  return rows.map((_, y) => kept[y] ?? Array(10).fill(null));
}

/** Less is better. This is the part to improve. @param {Board} rows */
function cost(rows) {
  const heights = rows[0].map((_, x) => rows.findLastIndex((row) => row[x]) + 1);
  const volume = heights.reduce((sum, height) => sum + height);
  const holes = volume - rows.flat().filter(Boolean).length;
  const bumps = heights.slice(1).reduce((sum, it, x) => sum + Math.abs(it - heights[x]), 0);
  return volume + 4 * holes + bumps;
}

/** Every legal move, with or without hold, the best first. */
function think() {
  const rows = board.map((row) => row.map((cell) => (cell ? "#" : ".")).join("")).reverse();
  const game = new Game({ mode: "practice", board: rows.join("/"), hold, queue: queue.join("") });
  const all = game.placements().map(({ piece: type, orientation, x, y, spin, cells }) => {
    return { location: { type, orientation, x, y }, spin, cells, cost: cost(after(cells)) };
  });
  return all.sort((a, b) => a.cost - b.cost);
}

const send = (/** @type {object} */ message) => console.log(JSON.stringify(message));
send({ type: "info", name: "Starter", version: "1", author: "The Fourfall project", features: [] });
for await (const line of createInterface(process.stdin)) {
  const { type, move, ...it } = JSON.parse(line);
  if (type === "rules") send({ type: "ready" });
  if (type === "start") ({ board, hold, queue } = it);
  if (type === "new_piece") queue.push(it.piece);
  if (type === "suggest") moves = think();
  if (type === "suggest") send({ type: "suggestion", moves });
  if (type === "play") {
    board = after(moves.find((own) => isDeepStrictEqual(own.location, move.location))?.cells ?? []);
    if (move.location.type === queue[0]) queue.shift();
    else [hold] = queue.splice(0, hold ? 1 : 2);
  }
  if (type === "quit") process.exit();
}
