// The page's tasks in a room of eight.

import { Server } from "../tools/server.js";
import { inFreshPage, playAndReport, reach } from "./measure.js";

const RIVALS = 7;
/** That is some thirteen key presses a second, and three pieces. */
const INPUT_GAP_MS = 50;

export async function room() {
  const server = await new Server().start();
  await inFreshPage(async (page) => {
    await page.goto(`${server.url}?room=bench`);
    await page.locator("#room-rounds").selectOption("7");
    server.addGuests("bench", RIVALS, INPUT_GAP_MS);
    await page
      .locator("#room-members [data-state=ready]")
      .nth(RIVALS - 1)
      .waitFor();
    await page.locator("[data-command=room-ready]").click();
    await reach(page, "playing");
    await playAndReport(page, "a minute in a room of eight");
    if ((await page.locator("#gallery .done").count()) === 0) throw new Error("no rival played");
  });
  await server.close();
}
