// A grid of cells on a canvas. The server decides what is in each.

import { paintShape } from "./shapes.js";

/**
 * @typedef {{ink: number | null, ground: number | null, attributes: number}} Pen
 * @typedef {{symbol: string, columns: number, pen: Pen}} Cell
 */

const [BOLD, DIM, UNDERLINED, REVERSED] = [1, 2, 4, 8];
const FONTS = 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace';
/** @type {Cell} */
const BLANK = { symbol: " ", columns: 1, pen: { ink: null, ground: null, attributes: 0 } };
/** The right half of a wide character. */
const COVERED = { ...BLANK, symbol: "", columns: 0 };

/** @param {number} colour */
function css(colour) {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

/**
 * The grid that a space should hold: 40 columns on an upright phone, or what its game asks for,
 * and else at least 80x24 where the letters can still be read.
 * @param {number} width
 * @param {number} height
 * @param {number} asked
 * @returns {number} The width of a cell in CSS pixels. It is twice as high.
 */
function cellWidthFor(width, height, asked) {
  if (height > width && width < 600) return Math.min(width / Math.max(asked, 40), height / 2 / 26);
  const roomy = Math.max(Math.min(width / 120, height / 2 / 36), 10);
  return Math.min(roomy, width / 80, height / 2 / 24);
}

export class Screen {
  /** @type {Cell[][]} */
  #cells = [];
  #pen = BLANK.pen;
  #x = 0;
  #y = 0;
  /** @type {[number, number] | null} */
  caret = null;
  columnsAskedFor = 0;
  /** The rows that have changed since they were painted. */
  #stale = new Set([0]);
  #isFrameDue = false;
  /** In the device's own pixels, and whole, so that edges are sharp. */
  #cellWidth = 10;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#fitCanvas());
  }

  /**
   * @param {HTMLElement} space
   * @returns {[number, number]} Columns and rows.
   */
  measure({ clientWidth, clientHeight }) {
    const density = window.devicePixelRatio;
    const wanted = cellWidthFor(clientWidth, clientHeight, this.columnsAskedFor);
    this.#cellWidth = Math.max(3, Math.floor(wanted * density));
    const size = this.#cellWidth / density;
    return [Math.floor(clientWidth / size), Math.floor(clientHeight / size / 2)];
  }

  /** In CSS pixels. */
  get cellSize() {
    return this.#cellWidth / window.devicePixelRatio;
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {[number, number]}
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = [(clientX - left) / this.cellSize, (clientY - top) / this.cellSize / 2];
    return [Math.max(0, Math.floor(x)), Math.max(0, Math.floor(y))];
  }

  text() {
    const rows = this.#cells.map((row) => row.map((cell) => cell.symbol).join("").trimEnd());
    return rows.join("\n");
  }

  /** @param {import("./wire.js").Drawing} step */
  apply(step) {
    if (typeof step === "string") {
      for (const symbol of step) this.#put(symbol, 1);
    } else if (step[0] === "cluster") {
      this.#put(step[1], step[2]);
    } else if (step[0] === "at") {
      [, this.#x, this.#y] = step;
    } else if (step[0] === "pen") {
      this.#pen = { ink: step[1], ground: step[2], attributes: step[3] };
    } else if (step[0] === "caret") {
      for (const place of [this.caret, step[1]]) this.#touch(place?.[1] ?? 0);
      this.caret = step[1];
    } else {
      this.#cells = Array.from({ length: step[2] }, () => Array(step[1]).fill(BLANK));
      [this.#x, this.#y, this.#pen] = [0, 0, BLANK.pen];
      this.#fitCanvas();
    }
  }

  /**
   * @param {string} symbol
   * @param {number} columns
   */
  #put(symbol, columns) {
    const row = this.#cells[this.#y];
    row[this.#x] = { symbol, columns, pen: this.#pen };
    if (columns > 1) row[this.#x + 1] = COVERED;
    this.#x += columns;
    this.#touch(this.#y);
  }

  #fitCanvas() {
    const [columns, rows] = [this.#cells[0]?.length ?? 0, this.#cells.length];
    this.canvas.width = columns * this.#cellWidth;
    this.canvas.height = rows * this.#cellWidth * 2;
    this.canvas.style.width = `${columns * this.cellSize}px`;
    this.canvas.style.height = `${rows * this.cellSize * 2}px`;
    this.#cells.forEach((_, y) => this.#touch(y));
  }

  /** @param {number} y */
  #touch(y) {
    this.#stale.add(y);
    if (!this.#isFrameDue) requestAnimationFrame(() => this.#paint());
    this.#isFrameDue = true;
  }

  #paint() {
    this.#isFrameDue = false;
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!context) return;
    const { color, backgroundColor } = getComputedStyle(this.canvas);
    const [width, height] = [this.#cellWidth, this.#cellWidth * 2];
    context.textAlign = "center";
    for (const y of this.#stale) {
      // A tall letter must not leave marks on a row that is not being painted.
      context.save();
      context.beginPath();
      context.rect(0, y * height, this.canvas.width, height);
      context.clip();
      this.#cells[y]?.forEach((cell, x) => {
        const box = { context, x: x * width, y: y * height, width: width * cell.columns, height };
        if (cell !== COVERED) paintCell(box, cell, color, backgroundColor);
      });
      if (this.caret?.[1] === y) {
        context.fillStyle = color;
        context.fillRect(this.caret[0] * width, y * height, Math.ceil(width / 5), height);
      }
      context.restore();
    }
    this.#stale.clear();
    this.canvas.textContent = this.text();
  }
}

/**
 * @param {import("./shapes.js").Box} box
 * @param {Cell} cell
 * @param {string} usualInk
 * @param {string} usualGround
 */
function paintCell(box, { symbol, pen }, usualInk, usualGround) {
  const { context, x, y, width, height } = box;
  let ink = pen.ink === null ? usualInk : css(pen.ink);
  let ground = pen.ground === null ? usualGround : css(pen.ground);
  if (pen.attributes & REVERSED) [ink, ground] = [ground, ink];
  context.fillStyle = ground;
  context.fillRect(x, y, width, height);
  context.fillStyle = ink;
  if (pen.attributes & UNDERLINED) context.fillRect(x, y + height * 0.9, width, height / 16);
  if (symbol === " " || paintShape(box, symbol, ground)) return;
  context.font = `${pen.attributes & BOLD ? "bold " : ""}${height * 0.82}px ${FONTS}`;
  context.globalAlpha = pen.attributes & DIM ? 0.6 : 1;
  context.fillText(symbol, x + width / 2, y + height * 0.78, width);
  context.globalAlpha = 1;
}
