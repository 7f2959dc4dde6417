import assert from "node:assert/strict";
import { test } from "node:test";
import { fanOut } from "../../p2pcards/ui/web/static/table/fan.js";

const room = { width: 360, height: 200, card: 56 };

test("in a hand of any size, a card that can be played has room for a finger", () => {
  for (let count = 1; count <= 60; count++) {
    const isOffered = Array.from({ length: count }, (_, n) => n % 5 === 0);
    const fan = fanOut(isOffered, room);
    assert.ok(fan.steps.every((step, n) => step >= 44 || !isOffered[n]));
    assert.ok(fan.height <= room.height);
    assert.ok(fan.width + room.card - fan.lastStep <= room.width);
  }
});

test("cards move closer together only when the rows run out", () => {
  const steps = (count) => new Set(fanOut(Array(count).fill(false), room).steps);
  assert.ok(Math.min(...steps(21)) >= 44);
  assert.ok(Math.max(...steps(22)) < 44);
});

test("a hand makes way for buttons only if none of its cards can be played", () => {
  const low = { ...room, height: 20 };
  assert.deepEqual([fanOut([false], low).isCropped, fanOut([true], low).isCropped], [true, false]);
});
