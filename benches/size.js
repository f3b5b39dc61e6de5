// Measures what a first visit must download before the first move, in each solo mode.
// docs/performance.md describes the method.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions, ROOT, serve } from "../tools/site.js";

const TARGET_KB = 135;
const AIM_KB = 100;
const SOLO_MODES = "classic rush compact wide tiles marathon sprint ultra dig practice".split(" ");

const browser = await chromium.launch(launchOptions);

/** @type {(path: string) => number} */
const kilobytes = (path) => gzipSync(readFileSync(join(ROOT, "www", path))).length / 1000;

/** @type {(paths: string[]) => number} */
const total = (paths) => paths.reduce((sum, path) => sum + kilobytes(path), 0);

/**
 * The files asked for up to a move that shows. The page's second module is never answered, which
 * proves that the move does not need it.
 * @param {string} url
 * @param {string} query
 */
async function filesBeforeMove(url, query) {
  const page = await browser.newPage();
  /** @type {Set<string>} */
  const paths = new Set();
  await page.context().route("**", (route) => {
    const path = route.request().url().slice(url.length).split("?")[0] || "index.html";
    if (path.endsWith("/later.wasm")) return;
    paths.add(path);
    return route.continue();
  });
  await page.goto(url + query);
  await page.locator("#game[data-phase=ready]").waitFor({ state: "attached" });
  await page.keyboard.press("Enter");
  await page.locator("#game[data-phase=playing]").waitFor({ state: "attached" });
  if (query.includes("tiles")) {
    await page.locator("#tiles .black").first().waitFor();
    await page.keyboard.press("d");
    await page.locator("#tiles :is(.tapped, .fatal)").first().waitFor();
  } else {
    await page.keyboard.press("Space");
    await page.locator("#game .done:not(.piece-grey)").first().waitFor();
  }
  await page.close();
  return [...paths];
}

/** @param {number} size */
const verdict = (size) =>
  `${size.toFixed(1)} kB (at most ${TARGET_KB}: ${size <= TARGET_KB ? "met" : "MISSED"}; ` +
  `aim ${AIM_KB}: ${size <= AIM_KB ? "met" : "missed"})`;

const site = await serve("www");
const whole = readFileSync(join(ROOT, "www", "pkg/files.txt"), "utf8").match(/(?<= )\S+$/gm) ?? [];
console.log("download before the first move, gzipped:");
for (const mode of SOLO_MODES) {
  const paths = await filesBeforeMove(site.url, `?mode=${mode}`);
  if (mode === SOLO_MODES[0]) {
    for (const path of paths) console.log(`    ${kilobytes(path).toFixed(1)}\t${path}`);
  }
  console.log(`  ${mode}: ${verdict(total(paths))}`);
}
for (const code of whole.flatMap((path) => path.match(/(?<=lang\/)(?!en\.)[^.]+/) ?? [])) {
  const paths = await filesBeforeMove(site.url, `?lang=${code}`);
  console.log(`  classic, ${code}: ${verdict(total(paths))}`);
}
const later = whole.filter((path) => path.endsWith("/later.wasm"));
console.log(`  fetched once the page is ready: ${total(later).toFixed(1)} kB`);
console.log(`  all that is kept for offline play: ${total(whole).toFixed(1)} kB`);
site.close();
await browser.close();
