// Loads the game, and explains it when that fails or the game crashes.

/**
 * @param {"disk" | "wasm" | "unbuilt" | "load" | "crash"} cause
 * @param {unknown} [detail]
 */
function fail(cause, detail = "") {
  const element = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  // The first failure is the cause of any that follow.
  if (!element("failure").hidden) return;
  element("failure-cause").textContent = fourfallStrings[`failure.${cause}`];
  element("failure-remedy").textContent = fourfallStrings[`failure.${cause}.remedy`];
  element("failure-detail").textContent = String(detail);
  element("reload").textContent = fourfallStrings["failure.reload"];
  element("reload").onclick = () => location.reload();
  element("failure").hidden = false;
  element("app").hidden = true;
}

async function boot() {
  if (location.protocol === "file:") return fail("disk");
  if (typeof WebAssembly !== "object") return fail("wasm");

  const download = fetch("pkg/fourfall_bg.wasm");
  const loading = Promise.all([import("./pkg/fourfall.js"), download]);
  let game;
  try {
    [game] = await loading;
    await game.default({ module_or_path: download });
  } catch (error) {
    const response = await download.catch(() => null);
    return response?.status === 404 ? fail("unbuilt") : fail("load", error);
  }

  addEventListener("error", (event) => {
    if (event.filename.includes("/pkg/")) fail("crash", event.message);
  });
  try {
    // The page's entry point is no part of the API, so the declarations leave it out.
    Reflect.get(game, "startPage")((/** @type {string} */ panic) => fail("crash", panic));
  } catch (error) {
    fail("crash", error);
  }
}

boot();
