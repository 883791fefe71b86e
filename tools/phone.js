// Joins a room from an emulated phone, and photographs it when a line comes on standard input.
// Usage: node tools/phone.js LINK NICKNAME FILE

import { once } from "node:events";

import { chromium } from "playwright-core";

import { PHONE } from "../tests/browser/support.js";

const [link, nickname, path] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage({ ...PHONE, colorScheme: "dark" });
await page.goto(link);
const field = page.getByLabel("Nickname");
await field.fill(nickname);
await field.press("Enter");
await once(process.stdin, "data");
await page.screenshot({ path });
await browser.close();
