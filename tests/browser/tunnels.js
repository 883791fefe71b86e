// Phones come through tunnel services, as tests/mocks/tunnel_service.py imitates them.
// Usage: tests/namespace.sh node --test tests/browser/tunnels.js

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, test } from "node:test";

import { Arcade, BINARY, PHONE, eventually } from "./support.js";

assert.ok(process.env.ARCADE_TEST_NETWORK, "run this under tests/namespace.sh");

const FAR_PHONE = { ...PHONE, ignoreHTTPSErrors: true };
const TELEVISION = { viewport: { width: 1920, height: 1080 }, ignoreHTTPSErrors: true };
const NICKNAMES = ["ada", "bob", "cyd"];
let nextPort = 10000;

/**
 * An arcade that has been given its first link by a service with those habits.
 * @param {import("node:test").TestContext} t
 * @param {string} habits
 */
async function behind(t, habits) {
  const ports = [nextPort++, nextPort++, nextPort++];
  const program = ["tests/mocks/tunnel_service.py", habits, ...ports.map(String), "/run/authority"];
  const service = spawn("/usr/bin/python3", program, { stdio: ["pipe", "pipe", "ignore"] });
  t.after(() => service.kill());
  await once(service.stdout, "data");
  const trust = ["env", "SSL_CERT_FILE=/run/authority/ca.pem"];
  const arcade = await Arcade.open("", {}, [...trust, BINARY, "--via", `relay.test:${ports[0]}`]);
  t.after(() => arcade.close());
  /** Waits for the arcade to print the link that has that number. */
  const link = async (/** @type {number} */ number) => {
    const address = `https://n${number}.tunnel.test:${ports[1]}`;
    await eventually(
      () => arcade.printed.includes(`friends: ${address}`),
      () => arcade.printed,
    );
    return address;
  };
  const tell = (/** @type {string} */ line) => service.stdin.write(`${line}\n`);
  return { arcade, link, tell, first: await link(1) };
}

/**
 * Three phones, of which the first is the host's, and a guest in JSON who only watches.
 * @param {Arcade} arcade
 * @param {string} link
 * @param {number} rounds
 */
async function beginTallTales(arcade, link, rounds) {
  const opener = await arcade.ssh(`play tall-tales --rounds ${rounds} --friend`);
  const { room } = opener.state;
  const phones = [];
  for (const nickname of NICKNAMES) {
    phones.push(await arcade.join(`${link}/j/${room}`, nickname, FAR_PHONE));
  }
  opener.send("host ~ada\nleave");
  const watcher = await arcade.ssh(`watch ${room}`);
  await watcher.until((state) => state.party.filter((it) => !it.away).length === 3);
  await phones[0].press(/^Start/);
  return { room, phones, watcher };
}

/**
 * @param {import("./support.js").Tab[]} phones
 * @param {number} round
 * @param {number[]} seats
 */
async function write(phones, round, seats = [0, 1, 2]) {
  for (const seat of seats) {
    await phones[seat].field("Your answer").fill(`${NICKNAMES[seat]} in round ${round}`);
    await phones[seat].press("Send");
  }
}

/**
 * Two fall for ada's answer, and she for bob's.
 * @param {import("./support.js").Tab[]} phones
 * @param {number} round
 */
async function vote([ada, bob, cyd], round) {
  await ada.press(new RegExp(`bob in round ${round}`));
  for (const phone of [bob, cyd]) await phone.press(new RegExp(`ada in round ${round}`));
}

describe("tunnel services", { concurrency: 3 }, () => {
  test("three phones and a display keep every seat and point through two new links", async (t) => {
    const { arcade, first, link, tell } = await behind(t, "localhost.run");
    const { room, phones, watcher } = await beginTallTales(arcade, first, 2);
    const [ada, bob, cyd] = phones;
    const display = await arcade.visit(`${first}/tv/${room}`, TELEVISION);
    await display.sees(`${first}/j/${room}`);
    const changeLink = async (/** @type {number} */ number) => {
      tell("rename");
      const address = await link(number);
      await display.sees(`${address}/j/${room}`);
      for (const phone of phones) await phone.page.waitForURL(`${address}/j/${room}`);
      await display.page.waitForURL(`${address}/tv/${room}`);
      return address;
    };

    await write(phones, 1, [0]);
    await bob.field("Your answer").fill("bob in ro");
    await cyd.page.locator('[data-choice="sound"][aria-pressed="true"]').tap();
    await changeLink(2);
    await ada.sees("Your answer is in: ada in round 1");
    await cyd.page.locator('[data-choice="sound"][aria-pressed="false"]').waitFor();
    assert.equal(await bob.field("Your answer").inputValue(), "bob in ro");
    await write(phones, 1, [1, 2]);
    await vote(phones, 1);
    await write(phones, 2);

    await ada.sees("Which is true?");
    const third = await changeLink(3);
    await vote(phones, 2);
    const scores = await watcher.until((state) => state.result && state.view.scores);
    assert.deepEqual(watcher.state.players.map((it) => it.name), ["~ada", "~bob", "~cyd"]);
    assert.deepEqual(scores, [4, 2, 0]);
    await display.sees("~ada");

    // The cookie has come too, so a page that starts afresh is the same player.
    await bob.page.goto(`${third}/j/${room}`);
    await bob.button("Menu").waitFor();
    assert.equal(watcher.state.party.filter((it) => !it.away).length, 3);
    assert.deepEqual(arcade.faults, []);
  });

  test("phones that are cut off are told why, and ask for their places with one tap", async (t) => {
    const { arcade, first, link, tell } = await behind(t, "pinggy");
    const { room, phones, watcher } = await beginTallTales(arcade, first, 2);
    await write(phones, 1);
    await vote(phones, 1);
    await watcher.until((state) => state.view.scores[0] === 2);
    tell("drop");
    await phones[0].sees("No connection");
    await phones[0].sees(`The link may have changed: ask for the new one, and join room ${room}`);

    const invitation = `${await link(2)}/j/${room}`;
    const preview = await phones[0].page.request.get(invitation);
    assert.ok(!(await preview.text()).includes("bob"));
    for (const [seat, phone] of phones.entries()) {
      await phone.page.goto(invitation);
      await phone.press(new RegExp(`^I am ~${NICKNAMES[seat]}, back again`));
      if (seat > 0) await phones[0].press(/^Yes/);
      await watcher.until((state) => state.party.filter((it) => !it.away).length > seat);
    }
    await write(phones, 2);
    await vote(phones, 2);
    assert.deepEqual(await watcher.until((state) => state.result && state.view.scores), [4, 2, 0]);
  });

  test("a phone that sleeps until its ticket is void is told what to do", async (t) => {
    const { arcade, first } = await behind(t, "srv.us");
    const luggage = JSON.stringify({ ticket: "void", tab: "0", address: "/play" });
    const phone = await arcade.visit(`${first}/play/moving#moving=${luggage}`, FAR_PHONE);
    await phone.sees("Sign in again, or ask for your place");
  });

  test("a phone joins through each service", async (t) => {
    for (const habits of ["localhost.run", "sish", "srv.us", "serveo", "pinggy"]) {
      await t.test(habits, async (t) => {
        const { arcade, first } = await behind(t, habits);
        const ada = await arcade.ssh("play notakto --friend --boards 1");
        assert.ok(ada.state.link.startsWith(first));
        const phone = await arcade.join(ada.state.link, "bob", FAR_PHONE);
        ada.send("A0");
        await phone.press("A1");
        await ada.until((state) => state.view?.moves.length === 2);
      });
    }
  });
});
