// What the page needs from the place that it is served from: its modules, screens, language and bot.

(() => {
  const ENGLISH = "en";
  /** Without these, there would be no board, or black pieces. */
  const NEWEST_STYLE = "(width: round(down, 3px, 1px)) and (color: light-dark(red, red))";
  const LANGUAGE_KEY = "fourfall.language";

  /** Without `./dev`, wasm-pack builds one module that holds everything. @type {Build} */
  const build = globalThis.fourfallBuild ?? {
    languages: [{ code: ENGLISH, name: "English" }],
    files: {
      "page.js": "pkg/fourfall.js",
      "page_bg.wasm": "pkg/fourfall_bg.wasm",
      "bot.js": "pkg/fourfall.js",
      "bot_bg.wasm": "pkg/fourfall_bg.wasm",
    },
  };

  const isBuilt = build === globalThis.fourfallBuild;
  const folder = build.hash ? `pkg/${build.hash}/` : "";
  /** @param {string} name */
  const locate = (name) => new URL(build.files?.[name] ?? folder + name, document.baseURI).href;

  /** It is most of the download, so it is asked for at once. `start` deals with a failure. */
  const earlyModule =
    build.hash && location.protocol !== "file:" ? fetch(locate("page_bg.wasm")) : undefined;
  earlyModule?.catch(() => {});

  /**
   * The code of the language that we have for a tag, by its language and script.
   * @param {string | null} tag
   */
  function offered(tag) {
    if (!tag) return undefined;
    const codes = build.languages.map(({ code }) => code);
    // The first use of Intl takes some 10 ms, and most tags can do without.
    const kin = codes.filter((code) => code.split("-")[0] === tag.split("-")[0]);
    if (kin.length === 1) return kin[0];
    try {
      const wanted = new Intl.Locale(tag.trim()).maximize();
      /** @param {"baseName" | "script" | "language"} part */
      const agreeing = (part) =>
        codes.find((code) => {
          const ours = new Intl.Locale(code).maximize();
          return ours.language === wanted.language && ours[part] === wanted[part];
        });
      return agreeing("baseName") ?? agreeing("script") ?? agreeing("language");
    } catch {
      return undefined;
    }
  }

  let languagesAskedFor = 0;

  /**
   * Puts a language's strings into the one table, which the page holds on to.
   * @param {string} code
   * @param {number} turn a language that was asked for later wins, even if it arrives first
   * @param {string} part "first/" has only the strings that play needs
   */
  async function loadStrings(code, turn, part = "") {
    const script = Object.assign(document.createElement("script"), {
      src: locate(`${part}lang/${code}.js`),
    });
    await new Promise((done, failed) => {
      script.onerror = () => failed(new Error(`cannot load ${script.src}`));
      script.onload = () => {
        const loaded = globalThis.fourfallStrings;
        globalThis.fourfallStrings = table;
        if (!loaded || loaded === table) return failed(new Error(`no strings in ${script.src}`));
        if (turn === languagesAskedFor) {
          Object.assign(table, loaded);
          document.documentElement.lang = code;
        }
        done(undefined);
      };
      document.head.append(script);
    }).finally(() => script.remove());
  }
  const table = globalThis.fourfallStrings ?? {};

  /** @type {(choice: string, part?: string) => Promise<void>} */
  function showLanguage(choice, part) {
    const code = offered([choice, ...navigator.languages].find(offered) ?? null) ?? ENGLISH;
    const turn = ++languagesAskedFor;
    return loadStrings(code, turn, part).catch(() => loadStrings(ENGLISH, turn, part));
  }

  function storedLanguage() {
    try {
      return offered(localStorage.getItem(LANGUAGE_KEY)) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} choice */
  async function useLanguage(choice) {
    fourfallHost.language = offered(choice) ?? "";
    try {
      if (fourfallHost.language) localStorage.setItem(LANGUAGE_KEY, fourfallHost.language);
      else localStorage.removeItem(LANGUAGE_KEY);
    } catch {
      // The choice then lasts for this visit.
    }
    // With no strings to be had, the page keeps those that it has.
    await showLanguage(fourfallHost.language).catch(() => {});
  }

  function startBot() {
    const worker = new Worker(locate("worker.js"));
    worker.postMessage({ script: locate("bot.js"), module: locate("bot_bg.wasm") });
    return worker;
  }

  /**
   * The page's glue, and its first module's exports.
   * @type {{page: PageGlue, exports: WebAssembly.Exports}}
   */
  let first;
  /** @type {Promise<void> | undefined} */
  let lazyPart;

  let isJoined = false;

  /** @param {string} name */
  async function download(name) {
    const response = await fetch(locate(name));
    if (!response.ok) throw new Error(`cannot load ${response.url}`);
    return response;
  }

  /** @param {string} name */
  const textOf = async (name) => (await download(name)).text();

  /**
   * What the build would have joined: the markup of these screens, each in a template of its name.
   * @param {string[]} names
   */
  async function unbuiltScreens(names) {
    const screens = names.map(
      async (name) => `<template id="${name}">${await textOf(`screens/${name}.html`)}</template>`,
    );
    return (await Promise.all(screens)).join("");
  }

  /** @param {string} screens each goes in the slot of its name, or else at the end of the page */
  function fillSlots(screens) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: screens });
    for (const screen of content.querySelectorAll("template")) {
      const slot = document.querySelector(`slot[name="${screen.id}"]`);
      if (slot) slot.replaceWith(screen.content);
      else document.body.append(screen.content);
    }
  }

  const namesWithoutSlot = () =>
    first.page
      .screenNames()
      .split(" ")
      .filter((name) => name && !document.getElementById(name));

  /** @param {WebAssembly.Module} lazy its functions are in a table, as tools/shrink/exports.js says */
  function link(lazy) {
    const primary = { ...first.exports };
    const functions = WebAssembly.Module.imports(lazy).filter(({ kind }) => kind === "function");
    const lent = /** @type {WebAssembly.Table} */ (primary.lent);
    for (const [index, { name }] of functions.entries()) primary[name] = lent.get(index);
    return WebAssembly.instantiate(lazy, { primary });
  }

  /** All its parts are taken together or not at all, so that a failure can be tried again. */
  async function joinLazyPart() {
    if (isJoined) return;
    const [code, screens, style] = await Promise.all([
      first.page.isSplit && download("lazy.wasm").then((response) => response.arrayBuffer()),
      isBuilt ? textOf("lazy.txt") : unbuiltScreens(namesWithoutSlot()),
      isBuilt ? textOf("lazy.css") : "",
      isBuilt && loadStrings(document.documentElement.lang, languagesAskedFor),
    ]);
    if (code) await link(await WebAssembly.compile(code));
    // The page's policy would refuse a style element.
    document.adoptedStyleSheets = [await new CSSStyleSheet().replace(style)];
    fillSlots(screens);
    isJoined = true;
  }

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

  function loadLazyPart() {
    lazyPart ??= joinLazyPart().then(
      () => enterPage(() => first.page.lazyPartIsHere()),
      (error) => {
        lazyPart = undefined;
        throw error;
      },
    );
    return lazyPart;
  }

  function isCached() {
    try {
      return Boolean(navigator.serviceWorker.controller);
    } catch {
      // The page is not a secure context, or is sandboxed.
      return false;
    }
  }

  async function keepForOffline() {
    await navigator.serviceWorker.register("sw.js");
    // Told which build is in use, it can delete the old ones.
    (await navigator.serviceWorker.ready).active?.postMessage(build.hash);
  }

  /** @type {Host["start"]} */
  async function start(onFailure) {
    const parameters = new URLSearchParams(location.search);
    const linked = parameters.get("lang");
    const strings = showLanguage(offered(linked) ?? fourfallHost.language, isBuilt ? "first/" : "");
    const stringsHaveSettled = strings.catch(() => {});
    fail = (cause, detail) => void stringsHaveSettled.then(() => onFailure(cause, detail));
    if (location.protocol === "file:" && !build.isOneFile) return fail("disk");
    if (typeof WebAssembly !== "object") return fail("wasm");
    if (!CSS.supports(NEWEST_STYLE)) return fail("old");

    const script = locate("page.js");
    const module = earlyModule ?? fetch(locate("page_bg.wasm"));
    const slotNames = [...document.querySelectorAll("slot")].map(({ name }) => name);
    const screens = (isBuilt ? textOf("first.txt") : unbuiltScreens(slotNames)).then(fillSlots);
    try {
      const [page] = await Promise.all([import(script), module, strings, screens]);
      first = { page, exports: await page.default({ module_or_path: module }) };
    } catch (error) {
      const response = await module.catch(() => null);
      return response?.status === 404 && !isBuilt ? fail("unbuilt") : fail("load", error);
    }
    // Only pkg/build.js knows where the page is, and it did not arrive.
    if (!first.page.startPage) return fail("load");
    // Where the rest is at hand, or a link needs it, the page starts whole.
    if (build.isOneFile || location.hash || parameters.has("room") || isCached()) {
      await joinLazyPart().catch(() => {});
    }

    addEventListener("error", ({ error, filename, message }) => {
      const isOurs = filename === script || filename.endsWith(".wasm");
      if (isOurs || error instanceof WebAssembly.RuntimeError) fail("crash", message);
    });
    enterPage(() => first.page.startPage());
    // If this fails, the page asks again when it needs to.
    await loadLazyPart().catch(() => {});
    // Without a service worker, the game still plays while it has its server.
    if (build.hash) await keepForOffline().catch(() => {});
  }

  /** @type {Host["readFile"]} */
  async function readFile(file, mostUnpacked) {
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const blob = first === 0x1f && second === 0x8b ? await unpacked(file, mostUnpacked) : file;
    // Unlike `Blob.text`, it also knows UTF-16 by its byte order mark.
    const reader = new FileReader();
    reader.readAsText(blob);
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    return reader.result;
  }

  /** @type {(file: Blob, most: number) => Promise<Blob>} */
  async function unpacked(file, most) {
    /** @type {BlobPart[]} */
    const parts = [];
    let size = 0;
    const sink = new WritableStream({
      write(part) {
        size += part.length;
        if (size > most) throw new RangeError();
        parts.push(part);
      },
    });
    const done = file.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(sink);
    await done.catch(() => Promise.reject(size > most ? "large" : "packed"));
    return new Blob(parts);
  }

  globalThis.fourfallHost = {
    languages: build.languages,
    language: storedLanguage(),
    useLanguage,
    startBot,
    loadLazyPart,
    readFile,
    reportPanic: (message) => fail("crash", message),
    start,
  };
})();
