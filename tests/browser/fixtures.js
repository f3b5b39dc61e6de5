// Every test gets the built page on a clock that moves only when the test moves it, and fails
// if the page logs an error or reaches for another origin.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../tools/site.js";
import { PAGE_PARTS } from "../../www/host/part-order.js";

export { expect };

export const COUNTDOWN_MS = 1500;
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const fixture = (name) =>
  readFileSync(new URL(`../data/v1/${name}.txt`, import.meta.url), "utf8");

const show = (page, place) =>
  page.evaluate((place) => {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.open = place;
    button.click();
    button.remove();
  }, place);

/** From the page that is open, or else from the dialog that opens files. */
export async function pickFiles(page, files) {
  if ((await page.locator("#import-file").count()) === 0) await show(page, "import");
  await page.locator("#import-file").setInputFiles(files);
}

export class GamePage {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** Opens the page with its clock stopped. */
  async open(query = "") {
    if (!this.clockIsStopped) {
      await this.page.clock.install({ time: new Date("2030-01-01T00:00:00Z") });
      await this.page.clock.pauseAt(new Date("2030-01-02T00:00:00Z"));
      await this.page.context().addInitScript(() => {
        Object.defineProperty(Event.prototype, "timeStamp", {
          get: () => performance.now() - (window.eventAge ?? 0),
        });
      });
      this.clockIsStopped = true;
    }
    await this.openInRealTime(query);
  }

  async openInRealTime(query = "") {
    await this.historySettled();
    await this.page.goto(this.url + query);
    await this.loaded();
  }

  /**
   * Waits until the page has looked for a saved game, and has all its lazy parts, so that a screen
   * opens at once. lazy.spec.js has the page that fetches them itself.
   */
  async loaded() {
    await expect(this.page.locator("#app:not([data-looking])")).toBeAttached();
    await this.page.evaluate(
      (parts) => Promise.all(parts.map(fourfallHost.loadPart)),
      Object.keys(PAGE_PARTS),
    );
  }

  /** A screen that closes has the browser go back, which takes it a moment. */
  historySettled() {
    return this.page.evaluate(() => window.goingBack);
  }

  /** What follows the path. */
  async address() {
    await this.historySettled();
    return this.page.evaluate(() => location.search + location.hash);
  }

  async reload() {
    await this.historySettled();
    await this.page.reload();
    await this.loaded();
  }

  /** Another tab of the same browser, on the same stopped clock. */
  async newTab() {
    return Object.assign(new GamePage(await this.page.context().newPage(), this.url), {
      clockIsStopped: true,
    });
  }

  /** The keys in a store of the page's database, once all writes begun so far are done. */
  storedKeys(store) {
    return this.inStore(store, "getAllKeys");
  }

  inStore(store, method, ...args) {
    return this.page.evaluate(
      async ([store, method, args]) => {
        const result = (request) =>
          new Promise((done) => request.addEventListener("success", () => done(request.result)));
        const database = await result(indexedDB.open("fourfall"));
        const transaction = database.transaction(store, "readwrite");
        const answer = result(transaction.objectStore(store)[method](...args));
        await new Promise((done) => transaction.addEventListener("complete", done));
        database.close();
        return answer;
      },
      [store, method, args],
    );
  }

  /** Hands the game on the page out through the Share dialog, and returns the text. */
  async share(form = "Copy text") {
    await this.button("Share").click();
    await this.page.locator("#share").getByRole("button", { name: form }).click();
    await expect(this.page.locator("#share-output")).toBeVisible();
    const text = await this.page.locator("#share-output").inputValue();
    await this.page.locator("#share").getByRole("button", { name: "Close" }).click();
    return text;
  }

  /** Gives the page text or a file, as a paste or a drop does. */
  give(how, text, { asFile = false } = {}) {
    return this.page.evaluate(
      ([how, text, asFile]) => {
        const data = new DataTransfer();
        if (asFile) data.items.add(new File([text], "game.txt"));
        else data.setData("text/plain", text);
        const event =
          how === "paste"
            ? new ClipboardEvent(how, { clipboardData: data, bubbles: true })
            : new DragEvent(how, { dataTransfer: data, bubbles: true });
        document.body.dispatchEvent(event);
      },
      [how, text, asFile],
    );
  }

  async start(query) {
    await this.open(query);
    await this.press((await this.phase()) === "ready" ? "Enter" : "r");
    await this.countDown();
  }

  async countDown() {
    if ((await this.phase()) === "countdown") await this.wait(COUNTDOWN_MS);
    await this.reaches("playing");
  }

  /** Stores settings before the page opens. */
  async configure(settings) {
    await this.page.addInitScript((settings) => {
      for (const [name, value] of Object.entries(settings)) {
        localStorage.setItem(`fourfall.setting.${name}`, value);
      }
    }, settings);
  }

