// The one walk through every screen, in each state that has a layout of its own. It works in any
// language, and for any check that applies to them all.

import { readFileSync } from "node:fs";
import { Server } from "../../tools/server.js";
import { test as base, expect, fixture, times } from "./fixtures.js";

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

/** For what waits on the bot or the server. */
const SLOW = { timeout: 60_000 };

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
  game: ({ game, server }, use) => use(Object.assign(game, { server })),
});

// Steps. Each is a function of the game's page.

const press =
  (...keys) =>
  (game) =>
    game.press(...keys);
const click = (selector) => (game) => game.page.locator(selector).first().dispatchEvent("click");
const fill = (selector, text) => (game) => game.page.locator(selector).fill(text);
const choose = (selector, value) => (game) => game.page.locator(selector).selectOption(value);
const paste = (text) => (game) => game.give("paste", text);
const until = (selector) => (game) => expect(game.page.locator(selector).first()).toBeVisible(SLOW);

/** As any button with that `data-open` would. It costs a tenth of loading the place's address. */
const open = (place) => async (game) => {
  await game.historySettled();
  await game.page.evaluate((place) => {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.open = place;
    button.click();
    button.remove();
  }, place);
  await game.page.locator("#app:not([data-looking], :has(~ #opening[open]))").waitFor();
};
const card = (query) => open(`game=${query}`);
const begin = click("#ready [data-command=play]");
const countDown = (game) => game.countDown();
const play = (query) => [card(query), begin, countDown];
const lose = async (game) => {
  await game.dropToTheEnd();
  await game.wait(500);
};

/** Five of them clear the board, with these keys for left, right and drop. */
const SQUARES = "queue=OOOOO";
const clearAll = (left, right, drop) => async (game) => {
  // The words would fade in real time.
  await game.page.locator("#callout").evaluate((callout) => {
    const hold = () => {
      for (const animation of callout.getAnimations({ subtree: true })) {
        animation.pause();
        animation.currentTime = 500;
      }
    };
    new MutationObserver(hold).observe(callout, { childList: true });
  });
  for (const moves of [times(4, left), times(2, left), times(4, right), times(2, right), []]) {
    await game.press(moves, drop);
  }
};
const callOut = clearAll("ArrowLeft", "ArrowRight", "Space");

const data = (name) => readFileSync(new URL(`../data/${name}.txt`, import.meta.url), "utf8");

/** A match of TETR.IO, in which the second player's figures are not those of the keys. */
function foreignMatch() {
  const drop = (frame) => ({ frame, type: "keydown", data: { key: "hardDrop", subframe: 0 } });
  const entrant = (username, piecesplaced) => {
    const results = { stats: { piecesplaced, lines: 0, garbage: { attack: 0, cleared: 0 } } };
    const replay = { events: [60, 120, 180].map(drop), options: { seed: 5 }, results };
    return { id: username, username, alive: piecesplaced === 3, replay };
  };
  return JSON.stringify({ replay: { rounds: [[entrant("somebody_else", 3), entrant("two", 4)]] } });
}

let rooms = 0;

/** A room of the player's own, with guests who are ready, and where no piece falls by itself. */
const room = (guests) => async (game) => {
  const code = `walk${++rooms}`;
  await open(`room=${code}`)(game);
  await until("#room-terms:enabled")(game);
  await game.page.locator("#room-name").fill("Александра Петровна");
  await game.page.locator("#room-rounds").selectOption("1");
  await game.page.locator("#room-own-rules").dispatchEvent("click");
  await game.page.locator("#rule-gravity").selectOption("off");
  await game.page.locator("[data-command=rules-play]").dispatchEvent("click");
  game.server.addGuests(code, guests, 1000);
  await expect(game.page.locator("#room-members [data-state=isReady]")).toHaveCount(guests, SLOW);
};
const getReady = [click("[data-command=room-ready]"), until("#game[data-phase=playing]")];

