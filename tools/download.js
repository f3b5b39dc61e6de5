// What a first visit to www/ must download before the first move, for its test and its benchmark.
// docs/performance.md describes the method.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { PAGE_PARTS } from "../www/host/part-order.js";
import { ROOT } from "./site.js";

export const LIMIT_KB = 130;
export const LANGUAGES = readdirSync(join(ROOT, "www/lang")).map((file) => basename(file, ".js"));

/** Every file of the site that the page may ask for. */
export const FILES =
  readFileSync(join(ROOT, "www/pkg/files.txt"), "utf8").match(/(?<= )\S+$/gm) ?? [];

/**
 * The lazy part that a file belongs to, if any.
 * @param {string} path
 */
export function partOf(path) {
  const name = path.match(/^pkg\/\w+\/(\w+)/)?.[1] ?? "";
  return name in PAGE_PARTS ? name : { parts: "play", lang: "menus" }[name];
}

/** @type {(path: string) => number} */
export const kilobytes = (path) => gzipSync(readFileSync(join(ROOT, "www", path))).length / 1000;

/** @type {(paths: string[]) => number} */
export const total = (paths) => paths.reduce((sum, path) => sum + kilobytes(path), 0);

/**
 * The files asked for up to a move that shows. The page's lazy parts are never answered, which
 * proves that the move does not need them.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @param {string} query
 */
export async function filesBeforeMove(browser, url, query) {
  const page = await browser.newPage();
  /** @type {Set<string>} */
  const paths = new Set();
  await page.context().route("**", (route) => {
    const path = route.request().url().slice(url.length).split("?")[0] || "index.html";
    if (partOf(path)) return;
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
