// What the style sheet cannot work out: the size of a board's tiles, the space above a phone's
// keyboard, and the seconds on a clock.

const TILE_GAP = 8;
const URGENT_SECONDS = 10;
/** A phone has less than this above its keyboard. */
const CRAMPED_PIXELS = 460;
/** From this width a screen is short because it is on its side. */
const WIDE_PIXELS = 560;
const board = element("board", HTMLDivElement);
let boardSize = { width: 0, height: 0 };

/** The last layout. Boards must not change places because a caption has grown. */
let kept = { count: 0, columns: 0, width: 0 };
const WORTH_REARRANGING = 1.3;

/** The index of the large board, when boards take turns at being large. */
let inFront = 0;
/** The large board is this much larger than it must be, where there is room. */
const GENEROUS = 1.25;
const WIDEST_RATIO = 1.5;
/** A board whose squares would be smaller than the first has them at the second, and is panned. */
const SQUARE_PIXELS = { least: 24, panned: 32 };

/** @typedef {{width: number, height: number}} Size */

/**
 * How wide each of so many tiles is, in so many columns.
 * @param {Size} space
 * @param {{count: number, ratio: number}} tiles
 * @param {number} columns
 */
function tileWidth(space, { count, ratio }, columns) {
  const rows = Math.ceil(count / columns);
  const across = (space.width - TILE_GAP * (columns - 1)) / columns;
  const down = (space.height - TILE_GAP * (rows - 1)) / rows;
  return Math.floor(Math.min(across, down * ratio));
}

/**
 * Tries every number of columns, and takes the one that makes the tiles largest.
 * @param {Size} space
 * @param {{count: number, ratio: number}} tiles
 */
function arrange(space, tiles) {
  let best = { columns: 1, width: tileWidth(space, tiles, 1) };
  for (let columns = 2; columns <= tiles.count; columns++) {
    const width = tileWidth(space, tiles, columns);
    if (width > best.width) best = { columns, width };
  }
  return best;
}

/**
 * Makes one board large enough to tap, with the others small beside it or beneath it.
 * @param {HTMLElement} tiles
 * @param {number} ratio
 */
function takeTurns(tiles, ratio) {
  const { width, height } = boardSize;
  const boards = all(":scope > *", tiles);
  const large = Math.floor(Math.min(width, height * ratio, Number(tiles.dataset.least) * GENEROUS));
  const others = { count: boards.length - 1, ratio };
  const beside = arrange({ width: width - large - TILE_GAP, height }, others).width;
  const beneath = arrange({ width, height: height - large / ratio - TILE_GAP }, others).width;
  const [across, down] = [(width - large) / 2, (height - large / ratio) / 2].map(Math.floor);
  tiles.dataset.turns = beside > beneath ? "beside" : "beneath";
  board.style.setProperty("--margin", beside > beneath ? `${down}px 0` : `0 ${across}px`);
  board.style.setProperty("--row", "100%");
  board.style.setProperty("--tile", `${large}px`);
  for (const waiting of boards.filter((_, at) => at !== inFront % boards.length)) {
    waiting.dataset.waiting = "";
    waiting.style.setProperty("--tile", `${Math.max(beside, beneath)}px`);
  }
}

/** @param {Event} event */
function bringToFront({ target }) {
  const waiting = nearest(target, "[data-waiting]");
  if (!waiting) return;
  inFront = all(".tiles > *", board).indexOf(waiting);
  fitTiles();
}

/** @param {HTMLElement} sample A briefing's picture of its game. */
function fitSample(sample) {
  const [tiles] = all(".tiles", sample);
  if (!tiles) return;
  const space = { width: sample.clientWidth, height: sample.clientHeight };
  const ratio = Number(tiles.dataset.ratio ?? 1);
  const { width } = arrange(space, { count: tiles.children.length, ratio });
  sample.style.setProperty("--tile", `${width}px`);
  sample.style.setProperty("--ratio", String(ratio));
}

function showCursor() {
  all("[data-cursor]", board)[0]?.scrollIntoView({ block: "center", inline: "center" });
}

