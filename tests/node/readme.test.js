// The README's example, run as it stands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/site.js";

test("the README's example prints what its comments say", (context) => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  const cwd = mkdtempSync(join(tmpdir(), "fourfall-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "node_modules"));
  execFileSync("cp", ["-R", join(ROOT, "target/npm"), join(cwd, "node_modules/fourfall")]);
  const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd, input: example });
  const promised = [...example.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, text]) => `${text}\n`);
  assert.equal(String(printed), promised.join(""));
});
