// Links that die, and the browser's history, storage and cookie.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Cable } from "./cable.js";
import { firstSight } from "./first-sight.js";
import { DESKTOP, PHONE, eventually, sharedArcade } from "./support.js";

const arcade = await sharedArcade({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });

/** @param {import("node:test").TestContext} t */
async function newCable(t) {
  const cable = await Cable.to(arcade.ports.web);
  t.after(() => cable.close());
  return cable;
}

test("a dead link is noticed within 10 s, and a lost move is not shown as made", async (t) => {
  const cable = await newCable(t);
  const { ada, bob } = await arcade.pair("notakto --boards 1", PHONE, cable);
  await bob.page.clock.install();
  ada.send("A0");
  await bob.sees("Your turn");
  cable.goDead();
  await bob.press("A4");
  await bob.page.clock.runFor(10_000);
  assert.match(await bob.page.getByRole("alert").innerText(), /No connection/);
  assert.ok(await bob.button("A4").isVisible());
  cable.cut();
  await bob.sees("Check whether your last move arrived");
  await bob.press("A5");
  await ada.until((state) => state.view.moves.join() === "A0,A5");
});

test("a short drop is tried every second, and a long one as the network returns", async (t) => {
  const cable = await newCable(t);
  const { ada, bob } = await arcade.pair("notakto --boards 1", PHONE, cable);
  await bob.page.clock.install();
  await bob.page.clock.pauseAt(await bob.page.evaluate(() => Date.now() + 1000));
  await bob.page.evaluate(() => {
    window.failures = 0;
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        this.addEventListener("close", () => window.failures++);
      }
    };
  });
  cable.isUnplugged = true;
  cable.cut();
  await bob.sees("Reconnecting");
  for (let second = 1; second <= 10; second++) {
    const before = await bob.page.evaluate(() => window.failures);
    await bob.page.clock.runFor(1000);
    await eventually(
      () => bob.page.evaluate((before) => window.failures > before, before),
      () => `a try in second ${second}`,
    );
  }
  // The page's time stands still, so no wait can run out.
  cable.isUnplugged = false;
  await bob.page.evaluate(() => dispatchEvent(new Event("online")));
  ada.send("A0");
  await bob.sees("Your turn");
});

test("a quiet link is kept alive, and a cut one keeps a code that is shown once", async (t) => {
  const cable = await newCable(t);
  const tab = await arcade.visit(`${cable.origin}/play`, DESKTOP);
  await tab.field("Name").fill("quiet");
  await tab.press("Take the name");
  for (const label of ["Password", "Again"]) await tab.field(label).fill("open sesame");
  await tab.press("Go on");
  const code = await tab.page.getByText(/^(\w{4}-){5}\w{4}$/).innerText();
  const reconnection = tab.page.waitForEvent("websocket");
  cable.cut();
  const socket = await reconnection;
  await socket.waitForEvent("framereceived", {
    predicate: ({ payload }) => payload === "{}",
    timeout: 60_000,
  });
  await tab.sees(code);
  await tab.press("Go on");
  await tab.sees("Welcome, quiet");
});

test("a draft outlasts the end of a match, and a reconnection", async (t) => {
  const cable = await newCable(t);
  const { ada, bob } = await arcade.pair("notakto", PHONE, cable);
  await bob.type("well playe");
  ada.send("resign");
  await bob.sees("resigned");
  await bob.page.keyboard.type("d every");
  cable.cut();
  await bob.sees("Reconnecting");
  await bob.page.getByRole("alert").waitFor({ state: "hidden" });
  await bob.page.keyboard.type("one\n");
  await bob.isTold("well played everyone");
});

test("Back goes back one page, and asks in a match with a clock", async () => {
  const tab = await arcade.lobby(PHONE);
  await tab.press("Settings");
  await tab.page.waitForURL("**/play/settings");
  await tab.page.evaluate(() => history.back());
  await tab.button("Game night").waitFor();

  const { ada, bob } = await arcade.pair("notakto --clock 60", PHONE);
  await bob.button("A0").waitFor();
  await bob.page.evaluate(() => history.back());
  await bob.press("Stay");
  ada.send("A0");
  await bob.sees("Your turn");
});

test("Back asks in any match that is being played, and then only closes its question", async () => {
  const { bob } = await arcade.pair("four-in-a-row", PHONE);
  await bob.button("Column 1").waitFor();
  await bob.page.evaluate(() => history.back());
  await bob.sees("Leave this room?");
  await bob.page.evaluate(() => history.back());
  await bob.page.getByRole("dialog").waitFor({ state: "hidden" });
  await bob.press("Menu");
  await bob.button("Resign").waitFor();
});

test("the nickname's page has a way back, and Back asks a known guest nothing", async () => {
  const tab = await arcade.lobby(PHONE);
  await tab.page.goto(arcade.address("/seasons"));
  await tab.page.evaluate(() => history.back());
  await tab.press("Game night");
  await tab.field("Nickname").waitFor();
  await tab.press("Back");
  await tab.button("Game night").waitFor();
});

