// The program with the site inside it. It is apart because ./dev test builds it after the other
// tests of tests/node/ have run.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../../tools/site.js";

const PROGRAM = resolve(ROOT, process.env.FOURFALL_WITH_SITE ?? "target/fourfall-with-site");

test("the program serves the whole site by itself, or the one that it is given", {
  timeout: 60_000,
}, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "fourfall-"));
  context.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(PROGRAM, join(folder, "fourfall"));

  async function host(...options) {
    const program = spawn("./fourfall", ["host", "--listen", "127.0.0.1:0", ...options], {
      cwd: folder,
      env: {},
      stdio: ["ignore", "pipe", "inherit"],
    });
    context.after(() => program.kill("SIGKILL"));
    const [url] = String(await once(program.stdout, "data")).match(/http:\S+/);
    return (path) => fetch(url + path);
  }
  const bytes = async (answer) => Buffer.from(await (await answer).arrayBuffer());

  const get = await host();
  const [page, home] = [readFileSync(join(ROOT, "dist/site/index.html"), "utf8"), await get("")];
  assert.equal(await home.text(), page.replace('"preview.png"', `"${home.url}preview.png"`));
  for (const path of ["sw.js", "lang/en.js", "pkg/files.txt", "preview.png", "pkg/embed.js"]) {
    const file = readFileSync(join(ROOT, "dist/site", path));
    assert.ok(file.equals(await bytes(get(path))), path);
  }
  const [hash, ...lines] = (await (await get("pkg/files.txt")).text()).trim().split("\n");
  assert.ok(lines.pop() === "end" && lines.length > 20);
  for (const [checksum, path] of lines.map((line) => line.split(/ [ *]/))) {
    const answer = await get(path);
    const isForGood = answer.headers.get("cache-control").includes("immutable");
    const found = createHash("sha256").update(await bytes(answer));
    assert.deepEqual([found.digest("hex"), isForGood], [checksum, path.includes(hash)], path);
  }
  assert.equal((await get("fourfall")).status, 404);

  mkdirSync(join(folder, "other"));
  writeFileSync(join(folder, "other/index.html"), "another");
  const getOther = await host("--site", "other");
  assert.equal(String(await bytes(getOther(""))), "another");
});
