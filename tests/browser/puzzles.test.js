// The puzzles under a finger.

import { test } from "node:test";

import { PHONE, sharedArcade } from "./support.js";

const arcade = await sharedArcade();

/** @param {RegExp} game */
async function alone(game) {
  const tab = await arcade.lobby(PHONE);
  await tab.press(game);
  await tab.press("Play");
  await tab.page.getByRole("group", { name: "The board" }).waitFor();
  return tab;
}

test("a word is tapped out, and one that is refused stays to be mended", async () => {
  const tab = await alone(/^Five Letters/);
  for (const key of ["F", "J", "O", "R", "X", "Go"]) await tab.press(key);
  await tab.sees(/FJORX/);
  for (const key of ["Del", "D", "Go"]) await tab.press(key);
  await tab.button(/^J, /).waitFor();
});

test("a long press flags a square, and does not open it", async () => {
  const tab = await alone(/^Mines/);
  const { x, y } = await tab.button(/: closed$/).boundingBox();
  const session = await tab.page.context().newCDPSession(tab.page);
  const touchPoints = [{ x: x + 10, y: y + 10 }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await tab.sees("Mines to flag: 9.");
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.press("Flag");
  await tab.press(/: closed$/);
  await tab.sees("Mines to flag: 8.");
});

test("swipes slide the tiles until two of them join", async () => {
  const tab = await alone(/^2048/);
  const { x, y } = await tab.page.getByRole("group", { name: "The board" }).boundingBox();
  /** @type {[number, number][]} */
  const corners = [[x + 60, y + 60], [x + 200, y + 60], [x + 200, y + 200], [x + 60, y + 200]];
  for (let swipe = 0; swipe < 20; swipe++) {
    await tab.drag([corners[swipe % 4], corners[(swipe + 1) % 4]]);
  }
  await tab.sees(/^Score: [1-9]/);
});

test("the tap that follows a quick swipe is not lost", async () => {
  const tab = await alone(/^2048/);
  const { x, y } = await tab.page.getByRole("group", { name: "The board" }).boundingBox();
  const leave = await tab.button("Leave").boundingBox();
  await tab.drag([0, 1, 2, 3, 4, 5].map((step) => [x + 60 + 35 * step, y + 60]));
  await tab.page.touchscreen.tap(leave.x + leave.width / 2, leave.y + leave.height / 2);
  await tab.sees(/^Leave this room/);
});

test("a digit goes into the square that was tapped", async () => {
  const tab = await alone(/^Sudoku/);
  const square = tab.page.getByRole("button", { name: /: empty$/ }).last();
  const [spot] = (await square.getAttribute("aria-label")).split(":");
  await tab.touch(square);
  await tab.press("5");
  await tab.button(new RegExp(`^${spot}: 5`)).waitFor();
  await tab.press("Undo");
  await tab.button(`${spot}: empty`).waitFor();
});
