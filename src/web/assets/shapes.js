// Blocks and lines are painted as shapes, because fonts leave gaps between them.

/**
 * Left, top, right and bottom, in halves of a cell.
 * @type {Record<string, number[][]>}
 */
const BLOCKS = {
  "█": [[0, 0, 2, 2]],
  "▀": [[0, 0, 2, 1]],
  "▄": [[0, 1, 2, 2]],
  "▁": [[0, 1.75, 2, 2]],
  "▂": [[0, 1.5, 2, 2]],
  "▃": [[0, 1.25, 2, 2]],
  "▅": [[0, 0.75, 2, 2]],
  "▆": [[0, 0.5, 2, 2]],
  "▇": [[0, 0.25, 2, 2]],
  "▌": [[0, 0, 1, 2]],
  "▐": [[1, 0, 2, 2]],
  "▘": [[0, 0, 1, 1]],
  "▝": [[1, 0, 2, 1]],
  "▖": [[0, 1, 1, 2]],
  "▗": [[1, 1, 2, 2]],
  "▛": [[0, 0, 2, 1], [0, 1, 1, 2]],
  "▜": [[0, 0, 2, 1], [1, 1, 2, 2]],
  "▙": [[0, 0, 1, 1], [0, 1, 2, 2]],
  "▟": [[1, 0, 2, 1], [0, 1, 2, 2]],
};

/** @type {Record<string, number>} */
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };

/** Which ways each character's lines go from the middle: left, right, up and down. */
const ARMS = ["lr", "ud", "rd", "ld", "ru", "lu", "rud", "lud", "lrd", "lru", "lrud"];
const THIN = "─│┌┐└┘├┤┬┴┼";
const ROUND = "  ╭╮╰╯";
const THICK = "━┃┏┓┗┛┣┫┳┻╋";
const DOUBLE = "═║╔╗╚╝╠╣╦╩╬";

/**
 * @typedef {{context: CanvasRenderingContext2D, x: number, y: number, width: number,
 *   height: number}} Box
 */

/**
 * @param {Box} box
 * @param {string} arms
 * @param {number} thickness
 */
function paintArms({ context, x, y, width, height }, arms, thickness) {
  const left = x + Math.floor(width / 2) - Math.floor(thickness / 2);
  const top = y + Math.floor(height / 2) - Math.floor(thickness / 2);
  if (arms.includes("l")) context.fillRect(x, top, left + thickness - x, thickness);
  if (arms.includes("r")) context.fillRect(left, top, x + width - left, thickness);
  if (arms.includes("u")) context.fillRect(left, y, thickness, top + thickness - y);
  if (arms.includes("d")) context.fillRect(left, top, thickness, y + height - top);
}

/**
 * @param {Box} box
 * @param {string} arms
 * @param {number} thickness
 */
function paintRoundCorner({ context, x, y, width, height }, arms, thickness) {
  const middleX = x + Math.floor(width / 2) + (thickness % 2) / 2;
  const middleY = y + Math.floor(height / 2) + (thickness % 2) / 2;
  const endX = arms.includes("l") ? x : x + width;
  context.beginPath();
  context.moveTo(middleX, arms.includes("u") ? y : y + height);
  context.arcTo(middleX, middleY, endX, middleY, Math.abs(endX - middleX));
  context.lineTo(endX, middleY);
  context.lineWidth = thickness;
  context.strokeStyle = context.fillStyle;
  context.stroke();
}

/**
 * Paints in the context's fill style.
 * @param {Box} box
 * @param {string} symbol
 * @param {string} ground
 * @returns {boolean} Whether the symbol is a shape.
 */
export function paintShape(box, symbol, ground) {
  const { context, x, y, width, height } = box;
  const thin = Math.max(1, Math.round(width / 9));
  const across = (/** @type {number} */ halves) => Math.floor((halves * width) / 2);
  const down = (/** @type {number} */ halves) => Math.floor((halves * height) / 2);
  if (symbol in BLOCKS) {
    for (const [left, top, right, bottom] of BLOCKS[symbol]) {
      const size = [across(right) - across(left), down(bottom) - down(top)];
      context.fillRect(x + across(left), y + down(top), size[0], size[1]);
    }
  } else if (symbol in SHADES) {
    context.globalAlpha = SHADES[symbol];
    context.fillRect(x, y, width, height);
    context.globalAlpha = 1;
  } else if (THIN.includes(symbol)) {
    paintArms(box, ARMS[THIN.indexOf(symbol)], thin);
  } else if (ROUND.includes(symbol)) {
    paintRoundCorner(box, ARMS[ROUND.indexOf(symbol)], thin);
  } else if (THICK.includes(symbol)) {
    paintArms(box, ARMS[THICK.indexOf(symbol)], thin * 3);
  } else if (DOUBLE.includes(symbol)) {
    paintArms(box, ARMS[DOUBLE.indexOf(symbol)], thin * 3);
    context.fillStyle = ground;
    paintArms(box, ARMS[DOUBLE.indexOf(symbol)], thin);
  } else {
    return false;
  }
  return true;
}
