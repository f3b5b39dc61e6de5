// As much of WebDriver as the tests in Firefox and WebKit need. Playwright can drive only its own
// builds of those.

import { setTimeout as sleep } from "node:timers/promises";

export const KEY = { enter: "\uE007", left: "\uE012", space: " " };
export const PATIENCE = { timeout: 120_000 };

class Refusal extends Error {}
const notYet = (error) => (error instanceof Refusal ? false : Promise.reject(error));

export class Session {
  /** `address` is that of a driver on loopback, which may still be starting. */
  static async open(address, capabilities) {
    const session = Object.assign(new Session(), { address });
    while (!(await session.send("GET", "/status").catch(() => false))) await sleep(20);
    const { sessionId } = await session.send("POST", "/session", { capabilities });
    session.address += `/session/${sessionId}`;
    return session;
  }

  async send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const options = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(this.address + path, options);
    const { value } = await response.json();
    if (!response.ok) throw new Refusal(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  close() {
    return this.send("DELETE", "");
  }

  visit(url) {
    return this.send("POST", "/url", { url });
  }

  read(source) {
    return this.send("POST", "/execute/sync", { script: `return ${source}`, args: [] });
  }

  press(value) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** The driver refuses a script while the page is being replaced, so a refusal counts as "not yet". */
  async until(source) {
    while (!(await this.read(source).catch(notYet))) await sleep(20);
  }

  loaded() {
    return this.until('document.querySelector("#app:not([hidden], [data-looking])")');
  }

  phase() {
    return this.read('document.getElementById("game").dataset.phase');
  }

  /** Presses a key once the game runs. It pauses itself if the machine stalls. */
  async play(key) {
    for (let now = await this.phase(); now !== "playing"; now = await this.phase()) {
      if (now === "over") return;
      // WebKit's driver now and then refuses a key. The phase says whether it has arrived.
      await (now === "countdown" ? sleep(20) : this.press(KEY.enter).catch(notYet));
    }
    await this.press(key);
  }

  async dropToTheEnd() {
    while ((await this.phase()) !== "over") await this.play(KEY.space);
  }

  async historyRows() {
    await this.read('void (location.hash = "history")');
    await this.until('document.querySelector("#history[data-games]")');
    return this.read('document.querySelectorAll("#history-rows li").length');
  }
}
