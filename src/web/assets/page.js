// The page's elements, and what the browser remembers. This is the first of the files that
// `web/assets.rs` joins into one script. Each may use what those before it declare.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The nearest such element at or above where something happened.
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function nearest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** What is true of the whole page, for the style sheet to go by. */
const flags = document.documentElement.classList;
if (!window.HTMLDialogElement) flags.add("too-old");

const script = element("script", HTMLScriptElement);

/** The path that the arcade is served under, which may be empty. */
const base = new URL("..", script.src).pathname.slice(0, -1);

const stage = element("stage", HTMLDivElement);

/** @type {Map<string, string>} Stands in for storage where the browser refuses that. */
const remembered = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Place For good, or for this tab alone. */

/**
 * @param {Place} place
 * @param {string} name
 */
function recall(place, name) {
  try {
    return remembered.get(name) ?? window[place].getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {string} value
 */
function remember(place, name, value) {
  remembered.set(name, value);
  try {
    window[place].setItem(name, value);
  } catch {
    // The browser refuses storage, so it lasts until a reload.
  }
}

const NOTE_MS = 5000;
let noteTimer = 0;

/**
 * Says something that only the browser knows.
 * @param {string} text
 * @param {boolean} stays Until the next.
 */
function note(text, stays = false) {
  clearTimeout(noteTimer);
  element("link", HTMLParagraphElement).textContent = text;
  if (text && !stays) noteTimer = window.setTimeout(() => note(""), NOTE_MS);
}
