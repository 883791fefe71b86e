// A room's own pack, from a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { PHONE, sharedArcade } from "./support.js";

const arcade = await sharedArcade();
const WITH_CLIPBOARD = { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] };

/**
 * @param {import("./support.js").Tab} tab
 * @param {string[]} lines
 */
async function paste(tab, lines) {
  await tab.field("Words").fill("");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), lines.join("\r\n"));
  await tab.page.keyboard.press("Control+V");
  await tab.press("Go on");
}

/** @param {number} count */
const things = (count) => Array.from({ length: count }, (_, at) => `Well, thing ${at}`);

test("a game that needs words leads to pasting a thousand, and removing one", async () => {
  const { ada, bob } = await arcade.pair("bingo --pack room", WITH_CLIPBOARD);
  await bob.press("Add words");
  await paste(bob, things(3000));
  await bob.sees("add it in parts");
  await paste(bob, ["Word\tLevel", ...things(1000).map((thing) => `${thing}\teasy`)]);
  await bob.sees("This room has 1000 words");
  await bob.sees("is left out, as a heading");
  await bob.press("Remove Well, thing 999");
  await bob.page.getByRole("dialog").getByRole("button", { name: "Yes" }).click();
  await bob.sees("This room has 999 words");
  await ada.until((state) => state.room_packs.words === 999);
});

test("a list that a phone's keyboard puts in keeps its lines", async () => {
  const { ada, bob } = await arcade.pair("bingo --pack room", PHONE);
  await bob.press("Add words");
  await bob.field("Words").focus();
  await bob.page.keyboard.insertText("kiwi\nplum\npear");
  await bob.press("Go on");
  await ada.until((state) => state.room_packs.words === 3);
});

test("phrases of 32 characters fit a phone's pack, card and easel", async () => {
  const { ada, bob } = await arcade.pair("bingo --pack room --pace 30", PHONE);
  const phrases = Array.from({ length: 24 }, (_, at) => `${at + 10} international space stations!`);
  ada.send(`words add ${phrases.join(",")}`);
  await ada.until((state) => state.room_packs.words === 24);
  await bob.press("Menu");
  await bob.press("Our own words");
  await bob.sees("This room has 24 words");
  await inspect(bob, "own-pack");
  await bob.press("Back to the room");

  /** @param {string} selector */
  const cutShort = (selector) =>
    bob.page.locator(selector).evaluateAll((all) => {
      const isCut = (it) =>
        it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth;
      return all.filter(isCut).map((it) => it.textContent);
    });
  ada.send("start");
  await bob.page.locator(".called-word").waitFor();
  await inspect(bob, "long-words");
  assert.deepEqual(await cutShort(".tile-card span, .called-word"), []);

  ada.send("stop\nswitch doodle --pack room\nstart");
  await ada.until((state) => state.view?.phase === "choosing");
  if (ada.state.view.choices) ada.send("choose 1");
  else await bob.press(/space stations/);
  await bob.page.locator(".prompt .word").waitFor();
  await inspect(bob, "long-secret");
  assert.deepEqual(await cutShort("#above, #above .word"), []);
});
