import assert from "node:assert/strict";
import { test } from "node:test";
import { inLines } from "../../p2pcards/ui/web/static/table/middle.js";

const stack = { across: 1, down: 1 };

test("a stack shares its line with a grid, if both fit across", () => {
  assert.deepEqual(inLines([stack, { across: 5, down: 3 }]), [{ across: 6, down: 3 }]);
});

test("a pile that does not fit starts a line, and each line is as high as its highest", () => {
  const grid = { across: 8, down: 2 };
  assert.deepEqual(inLines([stack, stack, grid]), [{ across: 2, down: 1 }, grid]);
});
