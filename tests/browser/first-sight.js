// What it takes, from tapping a link, for a newcomer to be asked their name.

import { PHONE } from "./support.js";

/**
 * The time is until the prompt is painted. The requests are all that the page makes before it
 * opens its socket: a browser fetches icons when it likes, and waits for none.
 * @param {import("./support.js").Arcade} arcade
 * @param {string} path
 * @param {number} latency The round trip, in milliseconds.
 */
export async function firstSight(arcade, path, latency) {
  const page = await arcade.browser.newPage(PHONE);
  const session = await page.context().newCDPSession(page);
  const conditions = { offline: false, latency, downloadThroughput: -1, uploadThroughput: -1 };
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", conditions);
  const opening = page.waitForEvent("websocket");
  await page.goto(arcade.address(path));
  await opening;
  await page.getByLabel("Nickname").waitFor();
  await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]);
  const figures = await page.evaluate(() => {
    const [{ startTime: milliseconds }] = performance.getEntriesByName("first-contentful-paint");
    const loads = ["navigation", "resource"].flatMap((it) => performance.getEntriesByType(it));
    const needed = loads.filter((load) => !/icon|manifest/.test(load.name));
    const bytes = loads.reduce((sum, load) => sum + load.transferSize, 0);
    return { milliseconds, requests: needed.length, bytes };
  });
  await page.close();
  return figures;
}
