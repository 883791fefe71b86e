// What a room adds to a match on a phone: its notices, its briefing and its line of standings.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { eventually, PHONE, readBriefings, sharedArcade } from "./support.js";

const arcade = await sharedArcade();
const SIZES = [
  { width: 360, height: 640 },
  { width: 360, height: 340 },
  { width: 740, height: 360 },
  { width: 1280, height: 800 },
];
/** Snake has arrows to tap. */
const KEYS = /\b([Pp]ress|Enter|Esc|with the arrows|keyboard|click)\b/;
const LONG_NEWS = "The arcade restarts at ten tonight, and every game will be kept. ".repeat(3);

/** Runs in the page. Whatever a toast lies over, of the controls and the match. */
function coveredByToast() {
  const toast = document.querySelector("#notice .toast").getBoundingClientRect();
  const isUnder = (/** @type {Element} */ it) => {
    const box = it.getBoundingClientRect();
    const across = Math.min(box.right, toast.right) - Math.max(box.left, toast.left);
    const down = Math.min(box.bottom, toast.bottom) - Math.max(box.top, toast.top);
    return it.checkVisibility() && across > 0 && down > 0;
  };
  const all = [...document.querySelectorAll("button, input, #match, #status")];
  return all.filter(isUnder).map((it) => it.id || it.ariaLabel || it.textContent);
}

test("a toast covers no control and none of a match, and the board stays put", async () => {
  const { bob } = await arcade.pair("four-in-a-row", PHONE);
  const [board, toast] = [bob.page.locator("#board"), bob.page.locator("#notice .toast")];
  const show = (/** @type {string} */ html) =>
    bob.page.locator("#notice").evaluate((notice, html) => (notice.innerHTML = html), html);
  const resize = async (/** @type {{width: number, height: number}} */ size) => {
    await bob.page.setViewportSize(size);
    const hasHeight = (it) => document.getElementById("app").offsetHeight === it;
    await bob.page.waitForFunction(hasHeight, size.height);
  };
  for (const size of SIZES) {
    await show("");
    await resize(size);
    const before = await board.boundingBox();
    for (const text of ["It is not your turn", LONG_NEWS]) {
      await show(`<p class="toast gold">${text}</p>`);
      assert.deepEqual(await bob.page.evaluate(coveredByToast), [], JSON.stringify(size));
      assert.deepEqual(await board.boundingBox(), before);
    }
  }

  await resize(PHONE.viewport);
  await inspect(bob, "toast");
  const isCut = () => toast.evaluate((it) => it.scrollHeight > it.clientHeight);
  assert.ok(await isCut());
  await toast.tap();
  assert.ok((await toast.isVisible()) && !(await isCut()), "a tap shows the rest");
  await toast.tap();
  await toast.waitFor({ state: "hidden" });
});

test("away from a match, a toast is whole and covers no control", async () => {
  const tab = await arcade.lobby(PHONE);
  await tab.press(/^Join/);
  await tab.page.getByRole("textbox").fill("ZZZZZ");
  await tab.page.getByRole("textbox").press("Enter");
  const toast = tab.page.locator("#notice .toast");
  await toast.waitFor();
  assert.deepEqual(await tab.page.evaluate(coveredByToast), []);
  assert.ok(await toast.evaluate((it) => it.scrollHeight === it.clientHeight));
  await inspect(tab, "toast-on-a-form");
});

test("no briefing tells a phone's screen reader of a key", async () => {
  for (const game of ["bingo", "snake", "liars-dice", "tall-tales", "doodle", "notakto"]) {
    const ada = await arcade.ssh(`play ${game} --friend`);
    const bob = await arcade.join(`/j/${ada.state.room}`, "bob", PHONE, readBriefings);
    await arcade.ssh(`join ${ada.state.room}`);
    ada.send("start");
    await bob.page.locator(".briefing").waitFor();
    const told = await bob.page.locator("main").ariaSnapshot();
    assert.doesNotMatch(told, KEYS, game);
  }
});

test("beside a finished board, the room adds one line", async () => {
  const { ada, bob } = await arcade.pair("four-in-a-row", PHONE);
  ada.send("resign");
  await bob.sees("Standings: ");
  const lines = await bob.page.locator("#status p").allInnerTexts();
  const ranking = "This win does not rank: that takes two players with names.";
  assert.deepEqual(lines, [`${ranking} You lead ~ada 1 to 0. Standings: ~bob 1 (+1), ~ada 0.`]);
  await inspect(bob, "result");
});

test("a QR code opens in sight, above the buttons", async () => {
  const tab = await arcade.lobby(PHONE);
  await tab.press("Game night");
  await tab.field("Nickname").fill("ada");
  await tab.press("Join");
  await tab.page.setViewportSize({ width: 360, height: 560 });
  await tab.touch(tab.page.getByText("QR code"));
  const bottom = async (/** @type {string} */ selector) => {
    const { y, height } = await tab.page.locator(selector).boundingBox();
    return y + height;
  };
  await eventually(
    async () => (await bottom(".qr-code")) <= (await bottom("#stage")),
    () => "the code is behind the buttons",
  );
  const { x, width } = await tab.page.getByText("By ssh").boundingBox();
  assert.ok(width > 60 && x + width <= 360, "the other way in is cut off");
});

test("the settings offer keys only once there is a keyboard", async () => {
  const tab = await arcade.visit("/play/settings", PHONE);
  await tab.sees("Motion");
  assert.equal(await tab.button(/^Keys/).isVisible(), false);
  await tab.page.keyboard.press("ArrowDown");
  await tab.button(/^Keys/).waitFor();
});
