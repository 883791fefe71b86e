// Has the style sheet turn the player's head at the touch, before the server answers.

import { all } from "./page.js";

/** A turn that the server has not shown by now is one that it has refused. */
const LONGEST_GUESS_MS = 700;
/** @type {Record<string, string>} */
const OPPOSITE_WAYS = { up: "down", down: "up", left: "right", right: "left" };

let guessTimer = 0;

/** @param {string} way */
function isFacing(way) {
  return all(`.mine .facing.${way}`).length > 0;
}

function dropGuess() {
  clearTimeout(guessTimer);
  delete document.documentElement.dataset.turn;
}

/** @param {string} way */
export function guessTurn(way) {
  if (!(way in OPPOSITE_WAYS) || isFacing(way) || isFacing(OPPOSITE_WAYS[way])) return;
  dropGuess();
  document.documentElement.dataset.turn = way;
  guessTimer = window.setTimeout(dropGuess, LONGEST_GUESS_MS);
}

/** For each frame from the server, which has the last word. */
export function settleTurn() {
  const way = document.documentElement.dataset.turn;
  if (way && (isFacing(way) || isFacing(OPPOSITE_WAYS[way]))) dropGuess();
}
