// The browser's half of the conformance suite. The other half plays every game, and leaves the
// fullest of each kind of stage, which a real page is then sent as if by its server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { PHONE, sharedArcade } from "./support.js";

const TELEVISION = { viewport: { width: 1920, height: 1080 } };
const ABOVE_KEYBOARD = { width: 360, height: 340 };

const arcade = await sharedArcade();
const file = join(arcade.home, "stages.json");
execFileSync("cargo", ["test", "--quiet", "--lib", "conformance::stages::every_stage"], {
  env: { ...process.env, STAGES: file },
});
/** @type {[string, {regions: string[][]}][]} */
const samples = Object.entries(JSON.parse(readFileSync(file, "utf8")));

/** Runs in a page, so that a test can send it messages in the server's name. */
function keepSocket() {
  const Real = window.WebSocket;
  window.WebSocket = class extends Real {
    constructor(/** @type {string} */ address) {
      super(address);
      window.socket = this;
    }
  };
}

/** Runs in the page. Returns the text that is out of sight, or over other text. */
function findCutText() {
  const match = document.getElementById("match");
  const walker = document.createTreeWalker(match, NodeFilter.SHOW_TEXT);
  const [faults, lines] = [[], []];
  const isWithin = (/** @type {DOMRect} */ inner, /** @type {DOMRect} */ outer, slack = 2) =>
    inner.left >= outer.left - slack && inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
  while (walker.nextNode()) {
    const { parentElement: parent, textContent: text } = walker.currentNode;
    // A log shows its end, and what is folded away or only spoken has no place.
    const isMeantUnseen = parent.closest(".unseen, .log, details:not([open]) > :not(summary)");
    if (!text.trim() || isMeantUnseen || !parent.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is higher than its letters.
      const line = new DOMRect(x, y + height / 5, width, (height * 3) / 5);
      let scrolls = false;
      for (let box = parent; box !== match.parentElement && !scrolls; box = box.parentElement) {
        const { overflowY, overflowX } = getComputedStyle(box);
        // Only a list may go on out of sight, or a field that is too large for a finger.
        // Nobody scrolls a television.
        const mayScroll = box.matches("html:not(.tv) :is(ol, ul), .panned:not(.tv) .tiles");
        scrolls = overflowY === "auto" && mayScroll;
        const clips = box === match || overflowX !== "visible";
        const isCut = clips && !scrolls && !isWithin(line, box.getBoundingClientRect());
        if (isCut) faults.push(`cut: ${text}`);
      }
      const isUnder = (/** @type {{line: DOMRect}} */ { line: other }) =>
        Math.min(line.right, other.right) - Math.max(line.left, other.left) > 2 &&
        Math.min(line.bottom, other.bottom) - Math.max(line.top, other.top) > 2;
      const under = scrolls ? undefined : lines.find(isUnder);
      if (under) faults.push(`${text} is over ${under.text}`);
      if (!scrolls) lines.push({ line, text });
    }
  }
  // Pictures too can be out of sight.
  for (const box of match.querySelectorAll("div:not(.panned:not(.tv) .tiles)")) {
    const canScroll = getComputedStyle(box).overflowY === "auto";
    if (canScroll && box.scrollHeight > box.clientHeight + 2) faults.push(`cut: .${box.className}`);
  }
  return [...new Set(faults)];
}

/**
 * @param {import("./support.js").Tab} tab
 * @param {typeof samples} wanted
 * @param {string} device
 */
async function checkAll(tab, wanted, device) {
  const faults = [];
  await tab.page.locator("#board .grid").first().waitFor();
  await tab.page.emulateMedia({ reducedMotion: "reduce" });
  for (const [name, frame] of wanted) {
    await tab.page.evaluate(async (data) => {
      window.socket.dispatchEvent(new MessageEvent("message", { data }));
      // The board is measured after one frame, and its tiles are fitted in the next.
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    }, JSON.stringify(frame));
    const title = `${device}-${name.replaceAll(" ", "-")}`;
    await inspect(tab, title).catch((error) => faults.push(`${title}: ${error.actual}`));
    await tab.page.emulateMedia({ reducedMotion: "reduce" });
    faults.push(...(await tab.page.evaluate(findCutText)).map((fault) => `${title}: ${fault}`));
  }
  assert.deepEqual(faults, []);
}

async function matchOnPhone() {
  return (await arcade.pair("notakto", PHONE, { first: keepSocket })).bob;
}

const players = samples.filter(([name]) => name.includes(" player "));

test("every stage fits a phone, names no key and passes axe", async () => {
  assert.ok(players.length > 0);
  await checkAll(await matchOnPhone(), players, "phone");
});

test("every stage with a field fits above a phone's keyboard", async () => {
  const tab = await matchOnPhone();
  await tab.page.setViewportSize(ABOVE_KEYBOARD);
  await checkAll(tab, players.filter(([name]) => name.includes("move-line")), "keyboard");
});

test("every stage fits a television and passes axe", async () => {
  const { ada } = await arcade.pair("notakto", PHONE);
  const display = await arcade.visit(`/tv/${ada.state.room}`, TELEVISION, keepSocket);
  await checkAll(display, samples.filter(([name]) => name.includes(" watcher ")), "tv");
});

test("text that is cut, or over other text, is found", async () => {
  const { page } = await matchOnPhone();
  await page.locator("#board .grid").first().waitFor();
  await page.evaluate(() => {
    const lines = '<p class="cut">a line that is too long</p><p>under</p><p class="over">over</p>';
    document.getElementById("below").innerHTML = `<div>${lines}</div>`;
    const narrow = "width: 40px; overflow: hidden; white-space: pre";
    document.querySelector(".cut").style.cssText = narrow;
    document.querySelector(".over").style.marginTop = "-1.4em";
  });
  const faults = await page.evaluate(findCutText);
  assert.deepEqual(faults, ["cut: a line that is too long", "over is over under"]);
});
