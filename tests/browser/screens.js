// The one walk through every screen, in each state that has a layout of its own. It works in any
// language, and for any check that applies to them all.

import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { Server } from "../../tools/server.js";
import { setUp } from "./feats.js";
import { test as base, expect, fixture, times } from "./fixtures.js";
import { entrant, lostMatch, matchOf, pickAll } from "./foreign.js";
import { ROOMS } from "./room-scenes.js";
import {
  choose,
  click,
  dropToTheEnd,
  fill,
  next,
  open,
  paste,
  press,
  scene,
  until,
  wait,
} from "./steps.js";

/**
 * @typedef {import("./fixtures.js").GamePage} GamePage
 *
 * @typedef {object} Scene
 * @property {string} name
 * @property {string[]} shows what must be in sight there, at any size of window
 * @property {(game: GamePage) => Promise<unknown>} enter
 * @property {boolean} follows whether it is entered from the scene before. Any other can be
 *   entered from a fresh page too.
 *
 * @typedef {object} Tour scenes that share a page
 * @property {string} name
 * @property {Scene[]} scenes
 * @property {boolean} [isLive] whether its clock runs, as a room's must
 */

/** The site as the real server has it, so that there are rooms. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const server = await new Server().start();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  site: [({ server }, use) => use(server.url), { scope: "worker" }],
  game: async ({ game, server }, use) => {
    await use(Object.assign(game, { server }));
    server.stopGuests();
  },
});

const card = (query) => open(`game=${query}`);
const begin = click("#ready [data-command=play]");
const countDown = (game) => game.countDown();
const start = [begin, countDown];
const play = (query) => [card(query), ...start];
/** A result takes no presses at first. */
const lose = [dropToTheEnd, wait(500)];
const allFigures = click("#all-figures");
const loseBySoftDrops = async (game) => {
  while ((await game.phase()) === "playing") await game.hold("ArrowDown", 900);
};
/** No short game has any, and one that is played to its end has ten. */
const addSections = (game) =>
  game.page.locator("#result-sections").evaluate((list) => {
    for (let level = 0; level < 1000; level += 100) {
      list.insertAdjacentHTML("beforeend", `<div><dt>${level}</dt><dd>1:08.8</dd></div>`);
    }
  });
/** In few pieces, since each takes the review some time. */
const playBadly = [
  ...play("mode=sprint&queue=IIIIII"),
  press(times(5, ["ArrowUp", "Space"]).flat()),
  ...lose,
];
const giveUpMatch = [...play("mode=duo"), press("w", "r")];
const race = [click("[data-command=race]"), until("#app[data-racing]"), press("r"), countDown];
const watchFirstPlayer = [click("[data-command=bring-watch]"), until("#viewer-time"), wait(2500)];
const showMe = [press("h"), wait(6000)];
const PC_OPENER = "v115@9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgH";
const panel = (index) => click(`#study [data-command=panel][value="${index}"]`);
const shareTab = (index) => click(`#share [data-command=tab][value="${index}"]`);
const countClears = [
  open(`study=${PC_OPENER}`),
  fill("#study-comment", "The I waits in hold. ".repeat(9)),
  click("#study-analyse"),
  until("#study-saves"),
  until("#study-analyse[data-command=analyse]"),
  click("[data-command=add-fewest]"),
  click(".fork .tile"),
  wait(200),
  ...["saves", "failed", "terms"].map((name) => click(`#study-${name} summary`)),
];
const setGoal = [
  click("#study-line button"),
  fill("#study-queue", "[I]TOLJ"),
  panel(2),
  choose("#study-goal", "lines"),
  click("[data-command=hand-out][value=exercise]"),
];

/** They would fade in real time. They stay until the board is next set up. */
const holdCallOuts = (game) =>
  game.page.locator("#callout").evaluate((callout) => {
    const hold = () => {
      for (const animation of callout.getAnimations({ subtree: true })) {
        animation.pause();
        animation.currentTime = 500;
      }
    };
    new MutationObserver(hold).observe(callout, { childList: true });
  });

