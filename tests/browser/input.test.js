// Fingers, keys and fields.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, eventually, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** @param {import("playwright-core").Locator} control */
async function middleOf(control) {
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** @param {import("playwright-core").Locator} control */
function isWhollyInSight(control) {
  return control.evaluate((it) => {
    const { top, bottom, left, right } = it.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

test("what is drawn is what is hit", async () => {
  const { ada, bob } = await arcade.pair("notakto --boards 1", PHONE);
  ada.send("A0");
  await bob.sees("Your turn");
  const { x, y, width } = await bob.button("A4").boundingBox();
  assert.ok(width > 100, "one board fills the screen");
  await bob.page.touchscreen.tap(x + width / 2, y + 6);
  await ada.until((state) => state.view.moves.join() === "A0,A4");
});

test("a control that has just appeared ignores a tap, and a tap shows at once", async () => {
  const { ada, bob } = await arcade.pair("liars-dice", PHONE);
  ada.send("start");
  await bob.page.getByRole("group", { name: "Your dice" }).waitFor();
  if ((await ada.until((state) => state.view?.turn)) === "~bob") await bob.press(/^Bid/);
  await ada.until((state) => state.view.your_turn);
  // It is nearly always true, so bob loses, and his Bid appears where Go on was.
  ada.send("bid 2 2");
  await bob.page.clock.install();
  await bob.press("Liar!");
  const goOn = bob.button("Go on");
  await goOn.tap({ trial: true });
  await bob.page.clock.pauseAt(await bob.page.evaluate(() => Date.now() + 100));
  const [x, y] = await middleOf(goOn);
  const showsAtOnce = await goOn.evaluate((it) => (it.click(), it.matches(".taken")));
  await bob.button(/^Bid/).waitFor();
  await bob.page.touchscreen.tap(x + 100, y);
  await bob.page.clock.resume();
  await bob.type("still here\n");
  await bob.press("Send");
  await bob.isTold("still here");
  assert.deepEqual([showsAtOnce, ada.state.view.bids], [true, []]);
});

test("steering after the last life leaves the result on show", async () => {
  const tab = await arcade.lobby(PHONE);
  await tab.press(/^Snake/);
  await tab.choose("Level", "hard");
  await tab.press("Play");
  await tab.button("Steer right").waitFor();
  await tab.page.clock.install();
  await tab.page.clock.pauseAt(await tab.page.evaluate(() => Date.now() + 1000));
  const pad = await Promise.all(["up", "left"].map((it) => middleOf(tab.button(`Steer ${it}`))));
  const card = tab.page.getByText("Total", { exact: true });
  const steer = async () => {
    for (const [x, y] of pad) await tab.page.touchscreen.tap(x, y);
    return card.isVisible();
  };
  await eventually(steer, () => "the last life");
  const [againX, againY] = await middleOf(tab.button("Play again"));
  await tab.page.touchscreen.tap(againX, againY);
  await tab.page.clock.resume();
  await tab.press("Help");
  await tab.press("Close");
  assert.ok(await card.isVisible());
});

test("a battle puts the chat away, and a long press on the pad steers", async () => {
  const ada = await arcade.ssh("play snake --friend");
  await arcade.ssh(`join ${ada.state.room}`);
  const bob = await arcade.join(`/j/${ada.state.room}`, "bob", PHONE);
  await bob.type("wait for m");
  ada.send("start");
  await bob.field("Say something").waitFor({ state: "hidden" });
  const pad = bob.button("Steer down");
  const [x, y] = await middleOf(pad);
  const session = await bob.page.context().newCDPSession(bob.page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await ada.until((it) => it.view.snakes.find(({ name }) => name === "~bob")?.heading === "down");
  assert.equal(await pad.evaluate((it) => getComputedStyle(it).userSelect), "none");
  assert.equal(await bob.field("Say something").inputValue(), "wait for m");
});

test("any script is shaped by the browser and kept apart, and an emoji stays whole", async () => {
  const flag = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
  const ada = await arcade.ssh("game-night");
  const sarah = await arcade.join(`/j/${ada.state.room}`, "שרה", DESKTOP);
  await sarah.type(`مرحبا بكم ${flag}`);
  await sarah.press("Send");
  await sarah.sees("مرحبا بكم");
  const parts = sarah.page.getByRole("log", { name: "Chat" }).locator("bdi");
  assert.deepEqual(await parts.allTextContents(), ["~שרה", `مرحبا بكم ${flag}`]);
});

test("an older browser can type, and one that is too old is told so", async () => {
  const { bob } = await arcade.pair("notakto", PHONE, {
    first: () => {
      delete String.prototype.toWellFormed;
      delete Promise.withResolvers;
      delete Element.prototype.checkVisibility;
    },
  });
  await bob.type("hello");
  await bob.press("Send");
  await bob.isTold("hello");
  const ancient = await arcade.visit("/play", PHONE, () => delete window.HTMLDialogElement);
  await ancient.sees("too old for the arcade");
  arcade.faults.length = 0;
  await bob.page.route("**/*.css", (request) => request.abort());
  await bob.page.reload();
  assert.equal(await bob.page.getByText("too old for the arcade").isVisible(), false);
});

test("the Enter with which Safari confirms a word does not send the line", async () => {
  const tab = await arcade.lobby(DESKTOP);
  await tab.type("にほん");
  const session = await tab.page.context().newCDPSession(tab.page);
  const enter = { type: "keyDown", key: "Enter", text: "\r", windowsVirtualKeyCode: 229 };
  await session.send("Input.dispatchKeyEvent", enter);
  await tab.page.keyboard.type("ご\n");
  await tab.isTold("にほんご");
});

test("the browser's own keys are neither claimed nor taught", async () => {
  const { bob } = await arcade.pair("notakto", DESKTOP);
  for (const target of [bob.field("Say something"), bob.button("A0")]) {
    const claimed = await target.evaluate((it) => {
      const event = (key) => ({ key, ctrlKey: true, bubbles: true, cancelable: true });
      return [..."wnctl"].filter(
        (key) => !it.dispatchEvent(new KeyboardEvent("keydown", event(key))),
      );
    });
    assert.deepEqual(claimed, []);
  }
  await bob.press("Help");
  await bob.sees("Esc");
  assert.doesNotMatch(await bob.page.getByRole("dialog").innerText(), /Ctrl-[WNCTL]/);
});

test("on a tablet with a keyboard, touch and the player's own keys both work", async () => {
  const tab = await arcade.lobby({ ...PHONE, viewport: { width: 1024, height: 768 } });
  await tab.press("Settings");
  // A touch screen is offered its keys once it has shown that it has some.
  await tab.page.keyboard.press("Shift");
  await tab.press(/^Keys/);
  await tab.press(/^u .*Notakto/);
  await tab.sees("Press the new key");
  await tab.page.keyboard.press("z");
  await tab.button(/^\*z/).waitFor();
  await tab.page.goto(arcade.address("/play/four-in-a-row"));
  await tab.press("Play");
  await tab.press("Column 1");
  await tab.sees("Your turn");
  await tab.isTold("bot play");
  await tab.page.keyboard.press("z");
  await tab.isTold("Took back");
  for (const key of ["ArrowRight", "Enter"]) await tab.page.keyboard.press(key);
  await tab.button(/^Column 2: red/).waitFor();
});

test("Tab and Enter alone reach a game and play it", async () => {
  const tab = await arcade.lobby(DESKTOP);
  for (const name of [/^Four in a Row/, "Play", "Column 7"]) {
    await tab.button(name).waitFor();
    while (!(await tab.button(name).evaluate((it) => it === document.activeElement))) {
      await tab.page.keyboard.press("Tab");
    }
    await tab.page.keyboard.press("Enter");
  }
  await tab.isTold("column 7");
});

test("above a phone's keyboard, a field and its error stay in sight", async () => {
  const tab = await arcade.visit("/play", PHONE);
  await tab.touch(tab.field("Name"));
  for (const viewport of [
    { width: 360, height: 340 },
    { width: 640, height: 170 },
  ]) {
    await tab.page.setViewportSize(viewport);
    await tab.page.keyboard.type("!\n");
    await tab.sees("3 to 16");
    await tab.page.waitForFunction(() => {
      const { top, bottom } = document.activeElement.getBoundingClientRect();
      return document.activeElement.matches("input") && top >= 0 && bottom <= innerHeight;
    });
    assert.ok(await isWhollyInSight(tab.page.getByText("3 to 16")));
  }
});

test("names, codes and passwords tell a phone what they are", async () => {
  const tab = await arcade.visit("/play", PHONE);
  const hints = (/** @type {string} */ label) =>
    tab.field(label).evaluate((it) => {
      const names = ["autocomplete", "autocapitalize", "autocorrect", "type"];
      return it.form && names.map((name) => it.getAttribute(name)).join(" ");
    });
  await tab.press(/^Sign in with a password/);
  assert.equal(await hints("Password"), "current-password none off password");
  assert.equal(await hints("Name"), "username none off text");
  await tab.press("Back");
  await tab.press(/^Sign in with a code/);
  assert.equal(await hints("Code"), "off characters off text");
});

test("in Bingo, Esc closes only More, and one tap leaves another player's card", async () => {
  const { ada, bob } = await arcade.pair("bingo --daub manual --house-bots 3", DESKTOP);
  ada.send("start");
  const more = bob.page.getByText("More", { exact: true });
  await more.click();
  await bob.page.keyboard.press("Escape");
  await more.click();
  await bob.press("Next player's card");
  await bob.press("My card");
  const ball = bob.page.getByRole("group", { name: "Your card" }).getByRole("button").first();
  assert.equal(await ball.getAttribute("aria-pressed"), "false");
});
