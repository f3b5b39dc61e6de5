// Decides which part of the page has each function and datum. src/lazy.rs has the gates.

/** @typedef {import("./uses.js").Item} Item */

/** These never return. Called too early, they still crash the page, only with less to say. */
export const PANICS = [
  "4core9panicking",
  "4core6result13unwrap_failed",
  "4core5slice5index16slice_index_fail",
  "8do_panic7runtime",
  "4core3str19slice_error_fail_rt",
  "3std5alloc8rust_oom",
];

/**
 * It is in the name of that part's gates, in either of Rust's ways to mangle one.
 * @param {string} part
 */
export const gateOf = (part) => `4lazy5gates${part.length}${part}`;

/**
 * What a module has. Two that do not follow each other may both have an item.
 * @typedef {{name: string, items: Set<Item>}} Part
 */

/** @type {(from: Iterable<Item>, mayEnter: (item: Item) => boolean) => Set<Item>} */
export function reach(from, mayEnter) {
  const reached = new Set(from);
  for (const item of reached) for (const used of item.uses.filter(mayEnter)) reached.add(used);
  return reached;
}

/**
 * The first module, each lazy part, and last what none of them needs. The text and the places of panics
 * go to the earliest lazy part.
 * @param {Item[]} exported by the linker, also for wasm-bindgen to read and take out
 * @param {string[]} kept the names that are exported after that
 * @param {Record<string, string>} earlier the lazy parts, as in `PAGE_PARTS`
 * @returns {Part[]}
 */
export function partition(exported, kept, earlier) {
  const all = [...reach(exported, () => true)];
  const roots = [
    ...exported.filter(({ names }) => !names[0].startsWith("__wbindgen_describe")),
    ...all.filter(({ names }) => names.some((name) => kept.includes(name))),
  ];
  const functions = all.filter(({ address }) => address === undefined);
  /** @param {string} sign */
  const named = (sign) => {
    const found = functions.filter(({ names }) => names.some((name) => name.includes(sign)));
    if (found.length === 0) throw new Error(`nothing calls a function with ${sign} in its name`);
    return found;
  };
  const panics = new Set(PANICS.flatMap(named));
  const lazy = Object.keys(earlier);
  const gates = new Map(lazy.flatMap((name) => named(gateOf(name)).map((gate) => [gate, name])));
  /** @type {(name: string) => string[]} */
  const chainTo = (name) => (name in earlier ? [...chainTo(earlier[name]), name] : [name]);

  const first = reach(roots, (item) => !gates.has(item) && !panics.has(item) && !item.isPlace);
  const parts = [{ name: "first", items: first }];
  for (const name of lazy) {
    const chain = chainTo(name);
    // Behind the gate of a later part, this one's is open anyway, and that part has the code.
    const isLater = (/** @type {string} */ other) =>
      other !== name && chainTo(other).includes(name);
    const callable = reach(roots, (item) => !isLater(gates.get(item) ?? name));
    const entries = [...callable].filter((item) => gates.get(item) === name);
    const items = reach([...roots, ...entries], (item) => chain.includes(gates.get(item) ?? name));
    for (const part of parts.filter((part) => chain.includes(part.name))) {
      for (const item of part.items) items.delete(item);
    }
    parts.push({ name, items });
  }
  const unused = all.filter((item) => parts.every(({ items }) => !items.has(item)));
  return [...parts, { name: "unused", items: new Set(unused) }];
}