  async hold(key, ms) {
    await this.page.keyboard.down(key);
    await this.wait(ms);
    await this.page.keyboard.up(key);
  }

  /** Fixes the seeds that the page draws, which still counts as a random game. */
  async rigSeed(seed) {
    await this.page.addInitScript((seed) => {
      crypto.getRandomValues = (bytes) => {
        bytes.set(new Uint8Array(Uint32Array.of(seed).buffer));
        return bytes;
      };
    }, seed);
  }

  async press(...keys) {
    for (const key of keys.flat()) await this.page.keyboard.press(key);
  }

  wait(ms) {
    return this.page.clock.runFor(ms);
  }

  /** Later events claim to have happened this long ago. */
  ageEvents(ms) {
    return this.page.evaluate((ms) => Object.assign(window, { eventAge: ms }) && null, ms);
  }

  reaches(phase) {
    return expect(this.page.locator("#game")).toHaveAttribute("data-phase", phase);
  }

  phase() {
    return this.page.evaluate(() => document.getElementById("game").dataset.phase);
  }

  /** The indices of the cells that have a class. */
  cells(name, grid = "#game") {
    return this.page.evaluate(
      ([name, grid]) =>
        [...document.querySelector(grid).children].flatMap((cell, index) =>
          cell.classList.contains(name) ? index : [],
        ),
      [name, grid],
    );
  }

  /** The falling piece's leftmost column and top row. */
  async position(width = 10) {
    const cells = await this.cells("current");
    return [Math.min(...cells.map((cell) => cell % width)), Math.floor(cells[0] / width)];
  }

  /** All that shows how the game stands. */
  picture() {
    return this.page.evaluate(() => {
      const classes = [...document.querySelectorAll("#game > *, #next > *, #hold > *")].map(
        (cell) => cell.className,
      );
      return [
        ...classes,
        ...["score", "lines", "time"].map((id) => document.getElementById(id).textContent),
      ].join();
    });
  }

  /** Holds the animations within an element where the stopped clock has them. */
  showAnimations(selector) {
    return this.page.locator(selector).evaluate((element) => {
      for (const animation of element.getAnimations({ subtree: true })) {
        animation.begun ??= animation.startTime;
        if (animation.begun === null) continue;
        animation.pause();
        animation.currentTime = performance.now() - animation.begun;
      }
    });
  }

  /** Records the notes that the page plays, in semitones from 440 Hz, without the music. */
  async listen() {
    await this.page.addInitScript(() => {
      window.notes = [];
      localStorage.setItem("fourfall.setting.music", "0");
      const { setValueAtTime, linearRampToValueAtTime } = AudioParam.prototype;
      let pitch;
      AudioParam.prototype.setValueAtTime = function (value, time) {
        const isDetune = this.defaultValue === 0;
        if (isDetune) pitch = value / 100;
        return setValueAtTime.call(this, value, time);
      };
      AudioParam.prototype.linearRampToValueAtTime = function (loudness, time) {
        if (this.defaultValue !== 0) window.notes.push({ pitch, loudness });
        return linearRampToValueAtTime.call(this, loudness, time);
      };
    });
    return () => this.page.evaluate(() => window.notes.splice(0));
  }

  async pick(mode) {
    await this.show(`play=${mode}`);
    await this.loaded();
  }

  tile(mode) {
    return this.page.locator(`#home [data-mode=${mode}]`);
  }

  /** As any button with that `data-open` would. It costs a tenth of loading the place's address. */
  show(place) {
    return show(this.page, place);
  }

  /** One of the frame's tabs, such as `history`. */
  tab(page) {
    return this.page.locator(`#site-nav [value^=${page}]`);
  }

  /** A part of a mode's tile, as the home screen has it now. */
  async atHome(mode, part) {
    await this.show("home");
    const text = await this.tile(mode).locator(part).textContent();
    await this.press("Escape");
    return text;
  }

  async dropToTheEnd() {
    while ((await this.phase()) === "playing") await this.press("Space");
    await this.reaches("over");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  get notices() {
    return this.page.locator(".notice");
  }

  /** Real touches: `touch("touchStart", [{x, y}])`. */
  async touch(type, touchPoints = []) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export const times = (count, key) => Array(count).fill(key);

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const site = await serve("www");
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],

  /** A test that causes errors on purpose empties this list. */
  errors: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(site)) errors.push(`requested ${url}`);
    });
    await use(errors);
    expect(errors).toEqual([]);
  },

  game: async ({ context, page, site, errors: _ }, use) => {
    await context.addInitScript(() => {
      const go = history.go.bind(history);
      history.go = (by) => {
        window.goingBack = new Promise((done) => addEventListener("popstate", () => done()));
        go(by);
      };
    });
    await use(new GamePage(page, site));
  },
});