/** A link to loopback has no QR code, but those of most rooms do. */
const makeRoomForQr = (game) =>
  game.page.locator("#room-qr").evaluate((code) => {
    code.setAttribute("viewBox", "0 0 1 1");
    code.removeAttribute("hidden");
    document.getElementById("room-local").hidden = true;
  });

/** @returns {Scene} */
function scene(name, shows, ...steps) {
  const enter = async (game) => {
    for (const step of steps.flat()) await step(game);
  };
  return { name, shows: [shows].flat(), enter, follows: false };
}

/** @returns {Scene} */
const then = (...parts) => ({ ...scene(...parts), follows: true });

/** @type {Tour[]} */
export const TOURS = [
  {
    name: "games",
    scenes: [
      scene("a first visit", ["#game", "#welcome"]),
      then("Classic", "#score", begin, countDown),
      then("Classic's result", "#gameover", lose),
      scene("Tiles, ready", "#levels", card("mode=tiles")),
      then("Tiles", "#tiles", begin, countDown),
      scene("Wide", "#game[data-size='20x30']", play("mode=wide")),
      scene("Retro", "#score", play("mode=retro")),
      scene("Master's result", "#result-details", play("mode=master"), async (game) => {
        while ((await game.phase()) === "playing") await game.hold("ArrowDown", 900);
      }),
      scene("Marathon, ready", ["#levels", "#goals"], card(`mode=marathon&${SQUARES}`)),
      then("a countdown", "#countdown", begin),
      then("a call-out", "#callout p", countDown, callOut),
      then("a pause", "#glossary", press("p")),
      then("a long result", "#result-details", press("p"), countDown, lose),
      scene("Sprint", "#lines", play("mode=sprint")),
      then("Sprint's result", "#gameover", lose),
      then("Share", "#share-output", open("share"), click("#share-text")),
      scene("Custom, ready", "#rule-choices", card("mode=custom")),
      then("the form of rules", "#rules [aria-invalid=true]", open("rules"), [
        fill("#rule-width", "99"),
      ]),
      scene("four columns", "#game[data-size^='4x']", play("rules=fourwide")),
      then("four columns, paused", "#paused", press("p")),
      scene(
        "a wide, low field",
        ["#game[data-size='20x10']", "#score"],
        [...play("rules=league_width-20_height-10")],
      ),
      scene("a notice on a card", ".notice", card("mode=nonsense")),
      then("a notice in play", ".notice", play("mode=rush")),
    ],
  },
  {
    name: "matches and replays",
    scenes: [
      scene("Versus, ready", "#bot-speeds", card(`mode=versus&goal=1&${SQUARES}`)),
      then("Versus", ["#rival-well", "#callout p"], begin, countDown, callOut),
      then("Versus, paused", "#paused", press("p")),
      then("a match's result", "#gameover", press("p"), countDown, lose),
      scene("two players, ready", "#ready", card(`mode=duo&${SQUARES}`)),
      then("two players", ["#rival-well", "#callout p"], begin, countDown, clearAll("a", "d", "w")),
      then("the end of a round", "#well > .verdict", press(times(16, "w"))),
      scene("a replay", "#viewer", paste(fixture("sprint"))),
      then("a race with a replay", "#rival-well", click("[data-command=race]"), [
        until("#app[data-racing]"),
        press("r"),
        countDown,
      ]),
      scene("a match in the viewer", ["#viewer", "#rival-well"], paste(fixture("versus"))),
      scene("a room's match in the viewer", ["#viewer", "#gallery"], paste(data("v2/room"))),
      scene("a file of TETR.IO", "#bring-players bdi", paste(foreignMatch())),
      then("an inexact replay", "#viewer-inexact", click("[data-command=bring-watch]"), [
        until("#viewer-time"),
        (game) => game.wait(2500),
      ]),
      scene(
        "settings of TETR.IO",
        ["#bring", "#bring-apply"],
        [paste('{"handling": {"das": 6, "sdf": 41}, "controls": {"style": "wasd"}}')],
      ),
      scene("text that cannot be opened", ["#import", "#import-status"], paste("FFnonsense")),
      scene("long work", "#opening", [
        // With its messages held back, it stays at its first slice.
        (game) => game.page.evaluate("void (MessagePort.prototype.postMessage = () => {})"),
        paste(data("heavy-replays/undo")),
      ]),
    ],
  },
  {
    name: "learning",
    scenes: [
      scene("Practice", "#practice", play("mode=practice&seed=1")),
      then("a hint", "#advice", click("#hint")),
      then("the pieces of Practice", "#position", open("position")),
      then("making an exercise", ["#compose", "#compose-link"], open("compose"), [
        until("#compose-check:not(:empty)"),
        click("#compose [data-command=copy-link]"),
      ]),
      scene("a fumen's pages", "#fumen", paste("v115@9gD8zhF8i0G8RpH8Rpg0C8JeAgWEAl/PFDvhAAAA")),
      scene("Practice from a fumen", "#open-fumen", paste("v115@vhFRQJUGJKJJvMJTNJGBJ")),
      scene("the list of lessons", ["#learn", "#lesson-list"], open("learn=lessons")),
      scene("the list of puzzles", "#theme-list", open("learn=puzzles")),
      scene("the list of openers", "#opener-list", open("learn=openers")),
      scene("the daily games", "#learn-daily", open("learn=daily")),
      scene("a lesson", ["#coach-words", "#coach-status span"], open("lesson=7.1")),
      scene("an opener", "#coach-words", open("opener=tki.1"), until("#plan .ghost")),
      scene("a puzzle", ["#coach-words", "#coach-count"], open("puzzle=12")),
      then("a puzzle that is failed", ["#coach-status span", "#coach .primary"], lose),
      scene(
        "a review",
        ["#review[data-state=done]", "#review-verdict"],
        [...play("mode=sprint&queue=IOSZTJL"), lose, open("review")],
      ),
      then("a review's other moves", "[data-command=show-other]", click("[data-command=what-if]")),
      then("a move tried again", ["#coach", "#coach-words"], click("[data-command=retry]")),
    ],
  },
  {
    name: "what is kept",
    scenes: [
      scene("Home", "#home[aria-busy=false]", open("home")),
      scene("Settings", ["#settings", "#colours"], open("settings"), [
        choose("[name=palette]", "own"),
        click("#bindings summary"),
      ]),
      scene("an empty history", "#history-empty", open("history")),
      scene("History", ["#history", "#history-rows td"], paste(data("v2/backup"))),
      then("Home, with records", "#home-unfinished button", open("home")),
      then("a card with a best", "#ready .record-note", open("play=ultra")),
    ],
  },
  {
    name: "rooms",
    isLive: true,
    scenes: [
      scene("a room of two, in play", "#app[data-rivals='1'] #gallery", room(1), getReady),
      then("the end of a room's match", "#room-result", (game) => game.dropToTheEnd()),
      scene("a room of four, watched", "#app[data-watcher][data-rivals='2'] #gallery", room(3), [
        click("[data-command=room-watch]"),
        until("#game[data-phase=playing]"),
      ]),
      scene("a full room, as its owner", ["#room", "#room-members select"], room(7), makeRoomForQr),
      then("a full room, in play", ["#gallery", "#well > .name-tag bdi"], getReady),
      then("out of a round", "#well > .verdict", (game) => game.dropToTheEnd()),
      scene("a room with no server", "#room-needs", [
        (game) =>
          game.page.evaluate(() => {
            window.WebSocket = class extends WebSocket {
              constructor(url) {
                super(url);
                this.close();
              }
            };
          }),
        open("room=nowhere"),
      ]),
    ],
  },
];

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
