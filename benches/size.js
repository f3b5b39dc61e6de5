// Measures what a first visit must download before the first move, in each solo mode.
// docs/performance.md describes the method.

import { chromium } from "@playwright/test";
import {
  FILES,
  filesBeforeMove,
  kilobytes,
  LANGUAGES,
  LIMIT_KB,
  partOf,
  total,
} from "../tools/download.js";
import { launchOptions, serve } from "../tools/site.js";
import { PAGE_PARTS } from "../www/host/part-order.js";

const SOLO_MODES = "classic rush compact wide tiles marathon sprint ultra dig practice".split(" ");

const browser = await chromium.launch(launchOptions);

/** @param {number} size */
const verdict = (size) =>
  `${size.toFixed(1)} kB (at most ${LIMIT_KB}: ${size <= LIMIT_KB ? "met" : "MISSED"})`;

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

/** As a visit in English fetches them. */
const english = FILES.filter((path) => !/\/lang\/(?!en\.)/.test(path));
for (const part of Object.keys(PAGE_PARTS)) {
  const size = total(english.filter((path) => partOf(path) === part));
  console.log(`the lazy part ${part}: ${size.toFixed(0)} kB`);
}
console.log(`all that is kept for offline play: ${total(english).toFixed(0)} kB`);
site.close();
await browser.close();
