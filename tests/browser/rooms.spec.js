// Matches in rooms.

import { execFileSync } from "node:child_process";
import { FOURFALL } from "../../tools/server.js";
import { centreOf, expect, GamePage, PHONE } from "./fixtures.js";
import { begin, expectAxeFindsNothing, expectResult, keptReplays, reach, test } from "./members.js";
import { A, allowPads, plugIn } from "./pads.js";
import { SLOW } from "./steps.js";

test("two browsers and a phone play from one link through a slow proxy, while a fourth watches", async ({
  join,
  server,
}) => {
  test.slow();
  const [name, owner] = ["<img src=x>&amp;", await join("Ada", { query: "" })];
  await owner.show("home");
  await owner.page.locator("#home [data-open=room]").click();
  await expect(owner.page.locator("#room-members")).toContainText("Owner", SLOW);
  const query = new URL(await owner.page.locator("#room-link").inputValue()).search;
  expect(query).toMatch(/^\?room=\w{12}$/);
  const [friend, phone] = [await join(name, { query }), await join("Pia", { query, ...PHONE })];
  server.delay = 150;
  await begin(1, owner, friend, phone);

  await friend.press("Space");
  expect(await friend.cells("done")).toHaveLength(4);
  await expect(
    owner.page.locator("#gallery button", { hasText: name }).locator(".done"),
  ).toHaveCount(4, SLOW);

  const watcher = await join("Wes", { query });
  await expect(watcher.page.locator("#room-status")).toHaveText(/so you are watching/);
  await watcher.button("Watch").click();
  await reach(watcher, "playing");
  await watcher.page.locator("#gallery button", { hasText: name }).click();
  await expect(watcher.page.locator("#well .name-tag bdi")).toHaveText(name);
  await owner.dropToTheEnd();
  const drop = await centreOf(phone.page.locator("#pad").getByText("Drop"));
  while ((await phone.phase()) === "playing") await phone.page.touchscreen.tap(drop.x, drop.y);
  for (const game of [owner, friend, phone, watcher])
    await expectResult(game, `\u2068${name}\u2069 wins, 1 : 0`);

  const copies = (await Promise.all([owner, friend, phone].map(keptReplays))).flat();
  expect(copies).toEqual(Array(3).fill(copies[0]));
  const verified = JSON.parse(execFileSync(FOURFALL, ["verify", copies[0], "--json"]));
  expect(verified.players.map((it) => [it.name, it.wins])).toEqual([
    ["Ada", 0],
    [name, 1],
    ["Pia", 0],
  ]);

  await friend.page.locator("#room [data-open=review]").click();
  await expect(friend.page.locator("#review[data-state=done]")).toBeVisible(SLOW);
  await owner.page.locator("#room-leave").click();
  await owner.show("history");
  await owner.page.locator("#history").getByRole("button", { name: "Watch" }).first().click();
  await expect(owner.page.locator("#gallery button:visible")).toHaveText([/img/, /Pia/]);
  await expect(phone.page.locator("#room-members")).toContainText("Stands in", SLOW);
});

test("a reload rejoins the round, and a hidden tab lets go of its keys and falls on", async ({
  join,
}) => {
  const [ada, bob] = [await join("Ada"), await join("Bob")];
  await begin(1, ada, bob);
  await bob.press("Space", "ArrowLeft", "Space");
  await expect(ada.page.locator("#gallery .done")).toHaveCount(8, SLOW);
  const stack = await bob.cells("done");
  await bob.reload();
  await reach(bob, "playing");
  expect(await bob.cells("done")).toEqual(stack);

  await bob.page.keyboard.down("ArrowLeft");
  await bob.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    dispatchEvent(new Event("blur"));
  });
  const seen = () =>
    ada.page.locator("#gallery .matrix").evaluateAll((all) => all.map((it) => it.innerHTML).join());
  for (let step = 0; step < 3; step++) await expect.poll(seen, SLOW).not.toBe(await seen());
  expect(await bob.phase()).toBe("playing");
  await bob.press("Space");
  // By the time it has fallen a row, a key that was still down would have taken it to the wall.
  await expect.poll(async () => (await bob.position())[1], SLOW).toBeGreaterThan(0);
  expect((await bob.position())[0]).toBeGreaterThan(2);
  await ada.dropToTheEnd();
  await expectResult(bob, /Bob.* wins/);
});

