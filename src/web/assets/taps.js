// Taps, clicks, swipes and forms.

const SWIPE_PIXELS = 18;
const LONGEST_TAKEN_MS = 1500;
/** The server closes a connection whose message has over 32 KiB. */
const LARGEST_FORM_BYTES = 32000;
const DOUBLE_TAP_MS = 500;
const LONG_PRESS_MS = 350;
/** Each of these takes a turn. A pick that stays pressed, as in Bingo, or a puzzle's, does not. */
const TURNS = '[name="pick"]:not([aria-pressed], [data-quick] *)';

/** What the page shows, which each tap is sent with. `page` is null until the server has said. */
const shown = { page: /** @type {number | null} */ (null), moment: "" };

/** @type {(() => void) | null} A tap on the first page, made before it had a connection. */
let earlyTap = null;

function sendEarlyTap() {
  const tap = earlyTap;
  earlyTap = null;
  tap?.();
}

function clearTaken() {
  all(".taken").forEach((control) => control.classList.remove("taken"));
}

/** @param {Element} control */
function showTaken(control) {
  control.classList.add("taken");
  if (shown.page !== null) setTimeout(() => control.classList.remove("taken"), LONGEST_TAKEN_MS);
}

/**
 * @param {string} question
 * @returns {Promise<boolean>}
 */
function ask(question) {
  const dialog = element("ask", HTMLDialogElement);
  element("question", HTMLHeadingElement).textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  all("button", dialog).forEach(guard);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** @param {string} action An action that means the same on every page. */
function sendAction(action) {
  const way = action.startsWith("steer-") ? action.slice("steer-".length) : "";
  const seen = way && forecastTurn(way);
  if (way) guessTurn(way);
  wire.send({ tap: { page: shown.page ?? 0, name: "action", value: action, seen } });
}

/** @param {HTMLButtonElement | HTMLSelectElement} control */
async function sendTap(control) {
  if (shown.page === null) {
    earlyTap = () => control.isConnected && void sendTap(control);
    return showTaken(control);
  }
  const stamps = nearest(control, "[data-row], [data-seen]")?.dataset;
  const seen = stamps?.row ?? stamps?.seen ?? shown.moment;
  const tap = { page: shown.page, name: control.name, value: control.value, seen };
  if (control.dataset.ask) {
    wire.send("look_away");
    if (!(await ask(control.dataset.ask))) return;
  }
  if (wire.send({ tap })) showTaken(control);
}

/** @param {HTMLFormElement} form */
function submit(form) {
  const typed = [...form.querySelectorAll("input")].map((input) => input.value);
  if (new Blob([JSON.stringify(typed)]).size > LARGEST_FORM_BYTES) {
    return note("That is too long to send at once, so none of it was taken: add it in parts.");
  }
  if (shown.page === null) earlyTap = () => form.isConnected && submit(form);
  else if (!wire.send({ submit: { page: shown.page, typed } })) return;
  all("button", form).forEach(showTaken);
}

/** @returns {boolean} Whether a question was open. */
function dropQuestion() {
  const dialog = element("ask", HTMLDialogElement);
  const wasOpen = dialog.open;
  dialog.close();
  return wasOpen;
}

/**
 * For the browser's Back, which is easily swiped by mistake. In a match, or over a code that is
 * shown once, it asks as the page's own button does.
 */
function goBack() {
  const [leave] = all("#top [data-ask]");
  if (dropQuestion()) return;
  const isAtStake = flags.contains("playing") || flags.contains("shown-once");
  const mustAsk = isAtStake && all("dialog[open]").length === 0;
  if (mustAsk && leave instanceof HTMLButtonElement) void sendTap(leave);
  else sendAction("back");
}

function listenToSteering() {
  /** @type {{x: number, y: number, way: string} | null} */
  let swipe = null;
  // The pad steers as the finger lands, and not as it lifts.
  stage.addEventListener("pointerdown", (event) => {
    const key = nearest(event.target, "#pad button");
    if (key instanceof HTMLButtonElement) sendAction(key.value);
    else if (flags.contains("steering")) swipe = { x: event.clientX, y: event.clientY, way: "" };
  });
  stage.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!swipe || Math.hypot(x - swipe.x, y - swipe.y) < SWIPE_PIXELS) return;
    const isAcross = Math.abs(x - swipe.x) > Math.abs(y - swipe.y);
    const way = isAcross ? (x > swipe.x ? "right" : "left") : y > swipe.y ? "down" : "up";
    if (way !== swipe.way) sendAction(`steer-${way}`);
    swipe = all("#pad[data-one-move]").length > 0 ? null : { x, y, way };
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (swipe = null));
  stage.addEventListener("contextmenu", (event) => {
    if (flags.contains("steering")) event.preventDefault();
  });
}

