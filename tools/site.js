// Serves www/ and launches Chromium, for the browser tests and the benchmark.

import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/** A sub-path, so that every test also shows that the site works under one. */
const BASE = "/games/fourfall/";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  executablePath: process.env.CHROME,
  args: ["--disable-background-networking"],
};

/**
 * Serves a folder on a free loopback port.
 * @param {string} folder absolute, or within this repository
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder) {
  const files = sirv(resolve(ROOT, folder), { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(BASE)) return response.writeHead(404).end();
    request.url = request.url.slice(BASE.length - 1);
    return files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${BASE}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
