// Line mode: a log that a screen reader follows.

import { element } from "./page.js";

const MOST_LINES = 500;

export const log = element("log", HTMLDivElement);

/** @param {string} text */
export function addLines(text) {
  for (const line of text.trimEnd().split("\n")) {
    log.append(Object.assign(document.createElement("p"), { textContent: line }));
  }
  while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/**
 * Line mode is sentences, so the room is known only from the one that names it.
 * @param {string} text
 * @returns {string | undefined}
 */
export function roomNamedIn(text) {
  return /^This is room ([A-Z0-9]{5})\./m.exec(text)?.[1];
}
