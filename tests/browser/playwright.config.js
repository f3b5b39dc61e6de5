import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../tools/site.js";

/** The same engine, at half the cost for each page. */
const headlessShell = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium-headless-shell"))
  .find(existsSync);

/** They spend half their time or more waiting for a real clock. */
const IN_ROOMS = /\b(rooms|club)\b/;
const WALKS = /(layout|twice)\.spec/;

export default defineConfig({
  // Those come first, while ./dev test has the native tests to fill that time with. Only a walk
  // through the rooms, which has one page and mostly waits, may be a third on two cores.
  projects: [
    { name: "live", grep: IN_ROOMS, testIgnore: WALKS, workers: 2 },
    { name: "live walks", grep: IN_ROOMS, testMatch: WALKS },
    { name: "others", grepInvert: IN_ROOMS, workers: 2 },
  ],
  outputDir: "../../target/browser-tests",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 3,
  reporter: process.env.PLAYWRIGHT_REPORTER ?? "dot",
  timeout: 120_000,
  expect: { timeout: process.env.CI ? 30_000 : 15_000 },
  // offline.spec.js lets the service worker in. Elsewhere it would hide requests from the tests.
  use: {
    launchOptions: {
      ...launchOptions,
      args: [
        ...launchOptions.args,
        // Without a GPU, Chromium would imitate one, which is slower than doing without.
        "--disable-gpu",
        // No test reads pixels. With no memory for them, a page is laid out but not coloured in.
        "--force-gpu-mem-available-mb=1",
        // A test is over before optimising the page's code would pay. The bot's still gets there.
        "--js-flags=--wasm-tiering-budget=60000000",
      ],
      executablePath: headlessShell ?? launchOptions.executablePath,
    },
    serviceWorkers: "block",
    viewport: { width: 1280, height: 800 },
  },
});
