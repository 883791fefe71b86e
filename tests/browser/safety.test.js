// What only a real browser shows of passwords, long names and questions.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, sharedArcade } from "./support.js";

const arcade = await sharedArcade({ args: ["--host-resolver-rules=MAP games.example 127.0.0.1"] });

test("a page with no https takes a name without a password, and says why", async () => {
  const tab = await arcade.visit(`http://games.example:${arcade.ports.web}/play`, PHONE);
  await tab.field("Name").fill("ada");
  await tab.press("Take the name");
  await tab.sees("Your recovery code");
  await tab.sees("no https");
  assert.equal(await tab.page.locator("[type=password]").count(), 0);
});

test("a name that is too long is kept whole, and refused with the limit", async () => {
  const tab = await arcade.visit("/play", DESKTOP);
  await tab.field("Name").pressSequentially("christopher_robinson");
  await tab.press("Take the name");
  await tab.sees("up to 16 characters");
  assert.equal(await tab.field("Name").inputValue(), "christopher_robinson");
});

test("a recovery code outlasts a reload, and Back asks before it is left", async () => {
  const tab = await arcade.visit(`http://games.example:${arcade.ports.web}/play`, PHONE);
  await tab.field("Name").fill("pia");
  await tab.press("Take the name");
  const code = await tab.page.getByText(/^(\w{4}-){5}\w{4}$/).innerText();
  await tab.page.reload();
  await tab.sees(code);
  await tab.page.reload();
  await tab.sees(code);
  await tab.page.evaluate(() => history.back());
  await tab.sees("Have you kept this code?");
  await tab.press("No");
  await tab.leaveRecoveryCode();
  await tab.sees("Welcome, pia");
  await tab.page.reload();
  await tab.button("Game night").waitFor();
});
