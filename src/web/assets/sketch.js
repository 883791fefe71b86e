// What is written or drawn on a board. Both go to the server as lines, in the words of line mode.

/** Points are gathered for this long, and sent together. */
const BATCH_MS = 25;
/** In the sheet's own units. Nearer points add nothing that can be seen. */
const SHORTEST_STEP = 2;
/** Twice a slow round trip, after which the server's copy of a stroke has come. */
const WET_MS = 700;

/** @type {(HTMLInputElement | null)[]} For each line not yet answered, the field that it was in. */
const unanswered = [];
/** The unfinished line that was last sent. */
let roomsCopy = "";
/** @type {Stroke | null} */
let stroke = null;

/**
 * @param {string} text
 * @param {HTMLInputElement | null} field
 */
function sendLine(text, field) {
  const isSent = wire.send({ line: { text, seen: shown.moment } });
  if (isSent) unanswered.push(field);
  return isSent;
}

/** @param {boolean} isTaken A line that was refused goes back in its field, to be changed. */
function settleMove(isTaken) {
  const field = unanswered.shift();
  if (field && !isTaken && field.value === "") field.value = field.dataset.sent ?? "";
}

/** The connection has gone. Any stroke ends here, since the rest of it would reach nobody. */
function forgetMoves() {
  stroke?.wet.remove();
  stroke = null;
  while (unanswered.length > 0) settleMove(false);
}

/** @param {[number, string]} marks How many stay, and those that follow them. */
function showMarks([kept, html]) {
  const group = document.getElementById("marks");
  if (!group) return;
  while (group.children.length > kept) group.lastElementChild?.remove();
  group.insertAdjacentHTML("beforeend", html);
}

/** @param {Element} added A phone's keyboard should come up only for a tap. */
function focusNewField(added) {
  const isWanted = flags.contains("has-keys") && !nearest(document.activeElement, "dialog, #say");
  if (isWanted && added instanceof HTMLInputElement && nearest(added, "form.move-line"))
    added.focus();
}

/** The room keeps what has been typed, and hands it in if the clock runs out. */
function sendUnfinishedLine() {
  const [field] = all(".sends-itself input");
  const text = field instanceof HTMLInputElement && `${field.form?.dataset.word} ${field.value}`;
  // The room's copy goes with its step, and with the connection that brought it.
  if (!text || !wire.isUp) roomsCopy = "";
  else if (text !== roomsCopy && wire.send({ draft: { text, seen: shown.moment } })) {
    roomsCopy = text;
  }
}

/**
 * In the sheet's own units.
 * @param {SVGSVGElement} sheet
 * @param {PointerEvent} event
 */
function pointOn(sheet, { clientX, clientY }) {
  const { left, top, width, height } = sheet.getBoundingClientRect();
  const box = sheet.viewBox.baseVal;
  const within = (/** @type {number} */ share, /** @type {number} */ size) =>
    Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  const x = within((clientX - left) / width, box.width);
  return { x, y: within((clientY - top) / height, box.height) };
}

/** One stroke, while the finger is down. It is shown at once, before the server has it. */
class Stroke {
  /** @type {string[]} */
  #unsent = [];
  /** @type {DOMPoint | null} */
  #last = null;
  #timer = 0;

  /**
   * @param {SVGSVGElement} sheet
   * @param {number} pointer
   */
  constructor(sheet, pointer) {
    this.sheet = sheet;
    this.pointer = pointer;
    /** The sheet says what a touch sends first. After `begin`, the stroke must be ended too. */
    this.word = sheet.dataset.draws;
    this.mustBeEnded = this.word === "begin";
    this.wet = document.createElementNS("http://www.w3.org/2000/svg", "path");
    sheet.querySelector(".wet")?.append(this.wet);
  }

  /** @param {PointerEvent} event */
  add(event) {
    const { x, y } = pointOn(this.sheet, event);
    if (this.#last && Math.hypot(x - this.#last.x, y - this.#last.y) < SHORTEST_STEP) return;
    this.#last = new DOMPoint(x, y);
    this.wet.setAttribute("d", `${this.wet.getAttribute("d") ?? `M${x} ${y}`}L${x} ${y}`);
    this.#unsent.push(`${x},${y}`);
    this.#timer ||= window.setTimeout(() => this.#send(), BATCH_MS);
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#unsent.length === 0 || !this.#isWanted()) return;
    sendLine(`${this.word} ${this.#unsent.splice(0).join(" ")}`, null);
    this.word = "more";
  }

  /** False once the time for drawing has run out. */
  #isWanted() {
    return this.sheet.isConnected && "draws" in this.sheet.dataset;
  }

  end() {
    this.#send();
    if (this.mustBeEnded && this.#isWanted()) sendLine("done", null);
    setTimeout(() => this.wet.remove(), WET_MS);
  }
}

function listenToBoard() {
  stage.addEventListener("pointerdown", (event) => {
    const sheet = nearest(event.target, "svg[data-draws]");
    if (!(sheet instanceof SVGSVGElement) || stroke || event.button !== 0) return;
    event.preventDefault();
    if (!wire.isUp) return;
    if (sheet.dataset.draws === "fill") {
      const { x, y } = pointOn(sheet, event);
      sendLine(`fill ${x},${y}`, null);
      return;
    }
    stroke = new Stroke(sheet, event.pointerId);
    stroke.add(event);
  });
  addEventListener("pointermove", (event) => {
    if (stroke?.pointer === event.pointerId) stroke.add(event);
  });
  const lift = (/** @type {PointerEvent} */ event) => {
    if (stroke?.pointer !== event.pointerId) return;
    stroke.end();
    stroke = null;
  };
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);

  stage.addEventListener("submit", ({ target }) => {
    const form = nearest(target, "form.move-line");
    const [field] = form ? all("input", form) : [];
    if (!form || !(field instanceof HTMLInputElement)) return;
    field.dataset.sent = field.value;
    if (sendLine(`${form.dataset.word} ${field.value}`, field)) field.value = "";
  });
  stage.addEventListener("input", () => sendUnfinishedLine());
  // A field is also filled by the script.
  setInterval(() => sendUnfinishedLine(), 200);
}