test("a snake pauses when its page goes into the back/forward cache", async () => {
  const tab = await arcade.lobby(PHONE);
  await tab.press(/^Snake/);
  await tab.choose("Arena", "unbounded");
  await tab.press("Play");
  await tab.press("Steer right");
  await tab.page.getByText("to start").first().waitFor({ state: "hidden" });
  await tab.page.goto(arcade.address("/seasons"));
  await tab.page.evaluate(() => history.back());
  await tab.sees("Paused");
});

test("far away, a snake goes the way it was turned while the server's goes on", async (t) => {
  const cable = await newCable(t);
  cable.roundTripMs = 170;
  const tab = await arcade.visit(`${cable.origin}/play`, PHONE);
  await tab.press(/^Stay a guest/);
  await tab.press(/^Snake/);
  await tab.choose("Arena", "unbounded");
  await tab.press("Play");
  await tab.press("Steer right");
  await tab.page.locator("[data-far] .mine .moving").waitFor({ state: "attached" });
  const { seen, sent, shown, named } = await tab.button("Steer up").evaluate(async (button) => {
    const fromServer = () => JSON.parse(document.querySelector("[data-far]").dataset.far);
    const seen = fromServer();
    // The turn is kept from the server, so that all of its frames are from before it.
    let named = "";
    WebSocket.prototype.send = (message) => (named ||= JSON.parse(message).tap?.seen);
    button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    while (fromServer().step < seen.step + 2) await new Promise(requestAnimationFrame);
    const head = document.querySelector(".mine .facing").parentElement;
    const { e, f } = head.transform.baseVal[0].matrix;
    return { seen, sent: fromServer(), shown: [e, f], named };
  });
  const [x, y] = seen.cells[0];
  assert.deepEqual([named, sent.heading], [String(seen.step), "right"]);
  assert.deepEqual(shown, [x, y - (sent.step - seen.step)]);
  await tab.page.locator(".mine .facing.right").waitFor({ state: "attached" });
});

test("a reload comes back to the same page or match, and asks a known guest nothing", async () => {
  const tab = await arcade.lobby(DESKTOP);
  await tab.page.reload();
  await tab.press("Leaderboard");
  await tab.page.waitForURL("**/play/leaderboard");
  await tab.page.reload();
  await tab.page.getByRole("heading", { name: "Leaderboard" }).waitFor();
  await tab.press("Back");
  await tab.press(/^Four in a Row/);
  await tab.press("Play");
  await tab.press("Column 1");
  await tab.button(/^Column 1: red/).waitFor();
  await tab.page.reload();
  await tab.button(/^Column 1: red/).waitFor();
});

test("loading a page sets no cookie, and the script's own request does", async () => {
  const still = await arcade.visit("/play", { ...PHONE, javaScriptEnabled: false });
  assert.deepEqual(await still.page.context().cookies(), []);
  const tab = await arcade.lobby(PHONE);
  const [cookie] = await tab.page.context().cookies();
  const answer = tab.page.waitForResponse("**/cookie");
  await tab.page.reload();
  assert.match(await (await answer).headerValue("set-cookie"), new RegExp(cookie.value));
});

test("with storage and cookies blocked, a guest plays and is told", async () => {
  const tab = await arcade.visit("/play", PHONE, () => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: refuse });
    }
    const { fetch } = window;
    window.fetch = (address, options) => fetch(address, { ...options, credentials: "omit" });
  });
  await tab.sees("a guest for this visit only");
  await tab.press("Sounds");
  await tab.press(/^Stay a guest/);
  await tab.press(/^Four in a Row/);
  await tab.press("Play");
  await tab.press("Column 1");
  await tab.button(/^Column 1: red/).waitFor();
});

/** Runs in a page, which then connects only once `allowFetch` is called. */
function holdBackConnection() {
  const { fetch } = window;
  const isAllowed = new Promise((allow) => (window.allowFetch = allow));
  window.fetch = (address, options) => isAllowed.then(() => fetch(address, options));
}

test("Join stays where it is when the page connects", async () => {
  const ada = await arcade.ssh("game-night");
  const tab = await arcade.visit(`/j/${ada.state.room}`, PHONE, holdBackConnection);
  const before = await tab.button("Join").boundingBox();
  await tab.page.evaluate(() => window.allowFetch());
  await tab.sees("You are joining");
  assert.deepEqual(await tab.button("Join").boundingBox(), before);
});

test("the name prompt takes at most 4 requests and 60 KB, and needs no socket", async () => {
  const ada = await arcade.ssh("game-night");
  const { requests, bytes } = await firstSight(arcade, `/j/${ada.state.room}`, 0);
  assert.ok(requests <= 4 && bytes < 60_000, `${requests} requests, ${bytes} bytes`);

  const tab = await arcade.visit(`/j/${ada.state.room}`, PHONE, holdBackConnection);
  await tab.field("Nickname").fill("early");
  await tab.press("Join");
  await tab.page.evaluate(() => window.allowFetch());
  await eventually(
    () => ada.state.party.some((it) => it.name === "~early"),
    () => "a join",
  );
});
