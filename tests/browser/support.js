// The real binary, Debian's Chromium and the stock ssh, all on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

import { chromium } from "playwright-core";

/** The arcade's clock starts at noon on a fixed day, so that no test meets midnight. */
const CLOCK_AHEAD = Math.round((Date.parse("2027-01-13T12:00:00Z") - Date.now()) / 1000);
const env = { ...process.env, ARCADE_CLOCK_AHEAD: String(CLOCK_AHEAD) };
const BINARY = process.env.ARCADE ?? "target/debug/arcade";
const PATIENCE_MS = 60_000;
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

export class Arcade {
  home = mkdtempSync(join(tmpdir(), "arcade-"));
  ports = { ssh: 0, web: 0 };
  /** @type {import("node:child_process").ChildProcess[]} */
  children = [];
  /** @type {string[]} What pages have complained of, such as a breach of their policy. */
  faults = [];

  /** @param {string} config */
  static async open(config = "") {
    const arcade = new Arcade();
    mkdirSync(join(arcade.home, "config"));
    writeFileSync(join(arcade.home, "config/arcade.toml"), config);
    await arcade.start();
    arcade.browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
    return arcade;
  }

  async start() {
    const { ssh, web } = this.ports;
    const addresses = ["--listen", `127.0.0.1:${ssh}`, "--web", `127.0.0.1:${web}`];
    this.server = spawn(BINARY, ["--home", this.home, ...addresses], { env });
    this.server.stderr.resume();
    const lines = createInterface(this.server.stdout)[Symbol.asyncIterator]();
    const nextPort = async () => Number((await lines.next()).value.split(":").pop());
    this.ports = { ssh: await nextPort(), web: await nextPort() };
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    this.server.kill(signal);
    await once(this.server, "exit");
  }

  async close() {
    await this.browser.close();
    this.children.forEach((child) => child.kill());
    await this.stop("SIGKILL");
    rmSync(this.home, { recursive: true });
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
        eventually(() => player.state && holds(player.state), () => JSON.stringify(player.state)),
    };
    createInterface(child.stdout).on("line", (line) => {
      const message = JSON.parse(line);
      if (message.type === "state") player.state = message;
    });
    await player.until(() => true);
    return player;
  }

  /**
   * A new browser, with no cookies.
   * @param {string} path
   * @param {import("playwright-core").BrowserContextOptions} device
   */
  async visit(path, device) {
    const page = await (await this.browser.newContext(device)).newPage();
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => /Security/.test(line.text()) && this.faults.push(line.text()));
    await page.goto(`http://127.0.0.1:${this.ports.web}${path}`);
    return new Tab(page, device.hasTouch ?? false);
  }
}

/**
 * The middle of the first place where a screen has this.
 * @param {string | RegExp} wanted
 * @param {string} screen
 */
function find(wanted, screen) {
  for (const [row, line] of screen.split("\n").entries()) {
    if (typeof wanted === "string" && line.includes(wanted)) {
      return { row, column: line.indexOf(wanted) + wanted.length / 2 };
    }
    const match = wanted instanceof RegExp && wanted.exec(line);
    if (match) return { row, column: match.index + match[0].length / 2 };
  }
  return null;
}

export class Tab {
  /**
   * @param {import("playwright-core").Page} page
   * @param {boolean} hasTouch
   */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  async text() {
    return (await this.page.locator("#screen").textContent()) ?? "";
  }

  /** @param {string} wanted */
  sees(wanted) {
    const look = async () => (await this.text()).includes(wanted);
    return eventually(look, async () => `${wanted} on\n${await this.text()}`);
  }

  /** The canvas, and the size of a cell, in CSS pixels. */
  async grid() {
    const box = await this.page.locator("#screen").boundingBox();
    const height = box.height / (await this.text()).split("\n").length;
    return { ...box, cellWidth: height / 2, cellHeight: height };
  }

  /**
   * Taps or clicks the middle of the first place where the screen has this.
   * @param {string | RegExp} wanted
   */
  async touch(wanted) {
    const { row, column } = await eventually(
      async () => find(wanted, await this.text()),
      async () => `${wanted} on\n${await this.text()}`,
    );
    const { x, y, cellWidth, cellHeight } = await this.grid();
    const left = x + column * cellWidth;
    const top = y + (row + 0.5) * cellHeight;
    await (this.hasTouch ? this.page.touchscreen.tap(left, top) : this.page.mouse.click(left, top));
  }

  /** @param {string} name */
  async press(name) {
    const button = this.page.getByRole("button", { name, exact: true });
    await (this.hasTouch ? button.tap() : button.click());
  }
}
