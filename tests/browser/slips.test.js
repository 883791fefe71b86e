// A second tap, a look at another page, a reload and a lost link: none costs a move or a word.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Cable } from "./cable.js";
import { DESKTOP, PHONE, eventually, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** @param {import("playwright-core").Locator} control */
async function middleOf(control) {
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

// A finger may land a little to one side the second time.
for (const [game, first, second, later] of [
  ["four-in-a-row", "Column 4", "Column 4", "Column 1"],
  ["notakto", "A4", "A5", "B0"],
]) {
  test(`at one screen, a double tap is one move of ${game}`, async () => {
    const tab = await arcade.visit(`/play/${game}`, PHONE);
    await tab.press("Two at one screen");
    await tab.press("Play");
    await tab.button(first).tap({ trial: true });
    const secondTap = await middleOf(tab.button(second));
    // The page's time stands still, so that the taps are one double tap on any machine.
    await tab.page.clock.install();
    await tab.page.clock.pauseAt(await tab.page.evaluate(() => Date.now() + 1000));
    await tab.page.touchscreen.tap(...(await middleOf(tab.button(first))));
    await tab.isTold("play");
    await tab.page.clock.runFor(250);
    await tab.page.touchscreen.tap(...secondTap);
    await tab.page.clock.resume();
    await tab.press(later);
    await tab.isTold(later);
    const moves = tab.page.getByRole("button", { name: /red|yellow|marked/ });
    const names = await moves.evaluateAll((all) => all.map((it) => it.ariaLabel).join());
    assert.equal(names.match(/red|yellow|marked/g).length, 2, names);
  });
}

/**
 * @param {import("./support.js").Tab} tab
 * @param {string} label
 * @param {string} text
 */
async function assertHolds(tab, label, text) {
  await tab.button("Menu").waitFor();
  assert.equal(await tab.field(label).inputValue(), text);
}

test("half an answer outlasts Standings, Menu and a reload, but not its round", async () => {
  const { ada, bob } = await arcade.pair("tall-tales --rounds 1", DESKTOP);
  await arcade.ssh(`join ${ada.state.room}`);
  ada.send("start");
  await bob.field("Your answer").fill("Half an answ");
  await bob.press("Menu");
  await bob.press("Back");
  await assertHolds(bob, "Your answer", "Half an answ");
  await bob.press("Standings");
  await bob.field("Your answer").waitFor({ state: "detached" });
  await bob.press("The game");
  await assertHolds(bob, "Your answer", "Half an answ");
  await bob.page.keyboard.type("er");
  await bob.page.reload();
  await assertHolds(bob, "Your answer", "Half an answer");

  const { match } = ada.state;
  await bob.press("Menu");
  ada.send("stop\nstart");
  await ada.until((state) => state.match > match && state.phase === "playing");
  await bob.press("Back");
  await assertHolds(bob, "Your answer", "");
});

test("half a line of chat outlasts a reload, but not its room or its being said", async () => {
  const { bob } = await arcade.pair("notakto", DESKTOP);
  await bob.type("well playe");
  await bob.page.reload();
  await assertHolds(bob, "Say something", "well playe");
  await bob.press("Send");
  await bob.isTold("well playe");
  await bob.page.reload();
  await assertHolds(bob, "Say something", "");
  await bob.type("between ourselves");
  await bob.press("Leave");
  await bob.press("Yes");
  await bob.button("Game night").waitFor();
  assert.equal(await bob.field("Say something").inputValue(), "");
});

test("neither a password nor a code is kept", async () => {
  for (const [way, label] of [
    [/^Sign in with a password/, "Password"],
    [/^Sign in with a code/, "Code"],
  ]) {
    const tab = await arcade.visit("/play", DESKTOP);
    await tab.press(way);
    await tab.field(label).fill("open sesame");
    await tab.page.reload();
    const kept = await tab.page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
    assert.doesNotMatch(kept, /sesame/);
  }
});

test("nothing is drawn while there is no connection", async (t) => {
  const cable = await Cable.to(arcade.ports.web);
  t.after(() => cable.close());
  const { ada, bob } = await arcade.pair("doodle", DESKTOP, cable);
  await arcade.ssh(`join ${ada.state.room}`);
  ada.send("start");
  await ada.until((state) => state.view?.choices);
  ada.send("choose 1\nwipe");
  await bob.page.getByRole("list", { name: "Words to draw" }).getByRole("button").first().click();
  const sheet = bob.page.getByRole("img", { name: "The drawing" });
  await bob.button("Undo").waitFor();
  const [[x, y], { mouse }] = [await middleOf(sheet), bob.page];
  const wetStrokes = () => sheet.locator(".wet path").count();
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 30, y);
  await sheet.locator("#marks path").first().waitFor({ state: "attached" });

  cable.cut();
  cable.goDead();
  await bob.sees("No connection");
  await mouse.move(x + 30, y + 30);
  assert.equal(await wetStrokes(), 0, "the stroke that was under way has ended");
  await mouse.up();
  await mouse.down();
  await mouse.move(x, y + 60);
  assert.equal(await wetStrokes(), 0, "no other has begun");
  await mouse.up();

  cable.cut();
  await bob.page.getByText("No connection").waitFor({ state: "hidden" });
  await mouse.down();
  await mouse.move(x - 30, y);
  await eventually(
    () => ada.state.view.strokes.length === 2,
    () => JSON.stringify(ada.state.view),
  );
});
