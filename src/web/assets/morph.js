// Puts new HTML in a region by changing only what differs, so that fields, focus, scrolling and
// running animations are left alone.

const FRESH_MS = 400;
/** A tap on one of these means the same at any moment, or is checked by the server. */
const STEADY = '[name="pick"], #pad button, #top button, [name="tab"], .dial button';
/** The browser or the script sets these, so a frame that lacks them does not remove them. */
const KEPT_ATTRIBUTES = ["open", "style", "aria-pressed"];

/** @type {WeakMap<Element, string>} What the server last put in each element with words. */
const sources = new WeakMap();

/**
 * Notes what an element is to hold. A browser's translation rewrites words in the page, so they are
 * compared with what the server last sent, and left alone if that is the same.
 * @param {Element} element
 * @param {Element} wanted
 * @returns {boolean} Whether it holds that already.
 */
function noteSource(element, wanted) {
  const isWords = (/** @type {Node} */ node) => node instanceof Text && node.data.trim() !== "";
  const hasWords = [...wanted.childNodes].some(isWords);
  const isTranslatable = hasWords && !wanted.closest('[translate="no"]');
  const [last, source] = [sources.get(element), isTranslatable ? wanted.innerHTML : ""];
  sources.set(element, source);
  return isTranslatable && source === last && !wanted.querySelector("[data-left], select");
}

/**
 * @param {Element} control
 * @param {number} milliseconds
 */
function ignoreTaps(control, milliseconds) {
  control.classList.add("fresh");
  setTimeout(() => control.classList.remove("fresh"), milliseconds);
}

/** @param {Element} control */
function guard(control) {
  if (!control.matches(STEADY)) ignoreTaps(control, FRESH_MS);
}

/**
 * What a tap on it would do.
 * @param {Element} control
 */
function meaning(control) {
  const seen = control.closest("[data-row], [data-seen]");
  const stamp = seen?.getAttribute("data-row") ?? seen?.getAttribute("data-seen");
  const attributes = ["name", "value", "disabled"].map((name) => control.getAttribute(name));
  return `${attributes} ${stamp}`;
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function morphAttributes(old, wanted) {
  if (old.classList.contains("fresh")) wanted.classList.add("fresh");
  for (const name of old.getAttributeNames()) {
    const isKept = KEPT_ATTRIBUTES.includes(name) && !old.matches("button[name]");
    if (!wanted.hasAttribute(name) && !isKept) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * An element with an id is the same only as one with that id; any other, as the next of its kind.
 * @param {Node} old
 * @param {Node} wanted
 */
function isSame(old, wanted) {
  const id = (/** @type {Node} */ node) => (node instanceof Element ? node.id : "");
  return old.nodeName === wanted.nodeName && id(old) === id(wanted);
}

/**
 * @param {Element} parent
 * @param {Node} wanted
 * @param {Element[]} added Gathers the elements that are new.
 */
function morphChildren(parent, wanted, added) {
  let next = parent.firstChild;
  const removeUpTo = (/** @type {Node | null} */ kept) => {
    while (next && next !== kept) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...wanted.childNodes]) {
    let old = next;
    while (old && !isSame(old, child)) old = old.nextSibling;
    if (!old) {
      parent.insertBefore(child, next);
      if (child instanceof Element) added.push(child, ...child.querySelectorAll("*"));
      continue;
    }
    removeUpTo(old);
    next = old.nextSibling;
    if (old instanceof Element && child instanceof Element) morphElement(old, child, added);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  }
  removeUpTo(null);
}

/**
 * @param {Element} old
 * @param {Element} wanted
 * @param {Element[]} added
 */
function morphElement(old, wanted, added) {
  const chosen = wanted instanceof HTMLSelectElement ? wanted.value : "";
  // A suggestion that comes late must not replace what the player has seen, or begun to type.
  if (old instanceof HTMLInputElement) wanted.setAttribute("value", old.defaultValue);
  morphAttributes(old, wanted);
  if (!noteSource(old, wanted)) morphChildren(old, wanted, added);
  if (old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
}

/**
 * @param {Element} region
 * @param {string} html From the server, which has escaped all that players wrote.
 * @returns {Element[]} The elements that are new.
 */
function morph(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const controls = () => [...region.querySelectorAll("button[name]")];
  const before = new Map(controls().map((control) => [control, meaning(control)]));
  /** @type {Element[]} */
  const added = [];
  morphChildren(region, template.content, added);
  added.forEach((element) => noteSource(element, element));
  controls().filter((control) => before.get(control) !== meaning(control)).forEach(guard);
  return added;
}