test("when the server stops, the page says so, keeps what was played, and comes back with it", async ({
  join,
  server,
}) => {
  const ada = await join("Ada");
  await ada.page.locator("#room-kind").selectOption("100");
  server.addGuests("test", 1, 1000);
  await begin(2, ada);
  await ada.dropToTheEnd();
  await reach(ada, "countdown");
  await server.stop();
  await expect(ada.page.locator("#room-status")).toHaveText(/server has stopped/, SLOW);
  await expectResult(ada, "The match was broken off");
  const [replay] = await keptReplays(ada);
  const verified = JSON.parse(execFileSync(FOURFALL, ["verify", replay, "--json"]));
  expect([verified.mode, verified.over, verified.players[1].wins]).toEqual(["room-race", false, 1]);
  await server.start();
  await expect(ada.page.locator("#room-status")).toHaveText(/takes two|all are ready/, SLOW);
  await expect(ada.page.locator("#room-kind")).toHaveValue("100");
});

test("a gamepad gets ready, and axe finds nothing in the lobby, in play or after", async ({
  join,
  server,
}) => {
  test.slow();
  const options = {
    ...PHONE,
    colorScheme: "dark",
    prepare: allowPads,
    query: "?room=test&lang=ru",
  };
  const ada = await join("Ada", options);
  await ada.page.locator("#room-rounds").selectOption("1");
  server.addGuests("test", 2, 1000);
  await expect(ada.page.locator("#room-members [data-state=ready]")).toHaveCount(2, SLOW);
  await expectAxeFindsNothing(ada.page);
  expect(await ada.page.locator("#room").innerText()).not.toMatch(/room\.\w|[{}]/);
  // In real time, a press lasts until the page has read the pad.
  ada.wait = async () =>
    ada.page.waitForFunction((before) => polls > before, await ada.page.evaluate(() => polls));
  const pad = await plugIn(ada, 0);
  await pad.goTo(ada.page.locator("[data-command=room-ready]"));
  await pad.tap(A);
  await reach(ada, "playing");
  await expectAxeFindsNothing(ada.page);
  await ada.page.locator("#open-room").tap();
  await expect(ada.page.locator("#room")).toBeVisible();
  expect(await ada.phase()).toBe("playing");
});

test("on a home network the link has a QR code, and is there to copy by hand", async ({
  browser,
  server,
}) => {
  // A name that is no secure origin, and leads to loopback.
  const args = ["--host-resolver-rules=MAP home.test 127.0.0.1", "--no-proxy-server"];
  const { launchOptions } = test.info().project.use;
  const other = await browser
    .browserType()
    .launch({ ...launchOptions, args: [...launchOptions.args, ...args] });
  const game = new GamePage(await other.newPage(), server.url.replace("127.0.0.1", "home.test"));
  await game.openInRealTime("?room=Test");
  expect(await game.page.evaluate(() => isSecureContext)).toBe(false);
  await expect(game.page.locator("#room-link")).toHaveValue(`${game.url}?room=test`);
  await expect(game.page.locator("#room-qr")).toBeVisible();
  await game.button("Copy link").click();
  await expect(game.page.locator("#room-copied")).toHaveText(/copy it yourself/);
  server.addGuests("test", 1, 1000);
  await begin(2, game);
  await other.close();
});

test("on a static host, a room says what it needs and offers the other two", async ({
  game,
  page,
  errors,
}) => {
  await game.openInRealTime("?room=test");
  await expect(page.locator("#room-needs")).toBeVisible(SLOW);
  await expectAxeFindsNothing(page);
  await page.locator("#room").getByRole("button", { name: "Two players" }).click();
  await expect(page.locator("#app[data-duel]")).toBeVisible();
  expect(errors.splice(0).filter((error) => !error.includes("WebSocket"))).toEqual([]);
});

test("a link with a bad room opens the default game, and says why", async ({ game }) => {
  await game.open("?room=<b>");
  await expect(game.notices).toContainText("“<b>”");
  await game.reaches("ready");
});
