// The JavaScript examples of the README and the docs, run as they stand with the npm package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../../tools/site.js";
import { examples } from "../examples.js";

const cwd = mkdtempSync(join(tmpdir(), "fourfall-"));
cpSync(join(ROOT, "target/npm"), join(cwd, "node_modules/fourfall"), { recursive: true });
after(() => rmSync(cwd, { recursive: true }));
const run = (input) =>
  String(execFileSync(process.execPath, ["--input-type=module"], { cwd, input }));

for (const page of ["README.md", "docs/javascript.md", "tools/npm/README.md"]) {
  test(`the examples of ${page} print what their comments say`, () => {
    for (const example of examples(page, "js")) {
      const promised = [...example.matchAll(/console\.log.*\/\/ (.*)/g)].map(
        ([, text]) => `${text}\n`,
      );
      assert.equal(run(example), promised.join(""));
    }
  });
}

test("each entry exports what is promised and no more, and the element's loads on a server", () => {
  const names = (entry) => `Object.keys(await import("${entry}")).join()`;
  const entries = ["fourfall", "fourfall/search", "fourfall/embed"].map(names);
  assert.equal(
    run(`console.log([${entries}].join("|"))`),
    "Game,Tiles,default,initSync|analyse,default,review,solve,suggest|\n",
  );
});
