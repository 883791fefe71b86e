// The games in which everyone acts at once, with a terminal, a desktop and a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { DESKTOP, PHONE, eventually, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** @param {string} game */
async function gather(game) {
  const { ada, bob: phone } = await arcade.pair(game, PHONE);
  const desktop = await arcade.join(`/j/${ada.state.room}`, "cyd", DESKTOP);
  await ada.until((state) => state.party.length === 3);
  const inspectBoth = async (/** @type {string} */ name) => {
    for (const tab of [phone, desktop]) await inspect(tab, name);
  };
  return { ada, phone, desktop, inspectBoth };
}

test("Tall Tales is written, voted on and revealed", async () => {
  const { ada, phone, desktop, inspectBoth } = await gather("tall-tales --rounds 1 --pack room");
  ada.send("tales add zarf | a holder for a hot cup\nstart");
  await phone.field("Your answer").fill("A holder for a hot cup!");
  await phone.press("Send");
  await phone.sees("That is the true answer");
  assert.equal(await phone.field("Your answer").inputValue(), "A holder for a hot cup!");
  await phone.field("Your answer").fill("The <b>sound</b> of a Goat");
  await phone.press("Send");
  await phone.sees("Your answer is in: The <b>sound</b> of a Goat");
  await inspectBoth("tales-writing");
  await desktop.page.keyboard.type("Mud, mostly\n");
  ada.send("write a small hat that is worn by bakers on the first Monday of Lent");

  await desktop.sees("Which is true?");
  await phone.press(/holder for a hot cup/);
  await desktop.press(/sound<\/b> of a goat/);
  await phone.sees("Waiting for ~ada");
  await inspectBoth("tales-voting");
  const { answers } = await ada.until((state) => state.view);
  ada.send(`vote ${answers.findIndex((text) => text.includes("goat")) + 1}`);
  await phone.sees("You wrote it: +2");
  ada.send("pause");
  await inspectBoth("tales-reveal");
  ada.send("pause");
  assert.deepEqual(await ada.until((state) => state.result && state.view.scores), [0, 4, 0]);
  await inspectBoth("tales-scores");
});

test("a refusal is in sight above a phone's keyboard", async () => {
  const { ada, phone } = await gather("tall-tales --rounds 1 --pack room");
  ada.send("tales add zarf | a holder for a hot cup\nstart");
  await phone.field("Your answer").fill("a holder for a hot cup");
  await phone.page.setViewportSize({ width: 360, height: 340 });
  await phone.page.locator("html.cramped").waitFor({ state: "attached" });
  await phone.press("Send");
  const toast = await phone.page.locator(".toast", { hasText: "the true answer" }).boundingBox();
  const field = await phone.field("Your answer").boundingBox();
  assert.ok(toast.y >= 0 && toast.y + toast.height <= field.y, JSON.stringify(toast));
});

test("a struck answer does not linger where a screen reader was told it", async () => {
  const { ada, phone, desktop } = await gather("tall-tales --rounds 1 --pack open-prompts");
  ada.send("start");
  for (const [tab, answer] of [[phone, "Soup"], [desktop, "Mud"]]) {
    await tab.field("Your answer").fill(answer);
    await tab.press("Send");
  }
  ada.send("write a rude one");
  await phone.isTold("a rude one");
  const answers = await ada.until((state) => state.view?.answers);
  ada.send(`strike ${answers.indexOf("a rude one") + 1}\npause`);
  await eventually(
    async () => !(await phone.page.content()).includes("a rude one"),
    () => "the answer goes from the page",
  );
});

test("an answer that is not sent has its whole minute, and is then sent as it stands", async () => {
  const { ada, phone, desktop } = await gather("tall-tales --rounds 1");
  ada.send("start");
  await desktop.field("Your answer").fill("Mud");
  await desktop.press("Send");
  ada.send("write a goat");
  await phone.field("Your answer").fill("Half");
  await phone.field("Your answer").pressSequentially(" an answ");
  // Even a page that thinks that the minute has gone must leave ending it to the room.
  await phone.page.locator(".clock .countdown").evaluate((clock) => (clock.dataset.left = "1000"));
  const hasAtMost = (seconds) => (state) => {
    ada.send("look");
    return state.view.phase !== "writing" || state.view.seconds <= seconds;
  };
  for (const seconds of [50, 40, 30, 20]) await ada.until(hasAtMost(seconds));
  await phone.field("Your answer").pressSequentially("er");
  assert.ok((await ada.until((state) => state.view.answers)).includes("half an answer"));
});

