// Measures the built page in Chromium: every part, or those that the arguments name.
// docs/performance.md describes the method.

import { cpus } from "node:os";
import { bot } from "./bot.js";
import { locks } from "./locks.js";
import { browser, site } from "./measure.js";
import { moves } from "./moves.js";
import { room } from "./room.js";
import { endurance, scale } from "./scale.js";
import { sharing } from "./sharing.js";
import { start } from "./start.js";
import { studies } from "./studies.js";

const benches = { start, moves, locks, bot, scale, endurance, room, studies, sharing };
const asked = process.argv.slice(2);
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
for (const [name, bench] of Object.entries(benches)) {
  if (asked.length === 0 || asked.includes(name)) await bench();
}
await browser.close();
site.close();
