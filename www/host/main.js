// What the page needs from the place that it is served from, and the order in which it starts.

import {
  firstSign,
  hasNoDatabase,
  hideCard,
  keepEarlyPress,
  opensOnFirstScreen,
  showStoredTheme,
} from "./first-screen.js";
import {
  chosenLanguage,
  ENGLISH,
  fillWords,
  firstLanguage,
  loadFirstStrings,
  useLanguage,
} from "./language.js";
import { addMarkup, keepJoined, loadSourceMarkup, slotNames } from "./markup.js";
import { fetchPart, joinPartsTo, loadPart, partsHaveSettled, prefetch } from "./parts.js";
import { readFile } from "./read-file.js";
import { build, isBuilt, keepForOffline, locate } from "./site.js";

/** Without these, there would be no board, or black pieces. */
const NEWEST_STYLE = "(width: round(down, 3px, 1px)) and (color: light-dark(red, red))";

const isOnDisk = location.protocol === "file:" && !build.isOneFile;
/** It is most of the download, so it is asked for at once. `start` deals with a failure. */
const firstModule = isOnDisk ? undefined : fetch(locate("page_bg.wasm"));
firstModule?.catch(() => {});
const firstStrings = loadFirstStrings();
const stringsHaveSettled = firstStrings.catch(() => {});

/** The style sheets round cells to it. Zooming changes it, and resizes the window. */
const publishPixelRatio = () =>
  document.documentElement.style.setProperty("--pixel-ratio", String(devicePixelRatio));
publishPixelRatio();
addEventListener("resize", publishPixelRatio);

const isFirstScreen = opensOnFirstScreen();
hideCard(!isFirstScreen || firstLanguage() !== ENGLISH);
if (!isFirstScreen) showStoredTheme();
const isNewcomer = isFirstScreen && hasNoDatabase();
const passEarlyPressOn = keepEarlyPress();

/** @type {Parameters<Host["start"]>[0]} */
let fail;

/** @param {() => void} call */
function enterPage(call) {
  try {
    call();
  } catch (error) {
    fail("crash", error);
  }
}

function startBot() {
  const worker = new Worker(locate("worker.js"));
  worker.postMessage({ script: locate("bot.js"), module: locate("bot_bg.wasm") });
  return worker;
}

/** @param {string} script the address of its glue */
async function loadFirstModule(script) {
  /** @type {PageGlue} */
  const page = await import(script);
  return { page, exports: await page.default({ module_or_path: firstModule }) };
}

async function showFirstWords() {
  await firstStrings;
  fillWords(document.body);
  if (isFirstScreen) hideCard(false);
}

async function loadRestOfPlay() {
  // If this fails, the page asks again when it needs to.
  await loadPart("play").catch(() => {});
  await partsHaveSettled();
  hideCard(false);
  // Most visits open one.
  prefetch("menus");
}

/** @type {Host["start"]} */
async function start(onFailure) {
  fail = (cause, detail) => void stringsHaveSettled.then(() => onFailure(cause, detail));
  if (isOnDisk) return fail("disk");
  if (typeof WebAssembly !== "object") return fail("wasm");
  if (!CSS.supports(NEWEST_STYLE)) return fail("old");

  const script = locate("page.js");
  const markup = build.markup ? keepJoined(build.markup) : loadSourceMarkup(slotNames());
  const loaded = Promise.all([loadFirstModule(script), isNewcomer, showFirstWords(), markup]);
  try {
    await loaded;
  } catch (error) {
    const response = await firstModule?.catch(() => null);
    return response?.status === 404 && !isBuilt ? fail("unbuilt") : fail("load", error);
  }
  const [{ page, exports }, isNew] = await loaded;
  // Only pkg/build.js knows where the page is, and it did not arrive.
  if (!page.startPage) return fail("load");
  if (!isBuilt) await loadSourceMarkup(page.screenNames().trim().split(" "));
  // A link is to a screen, and the game beneath it is not what the player has come for.
  const isLink = location.hash || new URLSearchParams(location.search).has("room");
  if (isLink) await fetchPart("menus").catch(() => {});
  // With no game to resume, nothing needs the rest of play before the player stirs.
  const canWait = isNew && !isLink;

  addEventListener("error", ({ error, filename, message }) => {
    const isOurs =
      filename === script || filename.startsWith(locate("parts.js")) || filename.endsWith(".wasm");
    if (isOurs || error instanceof WebAssembly.RuntimeError) fail("crash", message);
  });
  enterPage(() => {
    for (const name of slotNames("slot:not([data-part])")) addMarkup(name);
    document.getElementById("app")?.removeAttribute("data-starting");
    hideCard(Boolean(isLink));
    page.startPage(canWait);
  });
  joinPartsTo({
    exports,
    announce: (part) => enterPage(() => page.partIsHere(part)),
  });
  const stirred = firstSign();
  const restOfPlay = canWait
    ? Promise.race([stirred.then(loadRestOfPlay), prefetch("play")])
    : loadRestOfPlay();
  document.documentElement.toggleAttribute("data-resuming", !canWait);
  stirred.then(() => document.documentElement.removeAttribute("data-resuming"));
  passEarlyPressOn();
  // Or the offline copy would take a slow line from it.
  await restOfPlay;
  await keepForOffline().catch(() => {});
}

globalThis.fourfallHost = {
  languages: build.languages,
  chosenLanguage,
  useLanguage,
  fillWords,
  addMarkup,
  loadPart,
  startBot,
  readFile,
  reportPanic: (message) => fail("crash", message),
  start,
};