test("a finger draws, and everyone sees the same picture, through a reload", async () => {
  const { ada, phone, desktop, inspectBoth } = await gather("doodle --rounds 1 --pack room");
  const paths = (tab) => tab.page.locator("#marks path").evaluateAll((all) => all.length);
  // The built-in pack could deal a key's name, such as "arrow", or a word that a wrong guess holds.
  ada.send("words add owl, igloo, hot dog, banjo, cactus, tulip, rocket, piano, wizard\nstart");
  const [word] = await ada.until((state) => state.view?.choices);
  ada.send("choose 1\nline 60,90 128,30 196,90 196,160 60,160 60,90 196,90");
  await phone.field("Your guess").fill("Zeppelin hangar");
  await phone.press("Guess");
  await desktop.sees("Zeppelin hangar");
  await inspectBoth("doodle-guessing");
  await phone.field("Your guess").fill(word);
  await phone.press("Guess");
  await desktop.page.keyboard.type(`${word}\n`);

  await phone.touch(phone.page.getByRole("list", { name: "Words" }).getByRole("button").last());
  await phone.press("blue");
  await phone.press("Thicker");
  await ada.until((state) => state.view.pen.width === "thick");
  const { x, y, width, height } = await phone.page
    .getByRole("img", { name: "The drawing" })
    .boundingBox();
  const circle = Array.from({ length: 50 }, (_, at) => [
    x + width / 2 + 80 * Math.cos(at / 8),
    y + height / 2 + 80 * Math.sin(at / 8),
  ]);
  await phone.drag(circle);
  const [stroke] = await ada.until(
    ({ view }) => view.strokes[0]?.points.length > 40 && view.strokes,
  );
  assert.deepEqual([stroke.colour, ada.state.view.strokes.length], ["blue", 1]);
  await desktop.page.reload();
  await eventually(
    async () => (await paths(desktop)) === 2,
    () => paths(desktop),
  );
  await desktop.page.keyboard.type("tin whistles\n");
  await desktop.sees("tin whistles");
  await inspectBoth("doodle-drawing");
  await phone.press("Clear");
  await eventually(
    async () => (await paths(desktop)) === 0,
    () => paths(desktop),
  );
  await phone.press("Undo");
  await eventually(
    async () => (await paths(desktop)) === 2,
    () => paths(desktop),
  );

  ada.send(`guess ${await phone.page.locator(".prompt .word").innerText()}`);
  await desktop.page.keyboard.type(`${await phone.page.locator(".prompt .word").innerText()}\n`);
  await desktop.sees("What will you draw?");
  await desktop.page.keyboard.press("1");
  await ada.until((state) => state.view.phase === "drawing" && state.view.drawer === "~cyd");
  ada.send("wipe");
  await phone.page.getByRole("list", { name: "The gallery" }).waitFor();
  assert.equal(await phone.page.getByRole("img", { name: "A drawing" }).count(), 2);
  await inspectBoth("doodle-gallery");
});

test("the picture is most of what a phone's keyboard leaves", async () => {
  const { ada, bob } = await arcade.pair("doodle", PHONE);
  ada.send("start");
  await ada.until((state) => state.view?.choices);
  ada.send("choose 1\nline 0,0 255,191");
  await bob.field("Your guess").focus();
  await bob.page.setViewportSize({ width: 360, height: 340 });
  const share = async () => {
    const box = await bob.page.getByRole("img", { name: "The drawing" }).boundingBox();
    return (box.width * box.height) / (360 * 340);
  };
  await eventually(async () => (await share()) > 0.55, share);
  const field = await bob.field("Your guess").boundingBox();
  assert.ok(field.y + field.height <= 340);
  await inspect(bob, "doodle-keyboard");
});

