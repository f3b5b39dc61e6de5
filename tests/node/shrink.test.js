// The build's splitter, on a module small enough to know the answer for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { moveData } from "../../tools/shrink/data.js";
import { lend } from "../../tools/shrink/exports.js";
import { shorten } from "../../tools/shrink/glue.js";
import { GATE, PANICS, lazyPart as partBehind } from "../../tools/shrink/reach.js";
import { assemble, chunk, list, SECTION } from "../../tools/shrink/wasm.js";

/** @type {(...parts: (number | Buffer)[]) => Buffer} */
const bytes = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === "number" ? Buffer.of(part) : part)));

const lazyPart = (module) => partBehind(module, [GATE, ...PANICS]);

/** What each function calls. The first is exported. */
const CALLS = {
  start: ["shared", GATE, ...PANICS],
  shared: [],
  [GATE]: ["shared", "screen"],
  screen: [],
  ...Object.fromEntries(PANICS.map((name) => [name, []])),
};

/**
 * A module as the linker leaves it. The bodies are empty, since only the relocations are read.
 * @param {Record<string, string[]>} calls
 * @param {string} [renamed] a function that has lost its name
 */
function linked(calls, renamed) {
  const names = Object.keys(calls);
  const body = chunk(bytes(0, 0x0b));
  const symbols = names.map((name, at) =>
    bytes(0, 0, at + 1, chunk(name === renamed ? "x" : name)),
  );
  const relocations = names.flatMap((name, at) =>
    calls[name].map((called) => bytes(0, 2 + at * body.length, names.indexOf(called))),
  );
  return assemble([
    { id: 1, body: list([bytes(0x60, 0, 0)]) },
    { id: SECTION.import, body: list([bytes(chunk("./page_bg.js"), chunk("log_1f"), 0, 0)]) },
    { id: 3, body: list(names.map(() => bytes(0))) },
    { id: SECTION.export, body: list([bytes(chunk("start"), 0, 1)]) },
    { id: SECTION.code, body: list(names.map(() => body)) },
    { id: SECTION.data, body: list([]) },
    { id: SECTION.custom, body: bytes(chunk("linking"), 2, 8, chunk(list(symbols))) },
    { id: SECTION.custom, body: bytes(chunk("reloc.CODE"), 4, list(relocations)) },
    { id: SECTION.custom, body: bytes(chunk("reloc.DATA"), 5, list([])) },
  ]);
}

test("only what lies behind the gate or a panic is put off", () => {
  assert.deepEqual(lazyPart(linked(CALLS)).names.sort(), [GATE, "screen", ...PANICS].sort());
});

for (const name of [GATE, ...PANICS]) {
  test(`the build stops if ${name} is renamed or never called`, () => {
    const error = { message: new RegExp(name) };
    assert.throws(() => lazyPart(linked(CALLS, name)), error);
    const start = CALLS.start.filter((called) => called !== name);
    assert.throws(() => lazyPart(linked({ ...CALLS, start })), error);
  });
}

test("bytes that are put off are zero until the lazy part is there", () => {
  const memory = { id: SECTION.import, body: list([bytes(chunk("m"), chunk("m"), 2, 0, 1)]) };
  const data = { id: SECTION.data, body: list([bytes(0, 0x41, 2, 0x0b, chunk("abcde"))]) };
  const lazy = assemble([memory, { id: SECTION.code, body: list([]) }]);
  const m = new WebAssembly.Memory({ initial: 1 });
  const seen = moveData(assemble([memory, data]), lazy, new Set([1, 2, 4, 6, 7])).map((part) => {
    new WebAssembly.Instance(new WebAssembly.Module(part), { m: { m } });
    return Buffer.from(m.buffer, 1, 7).toString().replaceAll("\0", ".");
  });
  assert.deepEqual(seen, ["..b.d..", ".abcde."]);
});

test("the build stops if the glue lacks anything that it replaces", () => {
  const parts = [" log_1f: function", '"./page_bg.js": import0'];
  const { glue } = shorten(linked(CALLS), parts.join("|"));
  assert.equal(glue, ' _0: function|"": import0');
  for (const part of parts) {
    assert.throws(() => shorten(linked(CALLS), parts.join("|").replace(part, "")), {
      message: `the glue has no \`${part}\``,
    });
  }
});

test("the functions that the lazy part imports are lent in its order, and not exported", () => {
  const type = { id: 1, body: list([bytes(0x60, 0, 1, 0x7f)]) };
  const exporting = (names) =>
    assemble([
      type,
      { id: 3, body: list([bytes(0), bytes(0), bytes(0)]) },
      { id: SECTION.table, body: list([bytes(0x70, 0, 0)]) },
      { id: SECTION.export, body: list(names.map((name, at) => bytes(chunk(name), 0, at))) },
      { id: SECTION.element, body: list([]) },
      { id: SECTION.code, body: list([10, 11, 12].map((it) => chunk(bytes(0, 0x41, it, 0x0b)))) },
    ]);
  const imports = ["b", "start", "a"].map((name) => bytes(chunk("primary"), chunk(name), 0, 0));
  const lazy = assemble([type, { id: SECTION.import, body: list(imports) }]);
  const first = lend(exporting(["start", "a", "b"]), lazy, exporting(["start"]));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(first));
  assert.deepEqual(Object.keys(exports), ["start", "lent"]);
  assert.deepEqual(
    [0, 1, 2].map((at) => exports.lent.get(at)()),
    [12, 10, 11],
  );
});
