// A club's next evening, and its dates, from browsers in other zones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { Arcade, PHONE } from "./support.js";

/**
 * An account that has made a club, in an arcade of its own, where it is noon UTC on 13 January.
 * @param {import("node:test").TestContext} t
 * @param {string} timezoneId
 */
async function hostClub(t, timezoneId) {
  const arcade = await Arcade.open();
  t.after(() => arcade.close());
  const host = await arcade.visit("/play", { ...PHONE, timezoneId });
  await host.field("Name").fill("ada");
  await host.press("Take the name");
  for (const label of ["Password", "Again"]) await host.field(label).fill("open sesame");
  await host.press("Go on");
  await host.leaveRecoveryCode();
  await host.press(/^Four in a Row/);
  await host.press(/friend/);
  await host.press(/^(Play|Open)/);
  await host.press("Menu");
  await host.press(/club/);
  await host.page.locator("#page input").fill("Fridays");
  await host.press("Go on");
  await host.button("Menu").waitFor();
  return { arcade, host, room: host.page.url().split("/").pop() };
}

/** @param {import("./support.js").Tab} host */
async function openNextEvening(host) {
  await host.press("Menu");
  await host.press(/next evening/i);
}

test("an evening is set with the browser's own fields, which are filled in", async (t) => {
  const { host } = await hostClub(t, "America/New_York");
  const fields = () =>
    host.page.locator("#page input").evaluateAll((all) => all.map((it) => [it.type, it.value]));
  await openNextEvening(host);
  await host.press("Set one evening");
  await host.field("Date").waitFor();
  assert.deepEqual(await fields(), [
    ["date", "2027-01-13"],
    ["time", "19:30"],
    ["text", "America/New_York"],
  ]);
  await inspect(host, "set-an-evening");
  await host.field("Date").fill("2027-01-15");
  await host.field("Time").fill("20:00");
  await host.press("Go on");
  await openNextEvening(host);
  await host.sees("Fri 15 Jan 2027, 20:00 your time");
  await host.press("Set a weekly evening");
  await host.field("Date").waitFor();
  assert.deepEqual((await fields()).slice(0, 2), [
    ["date", "2027-01-15"],
    ["time", "20:00"],
  ]);
});

test("Add it to my calendar is a link to the file", async (t) => {
  const { host } = await hostClub(t, "America/New_York");
  await openNextEvening(host);
  await host.press("Set one evening");
  await host.field("Date").fill("2027-01-15");
  await host.field("Time").fill("20:00");
  await host.press("Go on");
  await openNextEvening(host);
  const link = host.page.getByRole("link", { name: "Add it to my calendar" });
  const [download] = await Promise.all([host.page.waitForEvent("download"), host.touch(link)]);
  assert.match(readFileSync(await download.path(), "utf8"), /DTSTART:20270116T010000Z/);
});

test("a club that has set no evening dates one by its host's zone", async (t) => {
  const { arcade, host, room } = await hostClub(t, "Pacific/Auckland");
  const bob = await arcade.ssh(`join ${room}`);
  await bob.until((state) => state.phase === "playing");
  bob.send("resign");
  await bob.until((state) => state.result);
  await host.press("Menu");
  await host.press(/^Finish/);
  await host.press("Yes");
  await host.press(/^Copy/);
  await host.sees("Fridays, 2027-01-14");
});

test("an unfinished game has the date that it was where its player is", async (t) => {
  const arcade = await Arcade.open();
  t.after(() => arcade.close());
  const tab = await arcade.lobby({ ...PHONE, timezoneId: "Pacific/Auckland" });
  await tab.press(/^Four in a Row/);
  await tab.press("Play");
  await tab.press("Column 1");
  await tab.button(/^Column 1: red/).waitFor();
  await tab.page.goto(arcade.address("/play/unfinished"));
  assert.equal(await tab.page.getByText(/^2027-/).innerText(), "2027-01-14");
});
