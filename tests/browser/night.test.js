// A briefing, a display, a club's next evening, and steering before the server answers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { PHONE, readBriefings, sharedArcade } from "./support.js";

const arcade = await sharedArcade();
const TELEVISION = { viewport: { width: 1920, height: 1080 } };

test("a phone is briefed while a television shows the room, and none of its dice", async () => {
  const ada = await arcade.ssh("play liars-dice --friend");
  const { room } = ada.state;
  const television = await arcade.visit(`/tv/${room}`, TELEVISION);
  await television.page.getByRole("img", { name: "A QR code of the link" }).waitFor();
  const phone = await arcade.join(`/j/${room}`, "bob", PHONE, readBriefings);
  await television.sees("Here: 2");
  await inspect(television, "display");

  ada.send("start");
  await Promise.all([phone, television].map((tab) => tab.sees("ones are wild")));
  await phone.sees("Tap a count");
  await inspect(phone, "briefing");
  await phone.press("Ready");
  await ada.until((state) => state.phase === "playing" && state.displays === 1);
  await television.page.locator('[data-layout="match"]').waitFor();
  await inspect(television, "display-match");

  const hidden = await arcade.visit(`/tv/${room}#hide-code`, TELEVISION);
  await hidden.page.locator('[data-layout="match"]').waitFor();
  assert.ok(!(await hidden.page.locator("#app").innerHTML()).includes(room));
});

test("a phone shows all eight hands of a showdown", async () => {
  const { ada, bob } = await arcade.pair("liars-dice --house-bots 6", PHONE);
  ada.send("start");
  await ada.until((state) => state.view?.your_turn);
  ada.send("bid 40 6");
  await bob.press("Liar!");
  await bob.sees("The bid was 40 sixes");
  const table = bob.page.getByRole("group", { name: "The table" });
  const look = (/** @type {Element} */ it) => [
    it.querySelectorAll(".places .die").length,
    it.scrollHeight - it.clientHeight,
  ];
  await bob.page.emulateMedia({ reducedMotion: "reduce" });
  assert.deepEqual(await table.evaluate(look), [40, 0]);
});

test("a club's next evening is set on a phone, and shown in each one's own time", async () => {
  const host = await arcade.visit("/play", { ...PHONE, timezoneId: "Europe/Paris" });
  await host.field("Name").fill("organiser");
  await host.press("Take the name");
  for (const label of ["Password", "Again"]) await host.field(label).fill("open sesame");
  await host.press("Go on");
  await host.leaveRecoveryCode();
  for (const name of ["Game night", "Menu", "Make this room a club"]) await host.press(name);
  await host.field("Name").fill("Fridays");
  await host.field("Name").press("Enter");
  for (const name of ["Next evening", "Set a weekly evening"]) await host.press(name);
  await host.field("Date").fill("2027-01-15");
  await host.field("Time").fill("19:30");
  await inspect(host, "schedule");
  await host.field("Zone").press("Enter");
  await host.sees("Fri 15 Jan 2027, 19:30 your time");

  const link = new URL(host.page.url()).pathname;
  const guest = await arcade.join(link, "ken", { ...PHONE, timezoneId: "Asia/Tokyo" });
  for (const name of ["Next evening", "I am coming"]) await guest.press(name);
  await guest.sees("Sat 16 Jan 2027, 03:30 your time, 1 coming");
  await inspect(guest, "club");
});

test("a head turns at the touch, and turns back if the server never agrees", async () => {
  const deaf = () => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
      if (!String(message).includes("steer-")) send.call(this, message);
    };
  };
  const { ada, bob } = await arcade.pair("snake --speed slow", PHONE, { first: deaf });
  ada.send("start");
  await bob.button("Steer up").waitFor();
  const turned = await bob.button("Steer up").evaluate((button) => {
    button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    return getComputedStyle(document.querySelector(".mine .facing") ?? button).transform;
  });
  assert.equal(turned, "matrix(0, -1, 1, 0, 0, 0)");
  await bob.page.locator("html:not([data-turn])").waitFor({ state: "attached" });
  // Found and read in one go, since the next step may replace it.
  await bob.page.waitForFunction(() => {
    const nose = document.querySelector(".mine .nose");
    return nose !== null && getComputedStyle(nose).display === "none";
  });
});
