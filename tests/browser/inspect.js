// What every page must be, whatever it shows.

import assert from "node:assert/strict";

import axe from "axe-core";

const SMALLEST_TARGET = 44;
const SMALLEST_TILE = 32;
const KEY_NAMES = /\b([Pp]ress|Enter|Esc|Ctrl|Tab|Space|[Aa]rrows?|[Kk]eyboard)\b/;

/**
 * Runs in the page. A tile may be smaller than other controls, and a link may be in a line. So may
 * a puzzle's key, since ten of them must cross a phone, as on its own keyboard.
 * @param {number[]} smallest
 */
function measure([control, tile]) {
  const controls = [...document.querySelectorAll("button, select, input, summary, a.button")];
  const leastFor = (/** @type {Element} */ it) =>
    it.matches('#board [name="pick"], .keypad button') ? tile : control;
  const isSmall = (/** @type {HTMLElement} */ it) =>
    it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < leastFor(it);
  // A board that waits its turn is one target, and its tiles take no taps.
  const takesTaps = (/** @type {Element} */ it) => !it.closest("[data-waiting], [inert]");
  const waiting = [...document.querySelectorAll("[data-waiting]")];
  const small = [...controls.filter(takesTaps), ...waiting].filter(isSmall);
  const scrollers = [document.documentElement, ...document.querySelectorAll("#stage, #app")];
  return {
    small: small.map((it) => it.outerHTML),
    isTooWide: scrollers.some((it) => it.scrollWidth > it.clientWidth),
    words: document.body.innerText,
  };
}

/**
 * With PICTURES set to a folder, it also leaves a picture there.
 * @param {import("./support.js").Tab} tab
 * @param {string} name
 */
export async function inspect({ page, hasTouch }, name) {
  // Text that is fading in has too little contrast.
  await page.emulateMedia({ reducedMotion: "reduce" });
  if (process.env.PICTURES) {
    const path = `${process.env.PICTURES}/${name}-${page.viewportSize().width}.png`;
    await page.screenshot({ path, scale: "css" });
  }
  const smallest = [SMALLEST_TARGET, SMALLEST_TILE];
  const { small, isTooWide, words } = await page.evaluate(measure, smallest);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const faults = [
    ...violations.map(({ id, nodes: [first] }) => `${id}: ${first.html} ${first.failureSummary}`),
    ...small.map((control) => `too small: ${control}`),
    ...(isTooWide ? ["it scrolls sideways"] : []),
    ...(hasTouch ? (words.match(new RegExp(`.*${KEY_NAMES.source}.*`, "g")) ?? []) : []),
  ];
  await page.emulateMedia({ reducedMotion: null });
  assert.deepEqual(faults, [], name);
}
