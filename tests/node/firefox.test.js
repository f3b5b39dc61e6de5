// The real page in Firefox, through WebDriver. Playwright can drive only its own build of Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { countInWorker } from "../../tools/perft.js";
import { serve } from "../../tools/site.js";

const KEY = { enter: "\uE007", left: "\uE012", space: " " };
const PATIENCE = { timeout: 120_000 };

let driver;
let address;

async function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address + path, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

const open = (url) => send("POST", "/url", { url });
const read = (source) => send("POST", "/execute/sync", { script: `return ${source}`, args: [] });

function press(value) {
  const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
  return send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
}

async function until(source) {
  while (!(await read(source))) await sleep(20);
}

before(async () => {
  driver = spawn("geckodriver", ["--port=0", "--websocket-port=0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  for await (const line of createInterface(driver.stdout)) {
    address = line.match(/Listening on (\S+)/)?.[1].replace(/^/, "http://");
    if (address) break;
  }
  driver.stdout.resume();
  const options = { binary: process.env.FIREFOX, args: ["-headless"] };
  const capabilities = { alwaysMatch: { "moz:firefoxOptions": options } };
  const { sessionId } = await send("POST", "/session", { capabilities });
  address += `/session/${sessionId}`;
}, PATIENCE);

after(() => send("DELETE", "").finally(() => driver.kill()));

const phase = () => read('document.getElementById("game").dataset.phase');

/** Marathon's first level is slow enough for a real clock on a busy machine. */
async function playAGame(url) {
  await open(`${url}?mode=marathon&queue=I&seed=1`);
  await until('document.querySelector("#app:not([hidden], [data-looking])")');
  assert.equal(await phase(), "ready");
  const column = () =>
    read('[...document.querySelectorAll("#game > *")].findIndex(cell => cell.matches(".current"))');
  await press(KEY.enter);
  await until('document.querySelector("#game[data-phase=playing] .current")');
  await press(KEY.left);
  assert.equal((await column()) % 10, 2);
  // The game pauses itself if the machine stalls.
  for (let now = await phase(); now !== "over"; now = await phase()) {
    await press(now === "paused" ? KEY.enter : KEY.space);
  }
  assert.equal(await read('document.getElementById("gameover").textContent'), "Game over");
  assert.ok((await read('Number(document.getElementById("score").textContent)')) > 0);

  await read('document.querySelector("[data-command=history]").click()');
  await until('document.querySelector("#history-rows tr")');
  const count = await read(`(${countInWorker})(["IO"]).then(([{ count }]) => String(count))`);
  assert.equal(count, "153");
}

test("a game is played from the offline cache", PATIENCE, async (context) => {
  const site = await serve("www");
  context.after(site.close);
  await open(site.url);
  await until("navigator.serviceWorker.controller !== null");
  site.close();
  await playAGame(site.url);
});

test("a game is played from the one file", PATIENCE, () =>
  playAGame(new URL("../../dist/fourfall.html", import.meta.url).href),
);
