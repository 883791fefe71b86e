// There is one cursor, and it is the focus.

import { test } from "node:test";

import { DESKTOP, eventually, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** @param {import("playwright-core").Locator} control */
const hasFocus = (control) => control.evaluate((it) => it === document.activeElement);

/** @param {import("playwright-core").Locator} control */
async function tabTo(control) {
  await eventually(
    async () => (await hasFocus(control)) || control.page().keyboard.press("Tab"),
    () => `Tab reaching ${control}`,
  );
}

/**
 * @param {import("playwright-core").Locator} from
 * @param {string} arrow
 * @param {import("playwright-core").Locator} to
 */
async function assertArrowLeads(from, arrow, to) {
  await tabTo(from);
  await from.page().keyboard.press(arrow);
  await eventually(
    () => hasFocus(to),
    () => from.page().evaluate(() => `the focus is on ${document.activeElement.outerHTML}`),
  );
}

/** A guest whose play key is z. */
async function withOwnPlayKey() {
  const tab = await arcade.lobby(DESKTOP);
  await tab.press("Settings");
  await tab.press(/^Keys/);
  await tab.press(/play where the cursor is/i);
  await tab.sees("Press the new key");
  await tab.page.keyboard.press("z");
  await tab.button(/^\*z/).waitFor();
  return tab;
}

test("a play key of the player's own plays the square that has the focus", async () => {
  const tab = await withOwnPlayKey();
  await tab.page.goto(arcade.address("/play/notakto"));
  await tab.press("Against the bot");
  await tab.page.getByRole("combobox", { name: "Boards" }).waitFor();
  await tab.press("Play");
  await tabTo(tab.button("A7"));
  await tab.page.keyboard.press("z");
  await tab.isTold("You played");
  await tab.isTold("You played A7");
});

test("a play key of the player's own plays no column while the focus is elsewhere", async () => {
  const tab = await withOwnPlayKey();
  await tab.page.goto(arcade.address("/play/four-in-a-row"));
  await tab.press("Play");
  await tab.button("Column 4").waitFor();
  await tabTo(tab.button("Menu"));
  await tab.page.keyboard.press("z");
  await tab.button("Resign").waitFor();
  await tab.press("Back");
  await tab.button("Column 4").waitFor();
});

test("the arrows go on from the focus in the lobby", async () => {
  const tab = await arcade.lobby(DESKTOP);
  const games = tab.page.getByRole("list", { name: "Alone" }).getByRole("button");
  await assertArrowLeads(games.nth(3), "ArrowRight", games.nth(4));
  await assertArrowLeads(tab.button(/^Today/), "ArrowRight", games.first());
});

for (const [game, from, arrow, to] of [
  ["notakto", "A7", "ArrowRight", "A8"],
  ["four-in-a-row", "Column 6", "ArrowRight", "Column 7"],
]) {
  test(`the arrows go on from the focus in ${game}`, async () => {
    const { bob } = await arcade.pair(`${game} --first them`, DESKTOP);
    await bob.sees("Your turn");
    await assertArrowLeads(bob.button(from), arrow, bob.button(to));
  });
}

test("the arrows go on from the focus on the second of two Bingo cards", async () => {
  const { ada, bob } = await arcade.pair("bingo --daub manual --pace 30", DESKTOP);
  const cards = bob.page.getByRole("group", { name: "Your card" });
  ada.send("start");
  await bob.page.getByText("More", { exact: true }).click();
  await bob.press("Change my number of cards");
  await bob.sees("2 cards from the next round");
  ada.send("stop\nstart");
  const squares = cards.nth(1).getByRole("button");
  await assertArrowLeads(squares.nth(6), "ArrowRight", squares.nth(7));
  await assertArrowLeads(squares.nth(11), "ArrowRight", cards.nth(1).getByText("★"));
});

test("the arrows go on from the focus on a ballot", async () => {
  const { ada, bob } = await arcade.pair("tall-tales --rounds 1", DESKTOP);
  const cyd = await arcade.ssh(`join ${ada.state.room}`);
  const dee = await arcade.ssh(`join ${ada.state.room}`);
  ada.send("start");
  await bob.field("Your answer").fill("Mud, mostly");
  await bob.press("Send");
  ada.send("write a small hat");
  cyd.send("write a large goat");
  dee.send("write a wet Monday");
  await bob.sees("Which is true?");
  await bob.sees("yours");
  const answers = bob.page.getByRole("list", { name: "The answers" }).getByRole("button");
  const count = await answers.count();
  for (let at = 0; at < count; at++) {
    await assertArrowLeads(answers.nth(at), "ArrowUp", answers.nth((at + count - 1) % count));
  }
});

test("the arrows go on from the focus among the words to draw", async () => {
  const { ada, bob } = await arcade.pair("doodle", DESKTOP);
  await arcade.ssh(`join ${ada.state.room}`);
  ada.send("start");
  await ada.until((state) => state.view?.choices);
  ada.send("choose 1\nwipe");
  const words = bob.page.getByRole("list", { name: "Words to draw" }).getByRole("button");
  await assertArrowLeads(words.nth(1), "ArrowDown", words.nth(2));
});
