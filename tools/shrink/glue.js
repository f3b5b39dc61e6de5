// Shortens the script that wasm-bindgen writes for a module.

import { assemble, chunk, list, number, open, SECTION, sections } from "./wasm.js";

/**
 * @param {string} glue
 * @param {string} before
 * @param {string} after
 */
export function replaced(glue, before, after) {
  if (!glue.includes(before)) throw new Error(`the glue has no \`${before}\``);
  return glue.replace(before, after);
}

/**
 * Each import's name ends in a hash, which gzip cannot shrink, and stands in both files.
 * @param {Buffer} module
 * @param {string} glue
 */
export function shorten(module, glue) {
  const imports = open(module, SECTION.import);
  /** @type {Set<string>} */
  const sources = new Set();
  const entries = imports.list((index) => {
    const [from, name, kind] = [imports.name(), imports.name(), imports.number()];
    if (kind !== 0) throw new Error(`the import ${name} is not a function`);
    const short = `_${index.toString(36)}`;
    glue = replaced(glue, ` ${name}: function`, ` ${short}: function`);
    sources.add(from);
    return Buffer.concat([chunk(""), chunk(short), Buffer.of(kind), number(imports.number())]);
  });
  for (const from of sources) glue = replaced(glue, `"${from}": import0`, '"": import0');
  const renamed = sections(module).map(({ id, body }) => ({
    id,
    body: id === SECTION.import ? list(entries) : body,
  }));
  return { module: assemble(renamed), glue };
}
