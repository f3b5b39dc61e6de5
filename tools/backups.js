// Makes a large backup, for the browser tests and the benchmark.

import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";

/**
 * A backup of one recorded Sprint, played on `count` different dates.
 * @param {number} count
 */
export function backupOf(count) {
  const replay = readFileSync(
    new URL("../tests/data/v1/sprint.txt", import.meta.url),
    "utf8",
  ).trim();
  const games = Array.from(
    { length: count },
    (_, index) =>
      `game ${1_700_000_000_000 + index * 1e6}-0 sprint.40 ranked 51331000 51331000 40 ${replay}`,
  );
  return ["fourfall-backup 1", ...games, `end ${count}`]
    .map((line) => `${line} ${crc32(line)}\n`)
    .join("");
}
