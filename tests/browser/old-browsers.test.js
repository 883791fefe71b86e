// Holds the style sheets to the oldest browsers that docs/web.md names. The lint does the script.
// Anything that is not listed here must be looked up for all three browsers before it is added.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const KNOWN = {
  "at-rule": [/@([a-z-]+)/g, "keyframes media supports"],
  selector: [
    /::?([a-z-]+)(?=[^;{}]*\{)/g,
    `active after backdrop before disabled empty first-child focus focus-visible hover is last-child
     not nth-child nth-last-child placeholder root -moz-progress-bar -webkit-details-marker
     -webkit-progress-bar -webkit-progress-value`,
  ],
  function: [
    /(?<![:\w-])([a-zA-Z-]+)\(/g,
    `attr brightness calc clamp cubic-bezier env grayscale inset linear-gradient max min minmax
     polygon radial-gradient repeat rotate scale translate translateX translateY var`,
  ],
  unit: [/(?<![#\w.-])-?\d*\.?\d+([a-z]+)\b/g, "deg dvh em fr ms n px rem s vh vw"],
  property: [
    /[{;]\s*([a-z]+)[a-z-]*:(?=[^{}]*[;}])/g,
    `accent align animation appearance aspect background border bottom box break clip color column
     columns content cursor display fill filter flex font gap grid height hyphens inset justify left
     letter line list margin mask max min opacity order outline overflow overscroll padding paint
     place pointer position right scale scroll scrollbar shape stroke text top touch transform
     transition translate user vertical visibility white width z`,
  ],
};

/** Newer forms of what is otherwise known. */
const TOO_NEW = {
  "a text for screen readers after content": /content: [^;]*" *\/ *"/,
  "a range in a media query": /@media[^{]*[<>]/,
  "a rule inside a rule": /&/,
  "safe alignment with no fallback": /(?<!justify-content: start;) justify-content: safe/,
  "subgrid or text-wrap": /subgrid|text-wrap/,
};

/** Safari 15.4 or Chrome 108 has these only with a prefix. */
const PREFIXED = ["hyphens", "mask-image", "user-select"];

const files = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".css"));

test("the style sheets use nothing that the oldest browsers lack", () => {
  const faults = [];
  for (const file of files) {
    const css = readFileSync(`src/${file}`, "utf8").replace(/\/\*.*?\*\//gs, "");
    for (const [kind, [pattern, known]] of Object.entries(KNOWN)) {
      const used = new Set([...css.matchAll(pattern)].map(([, name]) => name));
      const unknown = [...used].filter((name) => !known.split(/\s+/).includes(name));
      faults.push(...unknown.map((name) => `${file}: the ${kind} ${name}`));
    }
    for (const [what, pattern] of Object.entries(TOO_NEW)) {
      if (pattern.test(css)) faults.push(`${file}: ${what}`);
    }
    for (const name of PREFIXED) {
      const count = (/** @type {string} */ text) => css.split(text).length;
      if (count(` ${name}:`) > count(`-webkit-${name}:`)) faults.push(`${file}: a bare ${name}`);
    }
  }
  assert.ok(files.length > 4, "the games' style sheets were not found");
  assert.deepEqual(faults, []);
});
