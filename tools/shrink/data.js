// Moves the constants that only the lazy part reads out of the first module, and into the lazy one.
// They keep their addresses: the first module has zeroes there, until the lazy one is instantiated.

import { assemble, chunk, list, number, SECTION, sections, segments } from "./wasm.js";

const [I32_CONST, END] = [0x41, 0x0b];

/**
 * Both modules as they then are.
 * @param {Buffer} first
 * @param {Buffer} lazy with no data of its own, and with its code as its last section
 * @param {Set<number>} addresses of the bytes to move
 */
export function moveData(first, lazy, addresses) {
  const parts = sections(Buffer.from(first));
  const data = parts.find(({ id }) => id === SECTION.data)?.body ?? Buffer.of();
  if (sections(lazy).at(-1)?.id !== SECTION.code) throw new Error("the lazy part has data");
  const moved = [];
  for (const { at, length, address } of segments(first)) {
    for (let start = 0, end = 0; start < length; start = ++end) {
      while (end < length && addresses.has(address + end)) end++;
      if (end === start) continue;
      const run = data.subarray(at + start, at + end);
      const place = [Buffer.of(0, I32_CONST), number(address + start), Buffer.of(END)];
      moved.push(Buffer.concat([...place, chunk(run)]));
      run.fill(0);
    }
  }
  return [assemble(parts), assemble([...sections(lazy), { id: SECTION.data, body: list(moved) }])];
}
