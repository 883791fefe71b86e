// What the style sheet cannot work out: the size of a board's tiles, the space above a phone's
// keyboard, and the seconds on a clock.

import { all, element, flags } from "./page.js";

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

/** Tries every number of columns, and takes the one that makes the tiles largest. */
export function fitTiles() {
  const [tiles] = all(".tiles", board);
  // Words are best in one column, and a board with the rest beside it.
  flags.toggle("no-tiles", !tiles);
  flags.toggle("has-sheet", board.querySelector(".sheet") !== null);
  flags.toggle("no-board", board.children.length === 0);
  if (!tiles || boardSize.width === 0) return;
  const [count, ratio] = [tiles.children.length, Number(tiles.dataset.ratio)];
  const sizeWith = (/** @type {number} */ columns) => {
    const rows = Math.ceil(count / columns);
    const across = (boardSize.width - TILE_GAP * (columns - 1)) / columns;
    const down = (boardSize.height - TILE_GAP * (rows - 1)) / rows;
    return Math.floor(Math.min(across, down * ratio));
  };
  let best = 1;
  for (let columns = 2; columns <= count; columns++) {
    if (sizeWith(columns) > sizeWith(best)) best = columns;
  }
  const isSameBoard = kept.count === count && kept.width === boardSize.width;
  if (isSameBoard && sizeWith(best) < WORTH_REARRANGING * sizeWith(kept.columns)) {
    best = kept.columns;
  }
  kept = { count, columns: best, width: boardSize.width };
  board.style.setProperty("--tile", `${sizeWith(best)}px`);
  board.style.setProperty("--row", `${best * (sizeWith(best) + TILE_GAP)}px`);
  board.style.setProperty("--ratio", String(ratio));
  const { stepMs, columns } = all("[data-step-ms]", board)[0]?.dataset ?? {};
  board.style.setProperty("--step", `${stepMs ?? 0}ms`);
  board.style.setProperty("--columns", columns ?? "1");
}

/** A row of tabs may be wider than the screen. */
export function showCurrentTabs() {
  for (const tab of all(".choices [aria-current]")) {
    const row = tab.parentElement;
    row?.scrollTo({ left: tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2 });
  }
}

/** While a move is typed on a phone, all that is not needed for it gives way to the keyboard. */
export function fitKeyboard() {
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

export function showClocks() {
  for (const clock of all(".countdown")) {
    const { left, until } = clock.dataset;
    if (left !== undefined) {
      clock.dataset.until = String(performance.now() + Number(left));
      delete clock.dataset.left;
    } else if (until === undefined) continue;
    const seconds = Math.ceil((Number(clock.dataset.until) - performance.now()) / 1000);
    const text = String(Math.max(seconds, 1));
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  }
}

export function watchLayout() {
  new ResizeObserver(([{ contentRect }]) => {
    boardSize = contentRect;
    fitTiles();
  }).observe(board);
  window.visualViewport?.addEventListener("resize", fitViewport);
  window.visualViewport?.addEventListener("scroll", fitViewport);
  setInterval(showClocks, 200);
}
