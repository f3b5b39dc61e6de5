import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The blocks of one language in a page of the docs. There must be some. */
export function examples(page, language) {
  const text = readFileSync(new URL(`../${page}`, import.meta.url), "utf8");
  const blocks = [...text.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))];
  assert.ok(blocks.length > 0, `${page} has no ${language}`);
  return blocks.map(([, code]) => code);
}
