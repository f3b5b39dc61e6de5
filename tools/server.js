// The real server on loopback, behind a proxy that can delay what it carries. For the browser tests
// and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { ROOT } from "./site.js";

/** @typedef {import("node:net").Socket} Socket */

/** ./dev check and ./dev test put it there. */
export const FOURFALL = process.env.FOURFALL ?? join(ROOT, "target/fourfall-under-test");

export class Server {
  /** Each way, in ms. */
  delay = 0;
  url = "";
  #port = 0;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #program;
  /** @type {import("node:child_process").ChildProcess[]} */
  #guests = [];
  /** @type {Set<Socket>} */
  #sockets = new Set();
  #proxy = createServer((client) => {
    const server = connect(this.#port, "127.0.0.1");
    this.#carry(client, server);
    this.#carry(server, client);
  });

  /** Its address stays the same when it is started again. */
  async start() {
    const options = ["host", "--listen", "127.0.0.1:0", "--site", join(ROOT, "www")];
    const program = spawn(FOURFALL, options, { stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(program.stdout, "data");
    [this.#program, this.#port] = [program, Number(/:(\d+)\//.exec(line)?.[1])];
    if (!this.#proxy.listening) await once(this.#proxy.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#proxy.address());
    this.url = `http://127.0.0.1:${port}/`;
    return this;
  }

  async stop() {
    if (this.#program?.kill("SIGTERM")) await once(this.#program, "exit");
  }

  async close() {
    await this.stop();
    this.#proxy.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  /**
   * Stand-in players, who are ready for every match. They stop by themselves, or with the server.
   * @param {string} code
   * @param {number} count
   * @param {number} ms from one input to the next
   */
  addGuests(code, count, ms) {
    const options = ["guests", this.#port, code, "--count", count, "--ms", ms, "--seconds", 300];
    this.#guests.push(spawn(FOURFALL, options.map(String), { stdio: "ignore" }));
  }

  /** They would otherwise play on among themselves. */
  stopGuests() {
    for (const program of this.#guests.splice(0)) program.kill();
  }

  /**
   * @param {Socket} from
   * @param {Socket} to
   */
  #carry(from, to) {
    /** @type {Promise<unknown>} */
    let carried = Promise.resolve();
    /** @param {() => unknown} act */
    const later = (act) => {
      const due = new Promise((done) => setTimeout(done, this.delay));
      carried = Promise.all([carried, due]).then(act);
    };
    this.#sockets.add(from.setNoDelay());
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => {});
  }
}
