// Every page and board, on each kind of screen.

import { test } from "node:test";

import { inspect } from "./inspect.js";
import { DESKTOP, PHONE, sharedArcade } from "./support.js";

const DEVICES = {
  phone: { ...PHONE, colorScheme: "dark" },
  sideways: { ...PHONE, viewport: { width: 640, height: 360 }, colorScheme: "dark" },
  tablet: { ...PHONE, viewport: { width: 768, height: 1024 }, colorScheme: "light" },
  desktop: { ...DESKTOP, colorScheme: "light" },
};
const PLACES = ["today", "rooms", "people", "leaderboard", "hall-of-fame", "history"].concat(
  ["achievements", "unfinished", "settings", "account"],
  ["bingo", "notakto", "snake", "four-in-a-row", "liars-dice"],
);

const arcade = await sharedArcade();

/**
 * @param {import("./support.js").Tab} tab
 * @param {string} place
 */
async function goTo(tab, place) {
  await tab.page.goto(arcade.address(`/play/${place}`));
  await tab.button("Back").waitFor();
}

/**
 * @param {import("./support.js").Tab} tab
 * @param {string} name
 */
async function register(tab, name) {
  await inspect(tab, "welcome");
  await tab.field("Name").fill(name);
  await tab.press("Take the name");
  await tab.field("Password").fill("open sesame");
  await tab.field("Again").fill("open sesame");
  await inspect(tab, "password");
  await tab.press("Go on");
  await tab.sees("Your recovery code");
  await inspect(tab, "recovery-code");
  await tab.leaveRecoveryCode();
}

/** @param {import("./support.js").Tab} tab */
async function playAlone(tab) {
  await goTo(tab, "snake");
  await tab.press("Play");
  await tab.press("Steer right");
  await inspect(tab, "snake-run");
  await tab.press("Pause");
  await tab.sees("Paused");
  await inspect(tab, "snake-paused");
  await tab.press("End the run");
  await inspect(tab, "question");
  await tab.press("Yes");
  await tab.sees("Total");
  await inspect(tab, "snake-score");

  await goTo(tab, "notakto");
  await tab.press("Against the bot");
  await tab.sees("Boards");
  await tab.press("Play");
  await tab.press("A4");
  await tab.isTold("played");
  await inspect(tab, "notakto-match");
  await tab.press("Help");
  await tab.button("Close").waitFor();
  await inspect(tab, "help");

  await goTo(tab, "four-in-a-row");
  await tab.press("Play");
  for (const column of [4, 3]) await tab.press(new RegExp(`^Column ${column}`));
  await inspect(tab, "four-in-a-row-match");
  await tab.press("Menu");
  await tab.button("Resign").waitFor();
  await inspect(tab, "menu");
  await tab.press("Resign");
  await tab.press("Yes");
  await tab.button("Review").waitFor();
  await inspect(tab, "result");
  await tab.press("Review");
  await tab.button("Step back").waitFor();
  await inspect(tab, "review");
}

/** @param {import("./support.js").Tab} tab */
async function playInCompany(tab) {
  const host = await arcade.ssh("play bingo --friend --daub manual --pace 1");
  await tab.page.goto(arcade.address(`/j/${host.state.room}`));
  await tab.sees("Here: 2");
  await inspect(tab, "gathering");
  host.send("nick ada\nsay eyes down, everyone\nstart");
  await host.until((state) => state.view?.called?.length > 2);
  await inspect(tab, "bingo-round");

  const caster = await arcade.ssh("play liars-dice --friend --house-bots 2");
  await tab.page.goto(arcade.address(`/j/${caster.state.room}`));
  await caster.until((state) => state.party.length === 2);
  caster.send("start");
  await tab.page.getByRole("group", { name: "Your dice" }).waitFor();
  await inspect(tab, "liars-dice-round");
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`every page is accessible, and fits, on a ${name}`, async () => {
    const tab = await arcade.visit("/play", device);
    await register(tab, name);
    await playAlone(tab);
    await tab.page.goto(arcade.address("/play"));
    await tab.button("Game night").waitFor();
    await inspect(tab, "lobby");
    await tab.press("Game night");
    await tab.button("Copy the link").waitFor();
    await inspect(tab, "game-night");
    for (const place of PLACES) {
      await goTo(tab, place);
      await inspect(tab, place);
    }
    for (const path of ["/", "/leaderboard/snake", "/seasons", `/u/${name}`, "/nowhere"]) {
      await tab.page.goto(arcade.address(path));
      await inspect(tab, `web-${path.split("/")[1]}`);
    }
    await playInCompany(tab);
  });
}
