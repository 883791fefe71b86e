// The mouse and fingers: taps, swipes, the pad and the buttons.

import { element } from "./page.js";

const SWIPE_PIXELS = 20;
const WHEEL_PIXELS = 40;

const buttons = element("buttons", HTMLDivElement);
const pad = element("pad", HTMLDivElement);

/** @param {import("./wire.js").Status} status */
export function showButtons(status) {
  pad.hidden = !status.is_steering;
  const shown = JSON.stringify(status.buttons);
  // A button that is replaced under a finger loses the tap.
  if (buttons.dataset.shown === shown) return;
  buttons.dataset.shown = shown;
  const made = status.buttons.map(({ action, label }) =>
    Object.assign(document.createElement("button"), { value: action, textContent: label }),
  );
  buttons.replaceChildren(...made);
}

/**
 * @param {HTMLElement} stage
 * @param {import("./screen.js").Screen} screen
 * @param {import("./wire.js").Send} send
 */
export function listenToPointers(stage, screen, send) {
  /** @type {{x: number, y: number, hasSwiped: boolean} | null} */
  let finger = null;
  let wheel = 0;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button === 0) finger = { x: event.clientX, y: event.clientY, hasSwiped: false };
  });
  // Each stretch of a swipe counts as it is made, so a finger can turn twice without lifting.
  stage.addEventListener("pointermove", (event) => {
    if (!finger || event.pointerType === "mouse") return;
    const [across, down] = [event.clientX - finger.x, event.clientY - finger.y];
    if (Math.max(Math.abs(across), Math.abs(down)) < SWIPE_PIXELS) return;
    finger = { x: event.clientX, y: event.clientY, hasSwiped: true };
    const isSideways = Math.abs(across) > Math.abs(down);
    if (!pad.hidden) {
      const way = isSideways ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
      send({ button: `steer-${way}` });
    } else if (!isSideways) {
      send({ button: down > 0 ? "up" : "down" });
    }
  });
  stage.addEventListener("pointerup", (event) => {
    if (finger && !finger.hasSwiped) send({ click: screen.cellAt(event) });
    finger = null;
  });
  stage.addEventListener("wheel", (event) => {
    wheel += event.deltaY;
    if (Math.abs(wheel) < WHEEL_PIXELS) return;
    send({ button: wheel > 0 ? "down" : "up" });
    wheel = 0;
  }, { passive: true });

  /** @param {Event} event */
  const pressButton = ({ target }) => {
    if (target instanceof HTMLButtonElement) send({ button: target.value });
  };
  buttons.addEventListener("click", pressButton);
  // A turn cannot wait for the finger to lift.
  pad.addEventListener("pointerdown", pressButton);
}
