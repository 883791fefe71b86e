// Frames that leave a far server before a turn has reached it show the snake going straight on.
// The server will count the turn for the step that was seen, so this draws the snake as it will be.

/**
 * @typedef {[number, number]} BoxCell
 * @typedef {{cells: BoxCell[], heading: string, step: number, isTeetering: boolean,
 *   side: number, wraps: boolean}} SentSnake
 * @typedef {{way: string, until: number, made?: {step: number, cell: BoxCell}}} UnseenTurn
 * @typedef {{trail: BoxCell[], heading: string, step: number, movedAt: number,
 *   turns: UnseenTurn[]}} Forecast
 */

/** @type {Record<string, BoxCell>} */
const STRIDES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** A turn that the server has not shown after this is one that it never will. */
const TIME_TO_AGREE_MS = 1000;
const MOST_QUEUED_TURNS = 3;

/** @type {Forecast | null} */
let forecast = null;

/** @returns {SentSnake | null} Only while a far player's own snake is moving. */
function sentSnake() {
  const [field] = all(".field[data-far]");
  if (!field) return null;
  const [side, wraps] = [Number(field.dataset.columns), field.classList.contains("open")];
  return { ...JSON.parse(field.dataset.far ?? ""), side, wraps };
}

/**
 * @param {BoxCell} cell
 * @param {string} way
 * @param {SentSnake} box
 * @returns {BoxCell | null} Nothing for a wall.
 */
function cellBeside([x, y], way, { side, wraps }) {
  const [across, down] = [x + STRIDES[way][0], y + STRIDES[way][1]];
  const isInside = Math.min(across, down) >= 0 && Math.max(across, down) < side;
  return isInside || wraps ? [(across + side) % side, (down + side) % side] : null;
}

/**
 * The place beside `from` on the way to `to`, which is outside the box if the way wraps round.
 * @param {BoxCell} from
 * @param {BoxCell} to
 * @returns {BoxCell}
 */
function towards(from, to) {
  const stride = (/** @type {number} */ gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  return [from[0] + stride(to[0] - from[0]), from[1] + stride(to[1] - from[1])];
}

/** @param {BoxCell[]} cells */
function pathThrough(cells) {
  let path = `M${cells[0]}h0`;
  for (const [at, cell] of cells.slice(1).entries()) {
    const out = towards(cells[at], cell);
    path += `${out}` === `${cell}` ? `L${cell}` : `L${out}M${towards(cell, cells[at])}L${cell}`;
  }
  return path;
}

/**
 * Moves the parts that `games/snake/svg.rs` has written.
 * @param {Forecast} forecast
 * @param {number} length
 */
function drawForecast({ trail, heading, movedAt }, length) {
  const snake = document.querySelector(".mine .snake");
  if (!snake) return;
  const [head, tail] = [trail[0], trail[Math.min(length, trail.length) - 1]];
  const paths = {
    ".body": pathThrough(trail.slice(1, length)),
    ".neck": `M${towards(head, trail[1])}L${head}`,
    ".tail": trail[length] ? `M${tail}L${towards(tail, trail[length])}` : "",
  };
  for (const [part, path] of Object.entries(paths)) {
    snake.querySelectorAll(part).forEach((it) => it.setAttribute("d", path));
  }
  const face = snake.querySelector(".facing");
  face?.setAttribute("class", `facing ${heading}`);
  face?.parentElement?.setAttribute("transform", `translate(${head})`);
  // Its sliding begins again, as far along as the step is.
  snake.setAttribute("class", "snake green");
  snake.getAnimations({ subtree: true });
  snake.classList.add("moving");
  for (const sliding of snake.getAnimations({ subtree: true })) {
    sliding.currentTime = performance.now() - movedAt;
  }
}

/**
 * @param {Forecast} forecast
 * @param {SentSnake} sent
 * @returns {boolean} Whether it took a step, to keep pace with the server.
 */
function stepForecast(forecast, sent) {
  const turn = forecast.turns.find((it) => !it.made);
  const heading = turn?.way ?? forecast.heading;
  const cell = cellBeside(forecast.trail[0], heading, sent);
  if (!cell || forecast.step >= sent.step + Number(sent.isTeetering)) return false;
  Object.assign(forecast, { heading, step: forecast.step + 1, movedAt: performance.now() });
  forecast.trail.unshift(cell);
  forecast.trail.splice(sent.cells.length + 1);
  if (turn) turn.made = { step: forecast.step, cell };
  return true;
}

/**
 * Drops the turns that the server has made too.
 * @param {UnseenTurn[]} turns
 * @param {SentSnake} sent
 * @returns {boolean} Whether it may still make the rest.
 */
function dropAgreedTurns(turns, sent) {
  const isAgreed = (/** @type {UnseenTurn} */ { made }) =>
    made !== undefined && `${sent.cells[sent.step - made.step]}` === `${made.cell}`;
  while (turns.length > 0 && isAgreed(turns[0])) turns.shift();
  const [next] = turns;
  return !next || (next.way !== sent.heading && performance.now() < next.until);
}

/** For each frame from the server. */
function followForecast() {
  const sent = sentSnake();
  if (!forecast || !sent) return void (forecast = null);
  const before = forecast.step;
  while (stepForecast(forecast, sent));
  const isLikely = dropAgreedTurns(forecast.turns, sent);
  // The server's own snake takes over as a step begins, when the change cannot be seen.
  const isDone = forecast.turns.length === 0 && (forecast.step > before || sent.isTeetering);
  if (isLikely && !isDone) drawForecast(forecast, sent.cells.length);
  else forecast = null;
}

/**
 * @param {string} way
 * @returns {string} The step that it is a turn for, or nothing if the server is near.
 */
function forecastTurn(way) {
  const sent = sentSnake();
  if (!sent) return "";
  const { cells, heading, step } = sent;
  const next = forecast ?? { trail: cells, heading, step, movedAt: 0, turns: [] };
  const queued = next.turns.filter((turn) => !turn.made);
  const last = queued.at(-1)?.way ?? next.heading;
  // At a wall, the snake may face a way in which it has not moved.
  const isReversal =
    queued.length > 0
      ? STRIDES[way].every((stride, axis) => stride === -STRIDES[last][axis])
      : `${cellBeside(next.trail[0], way, sent)}` === `${next.trail[1]}`;
  if (way !== last && !isReversal && queued.length < MOST_QUEUED_TURNS) {
    next.turns.push({ way, until: performance.now() + TIME_TO_AGREE_MS });
    forecast = next;
  }
  return String(next.step);
}
