import assert from "node:assert/strict";
import { test } from "node:test";

import { Arcade, DESKTOP, PHONE, eventually } from "./support.js";

/** @param {import("./support.js").Tab} phone */
async function swipeUp(phone) {
  const session = await phone.page.context().newCDPSession(phone.page);
  for (const [type, y] of [["touchStart", 300], ["touchMove", 270], ["touchMove", 240]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 180, y }] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("ssh, a desktop and a phone play an evening, through a reload and a restart", async (t) => {
  const arcade = await Arcade.open();
  t.after(() => arcade.close());
  let host = await arcade.ssh("play bingo --friend --pace 0.1");
  host.send("nick ada");
  const { room, rejoin } = host.state;

  const desktop = await arcade.visit(`/j/${room}`, DESKTOP);
  await desktop.sees("What shall we call you?");
  await desktop.page.keyboard.type("bob\n");
  await desktop.sees("Here: 2");
  const phone = await arcade.visit(`/j/${room}`, PHONE);
  await phone.page.getByPlaceholder("Type here").fill("Нина");
  await phone.sees("~Нина");
  await phone.press("go on");
  await desktop.sees("Here: 3");

  host.send("start");
  await phone.sees("Your card");
  await host.until((state) => state.result);
  await Promise.all([desktop.sees("Standings"), phone.sees("Standings")]);

  host.send("bench ada\nswitch notakto --boards 1");
  const tabs = { "~bob": desktop, "~Нина": phone };
  await host.until((state) => state.seat === null && state.view?.turn);
  for (const [number, cell] of ["0", "1", "2"].entries()) {
    const mover = tabs[host.state.view.turn];
    await eventually(async () => /Your turn/.test(await mover.page.title()), () => "a title");
    await mover.touch(new RegExp(`(?<=│ +)${cell}(?= +│)`));
    await host.until((state) => state.view.moves.length > number);
    if (number === 0) {
      await phone.page.reload();
      await phone.sees("played A0");
    } else if (number === 1) {
      await arcade.stop("SIGKILL");
      await phone.page.getByText("Reconnecting").waitFor();
      await arcade.start();
      host = await arcade.ssh(`rejoin ${rejoin.split(" ").pop()}`);
      await host.until((state) => state.party.every((member) => !member.away));
      await host.until((state) => state.view?.moves.length === 2);
    }
  }
  await host.until((state) => state.result);

  host.send("unbench ada\nswitch snake\nstart");
  const heading = (state, name) => state.view?.snakes?.find((it) => it.name === name).heading;
  await Promise.all([desktop.sees("YOU"), phone.sees("YOU")]);
  const pitIsFullSize = async () => /┏━{56}┓/.test(await phone.text());
  await eventually(pitIsFullSize, () => phone.text());
  await swipeUp(phone);
  await desktop.page.keyboard.press("ArrowDown");
  await host.until((it) => heading(it, "~Нина") === "up" && heading(it, "~bob") === "down");
  await host.until((state) => state.view.round === 2 && state.view.phase === "countdown");
  await phone.press("Steer down");
  await host.until((state) => heading(state, "~Нина") === "down");

  host.send("resign");
  await desktop.page.keyboard.press("m");
  await desktop.touch("Resign");
  await desktop.sees("► Resign");
  await desktop.page.keyboard.type("\n\n");
  await host.until((state) => state.result);
  host.send("finish");
  await host.until((state) => state.evening.finished);
  for (const tab of [desktop, phone]) {
    await tab.sees("the evening!");
    await tab.sees(host.state.standings[0].name);
  }
  assert.deepEqual(arcade.faults, []);
});
