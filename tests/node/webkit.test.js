// The real page in WebKitGTK, on a screen of its own. ./dev test sets FOURFALL_WEBKIT where it has both.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { serve } from "../../tools/site.js";
import { KEY, PATIENCE, Session } from "./webdriver.js";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

describe("in WebKit", { skip: !process.env.FOURFALL_WEBKIT && "it is not installed" }, () => {
  const programs = [];
  let env;
  let site;
  let webkit;

  before(async () => {
    site = await serve("www");
    const screen = spawn(
      "Xvfb",
      ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"],
      {
        stdio: ["ignore", "pipe", "ignore"],
      },
    );
    const [[display], port] = await Promise.all([once(screen.stdout, "data"), freePort()]);
    const HOME = mkdtempSync(join(tmpdir(), "fourfall-"));
    const DISPLAY = `:${String(display).trim()}`;
    env = {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      HOME,
      DISPLAY,
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      // On Linux, each function that WebKit compiles stops the page's thread with a signal, which on
      // rare occasions kills the process in GLib, or upsets the running wasm. So it is interpreted.
      JSC_thresholdForBBQOptimizeAfterWarmUp: "2000000000",
    };
    programs.push(spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" }), screen);
    webkit = await Session.open(`http://127.0.0.1:${port}`, {});
  }, PATIENCE);

  after(async () => {
    await webkit?.close().catch(() => {});
    await Promise.all(programs.map((program) => program.kill() && once(program, "exit")));
    site.close();
    rmSync(env.HOME, { recursive: true, maxRetries: 10 });
  });

  const settled = () => webkit.read('[...game.children].map(it => +it.matches(".done")).join("")');

  test("a game is left in mid-play, resumed, finished and listed", PATIENCE, async () => {
    await webkit.visit(`${site.url}?mode=practice&seed=1`);
    await webkit.loaded();
    const ways = [() => webkit.visit(site.url), () => webkit.send("POST", "/back", {})];
    for (const comeBack of [...ways, ...ways]) {
      await webkit.play(KEY.space);
      const before = await settled();
      assert.match(before, /1/);
      await webkit.read("window.wasLeft = true");
      await webkit.visit(`${site.url}icon.svg`);
      await comeBack();
      // After Back, the page that the browser has kept reloads itself.
      await webkit.until('!window.wasLeft && document.getElementById("game") !== null');
      await webkit.loaded();
      assert.deepEqual([await webkit.phase(), await settled()], ["paused", before]);
    }
    await webkit.dropToTheEnd();
    assert.equal(await webkit.historyRows(), 1);
    assert.equal(await webkit.read('document.querySelectorAll(".notice").length'), 0);
  });

  test("the board fills the window and is whole at any zoom", PATIENCE, async () => {
    await webkit.visit(`${site.url}?mode=classic`);
    await webkit.loaded();
    for (const key of ["ctrl+plus", "ctrl+plus", "ctrl+0", "ctrl+minus"]) {
      const height = await webkit.read("innerHeight");
      execFileSync("xdotool", ["mousemove", "200", "200", "key", key], { env });
      await webkit.until(`innerHeight !== ${height}`);
      const [top, bottom] = await webkit.read(
        '["top", "bottom"].map(side => game.getBoundingClientRect()[side] / innerHeight)',
      );
      assert.ok(top >= 0 && bottom <= 1 && bottom - top > 0.85, `${key}: ${top} to ${bottom}`);
    }
  });
});
