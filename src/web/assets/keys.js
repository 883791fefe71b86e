// Keys. Any that is not the browser's or a field's goes to the server, which knows the bindings.

/** @type {Record<string, string>} The server's names for keys. */
const KEY_NAMES = {
  " ": "Space",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Enter: "Enter",
  Escape: "Esc",
  Backspace: "Backspace",
  Delete: "Delete",
  Home: "Home",
  End: "End",
  PageUp: "PgUp",
  PageDown: "PgDn",
};
/** Safari ends a composition just before the Enter that confirms it, which has only this code. */
const COMPOSING = 229;
const CONTROLS = "a, button, select, summary";
/** With Ctrl, these close, open, copy and the like. */
const BROWSERS_LETTERS = /^Ctrl-[ACFLNPRTVWXZ]$/;

/** @type {Pick<State, "keys" | "press_keys" | "steering_keys" | "talk_key">} */
const keyboard = { keys: [], press_keys: [], steering_keys: {}, talk_key: "" };
/** Whether the focus is to follow the server's cursor, as it does after any key sent there. */
let followsCursor = false;

flags.toggle("has-keys", matchMedia("(hover: hover) and (pointer: fine)").matches);

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, altKey, metaKey }) {
  const isLetter = [...key].length === 1 && key !== " ";
  // Both at once is AltGr, which types a character.
  if (!metaKey && ctrlKey === altKey) return isLetter ? key : KEY_NAMES[key];
  if (metaKey || !isLetter) return undefined;
  return ctrlKey ? `Ctrl-${key.toUpperCase()}` : `Alt-${key}`;
}

/**
 * Whether the browser has a use of its own for the key, where the focus is.
 * @param {string} key
 * @param {EventTarget | null} target
 */
function isBrowsers(key, target) {
  const isArrow = "↑↓←→".includes(key);
  const isPress = key === "Enter" || key === "Space";
  if (BROWSERS_LETTERS.test(key) || nearest(target, "#ask, #ended")) return true;
  if (nearest(target, "dialog")) return isArrow || isPress;
  if (target instanceof HTMLInputElement) {
    const movesOn = (key === "↑" || key === "↓") && nearest(target, "[data-row]");
    return !(key === "Esc" || movesOn || (isArrow && flags.contains("steering")));
  }
  if (/^(Ctrl|Alt)-/.test(key)) return keyboard.keys !== null && !keyboard.keys.includes(key);
  if (nearest(target, "a, summary")) return isPress;
  // Someone who has gone to a control with Tab expects it to work as any does.
  if (followsCursor) return false;
  if (nearest(target, "select")) return isArrow || isPress;
  return isPress && nearest(target, "button") !== null;
}

/**
 * Where the player has put the focus, for the server to put its cursor there before it takes a key.
 * @param {EventTarget | null} target
 */
function placeOf(target) {
  const row = nearest(target, "[data-row]")?.dataset.row ?? null;
  const isControl = target instanceof HTMLButtonElement || target instanceof HTMLSelectElement;
  if (!isControl || !target.name) return { row, focus: null };
  const { name, value } = target;
  return { row, focus: { page: shown.page ?? 0, name, value, seen: "" } };
}

/** @param {boolean} isNewPage */
function followCursor(isNewPage) {
  const active = document.activeElement;
  if (nearest(active, "dialog, #say")) return;
  const [cursor] = all("#stage [data-cursor]").filter((it) => it.offsetParent);
  // A phone's keyboard should come up only for a tap, so there a field is not given the focus.
  const isWanted = followsCursor || (isNewPage && flags.contains("has-keys"));
  const isTyping = active instanceof HTMLInputElement && !nearest(active, "[data-row]");
  if (cursor && isWanted && !isTyping && (followsCursor || cursor instanceof HTMLInputElement)) {
    cursor.focus();
  } else if (active === document.body || (isNewPage && !(active instanceof HTMLInputElement))) {
    stage.focus({ preventScroll: true });
  }
}

function listenToKeys() {
  addEventListener("pointerdown", () => (followsCursor = false));
  // A screen reader moves the focus with no key that the page sees.
  addEventListener("focusin", ({ target }) => {
    if (nearest(target, CONTROLS) && !nearest(target, "[data-cursor]")) followsCursor = false;
  });
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) {
      // Otherwise the form that it is in would be sent.
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
      return;
    }
    const [key, target] = [nameOf(event), event.target];
    if (!(target instanceof HTMLInputElement)) flags.add("has-keys", "uses-keys");
    if (event.key === "Tab") followsCursor = false;
    useGesture();
    if (key === undefined || isBrowsers(key, target)) return;

    const [field] = all("#page input, #below input");
    // A guess or an answer may begin with the key that opens the chat.
    const isMoveTyped = field?.closest(".move-line") ?? all("[data-takes-letters]")[0];
    const [more] = all("details.more[open]");
    // The focus is the only cursor in sight, so a play key must not reach one that is elsewhere.
    const isPress = keyboard.press_keys.includes(key) && all("#stage [data-cursor]").length > 0;
    const pressed = isPress && !followsCursor ? nearest(target, "a, button, summary") : null;
    if (key === "Esc" && more) {
      more.removeAttribute("open");
    } else if (key === "Esc" && nearest(target, "#say")) {
      showChat(false);
    } else if (key === keyboard.talk_key && flags.contains("has-chat") && !isMoveTyped) {
      event.preventDefault();
      showChat(true);
    } else if (field && [...key].length === 1 && !"↑↓←→".includes(key)) {
      field.focus();
    } else if (flags.contains("steering") && key in keyboard.steering_keys) {
      event.preventDefault();
      sendAction(keyboard.steering_keys[key]);
    } else if (pressed) {
      event.preventDefault();
      pressed.click();
    } else {
      if (keyboard.keys?.includes(key) ?? true) event.preventDefault();
      followsCursor = wire.send({ key: { key, ...placeOf(followsCursor ? null : target) } });
    }
  });
}
