// From tapping a link to the name prompt, in Chromium, over a link with a 150 ms round trip.
// Usage: ARCADE=target/release/arcade node benches/first-sight.js

import { firstSight } from "../tests/browser/first-sight.js";
import { Arcade } from "../tests/browser/support.js";

const ROUND_TRIP_MS = 150;
const RUNS = 7;

const arcade = await Arcade.open();
const host = await arcade.ssh("game-night");
const runs = [];
while (runs.length < RUNS) {
  runs.push(await firstSight(arcade, `/j/${host.state.room}`, ROUND_TRIP_MS));
}
await arcade.close();
const median = runs.sort((a, b) => a.milliseconds - b.milliseconds)[Math.floor(RUNS / 2)];
// Chromium delays each request, and not the opening of the first connection.
console.log({ ...median, milliseconds: Math.round(median.milliseconds + ROUND_TRIP_MS) });
