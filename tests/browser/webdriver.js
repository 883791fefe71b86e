// Firefox and WebKit, which Playwright cannot drive as Debian builds them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";

import { eventually } from "./support.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/**
 * @typedef {object} Driver
 * @property {(address: string) => Promise<unknown>} open
 * @property {(xpath: string, keys: string) => Promise<unknown>} type
 * @property {(xpath: string) => Promise<unknown>} click
 */

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * Starts a program, which is ended with all its children when the test is.
 * @param {import("node:test").TestContext} t
 * @param {string} home
 * @param {string[]} command
 */
function start(t, home, [program, ...parameters]) {
  const env = { ...process.env, HOME: home, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const child = spawn(program, parameters, { env, detached: true, stdio: "ignore" });
  t.after(() => process.kill(-child.pid, "SIGKILL"));
}

/**
 * @template T
 * @param {() => Promise<T>} attempt
 */
function onceItWorks(attempt) {
  let failure = null;
  const look = () =>
    attempt().then(
      (it) => [it],
      (error) => void (failure = error),
    );
  return eventually(look, () => failure).then(([result]) => result);
}

/**
 * @param {(command: string, parameters: object) => Promise<any>} ask
 * @param {Record<string, string>} commands The protocol's names for those that a driver needs.
 * @returns {Driver}
 */
function driver(ask, commands) {
  /** A control that has only just appeared takes no click, so it is waited for. */
  const act = (command, xpath, parameters) =>
    onceItWorks(async () => {
      const value = `${xpath}[not(contains(@class, "fresh") or @aria-disabled)]`;
      const found = await ask(commands.find, { using: "xpath", value });
      await ask(command, { id: (found.value ?? found)[ELEMENT], ...parameters });
    });
  return {
    open: (url) => ask(commands.open, { url }),
    type: (xpath, text) => act(commands.type, xpath, { text }),
    click: (xpath) => act(commands.click, xpath, {}),
  };
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} folder
 */
export async function webKit(t, folder) {
  const port = await freePort();
  start(t, mkdtempSync(join(folder, "webkit-")), [
    "xvfb-run",
    "-a",
    "WebKitWebDriver",
    `--port=${port}`,
  ]);
  const post = async (path, body) => {
    const options = { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, options)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await onceItWorks(() => post("/session", { capabilities: {} }));
  const ask = (path, { id, ...body }) =>
    post(`/session/${sessionId}/${path.replace("ID", id)}`, body);
  return driver(ask, {
    open: "url",
    find: "element",
    type: "element/ID/value",
    click: "element/ID/click",
  });
}

/**
 * By Marionette, which is WebDriver over TCP: each message is its length, a colon and JSON.
 * @param {import("node:test").TestContext} t
 * @param {string} folder
 */
export async function firefox(t, folder) {
  const [port, profile] = [await freePort(), mkdtempSync(join(folder, "firefox-"))];
  // The proxy, which is not there, keeps it from calling home. Loopback never goes through one.
  const preferences = {
    "marionette.port": port,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": await freePort(),
  };
  const line = (preference) => `user_pref(${preference.map((it) => JSON.stringify(it))});\n`;
  writeFileSync(join(profile, "user.js"), Object.entries(preferences).map(line).join(""));
  start(t, profile, ["firefox-esr", "--headless", "--marionette", "--profile", profile]);

  const socket = await onceItWorks(async () => {
    const attempt = connect(port, "127.0.0.1");
    await once(attempt, "readable");
    return attempt;
  });
  socket.on("error", () => {});
  const pieces = socket.setEncoding("latin1")[Symbol.asyncIterator]();
  const receive = async () => {
    let text = "";
    do text += (await pieces.next()).value;
    while (text.length <= text.indexOf(":") + parseInt(text));
    return JSON.parse(text.slice(text.indexOf(":") + 1));
  };
  const ask = async (command, parameters) => {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${error.error}: ${error.message}`);
    return result;
  };
  await receive();
  await ask("NewSession", {});
  return driver(ask, {
    open: "Navigate",
    find: "FindElement",
    type: "ElementSendKeys",
    click: "ElementClick",
  });
}