/** Five of them clear the board, with these keys for left, right and drop. */
const SQUARES = "queue=OOOOO";
const clearAll = (left, right, drop) => async (game) => {
  await holdCallOuts(game);
  for (const moves of [times(4, left), times(2, left), times(4, right), times(2, right), []]) {
    await game.press(moves, drop);
  }
};
const callOut = clearAll("ArrowLeft", "ArrowRight", "Space");
const secondQuad = [(game) => setUp(game, "chain"), press("Space")];

const data = (name) => readFileSync(new URL(`../data/${name}.txt`, import.meta.url), "utf8");

const FOREIGN_SETTINGS = '{"handling": {"das": 6, "sdf": 41}, "controls": {"style": "wasd"}}';

/** The second player's figures are not those of the keys. */
const INEXACT_MATCH = matchOf([
  entrant("somebody_else"),
  entrant("two", { stated: 4, alive: false }),
]);
const UNPLAYED_MATCH = INEXACT_MATCH.replace('"seed"', '"usebombs":true,"seed"');
const bringMany = (game) =>
  pickAll(game.page, [5, 6].map((seed) => lostMatch("me", "somebody_else", seed)).concat("words"));

/** Work that waits for a message to a `Worker` or a `MessagePort` then stays where it is. */
const holdBack = (kind) => (game) =>
  game.page.evaluate((kind) => {
    const [{ prototype }, held] = [window[kind], []];
    const { postMessage } = prototype;
    prototype.postMessage = function (...message) {
      held.push([this, message]);
    };
    window.letThrough = () => {
      prototype.postMessage = postMessage;
      for (const [receiver, message] of held) receiver.postMessage(...message);
    };
  }, kind);
const letThrough = (game) => game.page.evaluate("letThrough()");

const GAMES = [
  scene("a first visit", "#game, #welcome"),
  next("Classic", "#score", start),
  next("Classic's result", "#gameover, #result-offer", lose),
  scene("Tiles, ready", "#levels", card("mode=tiles")),
  next("Tiles", "#tiles", start),
  scene("Wide, ready", "#game[data-size='20x30']", card("mode=wide")),
  next("Wide", "#score", start),
  scene("Retro", "#score", play("mode=retro")),
  scene(
    "Master's result",
    "#result-details, #result-sections",
    play("mode=master"),
    loseBySoftDrops,
    addSections,
  ),
  scene("Marathon, ready", "#levels, #goals", card(`mode=marathon&${SQUARES}`)),
  next("a countdown", "#countdown", begin),
  next("a call-out", "#callout p", countDown, callOut),
  next("a pause", "#glossary", press("p")),
  next("a long result", "#result-details", press("p"), countDown, lose, allFigures),
  scene("Sprint", "#lines", play("mode=sprint")),
  next("Sprint's result", "#gameover", lose),
  next("Share", "#share, #share-output", open("share"), click("#share-text")),
  next("a snippet", "#share [value=iframe]", shareTab(2)),
  scene("Custom, ready", "#rule-choices", card("mode=custom")),
  next("a mistake in rules", "#rules [aria-invalid]", open("rules"), fill("#rule-width", "99")),
  scene("four columns", "#game[data-size^='4x']", play("rules=fourwide")),
  next("four columns, paused", "#paused", press("p")),
  scene("a wide, low field", "#game[data-size='20x10']", play("rules=league_width-20_height-10")),
  scene("notices on a card", ".notice:last-child", giveUpMatch, card("mode=nonsense")),
  next("notices in play", "#score", start),
  next("an offer in a pause", ".notice [data-open]", play("mode=rush"), press("p")),
];