test("a television shows all twelve pictures of a gallery", async () => {
  const ada = await arcade.ssh("play doodle --friend --rounds 6");
  const bob = await arcade.ssh(`join ${ada.state.room}`);
  const viewport = { width: 1920, height: 1080 };
  const television = await arcade.visit(`/tv/${ada.state.room}`, { viewport });
  await ada.until((state) => state.party.length === 2);
  ada.send("start");
  for (let turn = 1; turn <= 12; turn++) {
    const { choices } = await ada.until(({ view }) => view?.turn === turn && view);
    const [drawer, guesser] = choices ? [ada, bob] : [bob, ada];
    const [word] = await drawer.until(({ view }) => view?.turn === turn && view.choices);
    drawer.send(`choose 1\nline 20,20 ${turn * 20},170 235,20`);
    await guesser.until(({ view }) => view?.turn === turn && view.strokes.length > 0);
    guesser.send(`guess ${word}`);
  }
  const pictures = television.page.getByRole("list", { name: "The gallery" }).getByRole("listitem");
  await pictures.first().waitFor();
  const inSight = () =>
    pictures.evaluateAll((all) => {
      const { top, bottom } = document.getElementById("board").getBoundingClientRect();
      const boxes = all.map((it) => it.getBoundingClientRect());
      return boxes.filter((it) => it.top >= top && it.bottom <= bottom && it.width > 200);
    });
  await eventually(async () => (await inSight()).length === 12, inSight);
  await inspect(television, "doodle-twelve");
});

test("a card of words can be read and marked on a phone", async () => {
  const { ada, phone, inspectBoth } = await gather(
    "bingo --pack meetings --daub manual --pace 0.3",
  );
  ada.send("start");
  const card = phone.page.getByRole("group", { name: "Your card" });
  const onCard = await eventually(
    async () =>
      (await card.getByRole("button").allInnerTexts()).at(23) &&
      card.getByRole("button").allInnerTexts(),
    () => "a card",
  );
  const called = ({ view }) => view.called.map((number) => view.words[number - 1]);
  const word = await ada.until(
    (state) => state.view && called(state).find((it) => onCard.includes(it)),
  );
  await phone.press(word);
  await card.getByRole("button", { name: word, pressed: true }).waitFor();
  const isCut = (cells) =>
    cells.filter((it) => it.scrollHeight > it.clientHeight).map((it) => it.innerText);
  assert.deepEqual(await card.getByRole("button").evaluateAll(isCut), []);
  // Runs in the page. A word that is broken lies on more than one line.
  const brokenWords = (cells) =>
    cells.flatMap(({ firstChild: text }) =>
      [...text.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
        const range = document.createRange();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1 ? [word] : [];
      }),
    );
  // The deal may put the five longest words in one row, which no phone holds.
  const roomy = card.locator('div:not([data-tight="broken"]) > button');
  assert.ok((await roomy.count()) >= 19);
  assert.deepEqual(await roomy.evaluateAll(brokenWords), []);
  const sizes = (cells) => cells.map((it) => parseFloat(getComputedStyle(it).fontSize));
  assert.ok(Math.min(...(await card.getByRole("button").evaluateAll(sizes))) > 11.5);
  await inspectBoth("bingo-words");
});

for (const [game, height] of [
  ["bingo --daub manual --cards 3 --pace 30", 640],
  ["bingo --daub manual --cards 3 --pace 30 --balls 90", 640],
  ["notakto --boards 6", 400],
]) {
  test(`boards take turns where their tiles would be too small to tap: ${game}`, async () => {
    const { ada, bob } = await arcade.pair(game, PHONE);
    await bob.page.setViewportSize({ width: 360, height });
    if (game.startsWith("bingo")) ada.send("start");
    const last = bob.page.locator("#board").getByRole("group").last();
    await bob.page.locator("[data-waiting]").first().waitFor();
    await inspect(bob, "taking-turns");
    await last.tap();
    await last.and(bob.page.locator(":not([data-waiting])")).waitFor();
    const tile = await last.getByRole("button").first().boundingBox();
    assert.ok(Math.min(tile.width, tile.height) >= 32, JSON.stringify(tile));
  });
}
