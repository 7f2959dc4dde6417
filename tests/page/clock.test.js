import assert from "node:assert/strict";
import { test } from "node:test";
import { RaceClock } from "../../p2pcards/ui/web/static/connection/clock.js";

function clockShowing(ask, shownAt) {
  const clock = new RaceClock();
  clock.follow({ ask, ms: 300, isRunning: true }, shownAt, false);
  return clock;
}

test("a new ask starts at the frame that shows it, however slow the link was", () => {
  assert.deepEqual(clockShowing(4, 1000).read(1250), { ask: 4, ms: 250 });
});

test("more news of the same ask does not move the clock", () => {
  const clock = clockShowing(4, 1000);
  clock.follow({ ask: 4, ms: 9000, isRunning: true }, 1500, false);
  assert.equal(clock.read(1600).ms, 600);
});

test("a tap from before the frame counts as no time, and never as less", () => {
  assert.equal(clockShowing(4, 1000).read(990).ms, 0);
});

test("a pause stops the clock, which then goes on from where it stood", () => {
  const clock = clockShowing(4, 1000);
  clock.follow({ ask: 4, ms: 0, isRunning: false }, 1400, false);
  assert.equal(clock.read(5000).ms, 400);
  clock.follow({ ask: 4, ms: 0, isRunning: true }, 6000, false);
  assert.equal(clock.read(6100).ms, 500);
});

test("a reload wins no time, because the laptop's clock then counts", () => {
  const clock = new RaceClock();
  clock.follow({ ask: 4, ms: 7000, isRunning: true }, 50, true);
  assert.deepEqual(clock.read(150), { ask: 4, ms: 7100 });
});
