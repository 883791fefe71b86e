// The real binary, Debian's Chromium and the stock ssh, all on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach } from "node:test";
import { setTimeout } from "node:timers/promises";

import { chromium } from "playwright-core";

/** The arcade's clock starts at noon on a fixed day, so that no test meets midnight. */
const CLOCK_AHEAD = Math.round((Date.parse("2027-01-13T12:00:00Z") - Date.now()) / 1000);
const env = { ...process.env, ARCADE_CLOCK_AHEAD: String(CLOCK_AHEAD) };
export const BINARY = process.env.ARCADE ?? "target/debug/arcade";
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

/**
 * @template T
 * @param {() => T | Promise<T>} look
 * @param {() => unknown} explain What to say if it never holds.
 * @returns {Promise<NonNullable<T>>}
 */
export async function eventually(look, explain) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`never happened: ${await explain()}`);
}

/** Runs in a page, so that no test need press Ready unless it is about that. */
function skipBriefings() {
  const beReady = () => {
    const button = document.querySelector('#offers [data-seen="ready"]');
    if (button instanceof HTMLElement) button.click();
  };
  new MutationObserver(beReady).observe(document, { childList: true, subtree: true });
}

/** As a page's first script, this leaves its briefings to the test. */
export function readBriefings() {}

export class Arcade {
  home = mkdtempSync(join(tmpdir(), "arcade-"));
  ports = { ssh: 0, web: 0 };
  /** The binary, with whatever goes before and after it. */
  command = [BINARY];
  /** @type {string[]} What it has printed since its addresses. */
  printed = [];
  /** @type {import("node:child_process").ChildProcess[]} */
  children = [];
  /** @type {string[]} What pages have complained of, such as a breach of their policy. */
  faults = [];
  /** @type {string[]} Those that the server has logged. A test that plants one takes it out. */
  panics = [];

  /**
   * @param {string} config
   * @param {import("playwright-core").LaunchOptions} options
   * @param {string[]} command
   */
  static async open(config = "", options = {}, command = [BINARY]) {
    const arcade = Object.assign(new Arcade(), { command });
    mkdirSync(join(arcade.home, "config"));
    writeFileSync(join(arcade.home, "config/arcade.toml"), config);
    await arcade.start();
    arcade.browser = await chromium.launch({ executablePath: "/usr/bin/chromium", ...options });
    return arcade;
  }

  async start() {
    const { ssh, web } = this.ports;
    const addresses = ["--listen", `127.0.0.1:${ssh}`, "--web", `127.0.0.1:${web}`];
    const [program, ...flags] = this.command;
    this.server = spawn(program, [...flags, "--home", this.home, ...addresses], { env });
    createInterface(this.server.stderr).on("line", (line) => {
      if (line.includes("panicked")) this.panics.push(line);
    });
    const lines = createInterface(this.server.stdout)[Symbol.asyncIterator]();
    const nextPort = async () => Number((await lines.next()).value.split(":").pop());
    this.ports = { ssh: await nextPort(), web: await nextPort() };
    void (async () => {
      for await (const line of lines) this.printed.push(line);
    })();
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    const isRunning = this.server.kill(signal);
    if (isRunning) await once(this.server, "close");
  }

  async close() {
    await this.browser.close();
    this.children.forEach((child) => child.kill());
    await this.stop("SIGKILL");
    rmSync(this.home, { recursive: true });
    assert.deepEqual(this.panics, []);
  }

  /**
   * A guest with no key, in line mode as JSON.
   * @param {string} command
   */
  async ssh(command) {
    const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"];
    const flags = ["-F", "none", "-p", `${this.ports.ssh}`, ...options.map((it) => `-o${it}`)];
    const child = spawn("ssh", [...flags, "guest@127.0.0.1", `${command} --json`]);
    this.children.push(child);
    const player = {
      /** @type {any} */
      state: null,
      send: (/** @type {string} */ line) => child.stdin.write(`${line}\n`),
      until: (/** @type {(state: any) => unknown} */ holds) =>
        eventually(
          () => player.state && holds(player.state),
          () => JSON.stringify(player.state),
        ),
    };
    createInterface(child.stdout).on("line", (line) => {
      const message = JSON.parse(line);
      if (message.type === "state") player.state = message;
    });
    await player.until(() => true);
    return player;
  }

