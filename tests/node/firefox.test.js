// The real page in Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { countInWorker } from "../../tools/perft.js";
import { serve } from "../../tools/site.js";
import { KEY, PATIENCE, Session } from "./webdriver.js";

let driver;
let firefox;

before(async () => {
  driver = spawn("geckodriver", ["--port=0", "--websocket-port=0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  let address;
  for await (const line of createInterface(driver.stdout)) {
    address = line.match(/Listening on (\S+)/)?.[1].replace(/^/, "http://");
    if (address) break;
  }
  driver.stdout.resume();
  const options = { binary: process.env.FIREFOX, args: ["-headless"] };
  firefox = await Session.open(address, { alwaysMatch: { "moz:firefoxOptions": options } });
}, PATIENCE);

after(() => Promise.resolve(firefox?.close()).finally(() => driver.kill()));

/** Marathon's first level is slow enough for a real clock on a busy machine. */
async function playAGame(url) {
  await firefox.visit(`${url}?mode=marathon&queue=I&seed=1`);
  await firefox.loaded();
  assert.equal(await firefox.phase(), "ready");
  await firefox.play(KEY.left);
  const index = await firefox.read('[...game.children].findIndex(it => it.matches(".current"))');
  assert.equal(index % 10, 2);
  await firefox.dropToTheEnd();
  assert.equal(await firefox.read("gameover.textContent"), "Game over");
  assert.ok((await firefox.read("Number(score.textContent)")) > 0);

  assert.equal(await firefox.historyRows(), 1);
  const count = `(${countInWorker})(["IO"]).then(([{ count }]) => String(count))`;
  assert.equal(await firefox.read(count), "153");
}

test("a game is played from the offline cache", PATIENCE, async (context) => {
  const site = await serve("www");
  context.after(site.close);
  await firefox.visit(site.url);
  await firefox.until("navigator.serviceWorker.controller !== null");
  site.close();
  await playAGame(site.url);
});

test("a game is played from the one file", PATIENCE, () =>
  playAGame(new URL("../../dist/fourfall.html", import.meta.url).href),
);

test("an embedded board fills its frame, and steps", PATIENCE, async (context) => {
  const site = await serve("www");
  context.after(site.close);
  await firefox.visit(`${site.url}embed.html#v115@vhFRQJUGJKJJvMJTNJGBJ`);
  const root = 'document.querySelector("fourfall-board").shadowRoot';
  await firefox.until(`${root}?.querySelector(".current")`);
  await firefox.read(`${root}.querySelector("[data-command=forward]").click()`);
  const widths = await firefox.read(
    `[...${root}.querySelectorAll(".done")].map((it) => it.offsetWidth)`,
  );
  assert.ok(widths.length === 4 && widths[0] > 30, String(widths));
});
