// The end of an evening on a phone and a television, and what is kept of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inspect } from "./inspect.js";
import { Arcade, DESKTOP, PHONE } from "./support.js";

test("a finale plays, and its recap is shared and opens with the arcade stopped", async (t) => {
  const arcade = await Arcade.open();
  t.after(() => arcade.close());
  const { ada, bob: phone } = await arcade.pair("doodle --rounds 1 --pack room", PHONE);
  const television = await arcade.visit(`/tv/${ada.state.room}`, DESKTOP);
  ada.send("words add owl, igloo, banjo, cactus, tulip, rocket\nstart");
  const [word] = await ada.until((state) => state.view?.choices);
  ada.send("choose 1\nline 60,90 128,30 196,90");
  await ada.until((state) => state.view.strokes.length === 1);
  await phone.field("Your guess").fill(word);
  await phone.press("Guess");
  await ada.until((state) => state.view.phase === "choosing");
  ada.send("resign");
  await ada.until((state) => state.result);
  ada.send("finish");

  for (const screen of [phone, television]) await screen.sees("Game 1 of 1");
  await television.sees("Clearest drawing");
  await television.page.getByRole("img", { name: word }).waitFor();
  for (const screen of [phone, television]) await screen.sees("~bob wins the evening!");
  for (const screen of [phone, television]) await inspect(screen, "finale");

  await phone.press("Recap");
  await phone.page.waitForFunction(() => document.querySelector(".keepsake img")?.naturalWidth);
  await inspect(phone, "recap");
  const downloadOf = async (/** @type {import("playwright-core").Locator} */ control) => {
    const started = phone.page.waitForEvent("download");
    await phone.touch(control);
    const download = await started;
    const path = `${await download.path()}-${download.suggestedFilename()}`;
    await download.saveAs(path);
    return path;
  };
  const picture = readFileSync(await downloadOf(phone.button("Share as a picture")));
  assert.deepEqual([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)], ["PNG", 1080]);
  const file = await downloadOf(phone.page.getByRole("link", { name: "Save as a file" }));

  await phone.page.goto(new URL("/play/leaderboard", phone.page.url()).href);
  await phone.sees("Who holds each game");
  await inspect(phone, "group-table");
  await phone.press("Your record: ~ada");
  await phone.sees("You lead ~ada 1 to 0.");

  await arcade.stop("SIGTERM");
  await phone.page.goto(pathToFileURL(file).href);
  await phone.page.getByRole("heading", { name: "~bob wins the evening!" }).waitFor();
  await phone.page.getByRole("img", { name: word }).waitFor();
});