  /** @param {string} path */
  address(path) {
    return path.startsWith("/") ? `http://127.0.0.1:${this.ports.web}${path}` : path;
  }

  /**
   * A new browser, with no cookies.
   * @param {string} path Or a whole address.
   * @param {import("playwright-core").BrowserContextOptions} device
   * @param {() => void} [first] Runs in the page before its own script does.
   */
  async visit(path, device, first) {
    const page = await (await this.browser.newContext(device)).newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => /Security/.test(line.text()) && this.faults.push(line.text()));
    if (first) await page.addInitScript(first);
    if (first !== readBriefings) await page.addInitScript(skipBriefings);
    await page.goto(this.address(path));
    return new Tab(page, device.hasTouch ?? false);
  }

  /**
   * A new browser, as a guest in the lobby.
   * @param {import("playwright-core").BrowserContextOptions} device
   * @param {() => void} [first]
   */
  async lobby(device, first) {
    const tab = await this.visit("/play", device, first);
    await tab.press(/^Stay a guest/);
    await tab.button("Game night").waitFor();
    return tab;
  }

  /**
   * A guest in a terminal, who has opened a room and is joined by a new browser.
   * @param {string} game
   * @param {import("playwright-core").BrowserContextOptions} device
   * @param {{first?: () => void, origin?: string}} how
   */
  async pair(game, device, { first, origin = "" } = {}) {
    const ada = await this.ssh(`play ${game} --friend`);
    ada.send("nick ada");
    const bob = await this.join(`${origin}/j/${ada.state.room}`, "bob", device, first);
    await bob.page.locator(".briefing").waitFor({ state: "detached" });
    await ada.until((state) => state.party.length === 2 && state.phase !== "briefing");
    return { ada, bob };
  }

  /**
   * A new browser, in a room.
   * @param {string} path
   * @param {string} nickname
   * @param {import("playwright-core").BrowserContextOptions} device
   * @param {() => void} [first]
   */
  async join(path, nickname, device, first) {
    const tab = await this.visit(path, device, first);
    await tab.field("Nickname").fill(nickname);
    await tab.press("Join");
    await tab.button("Menu").waitFor();
    return tab;
  }
}

/**
 * One arcade for all of a file's tests, with no page left open from one to the next.
 * @param {import("playwright-core").LaunchOptions} [options]
 */
export async function sharedArcade(options) {
  const arcade = await Arcade.open("", options);
  afterEach(async () => {
    await Promise.all(arcade.browser.contexts().map((context) => context.close()));
    assert.deepEqual([...arcade.faults.splice(0), ...arcade.panics.splice(0)], []);
  });
  after(() => arcade.close());
  return arcade;
}

/** A page, which is used only by its roles and labels. */
export class Tab {
  /**
   * @param {import("playwright-core").Page} page
   * @param {boolean} hasTouch
   */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  /** @param {string | RegExp} wanted */
  sees(wanted) {
    return this.page.getByText(wanted).filter({ visible: true }).first().waitFor();
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  /** @param {string} name */
  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  choose(name, label) {
    return this.page.getByRole("combobox", { name }).selectOption({ label });
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.touch(this.button(name));
  }

  /** @param {import("playwright-core").Locator} control */
  touch(control) {
    return this.hasTouch ? control.tap() : control.click();
  }

  /** A code that is shown once cannot be left in its first second. */
  async leaveRecoveryCode() {
    await this.sees("Your recovery code");
    await setTimeout(1000);
    await this.press("Go on");
  }

  /** @param {string} line */
  async type(line) {
    if (!(await this.field("Say something").isVisible())) await this.press(/^Chat/);
    await this.field("Say something").fill(line);
  }

  /** @param {string} words What a screen reader is to have been told. */
  isTold(words) {
    return this.page.getByRole("log").getByText(words).first().waitFor({ state: "attached" });
  }

  /** @param {[number, number][]} points Where a finger lands, and is dragged to. */
  async drag(points) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [at, [x, y]] of points.entries()) {
      const type = at === 0 ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
}
