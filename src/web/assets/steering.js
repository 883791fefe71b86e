// Has the style sheet turn the player's head at the touch, before the server answers.

/** A turn that has not been shown after this and two steps is one that the server refused. */
const LONGEST_ROUND_TRIP_MS = 500;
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

/** During a countdown a turn waits, so its time runs only once the snake moves. */
function dropGuessLater() {
  const stepMs = Number(all(".field")[0]?.getAttribute("data-step-ms") ?? 0);
  const isWaiting = all(".mine .snake:not(.moving)").length > 0;
  const wait = LONGEST_ROUND_TRIP_MS + 2 * stepMs;
  guessTimer = window.setTimeout(isWaiting ? dropGuessLater : dropGuess, wait);
}

/** @param {string} way */
function guessTurn(way) {
  const guess = document.documentElement.dataset.turn;
  const isGoing = (/** @type {string} */ it) => (guess ? guess === it : isFacing(it));
  if (isGoing(way) || isGoing(OPPOSITE_WAYS[way])) return;
  dropGuess();
  document.documentElement.dataset.turn = way;
  dropGuessLater();
}

/** For each frame from the server, which has the last word. */
function settleTurn() {
  const way = document.documentElement.dataset.turn;
  if (way && (isFacing(way) || all(".mine").length === 0)) dropGuess();
}
