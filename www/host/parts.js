// Fetches the page's lazy parts, and links them to its first module. src/lazy.rs says what each has.

import { loadStringsOf } from "./language.js";
import { keepJoined } from "./markup.js";
import { PAGE_PARTS } from "./part-order.js";
import { build, download, isBuilt, locate, textOf } from "./site.js";

/** @type {Map<string, Promise<WebAssembly.Module | undefined>>} */
const fetched = new Map();
/** @type {Map<string, Promise<void>>} */
const joined = new Map();

/** @type {(page: {exports: WebAssembly.Exports, announce: (part: string) => void}) => void} */
export let joinPartsTo;
const startedPage = /** @type {Promise<Parameters<typeof joinPartsTo>[0]>} */ (
  new Promise((resolve) => {
    joinPartsTo = resolve;
  })
);

/**
 * Does a job once for each part, but again after a failure.
 * @template T
 * @param {Map<string, Promise<T>>} jobs
 * @param {string} part
 * @param {() => Promise<T>} job
 */
function once(jobs, part, job) {
  const done = jobs.get(part) ?? job();
  jobs.set(part, done);
  done.catch(() => jobs.get(part) === done && jobs.delete(part));
  return done;
}

/** @type {Promise<{importsOfParts: (first: WebAssembly.Exports) => WebAssembly.Imports}> | undefined} */
let glue;
let glueFailures = 0;

function loadGlue() {
  // A browser remembers that a module has failed, and asks again only for another address.
  glue ??= import(locate("parts.js") + (glueFailures ? `?${glueFailures}` : "")).catch((error) => {
    [glue, glueFailures] = [undefined, glueFailures + 1];
    throw error;
  });
  return glue;
}

/** @param {string} part */
const earlierThan = (part) => (PAGE_PARTS[part] in PAGE_PARTS ? [PAGE_PARTS[part]] : []);

/**
 * Those that it needs come at the same time. Only play and the menus have markup and strings: the menus
 * have those of all screens.
 * @param {string} part
 * @returns {Promise<WebAssembly.Module | undefined>}
 */
export function fetchPart(part) {
  return once(fetched, part, async () => {
    const hasText = isBuilt && (part === "play" || part === "menus");
    const [code] = await Promise.all([
      build.isSplit ? download(`${part}.wasm`).then((it) => it.arrayBuffer()) : undefined,
      build.isSplit && loadGlue(),
      hasText && textOf(`${part}.txt`).then(keepJoined),
      hasText && loadStringsOf(part),
      ...earlierThan(part).map(fetchPart),
    ]);
    return code && WebAssembly.compile(code);
  });
}

/** @type {Host["loadPart"]} */
export function loadPart(part) {
  return once(joined, part, async () => {
    const [module, { exports, announce }] = await Promise.all([
      fetchPart(part),
      startedPage,
      ...earlierThan(part).map(loadPart),
    ]);
    if (module) await WebAssembly.instantiate(module, (await loadGlue()).importsOfParts(exports));
    announce(part);
  });
}

/** Settles once no part is on its way. */
export const partsHaveSettled = () => Promise.allSettled(joined.values());

/**
 * Its module, which is most of it, goes into the browser's cache. That costs the page next to nothing.
 * @param {string} part
 */
export async function prefetch(part) {
  const link = document.createElement("link");
  const isOfUse = build.isSplit && !build.isOneFile && link.relList.supports("prefetch");
  if (!isOfUse || fetched.has(part)) return;
  await new Promise((done) => {
    const href = locate(`${part}.wasm`);
    document.head.append(
      Object.assign(link, { rel: "prefetch", href, onload: done, onerror: done }),
    );
  });
}
