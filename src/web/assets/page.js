// The page's elements, and what the browser remembers.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The nearest such element at or above where something happened.
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function nearest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** What is true of the whole page, for the style sheet to go by. */
export const flags = document.documentElement.classList;
if (!window.HTMLDialogElement) flags.add("too-old");

/** The path that the arcade is served under, which may be empty. */
export const base = new URL("..", import.meta.url).pathname.slice(0, -1);

export const stage = element("stage", HTMLDivElement);

/** @type {Map<string, string>} Stands in for storage where the browser refuses that. */
const remembered = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return remembered.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  remembered.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // It lasts for the visit.
  }
}

const NOTE_MS = 5000;
let noteTimer = 0;

/**
 * Says something that only the browser knows.
 * @param {string} text
 * @param {boolean} stays Until the next.
 */
export function note(text, stays = false) {
  clearTimeout(noteTimer);
  element("link", HTMLParagraphElement).textContent = text;
  if (text && !stays) noteTimer = window.setTimeout(() => note(""), NOTE_MS);
}