/** A long press or a right click on a square, such as for a flag. */
function listenToHolds() {
  let timer = 0;
  /** The tap that ends a long press must not count too. */
  let hasHeld = false;
  const squareAt = (/** @type {Event} */ { target }) => nearest(target, "[data-holds] button");
  const hold = (/** @type {Element | null} */ square) => {
    if (hasHeld || !(square instanceof HTMLButtonElement) || shown.page === null) return;
    hasHeld = true;
    const tap = { page: shown.page, name: "hold", value: square.value, seen: shown.moment };
    if (wire.send({ tap })) showTaken(square);
  };
  stage.addEventListener("pointerdown", (event) => {
    const square = squareAt(event);
    hasHeld = false;
    clearTimeout(timer);
    if (event.pointerType !== "mouse") timer = window.setTimeout(() => hold(square), LONG_PRESS_MS);
  });
  stage.addEventListener("keydown", () => (hasHeld = false));
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => clearTimeout(timer));
  }
  stage.addEventListener("contextmenu", (event) => {
    if (squareAt(event)) event.preventDefault();
    hold(squareAt(event));
  });
  stage.addEventListener("click", (event) => {
    if (hasHeld && squareAt(event)) event.stopPropagation();
  });
}

/**
 * Chromium takes a quick stroke for a fling even where nothing scrolls, and spends the next tap on
 * stopping that.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  if (nearest(event.target, ".steering #match, .sheet[data-draws]")) event.preventDefault();
}

function listenToTaps() {
  stage.addEventListener("touchmove", preventFling, { passive: false });
  listenToSteering();
  listenToHolds();
  addEventListener("pointerdown", () => flags.remove("uses-keys"));
  addEventListener("pointerup", useGesture);
  addEventListener("click", (event) => {
    const button = nearest(event.target, "button");
    const text = nearest(button, ".copyable")?.querySelector("pre");
    const toast = nearest(event.target, ".toast");
    if (toast) {
      const isCut = toast.scrollHeight > toast.clientHeight;
      element("notice", HTMLDivElement).className = isCut ? "opened" : "dismissed";
      if (!isCut) flags.remove("has-toast");
    }
    // A few more buttons are put away by a tap anywhere else, or on one of them.
    for (const more of all("details.more[open]")) {
      const isItsOwn = nearest(event.target, "summary, [data-choice]")?.closest(".more") === more;
      if (!isItsOwn) more.removeAttribute("open");
    }
    if (!(button instanceof HTMLButtonElement) || button.hasAttribute("aria-disabled")) return;
    const isByPointer = event.detail > 0;
    if (button.dataset.choice) void toggle(button.dataset.choice);
    else if (button.dataset.sharePicture) void sharePicture(button.dataset.sharePicture);
    else if (text) void ("share" in button.dataset ? share(text) : copy(text));
    else if (button.name && !(isByPointer && nearest(button, "#pad"))) void sendTap(button);
    // The next turn may come at once, and at a shared screen it is the other person's.
    if (isByPointer && button.matches(TURNS)) {
      all(TURNS).forEach((turn) => ignoreTaps(turn, DOUBLE_TAP_MS));
    }
    // Enter must then go to the page, and not press the same button again.
    if (isByPointer && document.activeElement === button && !nearest(button, "dialog")) {
      stage.focus({ preventScroll: true });
    }
  });
  stage.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) void sendTap(target);
  });
  stage.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form instanceof HTMLFormElement && !form.matches(".move-line")) submit(form);
  });
  stage.addEventListener("paste", (event) => {
    insertLines(event, event.clipboardData?.getData("text") ?? "");
  });
  // A phone's keyboard may put its clipboard in as if it were typed.
  stage.addEventListener("beforeinput", (event) => {
    if (event.data?.includes("\n")) insertLines(event, event.data);
  });
}

/**
 * A field for a list would run pasted lines together, so their ends are put in as marks.
 * @param {Event} event
 * @param {string} lines
 */
function insertLines(event, lines) {
  const field = nearest(event.target, "input[data-lines]");
  if (!(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  const text = lines.replace(/\r\n?|\n/g, "¶").replaceAll("\t", "→|");
  field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
}
