// Draws the pictures that need to be PNG: the home screen's icon, and the preview of a link.
// Usage: node tools/icons.js

import { readFileSync } from "node:fs";

import { chromium } from "playwright-core";

const ASSETS = "src/web/assets";
const GAMES = {
  bingo: "orange",
  notakto: "violet",
  snake: "green",
  four_in_a_row: "blue",
  liars_dice: "pink",
};

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
const style = `<style>${read(`${ASSETS}/base.css`)}${read(`${ASSETS}/app.css`)}
  body { display: grid; place-content: center; justify-items: center; height: 100vh; --glow: 0px; }
  .logo { font-size: 190px; } .emblem { width: 170px; margin: 14px; } p { font-size: 44px; }
  body > svg { width: 380px; }</style>`;
const emblems = Object.entries(GAMES).map(([game, hue]) => {
  const shapes = read(`src/games/${game}/emblem.svg`);
  return `<svg class="emblem ${hue}" viewBox="0 0 60 40">${shapes}</svg>`;
});
const letters = [..."ARCADE"].map((letter) => `<span>${letter}</span>`).join("");
const preview = `<div class="logo">${letters}</div><div>${emblems.join("")}</div>
  <p>Games with friends. Nothing to install.</p>`;

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
for (const [name, width, height, body] of [
  ["icon", 512, 512, read(`${ASSETS}/icon.svg`)],
  ["preview", 1200, 630, preview],
]) {
  const page = await browser.newPage({ viewport: { width, height }, colorScheme: "dark" });
  await page.setContent(style + body);
  await page.screenshot({ path: `${ASSETS}/${name}.png` });
}
await browser.close();
