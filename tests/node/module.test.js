// The built module, as a Node program meets it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, initSync } from "../../www/pkg/fourfall.js";

const built = (name) => readFileSync(new URL(`../../www/pkg/${name}`, import.meta.url));
const { memory } = initSync({ module: built("fourfall_bg.wasm") });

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
