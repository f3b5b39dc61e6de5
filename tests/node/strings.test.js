// Visible text lives in www/lang/ and nowhere else. Keys that the page puts together at run time
// are covered by the browser tests, which fail on a missing string.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import "../../www/lang/en.js";

const url = (path) => new URL(`../../${path}`, import.meta.url);
const html = readFileSync(url("www/index.html"), "utf8");
const rust = readdirSync(url("src/page"), { recursive: true })
  .filter((name) => name.endsWith(".rs"))
  .map((name) => readFileSync(url(`src/page/${name}`), "utf8"))
  .join("");

test("every string that the page names is in the table", () => {
  const groups = new Set(Object.keys(fourfallStrings).map((key) => key.split(".")[0]));
  const named = [
    ...html.matchAll(/data-(?:text|name|label)="([^"]+)"/g),
    ...rust.matchAll(new RegExp(`"((?:${[...groups].join("|")})\\.[\\w.]*\\w)"`, "g")),
  ].map((match) => match[1]);
  assert.ok(named.length > 30);
  assert.deepEqual(
    named.filter((key) => !(key in fourfallStrings)),
    [],
  );
});

test("the HTML has no text but what must show without script", () => {
  const text = html.replaceAll(/<!--.*?-->|<(title|noscript)>.*?<\/\1>|<[^>]*>/gs, "");
  assert.equal(text.trim(), "");
});
