// The build's splitter, on a module small enough to know the answer for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { glueFor, shorten } from "../../tools/shrink/glue.js";
import { gateOf, PANICS, partition } from "../../tools/shrink/parts.js";
import { split } from "../../tools/shrink/split.js";
import { rootsOf } from "../../tools/shrink/uses.js";
import { assemble, chunk, list, number, SECTION } from "../../tools/shrink/wasm.js";
import { PAGE_PARTS } from "../../www/host/part-order.js";

/** @type {(...parts: (number | Buffer)[]) => Buffer} */
const bytes = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === "number" ? Buffer.of(part) : part)));

const [PLAY, MENUS, REPLAYS, STUDIES, ROOMS] = Object.keys(PAGE_PARTS).map(gateOf);
const [NOP, CALL, CONST, LOAD_BYTE, ADD, END] = [0x01, 0x10, 0x41, 0x2d, 0x6a, 0x0b];

/** What each function calls, or reads. The first is exported. */
const USES = {
  start: ["shared", PLAY, "one"],
  shared: [],
  [PLAY]: ["shared", "ten", MENUS, ...PANICS],
  [MENUS]: [REPLAYS, STUDIES, ROOMS],
  [REPLAYS]: ["viewer", "shared"],
  [STUDIES]: ["viewer", "hundred", `${PLAY} in a study`],
  [`${PLAY} in a study`]: [],
  [ROOMS]: [],
  viewer: ["ten"],
  ...Object.fromEntries(PANICS.map((name) => [name, []])),
};
const CONSTANTS = { one: 1, ten: 10, hundred: 100 };
const ADDRESS = 8;

/**
 * A module as the linker leaves it. Each function gives the sum of all that it uses, and is too long
 * to be copied.
 * @param {Record<string, string[]>} uses
 * @param {string} [renamed] a function that has lost its name
 */
function linked(uses, renamed) {
  const [functions, constants] = [Object.keys(uses), Object.keys(CONSTANTS)];
  const termOf = (name) =>
    name in CONSTANTS
      ? bytes(CONST, ADDRESS + constants.indexOf(name), LOAD_BYTE, 0, 0, ADD)
      : bytes(CALL, functions.indexOf(name) + 1, ADD);
  const bodies = functions.map((name) =>
    chunk(bytes(0, Buffer.alloc(200, NOP), CONST, 0, ...uses[name].map(termOf), END)),
  );
  const symbols = [
    ...functions.map((name, at) => bytes(0, 0, at + 1, chunk(name === renamed ? "x" : name))),
    ...constants.map((name, at) => bytes(1, 0, chunk(name), 0, at, 1)),
  ];
  const relocations = functions.flatMap((name, at) => {
    const inBody = number(10 + Buffer.concat(bodies.slice(0, at)).length);
    return uses[name].map((used) => bytes(0, inBody, [...functions, ...constants].indexOf(used)));
  });
  const names = list(functions.map((name, at) => bytes(at + 1, chunk(name))));
  const data = bytes(0, CONST, ADDRESS, END, chunk(bytes(...Object.values(CONSTANTS))));
  return assemble([
    { id: SECTION.type, body: list([bytes(0x60, 0, 1, 0x7f)]) },
    { id: SECTION.import, body: list([bytes(chunk("./page_bg.js"), chunk("log_1f"), 0, 0)]) },
    { id: SECTION.function, body: list(functions.map(() => bytes(0))) },
    { id: SECTION.table, body: list([bytes(0x70, 1, 1, 1)]) },
    { id: SECTION.memory, body: list([bytes(0, 1)]) },
    { id: SECTION.global, body: list([bytes(0x7f, 1, CONST, 0, END)]) },
    { id: SECTION.export, body: list([bytes(chunk("start"), 0, 1)]) },
    { id: SECTION.element, body: list([]) },
    { id: SECTION.code, body: list(bodies) },
    { id: SECTION.data, body: list([data]) },
    { id: SECTION.custom, body: bytes(chunk("name"), 1, chunk(names)) },
    { id: SECTION.custom, body: bytes(chunk("linking"), 2, 8, chunk(list(symbols))) },
    { id: SECTION.custom, body: bytes(chunk("reloc.CODE"), 4, list(relocations)) },
    { id: SECTION.custom, body: bytes(chunk("reloc.DATA"), 5, list([])) },
  ]);
}

const partsOf = (module) => partition(rootsOf(module), ["start"], PAGE_PARTS);

test("each item goes to the earliest part that reaches it, or to each of two that are apart", () => {
  const namesIn = ({ name, items }) => [name, [...items].map(({ names }) => names[0]).sort()];
  assert.deepEqual(Object.fromEntries(partsOf(linked(USES)).map(namesIn)), {
    first: ["one", "shared", "start"],
    play: [PLAY, ...PANICS, "ten"].sort(),
    menus: [MENUS],
    replays: [REPLAYS, "viewer"],
    studies: [`${PLAY} in a study`, STUDIES, "hundred", "viewer"],
    rooms: [ROOMS],
    unused: [],
  });
});

for (const name of [ROOMS, ...PANICS]) {
  test(`the build stops if ${name} is renamed or never called`, () => {
    const error = { message: new RegExp(name) };
    assert.throws(() => partsOf(linked(USES, name)), error);
    const uncalled = Object.entries(USES).map(([it, uses]) => [
      it,
      uses.filter((to) => to !== name),
    ]);
    assert.throws(() => partsOf(linked(Object.fromEntries(uncalled))), error);
  });
}

test("the parts together do what the whole does, and each brings its own code and constants", () => {
  const whole = linked(USES);
  const instantiate = (module, first) =>
    new WebAssembly.Instance(new WebAssembly.Module(module), {
      "./page_bg.js": { log_1f: () => 0 },
      first,
    }).exports;
  const [module, ...lazy] = split(whole, partsOf(whole));
  const first = instantiate(module);
  const memory = Object.values(first).find((it) => it instanceof WebAssembly.Memory);
  const constants = lazy.map((part) => {
    assert.throws(first.start, WebAssembly.RuntimeError);
    instantiate(part, first);
    return [...new Uint8Array(memory.buffer, ADDRESS, 3)].join();
  });
  assert.deepEqual(constants, [...Array(3).fill("1,10,0"), ...Array(2).fill("1,10,100")]);
  assert.deepEqual([first.start(), instantiate(whole).start()], [131, 131]);
});

test("the build stops if the glue lacks anything that it replaces", () => {
  const parts = [" log_1f: function", '"./page_bg.js": import0'];
  const { glue } = shorten(linked(USES), parts.join("|"));
  assert.equal(glue, ' _0: function|"": import0');
  for (const part of parts) {
    assert.throws(() => shorten(linked(USES), parts.join("|").replace(part, "")), {
      message: `the glue has no \`${part}\``,
    });
  }
});

test("a module's glue has only the functions that it imports", () => {
  const entry = (name) => `        ${name}: function() {\n            act();\n        },\n`;
  const { module } = shorten(linked(USES), ' log_1f: function"./page_bg.js": import0');
  assert.equal(glueFor(entry("_0") + entry("_1"), [module]), entry("_0"));
  assert.throws(() => glueFor("", [module]), { message: "the glue has no imports" });
});
