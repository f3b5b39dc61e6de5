// The download of wasm-bindgen, from a stand-in for its makers on loopback.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { ROOT } from "../../tools/site.js";

const SCRIPT = `source tools/tools.sh
PATH=/usr/bin:/bin
from_cargo() { echo compiled; exit; }
need_wasm_bindgen
wasm-bindgen`;

/** What then runs: the download, or the fallback. */
async function install(context, checksumOf) {
  const cache = mkdtempSync(join(tmpdir(), "fourfall-"));
  mkdirSync(join(cache, "release"));
  writeFileSync(join(cache, "release/wasm-bindgen"), "#!/bin/sh\necho downloaded", { mode: 0o755 });
  const archive = execFileSync("tar", ["-c", "-z", "-C", cache, "release"]);
  const server = createServer(({ url }, response) => {
    const checksum = checksumOf(archive);
    if (!checksum) response.writeHead(404).end();
    else response.end(url.endsWith(".sha256sum") ? `${checksum}  a.tar.gz\n` : archive);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close() && rmSync(cache, { recursive: true }));
  const WASM_BINDGEN_RELEASES = `http://127.0.0.1:${server.address().port}`;
  const env = { HOME: cache, PATH: process.env.PATH, WASM_BINDGEN_RELEASES };
  return promisify(execFile)("bash", ["-euo", "pipefail", "-c", SCRIPT], { cwd: ROOT, env });
}

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("a download with its checksum is taken", async (context) => {
  assert.equal((await install(context, sha256)).stdout, "downloaded\n");
});

for (const [fault, checksumOf, cause] of [
  ["a wrong checksum", () => sha256("other"), /does not have its checksum/],
  ["no download", () => undefined, /cannot download/],
]) {
  test(`with ${fault}, it says so and compiles`, async (context) => {
    const { stdout, stderr } = await install(context, checksumOf);
    assert.equal(stdout, "compiled\n");
    assert.match(stderr, cause);
  });
}
