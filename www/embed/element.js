// Defines <fourfall-board>. tools/pack-embed.js packs this, its engine and its style into pkg/embed.js.

import { Embedded, initSync } from "fourfall:engine";
import { packedEngine, style } from "fourfall:parts";
import { add, Controls } from "./controls.js";
import { languageOf, speaker } from "./words.js";

/** @typedef {import("fourfall:engine").Command} Command */
/** @typedef {import("fourfall:engine").View} View */

const NAME = "fourfall-board";
/** The second click of a double click on Try it must press nothing that has come under it. */
const DOUBLE_CLICK_MS = 400;

/** @type {Promise<void> | undefined} */
let engine;
/** @type {CSSStyleSheet | undefined} */
let sheet;

/** It asks for nothing, so a page's policy need allow no connection. */
async function loadEngine() {
  const packed = Uint8Array.from(atob(packedEngine), (sign) => sign.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  initSync({ module: await WebAssembly.compile(await new Response(bytes).arrayBuffer()) });
}

// On a server, where a framework may import this too, there is no HTMLElement.
const defineElement = () =>
  class extends HTMLElement {
    static observedAttributes = ["text", "lang"];

    #root = add(this.attachShadow({ mode: "open" }), "div", { class: "root", "data-skin": "gem" });
    /** @type {{board: Embedded, controls: Controls, view: View} | undefined} */
    #shown;
    #timer = 0;
    #isLoading = false;
    #lastToggle = -Infinity;

    constructor() {
      super();
      if (!sheet) {
        sheet = new CSSStyleSheet();
        sheet.replaceSync(style);
      }
      /** @type {ShadowRoot} */ (this.shadowRoot).adoptedStyleSheets = [sheet];
      const root = this.#root;
      root.addEventListener("click", (event) => this.#click(event));
      // The focus stays where the first click has put it.
      root.addEventListener(
        "mousedown",
        (event) => this.#isSecondClick(event) && event.preventDefault(),
      );
      root.addEventListener("input", (event) => this.#input(event));
      root.addEventListener("keydown", (event) => this.#key(event, true));
      root.addEventListener("keyup", (event) => this.#key(event, false));
      root.addEventListener("pointerdown", (event) => this.#touch(event, true));
      root.addEventListener("pointerup", (event) => this.#touch(event, false));
      root.addEventListener("pointercancel", (event) => this.#touch(event, false));
      root.addEventListener("focusout", () => this.#shown?.view.trial && this.#command("release"));
    }

    connectedCallback() {
      this.#load();
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#load();
    }

    disconnectedCallback() {
      this.#clear();
    }

    #clear() {
      const board = this.#shown?.board;
      this.#shown = undefined;
      clearTimeout(this.#timer);
      board?.free();
      this.#root.replaceChildren();
    }

    async #load() {
      if (this.#isLoading) return;
      this.#isLoading = true;
      engine ??= loadEngine();
      const hasEngine = await engine.then(() => true).catch(() => false);
      this.#isLoading = false;
      this.#clear();
      if (!this.isConnected) return;
      this.#root.lang = languageOf(this);
      const [say, text] = [speaker(this.#root.lang), this.getAttribute("text") ?? ""];
      try {
        if (!hasEngine) throw "embed.noEngine";
        if (!text.trim()) throw "embed.empty";
        const controls = new Controls(this.#root, say);
        const board = new Embedded(text, controls.stage);
        this.#shown = { board, controls, view: board.draw(performance.now()) };
        controls.draw(this.#shown.view);
      } catch (cause) {
        this.#clear();
        const words = say(typeof cause === "string" ? cause : "embed.damaged");
        add(this.#root, "p", { class: "problem" }).textContent = words;
      }
    }

    /** @type {(name: Command, number?: number) => void} */
    #command(name, number = 0) {
      this.#shown?.board.command(name, Math.max(number, 0), performance.now());
      this.#draw();
    }

    /** @param {number} late by how much the timer has overrun */
    #draw(late = 0) {
      if (!this.#shown) return;
      const view = this.#shown.board.draw(performance.now());
      this.#shown.view = view;
      this.#shown.controls.draw(view);
      clearTimeout(this.#timer);
      if (view.wait === undefined) return;
      const wait = Math.max(view.wait - (view.isPlaying ? late : 0), 0);
      const due = performance.now() + wait;
      this.#timer = window.setTimeout(() => {
        this.#shown?.board.command("wake", 0, performance.now());
        this.#draw(performance.now() - due);
      }, Math.ceil(wait));
    }

    /** @param {MouseEvent} event */
    #isSecondClick({ detail, timeStamp }) {
      return detail > 1 && timeStamp - this.#lastToggle < DOUBLE_CLICK_MS;
    }

    /** @param {MouseEvent} event */
    #click(event) {
      const { target, detail, timeStamp } = event;
      if (!this.#shown) return;
      const { view, controls, board } = this.#shown;
      const { command, index, key } =
        /** @type {Element} */ (target).closest("button")?.dataset ?? {};
      // A keyboard or a screen reader has pressed it, with no pointer.
      if (key && detail === 0) {
        for (const isDown of [true, false]) board.key(key, isDown, performance.now());
        return this.#draw();
      }
      if (command === "back" || command === "forward") {
        return this.#command("seek", view.step + (command === "back" ? -1 : 1));
      }
      if (command === "branch") return this.#command(command, Number(index));
      if (this.#isSecondClick(event)) return;
      if (command === "play") this.#command(command);
      else if (command === "try" || command === "stop") {
        this.#command(command, Math.random() * 2 ** 32);
        controls.stage.focus({ preventScroll: true });
        controls.table.scrollIntoView({ block: "nearest" });
      } else return;
      this.#lastToggle = timeStamp;
    }

    /** @param {Event} event */
    #input({ target }) {
      if (target instanceof HTMLSelectElement) this.#command("chapter", target.selectedIndex);
      if (target instanceof HTMLInputElement) this.#command("seek", target.valueAsNumber);
    }

    /** @type {(event: PointerEvent, isDown: boolean) => void} */
    #touch(event, isDown) {
      const button = /** @type {Element} */ (event.target).closest("button");
      if (!button?.dataset.key || !this.#shown) return;
      if (isDown) {
        // The focus stays on the board, and the key is let go of wherever the pointer goes.
        event.preventDefault();
        if (event.timeStamp - this.#lastToggle < DOUBLE_CLICK_MS) return;
        button.setPointerCapture(event.pointerId);
      }
      this.#shown.board.key(button.dataset.key, isDown, performance.now());
      this.#draw();
    }

    /** @type {(event: KeyboardEvent, isDown: boolean) => void} */
    #key(event, isDown) {
      if (!this.#shown || (isDown && (event.ctrlKey || event.metaKey || event.altKey))) return;
      const { view, controls, board } = this.#shown;
      const isOnBoard = event.target === controls.stage;
      if (
        view.trial &&
        isOnBoard &&
        !event.code.startsWith("Shift") &&
        board.key(event.code, isDown, performance.now())
      ) {
        this.#draw();
      } else if (!isDown || !this.#navigate(event, isOnBoard)) return;
      event.preventDefault();
      event.stopPropagation();
    }

    /** Says whether the key has a use. @type {(event: KeyboardEvent, isOnBoard: boolean) => boolean} */
    #navigate({ code, target, repeat }, isOnBoard) {
      if (!this.#shown || !(isOnBoard || target instanceof HTMLButtonElement)) return false;
      const { view, controls } = this.#shown;
      const { step, first, last, branch = 0, branches = [] } = view;
      const hasSteps = last > first;
      /** @type {Record<string, [Command, number?] | false>} */
      const keys = view.trial
        ? { Escape: ["stop"], KeyR: ["try", Math.random() * 2 ** 32] }
        : {
            ArrowLeft: hasSteps && ["seek", step - 1],
            ArrowRight: hasSteps && ["seek", step + 1],
            Home: hasSteps && ["seek", first],
            End: hasSteps && ["seek", last],
            ArrowUp: branches.length > 0 && ["branch", (branch || branches.length) - 1],
            ArrowDown: branches.length > 0 && ["branch", (branch + 1) % branches.length],
            Space: hasSteps && isOnBoard && ["play"],
          };
      const use = keys[code];
      if (!use) return false;
      if (!(repeat && use[0] === "play")) this.#command(...use);
      // The button that had the focus may be gone.
      if (!(/** @type {Element} */ (target).checkVisibility())) controls.stage.focus();
      return true;
    }
  };

if (globalThis.customElements && !customElements.get(NAME))
  customElements.define(NAME, defineElement());
