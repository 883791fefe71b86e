// Joins the connection to the screen, the keys and the page.

import { listenToKeys } from "./keyboard.js";
import { addLines, log, roomNamedIn } from "./lines.js";
import { copy, element, isTouch, keepAwake, offerText } from "./page.js";
import { Screen } from "./screen.js";
import { listenToPointers, showButtons } from "./touch.js";
import { LONGEST_TEXT, Wire } from "./wire.js";

const cabinet = element("cabinet", HTMLDivElement);
const stage = element("stage", HTMLDivElement);
const keys = element("keys", HTMLTextAreaElement);
const field = element("field", HTMLInputElement);
const ended = element("ended", HTMLDivElement);
const modeSwitch = element("mode", HTMLButtonElement);
const screen = new Screen(element("screen", HTMLCanvasElement));
const replay = cabinet.parentElement?.dataset.replay;

let isPlain = localStorage.getItem("plain") === "true";
let hasConnected = false;
let isPlaying = false;
let lastWords = "";
let size = "";
/** The screen and the row of the field that a phone is typing into. */
let typingInto = "";

/** @returns {Record<string, string>} */
function destination() {
  const [columns, rows] = screen.measure(stage);
  size = `${columns} ${rows} ${window.devicePixelRatio}`;
  const room = /^\/j\/(.+)/.exec(location.pathname)?.[1];
  return {
    mode: isPlain ? "lines" : isTouch || replay ? "touch" : "desktop",
    columns: String(columns),
    rows: String(rows),
    again: String(hasConnected),
    watch: String(location.hash === "#watch"),
    ...(room && { room: decodeURIComponent(room) }),
    ...(replay && { replay }),
  };
}

/** @param {import("./wire.js").Status} status */
function showStatus(status) {
  const { stay } = status;
  hasConnected = true;
  showButtons(status);
  field.type = status.is_secret ? "password" : "text";
  field.dataset.screen = status.title;
  isPlaying = stay?.is_playing ?? false;
  keepAwake(isPlaying);
  screen.columnsAskedFor = stay?.columns ?? 0;
  resize();
  if (replay) return;
  document.title = `${stay?.is_own_turn ? "● Your turn · " : ""}${status.title} · SSH Arcade`;
  // The address is what brings a reload back to its seat. The way in keeps the one that it came by.
  if (stay) {
    history.replaceState(null, "", `/j/${stay.room}${stay.is_watching ? "#watch" : ""}`);
  } else if (status.title === "Lobby") {
    history.replaceState(null, "", "/play");
  }
}

/** Puts the page's own text boxes where the screen is taking text. */
function followCaret() {
  const { caret, canvas, cellSize } = screen;
  if (caret) {
    keys.style.left = `${canvas.offsetLeft + caret[0] * cellSize}px`;
    keys.style.top = `${canvas.offsetTop + caret[1] * cellSize * 2}px`;
  }
  const place = caret ? `${field.dataset.screen} ${caret[1]}` : "";
  if (isPlain || !isTouch || place === typingInto) return;
  typingInto = place;
  field.value = "";
  field.hidden = !caret;
  if (caret) field.focus();
}

/** @param {boolean} hasSignedOut */
function end(hasSignedOut) {
  wire.close();
  keepAwake(false);
  element("why", HTMLParagraphElement).textContent = lastWords;
  ended.hidden = false;
  element("again", HTMLButtonElement).focus();
  if (hasSignedOut) {
    hasConnected = false;
    void fetch("/sign-out", { method: "POST" });
  }
}

/** @param {import("./wire.js").Step} step */
function follow(step) {
  if (typeof step === "string") return screen.apply(step);
  switch (step[0]) {
    case "status":
      showStatus(step[1]);
      return queueMicrotask(followCaret);
    case "caret":
      screen.apply(step);
      return queueMicrotask(followCaret);
    case "say": {
      lastWords = step[1];
      // Half a password must not come into view when its question is over.
      if (field.type === "password") field.value = "";
      field.type = "text";
      const room = roomNamedIn(step[1]);
      if (room) history.replaceState(null, "", `/j/${room}${location.hash}`);
      return addLines(step[1]);
    }
    case "secret":
      field.type = "password";
      return;
    case "ring":
      return void navigator.vibrate?.(80);
    case "copy":
      return void copy(step[1]);
    case "end":
      return end(step[1]);
    default:
      return screen.apply(step);
  }
}

const wire = new Wire(destination, follow, (isConnected) => {
  element("news", HTMLParagraphElement).textContent = isConnected ? "" : "Reconnecting…";
  cabinet.classList.toggle("cut-off", !isConnected);
  // A new connection starts with no caret, and says nothing of it.
  if (isConnected) follow(["caret", null]);
});
/** @type {import("./wire.js").Send} */
const send = (message) => wire.send(message);

function start() {
  cabinet.className = isPlain ? "plain" : isTouch || replay ? "touch" : "desktop";
  modeSwitch.setAttribute("aria-pressed", String(isPlain));
  ended.hidden = true;
  stage.hidden = isPlain;
  log.hidden = field.hidden = !isPlain;
  field.type = "text";
  if (isPlain) field.focus();
  else if (!isTouch) keys.focus({ preventScroll: true });
  wire.open();
}

function resize() {
  // A phone's keyboard takes half the window. The screen keeps its size behind it.
  if (isPlain || (isTouch && document.activeElement === field)) return;
  const [columns, rows] = screen.measure(stage);
  const measured = `${columns} ${rows} ${window.devicePixelRatio}`;
  if (measured !== size) send({ resize: [columns, rows] });
  size = measured;
}

function wake() {
  keepAwake(isPlaying);
  if (!document.hidden && !isPlain) wire.probe({ resize: screen.measure(stage) });
}

listenToKeys(keys, send);
listenToPointers(stage, screen, send);
new ResizeObserver(resize).observe(stage);
window.addEventListener("resize", resize);
window.addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);

stage.addEventListener("click", () => isTouch || keys.focus({ preventScroll: true }));
element("sheet", HTMLDialogElement).onclose = () => isTouch || keys.focus({ preventScroll: true });
element("select", HTMLButtonElement).onclick = () => offerText(screen.text());
element("again", HTMLButtonElement).onclick = start;
modeSwitch.onclick = () => {
  isPlain = !isPlain;
  localStorage.setItem("plain", String(isPlain));
  start();
};

field.maxLength = LONGEST_TEXT / 4;
field.onblur = resize;
field.oninput = () => isPlain || send({ field: field.value.toWellFormed() });
field.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  send(isPlain ? { line: field.value.toWellFormed() } : { key: "Enter" });
  if (isPlain || field.type === "password") field.value = "";
};

start();
