// The size of the first download.

import { filesBeforeMove, isSplit, LANGUAGES, LIMIT_KB, total } from "../../tools/download.js";
import { expect, test } from "./fixtures.js";

test("a machine that can split the page has done so", () => {
  test.skip(!process.env.FOURFALL_MUST_SPLIT, "./dev test sets FOURFALL_MUST_SPLIT where it can");
  expect(isSplit, "without lazy.wasm, the tests of the split are skipped").toBe(true);
});

for (const code of LANGUAGES) {
  test(`the first download in ${code} is at most ${LIMIT_KB} kB`, async ({ browser, site }) => {
    test.skip(!isSplit, "this build was made without wasm-split");
    const paths = await filesBeforeMove(browser, site, `?lang=${code}`);
    expect(paths).toContainEqual(expect.stringContaining(`lang/${code}.js`));
    expect(total(paths), paths.join(" + ")).toBeLessThanOrEqual(LIMIT_KB);
  });
}
