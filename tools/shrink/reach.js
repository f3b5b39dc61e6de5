// Finds the functions and data of the page that can only be reached through a gate.
//
// The linker's relocations name every call and every address that is taken, so this also follows
// function pointers and trait objects. They are described in WebAssembly's tool conventions.

import { open, Reader, SECTION, segments } from "./wasm.js";

/** `gate` in src/lazy.rs, in either of Rust's ways to mangle a name. */
export const GATE = "4lazy4gate";
/** These never return. Called too early, they still crash the page, only with less to say. */
export const PANICS = [
  "4core9panicking9panic_fmt",
  "4core3str19slice_error_fail_rt",
  "3std5alloc8rust_oom",
];

/** Of a `core::panic::Location`. */
const PLACE_BYTES = 16;
const SYMBOL_TABLE = 8;
const KIND = { function: 0, data: 1, section: 3 };
const FLAG = { undefined: 0x10, explicitName: 0x40 };
const RELOCATION = { ofType: 6, withAddend: [3, 4, 5, 8, 9, 11] };

/**
 * A function or a datum. `start` and `end` are offsets within its section, and `address` is a datum's.
 * @typedef {{start: number, end: number, address?: number, names: string[], uses: Item[]}} Item
 */

/** @param {Buffer} module */
function readFunctions(module) {
  const code = open(module, SECTION.code);
  return code.list(() => {
    const { length } = code.chunk();
    return /** @type {Item} */ ({ start: code.at - length, end: code.at, names: [], uses: [] });
  });
}

/**
 * What each symbol stands for, if it is a function or datum of this module.
 * @param {Buffer} module
 * @param {(index: number) => Item} functionAt
 */
function readSymbols(module, functionAt) {
  const linking = open(module, "linking");
  linking.number();
  while (linking.number() !== SYMBOL_TABLE) linking.chunk();
  const [table, data] = [new Reader(linking.chunk()), segments(module)];
  return table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    const isDefined = !(flags & FLAG.undefined);
    if (kind === KIND.data) {
      const names = [table.name()];
      if (!isDefined) return undefined;
      const [segment, offset, size] = [data[table.number()], table.number(), table.number()];
      // What is all zeroes has no bytes in the file.
      if (!segment || offset + size > segment.length) return undefined;
      const [start, address] = [segment.at + offset, segment.address + offset];
      return /** @type {Item} */ ({ start, end: start + size, address, names, uses: [] });
    }
    const index = table.number();
    const isNamed = kind !== KIND.section && (isDefined || flags & FLAG.explicitName);
    const name = isNamed ? table.name() : "";
    if (kind !== KIND.function || !isDefined) return undefined;
    functionAt(index).names.push(name);
    return functionAt(index);
  });
}

/**
 * @param {Reader} section
 * @param {Item[]} users
 * @param {(Item | undefined)[]} symbols
 */
function addUses(section, users, symbols) {
  section.number();
  section.list(() => {
    const [type, at, index] = [section.number(), section.number(), section.number()];
    if (RELOCATION.withAddend.includes(type)) section.number();
    const used = type === RELOCATION.ofType ? undefined : symbols[index];
    if (!used) return;
    const holders = users.filter(({ start, end }) => start <= at && at < end);
    if (holders.length === 0) throw new Error(`nothing holds the reference to ${used.names}`);
    for (const holder of holders) holder.uses.push(used);
  });
}

/** @param {Item} item */
const addressesOf = ({ start, end, address }) =>
  address === undefined ? [] : Array.from({ length: end - start }, (_, index) => address + index);

/**
 * What the first module can do without: the names of functions, and the addresses of bytes.
 * @param {Buffer} module linked with --emit-relocs
 * @param {string[]} gates parts of the names of the functions at which to stop
 */
export function lazyPart(module, gates) {
  const compiled = new WebAssembly.Module(new Uint8Array(module));
  const imported = WebAssembly.Module.imports(compiled).filter(({ kind }) => kind === "function");
  const functions = readFunctions(module);
  const functionAt = (/** @type {number} */ index) => functions[index - imported.length];
  const symbols = readSymbols(module, functionAt);
  const code = new Set(functions);
  const data = symbols.filter((item) => item !== undefined).filter((item) => !code.has(item));
  addUses(open(module, "reloc.CODE"), functions, symbols);
  addUses(open(module, "reloc.DATA"), data, symbols);

  const exports = open(module, SECTION.export);
  const roots = exports
    .list(() => ({ name: exports.name(), kind: exports.number(), index: exports.number() }))
    .flatMap(({ kind, index }) => (kind === KIND.function && functionAt(index)) || []);
  /** @param {(item: Item) => boolean} mayEnter */
  const reach = (mayEnter) => {
    const reached = new Set(roots);
    for (const item of reached) for (const used of item.uses.filter(mayEnter)) reached.add(used);
    return reached;
  };
  const used = [...reach(() => true)].filter((item) => code.has(item));
  const stops = gates.flatMap((part) => {
    const found = used.filter(({ names }) => names.some((name) => name.includes(part)));
    if (found.length === 0) throw new Error(`the page calls no function with ${part} in its name`);
    return found;
  });
  // Only a panic reads the name of a source file, or a place in it.
  const { bytes } = open(module, SECTION.data);
  /** @param {Item} item */
  const isFileName = (item) =>
    !code.has(item) && bytes.toString("latin1", item.start, item.end).endsWith(".rs\0");
  /** @param {Item} item */
  const isPlace = (item) =>
    !code.has(item) && item.end - item.start === PLACE_BYTES && item.uses.some(isFileName);
  const first = reach((item) => !stops.includes(item) && !isPlace(item));
  // The linker lets one text end in another, so a byte can belong to both parts.
  const needed = new Set([...first].flatMap(addressesOf));
  const rest = [...reach(() => true)].filter((item) => !first.has(item));
  return {
    names: rest.filter((item) => code.has(item)).flatMap(({ names }) => names),
    addresses: new Set(rest.flatMap(addressesOf).filter((address) => !needed.has(address))),
  };
}
