// wasm-split has the first module export each of the 900 functions that the second calls. Their names
// do not compress, so they go into a table instead, from which www/host.js hands them on.

import { assemble, chunk, list, number, open, Reader, SECTION, sections } from "./wasm.js";

const KIND = { function: 0, table: 1 };
const [FUNCREF, I32_CONST, END, ACTIVE_IN_TABLE] = [0x70, 0x41, 0x0b, 2];

/** @typedef {{name: string, kind: number, index: number}} Export */

/** @type {(module: Buffer) => Export[]} */
function exportsOf(module) {
  const section = open(module, SECTION.export);
  return section.list(() => ({
    name: section.name(),
    kind: section.number(),
    index: section.number(),
  }));
}

/** @param {Export} entry */
const written = ({ name, kind, index }) =>
  Buffer.concat([chunk(name), Buffer.of(kind), number(index)]);

/** @type {(module: Buffer, id: number, change: (body: Buffer) => Buffer) => Buffer} */
const changed = (module, id, change) =>
  assemble(sections(module).map((it) => (it.id === id ? { id, body: change(it.body) } : it)));

/** @type {(module: Buffer, id: number, entry: Buffer) => Buffer} */
const extended = (module, id, entry) =>
  changed(module, id, (body) => {
    const reader = new Reader(body);
    return Buffer.concat([number(reader.number() + 1), body.subarray(reader.at), entry]);
  });

/**
 * `first`, exporting no function that the module did not before it was split.
 * @type {(whole: Buffer, first: Buffer) => Buffer}
 */
export function withExportsOf(whole, first) {
  const names = new Set(exportsOf(whole).map(({ name }) => name));
  const kept = exportsOf(first).filter(
    ({ name, kind }) => kind !== KIND.function || names.has(name),
  );
  return changed(first, SECTION.export, () => list(kept.map(written)));
}

/**
 * The same, with the table `lent` of the functions that `lazy` imports, in that order.
 * @type {(first: Buffer, lazy: Buffer, whole: Buffer) => Buffer}
 */
export function lend(first, lazy, whole) {
  const indexes = new Map(exportsOf(first).map(({ name, index }) => [name, index]));
  const wanted = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(lazy)));
  const functions = wanted
    .filter(({ kind }) => kind === "function")
    .map(({ name }) => {
      const index = indexes.get(name);
      if (index === undefined) throw new Error(`the first module does not export ${name}`);
      return number(index);
    });
  const index = open(first, SECTION.table).number();
  const atStart = Buffer.of(ACTIVE_IN_TABLE, index, I32_CONST, 0, END, KIND.function);
  let module = withExportsOf(whole, first);
  module = extended(
    module,
    SECTION.table,
    Buffer.concat([Buffer.of(FUNCREF, 0), number(functions.length)]),
  );
  module = extended(module, SECTION.element, Buffer.concat([atStart, list(functions)]));
  return extended(module, SECTION.export, written({ name: "lent", kind: KIND.table, index }));
}
