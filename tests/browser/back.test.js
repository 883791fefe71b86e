// Chrome's own Back button, in a real window. Unlike history.back(), it skips the entries of a page
// that has added one with no gesture.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";

import { eventually, sharedArcade } from "./support.js";

const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
const env = { ...process.env, DISPLAY: `:${String(await once(screen.stdout, "data")).trim()}` };
const arcade = await sharedArcade({ headless: false, env });
after(() => screen.kill());

/** From the window's top left corner. */
const BACK_BUTTON = { x: 24, y: 64 };

/** A player who came to a match from another page. */
async function inMatch() {
  const ada = await arcade.ssh("play four-in-a-row --friend");
  const bob = await arcade.visit("/seasons", { viewport: null });
  await bob.page.goto(arcade.address(`/j/${ada.state.room}`));
  await bob.field("Nickname").fill("bob");
  await bob.press("Join");
  await bob.button("Column 1").waitFor();
  const session = await bob.page.context().newCDPSession(bob.page);
  const { left, top } = (await session.send("Browser.getWindowForTarget")).bounds;
  const place = [left + BACK_BUTTON.x, top + BACK_BUTTON.y].map(String);
  const pressBack = () => execFileSync("xdotool", ["mousemove", ...place, "click", "1"], { env });
  // Playwright's own ways of looking at a page count as gestures.
  const until = (/** @type {string} */ expression) =>
    eventually(
      async () => (await session.send("Runtime.evaluate", { expression })).result.value,
      () => `${expression}, at ${bob.page.url()}`,
    );
  return { bob, session, pressBack, until };
}

test("the browser's own Back asks, and takes its question back, time after time", async () => {
  const { bob, pressBack, until } = await inMatch();
  for (const isAsking of [true, false, true, false]) {
    pressBack();
    await until(`document.querySelector("#ask")?.open === ${isAsking}`);
  }
  assert.match(bob.page.url(), /\/j\//);
  await bob.press("Menu");
  await bob.button("Resign").waitFor();
});

test("a jump right out of a match asks too, even from its menu", async () => {
  const { bob, session } = await inMatch();
  await bob.press("Menu");
  await bob.button("Resign").waitFor();
  const { entries } = await session.send("Page.getNavigationHistory");
  const question = bob.page.waitForEvent("dialog");
  const entryId = entries.find(({ url }) => url.endsWith("/seasons")).id;
  await session.send("Page.navigateToHistoryEntry", { entryId });
  await (await question).dismiss();
  await bob.press("Back");
  await bob.button("Column 1").waitFor();
});
