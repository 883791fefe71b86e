// The page's elements, and small things that it can do.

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

export const isTouch = matchMedia("(pointer: coarse)").matches;

const sheet = element("sheet", HTMLDialogElement);
const box = element("text", HTMLTextAreaElement);

/**
 * Shows text that can be selected, with a button that copies it.
 * @param {string} text
 */
export function offerText(text) {
  box.value = text;
  if (!sheet.open) sheet.showModal();
}

/**
 * Plain HTTP has no clipboard, and Safari allows it only during a tap.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    offerText(text);
  }
}

element("copy", HTMLButtonElement).onclick = () => {
  if (box.selectionStart === box.selectionEnd) box.select();
  box.focus();
  // Deprecated, and the only way that works everywhere.
  document.execCommand("copy");
  sheet.close();
};
element("close", HTMLButtonElement).onclick = () => sheet.close();

/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  const old = wakeLock;
  if (wanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    wakeLock = null;
    void old?.then((lock) => lock?.release());
  }
}