const MATCHES_AND_REPLAYS = [
  scene("Versus, ready", "#bot-speeds", card(`mode=versus&goal=1&${SQUARES}`)),
  next("Versus", "#rival-well, #callout p", start, callOut),
  next("Versus, paused", "#paused", press("p")),
  next("a match's result", "#gameover", press("p"), countDown, lose),
  scene("two players, ready", "#ready", card(`mode=duo&${SQUARES}`)),
  next("two players", "#attack, #rival-attack, #callout p", start, clearAll("a", "d", "w")),
  next("the end of a round", "#well > .verdict", press(times(16, "w"))),
  next("a match, begun again", "#rival-well", press("r"), countDown),
  next("an offer in a match's pause", ".notice [data-open]", press("p")),
  scene("a replay", "#viewer", paste(fixture("sprint"))),
  next("a race with a replay", "#rival-well, #time", race),
  scene("a match in the viewer", "#viewer, #rival-well", paste(fixture("versus"))),
  scene("a room's match in the viewer", "#viewer, #gallery", paste(data("v2/room"))),
  scene("a file of TETR.IO", "#bring-players bdi", paste(INEXACT_MATCH)),
  next("an inexact replay", "#viewer-inexact", watchFirstPlayer),
  scene("a file that is not played", "#bring-stated tr", paste(UNPLAYED_MATCH)),
  scene("many files", "#bring-names bdi", open("import"), bringMany),
  next("many files, kept", "#bring-onward", click("#bring-names button")),
  next("habits", "#habits[data-whole] #habits-costs h3", click("#bring-onward button")),
  next("a match's review", "#review[data-state=done], #review-cause", click(".proofs button")),
  scene("settings of TETR.IO", "#bring, #bring-apply", paste(FOREIGN_SETTINGS)),
  scene("text that cannot be opened", "#import, #import-status", paste("FFnonsense")),
  scene("long work", "#opening", holdBack("MessagePort"), paste(data("heavy-replays/undo"))),
];

const openReview = async (game) => {
  await open("review")(game);
  await until("#review-progress")(game);
  await expect(game.page.locator("#review-inexact")).toBeHidden();
};

const LEARNING = [
  scene("Practice", "#practice", play("mode=practice&seed=1")),
  next("a hint", "#advice", click("#hint")),
  next("the pieces of Practice", "#position", open("position")),
  scene("Practice from a fumen", "#open-fumen", paste("v115@vhFRQJUGJKJJvMJTNJGBJ")),
  scene("a long call-out", "#callout p", holdCallOuts, secondQuad),
  scene("a lesson", "#coach-words, #coach-status span", open("lesson=6.1")),
  next("a lesson, paused", "#paused", press("p")),
  scene("a lesson's call-out", "#callout p", holdCallOuts, open("lesson=8.1"), showMe),
  scene("an opener", "#coach-words, #plan", open("opener=tki.1")),
  scene("a puzzle", "#coach-words, #coach-count", open("puzzle=12")),
  next("a puzzle that is failed", "#coach-status span, #coach .primary", lose),
  scene("a puzzle that is left", ".notice", open("puzzle=9"), press("Space"), open("puzzle=12")),
  scene("a puzzle under pressure", "#coach-words, #well .meter b", open("puzzle=pressure")),
  scene("a run", "#coach-words, #coach-count", open("run")),
  scene("a review under way", "#review-progress", playBadly, holdBack("Worker"), openReview),
  next("a review", "#review[data-state=done], #review-verdict", letThrough),
  next("a move tried again", "#coach, #coach-words", click("[data-command=retry]")),
  scene("the gentle way's match", "[data-gentle] #mode-about", open("gentle=9")),
  scene("a slow game, ready", "[data-gentle] #ready-best", open("gentle=3")),
  next("a slow game's result", "#result-step", start, lose),
  next("another card, on the way", "#welcome[data-on-way]", card("mode=versus")),
];

