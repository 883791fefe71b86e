// The party games that take four: two programs, a phone in Spanish, and a desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { DESKTOP, PHONE, eventually, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** @param {string} game */
async function gather(game) {
  const { ada, bob: phone } = await arcade.pair(game, { ...PHONE, locale: "es-MX" });
  const { room } = ada.state;
  const desktop = await arcade.join(`/j/${room}`, "cyd", DESKTOP);
  const dee = await arcade.ssh(`join ${room} --name dee`);
  const viewport = { width: 1920, height: 1080 };
  const television = await arcade.visit(`/tv/${room}`, { viewport });
  await ada.until((state) => state.party.length === 4);
  const inspectAll = async (/** @type {string} */ name) => {
    for (const tab of [phone, desktop]) await inspect(tab, name);
    await inspect(television, `${name}-television`);
  };
  ada.send("start");
  await ada.until((state) => state.view);
  return { ada, dee, phone, desktop, television, inspectAll };
}

/** @param {import("./support.js").Tab} tab */
const sheet = (tab) => tab.page.getByRole("img", { name: "The drawing" });

/**
 * A ring round the middle of the sheet, in one stroke of a finger.
 * @param {import("./support.js").Tab} phone
 */
async function drawRing(phone) {
  const { x, y, width, height } = await sheet(phone).boundingBox();
  await phone.drag(
    Array.from({ length: 28 }, (_, at) => [
      x + width / 2 + 60 * Math.cos(at / 4),
      y + height / 2 + 60 * Math.sin(at / 4),
    ]),
  );
}

/**
 * Rewrites the page's words as Chrome's translation does, which is here into capitals.
 * @returns {number} How many it has rewritten.
 */
function translate() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const words = texts.filter(
    (it) => /[a-z]/.test(it.data) && !it.parentElement.closest('[translate="no"], svg, .unseen'),
  );
  for (const text of words) {
    const font = document.createElement("font");
    font.textContent = text.data.toUpperCase();
    text.replaceWith(font);
  }
  return words.length;
}

test("a chain is begun by a tap, drawn and filled by a finger, and voted on", async () => {
  const { ada, dee, phone, desktop, television, inspectAll } = await gather("telephone");
  await phone.field("Your phrase, or a number").waitFor();
  await inspectAll("telephone-beginning");
  await phone.touch(phone.page.getByRole("list", { name: /on offer/ }).getByRole("button").first());
  for (let turn = 1; turn <= 4; turn++) {
    const line = turn % 2 ? "write a cat in a hat" : "line 40,40 200,150 40,150\ndone";
    for (const program of [ada, dee]) {
      await program.until(({ view }) => view.turn === turn);
      program.send(line);
    }
    for (const tab of [phone, desktop]) await tab.sees(`Turn ${turn} of 4`);
    if (turn % 2) {
      if (turn === 3) await inspectAll("telephone-describing");
      for (const tab of turn === 1 ? [desktop] : [phone, desktop]) {
        await tab.page.locator(".move-line input").fill("the rising sun");
        await tab.press("Send");
      }
      continue;
    }
    await sheet(desktop).click();
    await drawRing(phone);
    await phone.press("red");
    await phone.press("Fill");
    await phone.page.locator('button[aria-pressed="true"]', { hasText: "Fill" }).waitFor();
    await phone.touch(sheet(phone));
    await phone.page.locator("#marks [fill]").first().waitFor({ state: "attached" });
    if (turn === 2) await inspectAll("telephone-drawing");
    for (const tab of [phone, desktop]) await tab.press("Done");
  }

  await sheet(television).waitFor();
  await inspect(television, "telephone-reveal-television");
  const links = phone.page.getByRole("list", { name: "The chain" }).getByRole("button");
  await links.first().waitFor();
  await inspectAll("telephone-voting");
  await phone.touch(links.and(phone.page.locator(":not([aria-disabled])")).first());
  await ada.until(({ view }) => view.acted[1]);
});

test("lifting a finger ends an Impostor's stroke, and a tap is a vote", async () => {
  const { ada, dee, phone, desktop, inspectAll } = await gather("impostor --rounds 1");
  for (let stroke = 0; stroke < 8; stroke++) {
    const { name: drawer } = ada.state.view.artists[stroke % 4];
    await ada.until(({ view }) => view.strokes.length === stroke && view.drawer === drawer);
    if (drawer === "~bob") {
      await phone.sees("Your turn: one stroke");
      await drawRing(phone);
    } else if (drawer === "~cyd") {
      await desktop.sees("Your turn: one stroke");
      await sheet(desktop).click();
    } else {
      (drawer === "~ada" ? ada : dee).send(`line 20,${20 * stroke} 230,100`);
    }
  }
  await phone.sees("Who is the impostor?");
  await inspectAll("impostor-voting");
  for (const tab of [phone, desktop]) await tab.press(/~ada/);
  ada.send("vote dee");
  dee.send("vote ada");
  const { votes } = await ada.until(({ view }) => view.impostor && view);
  assert.equal(votes.filter((it) => it.for === "~ada").length, 3);
  await inspectAll("impostor-unmasked");
});

test("Clues' words are in the phone's language, and a translation leaves them alone", async () => {
  const { ada, dee, phone, desktop, inspectAll } = await gather("clues");
  const pack = readFileSync("config/built-in-packs/double-meanings.words.txt", "utf8");
  const spanish = new Map(pack.split("\n").map((row) => [row.split("|")[0], row.split("|")[1]]));
  const expected = ada.state.view.words.map((word) => spanish.get(word));
  const words = phone.page.getByRole("list", { name: "The words" }).locator("bdi");
  await words.last().waitFor();
  assert.deepEqual(await words.allTextContents(), expected);
  await inspectAll("clues");
  for (const word of await words.all()) {
    const { y, height } = await word.boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, await word.textContent());
  }

  assert.ok((await phone.page.evaluate(translate)) > 0);
  const [giver] = ada.state.view.givers;
  const tab = { "~bob": phone, "~cyd": desktop }[giver];
  if (tab) {
    await tab.page.locator(".move-line input").fill("zeppelins 2");
    await tab.page.keyboard.press("Enter");
  } else {
    (giver === "~ada" ? ada : dee).send("clue zeppelins 2");
  }
  await phone.sees("may turn up to 3");
  await inspect(desktop, "clues-guessing");
  const translated = () => phone.page.locator("font").allTextContents();
  await eventually(async () => (await translated()).includes("TO FIND: A 9, B 8"), translated);
  assert.deepEqual(await words.allTextContents(), expected);
});
