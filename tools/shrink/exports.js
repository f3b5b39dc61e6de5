// Lends the later module the first one's functions through a table. As exports, with a name each,
// they would add 2.4 kB to the first download.

import { assemble, chunk, list, number, open, Reader, SECTION, sections } from "./wasm.js";

const KIND = { function: 0, table: 1 };
const [FUNCREF, I32_CONST, END, ACTIVE_IN_TABLE] = [0x70, 0x41, 0x0b, 2];

/** @type {(body: Buffer, item: Buffer) => Buffer} */
function appended(body, item) {
  const reader = new Reader(body);
  return Buffer.concat([number(reader.number() + 1), body.subarray(reader.at), item]);
}

/**
 * The first module with a table `lent`, which has the functions in the order that the later one
 * imports them.
 * @param {Buffer} first
 * @param {Buffer} later
 * @param {(name: string) => boolean} isUsedByScript such an export stays
 */
export function lendByTable(first, later, isUsedByScript) {
  const reader = open(first, SECTION.export);
  const exports = reader.list(() => ({
    name: reader.name(),
    kind: reader.number(),
    index: reader.number(),
  }));
  const wanted = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(later)));
  const lent = wanted
    .filter(({ kind }) => kind === "function")
    .flatMap(({ name }) => exports.filter((it) => it.name === name));
  const table = open(first, SECTION.table).number();
  const kept = exports.filter((it) => !lent.includes(it) || isUsedByScript(it.name));
  kept.push({ name: "lent", kind: KIND.table, index: table });

  const place = Buffer.of(ACTIVE_IN_TABLE, table, I32_CONST, 0, END, KIND.function);
  const segment = Buffer.concat([place, list(lent.map(({ index }) => number(index)))]);
  /** @type {Record<number, (body: Buffer) => Buffer>} */
  const changes = {
    [SECTION.table]: (body) => appended(body, Buffer.of(FUNCREF, 0, ...number(lent.length))),
    [SECTION.element]: (body) => appended(body, segment),
    [SECTION.export]: () =>
      list(kept.map((it) => Buffer.concat([chunk(it.name), number(it.kind), number(it.index)]))),
  };
  return assemble(
    sections(first).map(({ id, body }) => ({ id, body: changes[id]?.(body) ?? body })),
  );
}
