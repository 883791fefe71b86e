import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Arcade, DESKTOP, PHONE, eventually } from "./support.js";

/** @type {Arcade} */
let arcade;
before(async () => (arcade = await Arcade.open()));
after(async () => {
  await arcade.close();
  assert.deepEqual(arcade.faults, []);
});

/** @param {import("playwright-core").BrowserContextOptions} device */
async function inLobby(device) {
  const tab = await arcade.visit("/play", device);
  await tab.sees("Stay a guest");
  await (tab.hasTouch ? tab.press("stay a guest") : tab.page.keyboard.press("Escape"));
  await tab.sees("Game night");
  return tab;
}

test("the picture fills the window, follows it, and is sharp", async () => {
  const tab = await inLobby(PHONE);
  for (const [width, height] of [[360, 640], [640, 360], [820, 1180]]) {
    await tab.page.setViewportSize({ width, height });
    const fills = () =>
      tab.page.evaluate(() => {
        const canvas = document.querySelector("canvas");
        const drawn = canvas.getBoundingClientRect();
        const space = canvas.parentElement.getBoundingClientRect();
        const gaps = [space.width - drawn.width, space.height - drawn.height];
        const isSharp = Math.abs(canvas.width - drawn.width * devicePixelRatio) < 0.5;
        return isSharp && gaps.every((gap) => gap >= -0.5 && gap < 24);
      });
    await eventually(fills, () => `${width}x${height} is filled`);
    await tab.sees("Game night");
  }
});

test("an input method and a paste type into the chat, and an invitation is copied", async () => {
  const tab = await inLobby({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = tab;
  await page.keyboard.press("t");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await session.send("Input.insertText", { text: "日本" });
  await page.evaluate(() => navigator.clipboard.writeText("<b>?"));
  await page.keyboard.press("Control+v");
  await tab.sees("Say: 日本<b>?");
  await page.keyboard.type("\ng");
  await tab.sees("call you");
  await page.keyboard.type("ada\n");
  await tab.sees("Here: 1");
  await page.keyboard.press("i");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await eventually(async () => (await copied()).includes(page.url().slice(-5)), copied);
});

test("a phone takes a name, is remembered, and signs out", async () => {
  const tab = await arcade.visit("/play", PHONE);
  const field = tab.page.getByPlaceholder("Type here");
  await field.fill("grace");
  await field.press("Enter");
  await tab.sees("Choose a password");
  for (const shown of ["Password  •", "Again     •"]) {
    await tab.page.locator("input[type=password]").fill("correct horse");
    await tab.sees(shown);
    await field.press("Enter");
  }
  await tab.sees("Your recovery code");
  await tab.press("go on");
  await tab.sees("Welcome, grace");
  await tab.page.reload();
  await tab.touch("Account");
  await tab.sees("This one");
  await tab.touch("Sign out");
  await tab.sees("► Sign out");
  await tab.press("open");
  await tab.page.getByRole("alert").getByText("You have signed out.").waitFor();
  const cookies = () => tab.page.context().cookies();
  await eventually(async () => (await cookies()).length === 0, () => "the cookie goes");
  await tab.press("Play on");
  await tab.sees("What shall we call you?");
});

test("the switch gives plain lines in a live log", async () => {
  const { page } = await inLobby(DESKTOP);
  await page.getByRole("button", { name: "Plain text" }).click();
  const [log, field] = [page.getByRole("log"), page.getByPlaceholder("Type here")];
  await log.getByText("Type a command").waitFor();
  for (const [line, answer] of [["play notakto", "Your turn"], ["a4", "bot played"]]) {
    await field.fill(line);
    await field.press("Enter");
    await log.getByText(answer).first().waitFor();
  }
});

test("plain lines hide a password, and sign out and in", async () => {
  const { page } = await inLobby(DESKTOP);
  await page.getByRole("button", { name: "Plain text" }).click();
  const [log, field] = [page.getByRole("log"), page.getByPlaceholder("Type here")];
  /** @type {(line: string, answer: string, type: string) => Promise<void>} */
  const step = async (line, answer, type) => {
    await field.fill(line);
    await field.press("Enter");
    await log.getByText(answer).first().waitFor();
    await page.locator(`#field[type=${type}]`).waitFor();
  };
  await log.getByText("Type a command").waitFor();
  await step("register hedy", "Password:", "password");
  await step("my pass#1", "Password again:", "password");
  await step("my pass#1", "Welcome, hedy", "text");
  const forgotten = page.waitForResponse("**/sign-out");
  await step("sign-out", "You have signed out", "text");
  await forgotten;
  await page.reload();
  await log.getByText("Type a command").waitFor();
  await step("sign-in hedy", "Password:", "password");
  await step("my pass#1", "You are hedy", "text");
});

test("a replay's page plays, steps and changes speed, and steps without scripts", async () => {
  const player = await arcade.ssh("play snake --level hard");
  player.send("down");
  await player.until((state) => state.view.lives === 2);
  player.send("x");
  await player.until((state) => state.result);
  const path = `/m/${player.state.match}`;

  const tab = await arcade.visit(path, DESKTOP);
  await tab.sees("the end");
  await tab.press("Home jump");
  await tab.sees("step 0 · paused");
  await tab.press("→ step");
  await tab.sees("step 1 · paused");
  await tab.press("↓ speed");
  await tab.press("play");
  await tab.sees("playing x0.5");

  const { page } = await arcade.visit(path, { ...DESKTOP, javaScriptEnabled: false });
  const last = await page.locator("pre").textContent();
  await page.getByRole("link", { name: "Start" }).click();
  await page.waitForURL(/step=0/);
  assert.notEqual(await page.locator("pre").textContent(), last);
});

test("on a phone a square and a number are at least 24 pixels each way", async () => {
  const tab = await inLobby(PHONE);
  const pitchOf = async (/** @type {RegExp} */ cell) => {
    const rows = (await tab.text()).split("\n");
    const found = rows.flatMap((row, y) => [...row.matchAll(cell)].map((it) => [it.index, y]));
    const step = (/** @type {number} */ axis) => {
      const places = [...new Set(found.map((place) => place[axis]))].sort((a, b) => a - b);
      return Math.min(...places.slice(1).map((place, at) => place - places[at]));
    };
    const { cellWidth, cellHeight } = await tab.grid();
    return Math.min(step(0) * cellWidth, step(1) * cellHeight);
  };
  await tab.touch("NOTAKTO");
  await tab.touch("Against the bot");
  await tab.sees("► Against the bot");
  await tab.press("play");
  await tab.sees("Your turn");
  assert.ok((await pitchOf(/(?<=│ +)\d(?= +│)/g)) >= 24);
  await tab.touch("  7  ");
  await tab.sees("bot played");

  await tab.press("leave");
  await tab.touch("BINGO");
  await tab.touch("Daubers");
  await tab.sees("► Daubers");
  await tab.press("play");
  await tab.sees("Your card");
  assert.ok((await pitchOf(/(?<=^.*┃.*)\d(?=\D.*┃)/g)) >= 24);
});
