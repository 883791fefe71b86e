// Keys, pastes and input methods, through a text area that rests unseen at the caret.

import { LONGEST_TEXT } from "./wire.js";

/**
 * The server's names for keys.
 * @type {Record<string, string>}
 */
const NAMES = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Enter: "Enter",
  Escape: "Esc",
  Tab: "Tab",
  Backspace: "Backspace",
  Delete: "Delete",
  Home: "Home",
  End: "End",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/** @type {Record<string, string>} */
const BY_WORD = {
  ArrowLeft: "Ctrl-←",
  ArrowRight: "Ctrl-→",
  Backspace: "Alt-Backspace",
  Delete: "Ctrl-Delete",
};

/** The rest stay the browser's: pasting, reloading, tabs and the address bar. */
const CONTROL_LETTERS = "abcdefknuwy";

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined} Nothing for text, and for keys that are the browser's.
 */
function nameOf({ key, ctrlKey, altKey, metaKey, shiftKey, isComposing }) {
  // Shift-Tab is the way out to the page's own buttons.
  if (isComposing || metaKey || (key === "Tab" && (shiftKey || ctrlKey))) return undefined;
  if ((ctrlKey || altKey) && key in BY_WORD) return BY_WORD[key];
  if (key in NAMES) return NAMES[key];
  // Both at once is AltGr, which types a character.
  if (ctrlKey === altKey || !/^[a-z]$/.test(key)) return undefined;
  if (altKey) return `Alt-${key}`;
  return CONTROL_LETTERS.includes(key) ? `Ctrl-${key}` : undefined;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {import("./wire.js").Send} send
 */
export function listenToKeys(area, send) {
  const sendText = () => {
    if (area.value) send({ text: area.value.slice(0, LONGEST_TEXT / 4).toWellFormed() });
    area.value = "";
  };
  area.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (key === undefined) return;
    event.preventDefault();
    send({ key });
  });
  area.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) sendText();
  });
  area.addEventListener("compositionend", sendText);
  area.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    send({ paste: text.slice(0, LONGEST_TEXT).toWellFormed() });
  });
}