const STUDIES = [
  scene("a study's all clears", "#study, #study-chance, #study-fewest .tile", countClears),
  next("a study's exercise", "#study-check, #study-output", setGoal),
  next("a study's bot", "#study-bot .tile", panel(1), until("#study-bot :has(progress[hidden])")),
  next(
    "a study's chapters",
    "#study-chapter, #study-pasted",
    panel(3),
    click("[data-command=add-chapter-here]"),
    click("#study [data-command=tool][value='2']"),
  ),
  next("the list of studies", "#study-list .tile", open("learn=studies")),
  next("a deleted study", "#study-deleted", click("[data-command=delete-study]")),
  scene("an opener's study", "#study-board, .fork .tile", open("study=opener.tki")),
  next(
    "a study's GIF",
    "#share, #share-image, #share-to",
    click("#study-share"),
    shareTab(1),
    click("#share [value=gif]"),
    until("#share-range"),
    until("#share [value=copy]"),
  ),
];

const PAGES = [
  scene("Home, for a newcomer", "#home[aria-busy=false], #home-experienced", open("home")),
  scene("the course", "#learn, #first-steps [aria-current=step]", open("learn=lessons")),
  scene("the list of puzzles", "#theme-list", open("learn=puzzles")),
  scene("the list of openers", "#opener-list", open("learn=openers")),
  scene("the daily games", "#learn-daily", open("learn=daily")),
  scene("an empty history", "#history-empty", open("history")),
  scene("nothing to review", "#review-empty", open("review=latest")),
  scene("no habits yet", "#habits-empty", open("habits")),
  scene("the settings of touch", "#settings, [name=buttons]", open("settings=touch")),
  scene("the settings of keys", "#bindings", open("settings=keys"), click("#bindings summary")),
  scene("the settings of handling", "#das, #trial", open("settings=handling")),
  scene("the settings of a game", "#figure-choices", open("settings=game")),
  scene("the look", "#colours", open("settings=look"), choose("[name=palette]", "own")),
  scene("general settings", "#language", open("settings=general")),
  scene("History", "#history, #history-rows .thumbnail[viewBox]", paste(data("v2/backup"))),
  next("a deleted game", "#history-undo", click("#history-rows [data-command=history-delete]")),
  next("unfinished games", "[data-open^=resume]", click("#history [value=unfinished]")),
  next("Home, with records", "#home[aria-busy=false] #home-usual", open("home")),
  next("a card with a best", "#ready-best", play("mode=ultra"), lose, click("#change-options")),
  next("History's chart", "#history-chart", start, lose, open("history=ultra")),
];

/** @type {Tour[]} */
export const TOURS = [
  { name: "games", scenes: GAMES },
  { name: "matches and replays", scenes: MATCHES_AND_REPLAYS },
  { name: "learning", scenes: LEARNING },
  { name: "studies", scenes: STUDIES },
  { name: "pages", scenes: PAGES },
  { name: "rooms", scenes: ROOMS, isLive: true },
];

/** Each scene has seeds of its own, so it has the same pieces and puzzles however it is reached. */
const fixSeeds = (game, { name }) =>
  game.page.evaluate((seed) => {
    crypto.getRandomValues = (bytes) => {
      for (const index of bytes.keys()) {
        seed = Math.imul(seed, 1664525) + 1013904223;
        bytes[index] = seed >>> 24;
      }
      return bytes;
    };
  }, crc32(name));

/**
 * Loads the page, and visits these scenes of a tour in turn.
 * @param {GamePage} game from this file's `test`
 * @param {Tour} tour
 * @param {(scene: Scene) => Promise<unknown>} [visit]
 */
export async function walk(game, { scenes, isLive }, visit) {
  await (isLive ? game.openInRealTime() : game.open());
  for (const scene of scenes) {
    await test.step(scene.name, async () => {
      await fixSeeds(game, scene);
      await scene.enter(game);
      for (const selector of scene.shows) await until(selector)(game);
      await visit?.(scene);
    });
  }
}

/**
 * Loads the page, and takes the shortest way to one scene. It expects that nothing is stored.
 * @param {GamePage} game
 * @param {Tour} tour
 * @param {Scene} scene
 */
export function reach(game, tour, scene) {
  const before = tour.scenes.slice(0, tour.scenes.indexOf(scene) + 1);
  return walk(game, { ...tour, scenes: before.slice(before.findLastIndex((it) => !it.follows)) });
}
