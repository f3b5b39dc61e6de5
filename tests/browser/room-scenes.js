// The scenes of rooms, on the real server.

import { expect } from "./fixtures.js";
import { choose, click, dropToTheEnd, next, open, press, SLOW, scene, until } from "./steps.js";

const command = (name) => click(`#room [data-command=room-${name}]`);

/** A weak signal takes the most room, and a real one would depend on the machine's load. */
const weakenSignals = (game) =>
  game.page.locator("#app").evaluate((app) => {
    const weaken = () => {
      for (const signal of app.querySelectorAll(".signal:not([data-bars='1'])")) {
        signal.dataset.bars = "1";
      }
    };
    new MutationObserver(weaken).observe(app, { subtree: true, attributeFilter: ["data-bars"] });
  });

/** Until the next room is entered, no socket stays open. */
const cutSockets = (game) =>
  game.page.evaluate(() => {
    window.isCut = true;
    for (const socket of window.sockets ?? []) socket.close();
  });

let rooms = 0;

const enter = (isCut) => async (game) => {
  await game.page.evaluate((isCut) => {
    window.isCut = isCut;
    if (window.sockets) return;
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.sockets.push(this);
        if (window.isCut) this.close();
      }
    };
  }, isCut);
  game.server.stopGuests();
  const place = `room=walk${++rooms}`;
  // The last room's match may still be on, and its next round would close the question.
  await expect(async () => {
    await open(place)(game);
    await game.page.evaluate(() =>
      document.querySelector("[open] [data-command=forfeit]")?.click(),
    );
    expect(await game.page.locator("#room-link").inputValue()).toMatch(new RegExp(`${place}$`));
  }).toPass(SLOW);
  for (const button of await game.notices.locator("[data-command=dismiss]").elementHandles())
    await button.dispatchEvent("click");
};

/** A room of the player's own, with guests who are ready, and where no piece falls by itself. */
const room =
  (guests, format = "alone") =>
  async (game) => {
    await enter(false)(game);
    await until("#room-terms")(game);
    await weakenSignals(game);
    await game.page.locator("#room-name").fill("Александра Петровна");
    await choose("#room-format", format)(game);
    await choose("#room-rounds", "1")(game);
    await click("#room-own-rules")(game);
    await choose("#rule-gravity", "off")(game);
    await click("[data-command=rules-play]")(game);
    game.server.addGuests(`walk${rooms}`, guests, 1000);
    await expect(game.page.locator("#room-members [data-state=ready]")).toHaveCount(guests, SLOW);
  };

const inPlay = (game) =>
  expect(game.page.locator("#game")).toHaveAttribute("data-phase", "playing", SLOW);
const getReady = [command("ready"), inPlay];
const manage = (guest) => click(`#room-members li:has-text("${guest}") [data-command=room-manage]`);
const twice = (step) => [step, step];
const handOver = [manage("Guest 1"), ...twice(command("hand-over"))];

/** A link to loopback has no QR code, but those of most rooms do. */
const makeRoomForQr = (screen) => (game) =>
  game.page.locator(`#${screen}-qr`).evaluate((code, screen) => {
    code.setAttribute("viewBox", "0 0 1 1");
    code.removeAttribute("hidden");
    document.getElementById(`${screen}-local`).hidden = true;
  }, screen);

const project = [click("[data-open=projector]"), until("#projector"), makeRoomForQr("projector")];
const startArena = [click("#projector [data-command=room-start]"), inPlay];

/** Each match is won by forfeit. */
const endArena = async (game) => {
  for (const step of twice(command("end"))) await step(game);
  const playing = game.page.locator("#room-members [data-state=plays]");
  for (let left = await playing.count(); left > 0; left -= 2) {
    await playing.first().locator("[data-command=room-manage]").dispatchEvent("click");
    await command("remove")(game);
    await expect(playing).toHaveCount(left - 2, SLOW);
  }
};

export const ROOMS = [
  scene("a room of another's", "#room:not([data-in-charge]) #room-members li", room(1), handOver),
  scene("a room of two", "#app[data-rivals='1'] #gallery", room(1), getReady),
  next("a room's page in a match", "#room-leave", press("p")),
  next("the question before a forfeit", "#forfeit", click("#room-leave")),
  next(
    "the end of a room's match",
    "#room-result, #room-last tbody tr",
    click("#forfeit [data-command=close]"),
    dropToTheEnd,
  ),
  scene(
    "a room, watched",
    "#app[data-watcher][data-rivals='2'] #gallery",
    room(3),
    command("only-watch"),
    inPlay,
  ),
  scene(
    "a room with teams and a line",
    "#room, #room-line li, #room-team",
    room(9, "teams-4"),
    makeRoomForQr("room"),
    manage("Guest 2"),
  ),
  next("a full room", "#gallery, #well > .name-tag bdi", getReady),
  next("out of a round", "#well > .verdict, #well > .name-tag bdi", dropToTheEnd),
  next("a lost connection", ".bulletin[data-tone=bad]", cutSockets),
  scene(
    "a projector before an arena",
    "#projector, #projector-crowd li",
    room(6, "arena-10"),
    project,
  ),
  next("a projector in an arena", "#projector-boards .well, #projector-standings td", startArena),
  next("an arena's table", "#room-standings td", click("#projector [data-command=close]")),
  next("an arena's podium", "#room-podium li", endArena),
  next("a projector's podium", "#projector-podium li", project),
  scene("a room with no server", "#room-needs", enter(true)),
];
