// A terminal, a desktop and a phone play an evening of all the games.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./inspect.js";
import { DESKTOP, PHONE, sharedArcade } from "./support.js";

const arcade = await sharedArcade();
const party = {
  /** @type {Awaited<ReturnType<typeof arcade.ssh>>} */
  host: await arcade.ssh("play bingo --friend --pace 0.1"),
  /** @type {Record<string, import("./support.js").Tab>} */
  tabs: {},
};

/** @param {string} name */
async function inspectAll(name) {
  for (const tab of Object.values(party.tabs)) await inspect(tab, name);
}

async function bingo() {
  const { host, tabs } = party;
  host.send("start");
  await tabs["~Нина"].page.getByRole("group", { name: "Your card" }).waitFor();
  await host.until((state) => state.result);
  await tabs["~Нина"].sees("Standings");
  await inspectAll("bingo-won");
}

async function restart() {
  const { rejoin } = party.host.state;
  await arcade.stop("SIGKILL");
  await party.tabs["~Нина"].sees("Reconnecting");
  await arcade.start();
  party.host = await arcade.ssh(`rejoin ${rejoin.split(" ").pop()}`);
  await party.host.until((state) => state.party.every((member) => !member.away));
}

/**
 * The two browsers play each other.
 * @param {string} game
 * @param {(string | RegExp | (() => Promise<unknown>))[]} steps A move's button, or a mishap.
 */
async function duel(game, steps) {
  party.host.send(`switch ${game}`);
  await party.host.until((state) => state.view?.moves?.length === 0);
  for (const step of steps) {
    if (typeof step === "function") {
      await step();
      continue;
    }
    const { turn, moves } = await party.host.until((state) => state.view);
    await party.tabs[turn].sees("Your turn");
    await party.tabs[turn].press(step);
    await party.host.until((state) => state.view.moves.length > moves.length);
  }
  await party.host.until((state) => state.result);
}

async function liarsDice() {
  const { host, tabs } = party;
  host.send("switch liars-dice --dice 1\nstart");
  await host.until((state) => state.view?.round === 1);
  while (!host.state.result) {
    const { turn, bids, round } = host.state.view;
    const tab = tabs[turn];
    if (!tab) {
      host.send(bids.length === 0 ? "bid 1 2" : "liar");
    } else if (bids.length === 0) {
      await tab.press("Face 6");
      await tab.press("Bid 1 six");
    } else {
      await tab.press("Liar!");
    }
    await host.until(
      (it) => it.result || it.view.round > round || it.view.bids.length > bids.length,
    );
  }
  await inspectAll("showdown");
}

async function battle() {
  const {
    host,
    tabs: { "~bob": desktop, "~Нина": phone },
  } = party;
  const heading = (state, name) => state.view?.snakes?.find((it) => it.name === name)?.heading;
  host.send("switch snake --rounds 5\nstart");
  await Promise.all([desktop, phone].map((tab) => tab.button("Steer up").waitFor()));
  await phone.drag([
    [180, 300],
    [180, 270],
    [180, 240],
  ]);
  await desktop.page.keyboard.press("ArrowDown");
  await host.until((it) => heading(it, "~Нина") === "up" && heading(it, "~bob") === "down");
  await host.until((state) => state.view.round === 2 && state.view.phase === "countdown");
  await phone.press("Steer down");
  await host.until((state) => heading(state, "~Нина") === "down");
  await inspectAll("battle");
  host.send("resign");
  for (const name of ["Menu", "Resign", "Yes"]) await desktop.press(name);
  await host.until((state) => state.result);
}

test("an evening goes from a link to the podium, through a reload and a restart", async () => {
  const {
    tabs,
    host: {
      state: { room },
    },
  } = party;
  party.host.send("nick ada");
  tabs["~bob"] = await arcade.join(`/j/${room}`, "bob", { ...DESKTOP, colorScheme: "dark" });
  tabs["~Нина"] = await arcade.join(`/j/${room}`, "Нина", PHONE);
  await tabs["~bob"].sees("Here: 3");
  await bingo();

  party.host.send("bench ada");
  await duel("notakto --boards 1", ["A0", () => tabs["~Нина"].page.reload(), "A1", restart, "A2"]);
  const columns = [1, 2, 1, 2, 1, 2, 1].map((column) => new RegExp(`^Column ${column}`));
  await duel("four-in-a-row", columns);
  await inspectAll("duel-won");
  party.host.send("unbench ada");
  await liarsDice();
  await battle();

  party.host.send("switch notakto --format round-robin");
  await party.host.until((state) => state.tournament);
  await inspectAll("tournament");
  party.host.send("stop\nfinish");
  const [winner] = await party.host.until((state) => state.evening.finished && state.standings);
  await tabs["~Нина"].sees("Game 1 of");
  for (const tab of Object.values(tabs)) await tab.press("Skip");
  for (const tab of Object.values(tabs)) await tab.sees("the evening!");
  await inspectAll("podium");
  const first = tabs["~Нина"].page.locator(".final-standings li").first();
  assert.ok((await first.innerText()).includes(winner.name));
});
