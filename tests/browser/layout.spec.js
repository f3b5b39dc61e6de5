// Sweeps window sizes, both sides of every media query's edge among them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../tools/site.js";
import { expect, fixture, GamePage, test } from "./fixtures.js";

/** The media queries of each style sheet, with the name of the screen that it is for alone. */
const SHEETS = readdirSync(join(ROOT, "www"), { recursive: true })
  .filter((path) => path.endsWith(".css") && !path.startsWith("pkg"))
  .map((path) => ({
    screen: path.match(/^screens\/([\w-]+)\.css$/)?.[1],
    queries: readFileSync(join(ROOT, "www", path), "utf8").match(/@media[^{]*/g) ?? [],
  }));

const USUAL_SIZES = [
  ...["320x568", "568x320", "390x664", "390x844", "844x390", "768x1024", "1024x768"],
  ...["1280x551", "1280x800", "1366x625", "1920x1080", "2560x1440"],
].map((size) => size.split("x").map(Number));

/** The usual ones, and those at the edges of all but the screens that are out of sight. */
async function sizesFor(page) {
  const areHidden = await page.evaluate(
    (ids) => ids.map((id) => document.getElementById(id)?.checkVisibility() === false),
    SHEETS.map(({ screen }) => screen),
  );
  const queries = SHEETS.flatMap(({ queries }, index) => (areHidden[index] ? [] : queries)).join();
  /** The last length within each edge, and the first beyond it. */
  const edgesOf = (side) => [
    ...new Set(
      [...queries.matchAll(new RegExp(`(min|max)-${side}: (\\d+)px`, "g"))].flatMap(
        ([, end, px]) => [Number(px), Number(px) + (end === "max" ? 1 : -1)],
      ),
    ),
  ];
  const ratios = new Set(
    [...queries.matchAll(/aspect-ratio: (\d+) \/ (\d+)/g)].map(([, across, down]) => across / down),
  );
  return USUAL_SIZES.concat(
    edgesOf("width").flatMap((width) => [640, 900].map((height) => [width, height])),
    edgesOf("height").flatMap((height) => [
      [height < 568 ? 700 : 375, height],
      [1280, height],
    ]),
    [...ratios].flatMap((ratio) => [-1, 0, 1].map((off) => [Math.round(800 * ratio) + off, 800])),
  );
}

/** What is wrong with the page as it stands. */
function faultsInView() {
  const faults = [];
  const nameOf = (part) => part.id || part.dataset.command || part.dataset.action || part.name;
  const isShown = (part) =>
    part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const scope = document.querySelector("dialog[open]") ?? document.body;

  for (const part of [...document.querySelectorAll("#well, #above, #rival-well")].filter(isShown)) {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    const isWhole = left >= 0 && top >= -0.5 && right <= innerWidth && bottom <= innerHeight;
    if (!isWhole || width < 30) faults.push(`${nameOf(part)} is not whole`);
  }

  // In a small window, a card lies over the buttons that move a piece.
  const hasCard = [...scope.querySelectorAll(".card")].some(isShown);
  const controls = scope
    .querySelectorAll(":is(button, input, select, summary):not(:disabled)")
    .values()
    .filter((control) => isShown(control) && !(hasCard && control.closest("#pad")));
  for (const control of controls) {
    const isHit = () => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const mayScroll = control.closest("dialog, #practice, .card, #result-report");
    if (!isHit() && mayScroll) control.scrollIntoView({ block: "center", inline: "center" });
    const { width, height } = control.getBoundingClientRect();
    const least = control.matches("input") ? 16 : 24;
    if (!isHit() || Math.min(width, height) < least)
      faults.push(`${nameOf(control)} cannot be hit`);
  }

  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!data.trim() || !isShown(parentElement) || parentElement.closest("#announcer")) continue;
    if (Number.parseFloat(getComputedStyle(parentElement).fontSize) < 12) {
      faults.push(`text is small in ${parentElement.closest("[id]").id}`);
    }
  }
  return [...new Set(faults)];
}

