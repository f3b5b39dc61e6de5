// Leaves only the strings that play needs in language files, in place.
// Usage: node tools/shrink/strings.js MARKUP FILE... MARKUP is all that the first download has.

import { readFileSync, writeFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

/** The groups that belong to screens of the lazy part. */
const LATER = [
  ...["bindings", "countdown", "fumen", "history", "import", "opening", "problem", "rate"],
  ...["review", "rule", "rules", "settings", "share", "theme", "viewer"],
  ...["effects", "home", "medal", "palette", "presence", "size", "skin", "unit"],
  ...["aim", "coach", "compose", "daily", "finger", "learn", "lesson", "opener", "task"],
  ...["bring", "fault", "habit", "refusal", "room"],
];

const [markupFile, ...files] = process.argv.slice(2);
const markup = readFileSync(markupFile, "utf8");

for (const file of files) {
  const entries = Object.entries(runInNewContext(readFileSync(file, "utf8")));
  const unused = LATER.find((group) => !entries.some(([key]) => key.startsWith(`${group}.`)));
  if (unused) throw new Error(`${file} has no string in the group ${unused}`);
  const kept = entries.filter(
    ([key]) => !LATER.includes(key.split(".")[0]) || markup.includes(`"${key}"`),
  );
  writeFileSync(file, `globalThis.fourfallStrings=${JSON.stringify(Object.fromEntries(kept))};`);
}
