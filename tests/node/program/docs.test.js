// The commands of the docs for pictures and for bots, run as they stand.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../../../tools/site.js";
import { examples } from "../../examples.js";

const cwd = mkdtempSync(join(tmpdir(), "fourfall-"));
after(() => rmSync(cwd, { recursive: true }));
symlinkSync(
  resolve(ROOT, process.env.FOURFALL_WITH_SITE ?? "target/fourfall-with-site"),
  join(cwd, "fourfall"),
);
symlinkSync(join(ROOT, "examples"), join(cwd, "examples"));
const options = { cwd, env: { PATH: `${cwd}:${process.env.PATH}` } };
const run = (script) => String(execFileSync("sh", ["-ec", script], { ...options, stdio: "pipe" }));

test("each picture of the docs is drawn", () => {
  copyFileSync(join(ROOT, "tests/data/v1/long.txt"), join(cwd, "game.txt"));
  run(examples("docs/pictures.md", "sh").join(""));
  const pictures = readdirSync(cwd).filter((name) => /\.(gif|png|svg)$/.test(name));
  assert.deepEqual(pictures, ["highlight.gif", "opener.gif", "opener.png", "slot.svg"]);
});

const [arena, afterwards, seat] = examples("docs/your-bot.md", "sh");

test("the starter bot plays the arena's games out, and they can be reviewed", () => {
  assert.match(run(arena), /^A +\d +0 .* Starter/m);
  assert.match(run(afterwards), /^player 1: \d\d+ pieces.*accuracy/m);
});

test("the starter bot plays a match in a room, and never has to give a round up", {
  timeout: 300_000,
}, async (context) => {
  const start = (command) => {
    const program = spawn("sh", ["-c", `exec ${command}`], { ...options, stdio: "pipe" });
    context.after(() => program.kill("SIGKILL"));
    return program;
  };
  const host = start(`fourfall host --listen 127.0.0.1:0 --site "${ROOT}www"`);
  const [, port] = /:(\d+)\//.exec(await once(host.stdout, "data"));
  const bot = start(seat.replace(":24474", `:${port}`).replace(" -- ", " --pps 10 -- "));
  let log = "";
  bot.stderr.on("data", (line) => (log += line));
  start(`fourfall join 'http://127.0.0.1:${port}/?room=club' --level 8 --pps 10`);
  for await (const line of bot.stdout) {
    if (/^(won|lost) /.test(line)) return assert.doesNotMatch(log, /round/);
  }
  assert.fail(log);
});
