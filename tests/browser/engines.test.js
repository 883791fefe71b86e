// The engines besides Chromium's.

import { test } from "node:test";

import { sharedArcade } from "./support.js";
import { firefox, webKit } from "./webdriver.js";

const arcade = await sharedArcade();

for (const launch of [firefox, webKit]) {
  test(`a friend joins by a link and plays in ${launch.name}`, async (t) => {
    const ada = await arcade.ssh("play notakto --friend --boards 1");
    const browser = await launch(t, arcade.home);
    await browser.open(arcade.address(`/j/${ada.state.room}`));
    await browser.type('//label[contains(., "Nickname")]/input', "x");
    await browser.click('//button[. = "Join"]');
    await browser.click('//button[. = "Ready"]');
    await ada.until((state) => state.view?.your_turn);
    ada.send("A0");
    await browser.click('//button[@aria-label = "A1"]');
    await ada.until((state) => state.view.moves.join() === "A0,A1");
    ada.send("A2");
    await browser.click('//button[. = "Review"]');
    await browser.click('//button[@aria-label = "To the start"]');
  });

  test(`a recovery code outlasts a reload in ${launch.name}`, async (t) => {
    const browser = await launch(t, arcade.home);
    await browser.open(arcade.address("/play"));
    await browser.type('//label[contains(., "Name")]/input', launch.name);
    await browser.click('//button[. = "Take the name"]');
    for (const label of ["Password", "Again"]) {
      await browser.type(`//label[contains(., "${label}")]/input`, "open sesame");
    }
    await browser.click('//button[. = "Go on"]');
    const heading = '//h1[. = "Your recovery code"]';
    await browser.click(heading);
    await browser.open(arcade.address("/play"));
    await browser.click(heading);
  });
}
