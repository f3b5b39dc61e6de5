// Measures what a first visit must download before the first move, in each solo mode.
// docs/performance.md describes the method.

import { chromium } from "@playwright/test";
import { FILES, filesBeforeMove, isLazy, kilobytes, LANGUAGES, total } from "../tools/download.js";
import { launchOptions, serve } from "../tools/site.js";

const TARGET_KB = 122;
const AIM_KB = 100;
const SOLO_MODES = "classic rush compact wide tiles marathon sprint ultra dig practice".split(" ");

const browser = await chromium.launch(launchOptions);

/** @param {number} size */
const verdict = (size) =>
  `${size.toFixed(1)} kB (at most ${TARGET_KB}: ${size <= TARGET_KB ? "met" : "MISSED"}; ` +
  `aim ${AIM_KB}: ${size <= AIM_KB ? "met" : "missed"})`;

const site = await serve("www");
console.log("download before the first move, gzipped:");
for (const mode of SOLO_MODES) {
  const paths = await filesBeforeMove(browser, site.url, `?mode=${mode}`);
  if (mode === SOLO_MODES[0]) {
    for (const path of paths) console.log(`    ${kilobytes(path).toFixed(1)}\t${path}`);
  }
  console.log(`  ${mode}: ${verdict(total(paths))}`);
}
for (const code of LANGUAGES.filter((code) => code !== "en")) {
  const paths = await filesBeforeMove(browser, site.url, `?lang=${code}`);
  console.log(`  classic, ${code}: ${verdict(total(paths))}`);
}
console.log(`  fetched once the page is ready: ${total(FILES.filter(isLazy)).toFixed(1)} kB`);
console.log(`  all that is kept for offline play: ${total(FILES).toFixed(1)} kB`);
site.close();
await browser.close();
