// Starts the game, and explains it when that fails or the game crashes.

{
  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @type {(src: string) => Promise<unknown>} */
  const run = (src) =>
    new Promise((onload, onerror) =>
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      ),
    );

  let hasFailed = false;

  /** @type {(cause: "disk" | "wasm" | "unbuilt" | "load" | "crash", detail?: unknown) => void} */
  const fail = async (cause, detail = "") => {
    // The first failure is the cause of any that follow.
    if (hasFailed) return;
    hasFailed = true;
    element("app").hidden = true;
    if (!globalThis.fourfallStrings?.name) await run("lang/en.js").catch(() => {});
    const strings = globalThis.fourfallStrings ?? { "failure.reload": "↻" };
    element("failure-cause").textContent = strings[`failure.${cause}`];
    element("failure-remedy").textContent = strings[`failure.${cause}.remedy`];
    element("failure-detail").textContent = String(detail);
    element("reload").textContent = strings["failure.reload"];
    element("reload").onclick = () => location.reload();
    element("failure").hidden = false;
  };

  const boot = async () => {
    // pkg/build.js is host.js, told what was built. wasm-pack alone does not write it.
    if (!globalThis.fourfallHost) await run("pkg/build.js").catch(() => run("host.js"));
    await fourfallHost.start(fail);
  };

  boot().catch(() => fail("load"));
}
