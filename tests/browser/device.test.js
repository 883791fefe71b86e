// What a page asks of its device: sound, alerts, the screen, the clipboard and files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** Runs in the page, and keeps in `heard` what would be played, spoken or notified. */
function listen() {
  window.heard = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.heard.push("a tone");
    start.call(this, when);
  };
  speechSynthesis.speak = ({ text }) => window.heard.push(text);
  window.Notification = class {
    static requestPermission = async () => "granted";
    constructor(_, { body }) {
      window.heard.push(body);
    }
  };
}

/**
 * Waits for it, and forgets all that has been heard.
 * @param {import("./support.js").Tab} tab
 * @param {RegExp} wanted
 */
async function hears({ page }, wanted) {
  await page.waitForFunction((it) => window.heard.some((sound) => it.test(sound)), wanted);
  await page.evaluate(() => (window.heard = []));
}

test("a turn, a mention and a win each sound, until a mute that is remembered", async () => {
  const { ada, bob } = await arcade.pair("notakto", PHONE, { first: listen });
  for (const line of ["A0", "say your go, bob", "resign"]) {
    ada.send(line);
    await hears(bob, /tone/);
  }
  await bob.press("Sounds");
  await bob.page.reload();
  await bob.type("hush");
  await bob.press("Send");
  ada.send("say again, bob?");
  await bob.isTold("again, bob?");
  assert.equal(await bob.button("Sounds").getAttribute("aria-pressed"), "false");
  assert.deepEqual(await bob.page.evaluate(() => window.heard), []);
});

test("Bingo's calls are spoken if that is chosen", async () => {
  const { ada, bob } = await arcade.pair("bingo --pace 1", PHONE, { first: listen });
  await bob.press("Menu");
  await bob.press("Speak Bingo's calls");
  await bob.press("Back to the room");
  ada.send("start");
  await hears(bob, /^[BINGO] \d+/);
});

test("a hidden tab notifies of a turn, if that is allowed", async () => {
  const { ada, bob } = await arcade.pair("notakto", DESKTOP, { first: listen });
  await bob.press("Menu");
  await bob.press("Notify me of my turn");
  await bob.press("Back to the room");
  await bob.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  ada.send("A0");
  await hears(bob, /your turn/);
  assert.match(await bob.page.title(), /Your turn/);
});

test("a wake lock that was refused is asked for again at the next tap", async () => {
  const { bob } = await arcade.pair("notakto", PHONE, {
    first: () => {
      navigator.wakeLock.request = async () => {
        window.wasRefused ||= !window.event?.type.startsWith("pointer");
        if (!window.event?.type.startsWith("pointer")) throw new DOMException("not in a tap");
        window.isAwake = true;
        return { release: async () => {} };
      };
    },
  });
  await bob.page.waitForFunction(() => window.wasRefused && !window.isAwake);
  await bob.press("Sounds");
  await bob.page.waitForFunction(() => window.isAwake);
});

test("an invitation is shared, copied and shown as a QR code", async () => {
  const device = { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] };
  const first = () => (navigator.share = async ({ url }) => void (window.shared = url));
  const { bob: tab } = await arcade.pair("bingo", device, { first });
  await tab.press("Share");
  await tab.press("Copy the link");
  await tab.sees("Copied");
  const links = await tab.page.evaluate(async () => [
    window.shared,
    await navigator.clipboard.readText(),
  ]);
  assert.deepEqual(links, [tab.page.url(), tab.page.url()]);
  await tab.touch(tab.page.getByText("QR code"));
  await tab.page.getByRole("img", { name: "A QR code of the link" }).waitFor();
  await tab.touch(tab.page.getByText("By ssh"));
  await tab.sees(/^ssh .* join /);
});

test("where the clipboard is refused, the text is selected and not called copied", async () => {
  const first = () => {
    delete Navigator.prototype.clipboard;
    document.execCommand = () => false;
  };
  const { bob: tab } = await arcade.pair("bingo", PHONE, { first });
  await tab.press("Copy the link");
  await tab.sees("It is selected");
  assert.equal(await tab.page.evaluate(() => String(getSelection())), tab.page.url());
});

test("an export is a download, and signing out forgets the browser", async () => {
  const tab = await arcade.visit("/play", PHONE);
  await tab.field("Name").fill("nina");
  await tab.press("Take the name");
  for (const label of ["Password", "Again"]) await tab.field(label).fill("open sesame");
  await tab.press("Go on");
  await tab.leaveRecoveryCode();
  await tab.press("Account");
  const download = tab.page.waitForEvent("download");
  await tab.touch(tab.page.getByRole("link", { name: "Export my data" }));
  assert.match(readFileSync(await (await download).path(), "utf8"), /"name": "nina"/);
  await tab.press("Sign out");
  await tab.press("Play on");
  await tab.sees("What shall we call you?");
});

test("a link has a picture, and the page can go on a home screen", async () => {
  const ada = await arcade.ssh("game-night");
  const { page } = await arcade.visit(`/j/${ada.state.room}`, PHONE);
  const picture = await page.locator('[property="og:image"]').getAttribute("content");
  assert.equal((await fetch(picture)).headers.get("content-type"), "image/png");
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
});

test("a replay's page has keys that work after a click, and links without scripts", async () => {
  const rivals = [];
  while (rivals.length < 2) rivals.push(await arcade.ssh("play notakto --anyone"));
  await Promise.all(rivals.map((it) => it.until((state) => state.view?.turn)));
  const first = rivals.find((it) => it.state.view.your_turn);
  first.send("A4\nresign");
  const path = `/m/${await first.until((state) => state.result && state.match)}`;

  const tab = await arcade.visit(path, DESKTOP);
  await tab.press("To the start");
  await tab.button("A4").waitFor();
  await tab.page.keyboard.press("ArrowRight");
  await tab.button("A4, marked X").waitFor();

  const still = await arcade.visit(`${path}?step=0`, { ...DESKTOP, javaScriptEnabled: false });
  await still.button("A4").waitFor();
  await still.page.getByRole("link", { name: "Next" }).click();
  await still.button("A4, marked X").waitFor();
});