/** A frame takes a new size without being painted, at a third of a window's cost. */
async function inFrame(page, site) {
  await page.goto(`${site}pkg/files.txt`);
  await page.setContent('<iframe width="1280" height="800" style="border: 0"></iframe>');
  await page.locator("iframe").focus();
  const { clock, keyboard } = page;
  const frame = Object.assign(page.frames()[1], { clock, keyboard, context: () => page.context() });
  return new GamePage(frame, site);
}

/** For each fault that `look` finds, the sizes at which it does. */
function sweep(look, sizes) {
  // Cells lie within their matrix and do not shape it, but styling them is most of a resize.
  for (const matrix of document.querySelectorAll(".matrix")) matrix.replaceChildren();
  const sizesOf = {};
  for (const [width, height] of sizes) {
    Object.assign(frameElement, { width, height });
    const isResized = innerWidth === width && innerHeight === height;
    for (const fault of isResized ? look() : ["the frame kept its size"]) {
      sizesOf[fault] = `${sizesOf[fault] ?? ""} ${width}×${height}`;
    }
  }
  return sizesOf;
}

const open = (command) => (game) => game.show(command);

/** Each has its address, whether it is played, what shows once it is there, and any way there. */
const SCENES = {
  "a first visit": ["", false, "#ready"],
  "Marathon, ready": ["?mode=marathon&seed=1", false, "#levels"],
  Home: ["?mode=dig", false, "#home[aria-busy=false]", open("home")],
  "Versus, ready": ["?mode=versus", false, "#bot-speeds"],
  "a pause": ["?mode=sprint", true, "#paused", (game) => game.press("p")],
  "a match's result": ["?mode=versus&goal=1", true, "#gameover", (game) => game.dropToTheEnd()],
  Sprint: ["?mode=sprint", true, "#lines"],
  "Sprint's result": ["?mode=sprint", true, "#gameover", (game) => game.dropToTheEnd()],
  Retro: ["?mode=retro", true, "#game"],
  "Custom, ready": ["?mode=custom", false, "#ready"],
  "4-wide": ["?rules=fourwide", true, "#game[data-size^='4x']"],
  "a wide, low field": ["?rules=league_width-20_height-10", true, "#game[data-size='20x10']"],
  "the rules' form": ["?mode=custom", false, "#rules", open("rules")],
  Wide: ["?mode=wide", true, "#game[data-size='20x30']"],
  Tiles: ["?mode=tiles", true, "#tiles"],
  Versus: ["?mode=versus", true, "#rival"],
  "Two players": ["?mode=duo", true, "#rival"],
  "Practice from a fumen": ["#v115@vhFRQJUGJKJJvMJTNJGBJ", false, "#open-fumen"],
  "a fumen's pages": ["#v115@9gD8zhF8i0G8RpH8Rpg0C8JeAgH", false, "#fumen"],
  "a replay": [`#replay=${fixture("sprint").trim()}`, false, "#viewer"],
  Settings: ["?mode=rush", false, "#settings", open("settings")],
  History: [
    "?mode=ultra",
    true,
    "#history[data-games]",
    (game) => game.dropToTheEnd().then(() => game.show("history")),
  ],
};

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? "with touch" : "with a mouse", () => {
    test.use({ hasTouch });

    for (const [scene, [address, isPlayed, mark, then]] of Object.entries(SCENES)) {
      test(`in ${scene}, the board is whole, controls can be hit, and text can be read`, async ({
        page,
        site,
        errors: _,
      }) => {
        const game = await inFrame(page, site);
        await (isPlayed ? game.start(address) : game.open(address));
        await then?.(game);
        await expect(game.page.locator(mark)).toBeVisible();
        const look = await game.page.evaluateHandle(`() => (${faultsInView})()`);
        expect(await look.evaluate(sweep, await sizesFor(game.page))).toEqual({});
      });
    }
  });
}
