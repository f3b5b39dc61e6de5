// Copies of the site that a test may change, build again, and serve.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countInWorker } from "../../tools/perft.js";
import { ROOT, serve } from "../../tools/site.js";
import { test as base, GamePage } from "./fixtures.js";

const ASSEMBLE = 'source tools/tools.sh; source tools/build.sh; EFFORT=quick; assemble "$1"';

class Copy {
  constructor(folder) {
    this.folder = folder;
    cpSync(join(ROOT, "www"), folder, { recursive: true });
  }

  read(path) {
    return readFileSync(join(this.folder, path), "utf8");
  }

  write(path, text) {
    writeFileSync(join(this.folder, path), text);
  }

  /** Adds or replaces a language: English, but for its Play button. */
  translate(code, play) {
    const english = readFileSync(join(ROOT, "www/lang/en.js"), "utf8");
    const changed = english
      .replace('"command.play": "Play"', `"command.play": "${play}"`)
      .replace('"language.name": "English"', `"language.name": "name of ${code}"`);
    this.write(`lang/${code}.js`, changed);
  }

  /** The last step of ./dev build. Gives the new build's hash. */
  build() {
    execFileSync("bash", ["-euo", "pipefail", "-c", ASSEMBLE, "assemble", this.folder], {
      cwd: ROOT,
      stdio: "pipe",
    });
    return this.read("pkg/files.txt").split("\n")[0];
  }

  /** Another copy, at a path below this one. */
  nest(name) {
    return new Copy(join(this.folder, name));
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  copy: async ({}, use) => {
    const copy = new Copy(mkdtempSync(join(tmpdir(), "fourfall-")));
    const { url, close } = await serve(copy.folder);
    await use(Object.assign(copy, { url, stop: close }));
    close();
    rmSync(copy.folder, { recursive: true });
  },

  game: ({ page, copy }, use) => use(new GamePage(page, copy.url)),
});

export async function expectHint(game) {
  await game.start("?mode=practice&seed=3");
  await game.press("h");
  await base.expect(game.page.locator("#game .target")).toHaveCount(4, { timeout: 60_000 });
}

/** A fresh bot answers, in order, what it was asked before it had loaded. */
export async function expectBotToAnswer(page) {
  const answers = await page.evaluate(countInWorker, ["IO", "I"]);
  base.expect(answers.map(({ count }) => String(count))).toEqual(["153", "17"]);
}
