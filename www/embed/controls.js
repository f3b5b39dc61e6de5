// All that is around the element's boards. It writes no markup, which a page's policy may forbid.

import { description, task, whereabouts } from "./words.js";

/** @typedef {import("fourfall:engine").View} View */
/** @typedef {import("./words.js").Say} Say */

/** The buttons for a finger: each one's key, its name, and its icon. */
const PAD = [
  ["ArrowLeft", "action.left", "M15 6l-6 6 6 6"],
  ["ArrowDown", "action.softDrop", "M6 9l6 6 6-6"],
  ["ArrowRight", "action.right", "M9 6l6 6-6 6"],
  ["Space", "action.hardDrop", "M12 4v11M7 10l5 5 5-5M6 20h12"],
  ["KeyZ", "action.anticlockwise", "M5 5v5h5M5 10a8 8 0 1 1 1 7"],
  ["KeyA", "action.halfTurn", "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4"],
  ["KeyX", "action.clockwise", "M19 5v5h-5M19 10a8 8 0 1 0-1 7"],
  ["KeyC", "action.hold", "M5 8h14M15 4l4 4-4 4M19 16H5M9 12l-4 4 4 4"],
];
const SVG = "http://www.w3.org/2000/svg";
const ICONS = { play: "M8 5v14l11-7z", pause: "M9 6v12M15 6v12" };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Node} parent
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 */
export function add(parent, tag, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @type {(parent: Node, data: Record<string, string>, icon?: string) => HTMLButtonElement} */
function button(parent, data, icon) {
  const element = add(parent, "button", { type: "button" });
  Object.assign(element.dataset, data);
  if (icon) {
    const picture = element.appendChild(document.createElementNS(SVG, "svg"));
    picture.setAttribute("viewBox", "0 0 24 24");
    picture.setAttribute("aria-hidden", "true");
    picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", icon);
  }
  return element;
}

/** @type {(element: HTMLElement, name: string) => void} */
function label(element, name) {
  element.title = name;
  element.setAttribute("aria-label", name);
}

/** A live region is read out again at every write. @type {(node: Node, text: string) => void} */
function update(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(list: Element, names: string[], make: (index: number) => Element) => void} */
function fill(list, names, make) {
  for (const extra of [...list.children].slice(names.length)) extra.remove();
  const kept = [...list.children];
  for (const [index, name] of names.entries()) update(kept[index] ?? make(index), name);
}

export class Controls {
  /**
   * @param {HTMLElement} root
   * @param {Say} say
   */
  constructor(root, say) {
    this.say = say;
    this.header = add(root, "div", { class: "header" });
    this.title = add(this.header, "bdi");
    this.chapters = add(this.header, "select");
    label(this.chapters, say("study.chapter"));

    const body = add(root, "div", { class: "body" });
    const table = add(body, "div", { class: "table" });
    this.table = table;
    this.stage = add(table, "div", { class: "stage", tabindex: "0" });

    this.stepper = add(table, "div", { class: "bar" });
    this.back = button(this.stepper, { command: "back" }, "M15 6l-6 6 6 6");
    this.play = button(this.stepper, { command: "play" }, ICONS.play);
    this.forward = button(this.stepper, { command: "forward" }, "M9 6l6 6-6 6");
    this.slider = add(this.stepper, "input", { type: "range" });
    label(this.back, say("study.back"));
    label(this.forward, say("study.forward"));
    label(this.slider, say("study.seek"));

    this.pad = add(table, "div", { class: "pad" });
    for (const [key, name, icon] of PAD) label(button(this.pad, { key }, icon), say(name));

    const footer = add(table, "div", { class: "bar" });
    this.status = add(footer, "p", { class: "status", role: "status" });
    this.begin = button(footer, { command: "try" });
    this.stop = button(footer, { command: "stop" });
    this.stop.textContent = say("embed.stop");

    this.words = add(body, "div", { class: "words", tabindex: "0" });
    const spoken = add(this.words, "div", { "aria-live": "polite" });
    this.task = add(spoken, "p", { class: "task" });
    this.comment = add(spoken, "p", { dir: "auto" });
    this.queue = add(spoken, "p");
    this.branches = add(this.words, "div", { class: "branches", role: "group" });
    this.branches.setAttribute("aria-label", say("embed.branches"));
    this.warning = add(this.words, "p", { class: "task" });
  }

  /** @param {View} view */
  draw(view) {
    this.#drawHeader(view);
    this.#drawTable(view);
    this.#drawWords(view);
  }

  /** @param {View} view */
  #drawHeader({ chapters = [], chapter = 0, title = "" }) {
    const names = chapters.map(
      (it, at) => it || this.say("study.chapterNumber", { count: at + 1 }),
    );
    const hasChoice = chapters.length > 1;
    update(this.title, [title, !hasChoice && chapters[0]].filter(Boolean).join(": "));
    fill(this.chapters, hasChoice ? names : [], () => add(this.chapters, "option"));
    this.chapters.selectedIndex = chapter;
    this.chapters.hidden = !hasChoice;
    this.header.hidden = !hasChoice && !this.title.textContent;
  }

  /** @param {View} view */
  #drawTable(view) {
    const { say } = this;
    const { trial, isPlaying, step, first, last } = view;
    this.stage.setAttribute("role", trial ? "application" : "img");
    // While it moves, a screen reader would be told of every frame.
    if (!isPlaying) this.stage.setAttribute("aria-label", description(view, say));
    this.status.setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.stepper.hidden = Boolean(trial) || first === last;
    Object.assign(this.slider, { min: first, max: last, value: step });
    // A button that is disabled would lose the focus.
    this.back.setAttribute("aria-disabled", `${step === first}`);
    this.forward.setAttribute("aria-disabled", `${step === last}`);
    label(this.play, say(isPlaying ? "command.pause" : "embed.watch"));
    this.play.querySelector("path")?.setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
    this.pad.hidden = this.stop.hidden = !trial;
    this.begin.hidden = !view.canTry;
    update(this.begin, say(trial ? "coach.again" : "embed.try"));
    const verdicts = { playing: "embed.keys", met: "coach.met", failed: "coach.failed" };
    this.status.dataset.trial = trial ?? "";
    update(this.status, trial ? say(verdicts[trial]) : whereabouts(view, say));
  }

  /** @param {View} view */
  #drawWords(view) {
    const { comment = "", branches = [], branch, trial, isCutShort } = view;
    this.words.hidden = !view.linesOfWords;
    this.words.style.setProperty("--lines", `${view.linesOfWords}`);
    update(this.queue, view.queue ? `${this.say("study.queue")}: ${view.queue}` : "");
    update(this.task, task(view, this.say));
    if (this.comment.textContent !== comment) this.words.scrollTop = 0;
    update(this.comment, comment);
    update(this.warning, isCutShort ? this.say("study.fumenCutShort") : "");
    const names = branches.map((it, at) => it || this.say("embed.branch", { count: at + 1 }));
    const make = (/** @type {number} */ at) =>
      button(this.branches, { command: "branch", index: `${at}` });
    fill(this.branches, names, make);
    for (const [at, choice] of [...this.branches.children].entries()) {
      choice.setAttribute("aria-pressed", `${at === branch}`);
    }
    this.branches.hidden = Boolean(trial) || names.length === 0;
  }
}