function fitTiles() {
  all(".sample").forEach(fitSample);
  const [tiles] = all(".tiles", board);
  // Words are best in one column, and a board with the rest beside it.
  flags.toggle("no-tiles", !tiles);
  flags.toggle("has-sheet", board.querySelector(".tiles .sheet") !== null);
  flags.toggle("real-time", board.querySelector("[data-step-ms]") !== null);
  flags.toggle("no-board", board.children.length === 0);
  if (!tiles || boardSize.width === 0) return;
  const count = tiles.children.length;
  const ratio = Number(
    tiles.dataset.ratio ?? Math.min(boardSize.width / boardSize.height, WIDEST_RATIO),
  );
  let best = arrange(boardSize, { count, ratio });
  const least = Number(tiles.dataset.least ?? 0);
  if (kept.count === count && kept.width === boardSize.width) {
    const width = tileWidth(boardSize, { count, ratio }, kept.columns);
    if (best.width < WORTH_REARRANGING * width && width >= least) {
      best = { columns: kept.columns, width };
    }
  }
  kept = { count, columns: best.columns, width: boardSize.width };
  const { stepMs, columns } = all("[data-step-ms], .squares", board)[0]?.dataset ?? {};
  const isPanned = "pans" in tiles.dataset && best.width < Number(columns) * SQUARE_PIXELS.least;
  if (isPanned) best.width = Number(columns) * SQUARE_PIXELS.panned;
  if (isPanned !== flags.contains("panned")) requestAnimationFrame(showCursor);
  flags.toggle("panned", isPanned);
  board.style.setProperty("--tile", `${best.width}px`);
  board.style.setProperty("--row", `${best.columns * (best.width + TILE_GAP)}px`);
  board.style.setProperty("--ratio", String(ratio));
  delete tiles.dataset.turns;
  for (const each of all(":scope > *", tiles)) {
    delete each.dataset.waiting;
    each.style.removeProperty("--tile");
  }
  if (count > 1 && best.width < least) takeTurns(tiles, ratio);
  for (const row of all(".worded > div", tiles)) {
    delete row.dataset.tight;
    for (const remedy of ["condensed", "broken"]) {
      if (row.scrollWidth > row.clientWidth) row.dataset.tight = remedy;
    }
  }
  board.style.setProperty("--step", `${stepMs ?? 0}ms`);
  board.style.setProperty("--columns", columns ?? "1");
}

/** A row of tabs may be wider than the screen. */
function showCurrentTabs() {
  for (const tab of all(".choices [aria-current]")) {
    const row = tab.parentElement;
    row?.scrollTo({ left: tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2 });
  }
}

/** While a move is typed on a phone, all that is not needed for it gives way to the keyboard. */
function fitKeyboard() {
  const isShort = (window.visualViewport?.height ?? innerHeight) < CRAMPED_PIXELS;
  const isUpright = innerWidth < WIDE_PIXELS || document.activeElement instanceof HTMLInputElement;
  const isChatting = flags.contains("chatting");
  flags.toggle("cramped", isShort && isUpright && !isChatting && all(".move-line").length > 0);
}

/** iOS does not shrink the page for its keyboard, but scrolls it. */
function fitViewport() {
  const { style } = document.documentElement;
  if (!window.visualViewport || window.visualViewport.scale > 1.01) return;
  style.setProperty("--height", `${window.visualViewport.height}px`);
  fitKeyboard();
  style.setProperty("--top", `${window.visualViewport.offsetTop}px`);
  if (document.activeElement instanceof HTMLInputElement) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
}

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function showStopwatches() {
  for (const watch of all(".stopwatch")) {
    const { elapsed, since } = watch.dataset;
    if (elapsed !== undefined) {
      watch.dataset.since = String(performance.now() - Number(elapsed));
      delete watch.dataset.elapsed;
    } else if (since === undefined) continue;
    const seconds = Math.floor((performance.now() - Number(watch.dataset.since)) / 1000);
    const text = minutesAndSeconds(seconds);
    if (watch.textContent !== text) watch.textContent = text;
  }
}

function showClocks() {
  showStopwatches();
  for (const clock of all(".countdown")) {
    const { left, until } = clock.dataset;
    if (left !== undefined) {
      clock.dataset.until = String(performance.now() + Number(left));
      delete clock.dataset.left;
    } else if (until === undefined) continue;
    const seconds = Math.ceil((Number(clock.dataset.until) - performance.now()) / 1000);
    const isLong = seconds > 60 && clock.closest(".clock") !== null;
    const text = isLong ? minutesAndSeconds(seconds) : String(Math.max(seconds, 1));
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  }
}

function watchLayout() {
  new ResizeObserver(([{ contentRect }]) => {
    boardSize = contentRect;
    fitTiles();
  }).observe(board);
  board.addEventListener("click", bringToFront);
  board.addEventListener("focusin", bringToFront);
  // A QR code may unfold below the part of the page that is in sight.
  const showUnfolded = (/** @type {Event} */ { target }) =>
    nearest(target, ".invitation details[open]")?.scrollIntoView({ block: "nearest" });
  stage.addEventListener("toggle", showUnfolded, { capture: true });
  window.visualViewport?.addEventListener("resize", fitViewport);
  window.visualViewport?.addEventListener("scroll", fitViewport);
  setInterval(showClocks, 200);
}
