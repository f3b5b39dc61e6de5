// The built module, as a Node program meets it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { built, Game, memory } from "./fourfall.js";

test("a game plays in Node, and grid() is a copy", () => {
  const game = new Game({ queue: "I1O", board: "###....###" });
  const before = game.grid();
  game.key(32);
  assert.deepEqual([game.score, game.lines], [10, 1]);
  assert.equal(before[190], 1);
  assert.equal(game.grid()[190], 0);
});

test("games without a seed differ", () => {
  const played = () => {
    const game = new Game();
    game.advance(1e12);
    return game.grid();
  };
  assert.notDeepEqual(played(), played());
});

test("100,000 refusals leak neither memory nor stack", () => {
  const game = new Game({ seed: 1 });
  const refuse = () => {
    assert.throws(() => new Game({ queue: "Q" }), /queue/);
    assert.throws(() => game.advance(-1), /advance/);
  };
  refuse();
  const size = memory.buffer.byteLength;
  for (let round = 0; round < 50_000; round++) refuse();
  assert.equal(memory.buffer.byteLength, size);
  game.tick();
  assert.equal(game.timeMs, 200);
});

test("the declarations have no any, and no page", () => {
  const declarations = String(built("fourfall.d.ts")).replaceAll(/\/\*.*?\*\//gs, "");
  assert.match(declarations, /constructor\(options\?: GameOptions\)/);
  assert.doesNotMatch(declarations, /\bany\b|startPage/);
});

test("a replay of 100,000 pieces is written and read back", () => {
  const game = new Game({ mode: "marathon", goal: Infinity, queue: "O".repeat(100_000) });
  for (let piece = 0; piece < 100_000; piece++) {
    const shift = [-4, 4, -2, 2, 0][piece % 5];
    for (let tap = 0; tap < Math.abs(shift); tap++) game.key(shift < 0 ? 37 : 39);
    game.advance(100 + (piece % 300));
    game.key(32);
  }
  const replay = game.replay();
  const copy = Game.fromReplay(replay);
  assert.deepEqual([copy.lines, copy.score, copy.timeMs], [40_000, game.score, game.timeMs]);
  assert.ok(copy.replay() === replay);
});

test("calls on a freed game name the cause, and harm no other game", () => {
  const [freed, other] = [new Game(), new Game()];
  freed.free();
  for (let call = 0; call < 50_000; call++) assert.throws(() => freed.key(32), /been freed/);
  other.tick();
  assert.equal(other.timeMs, 200);
});
