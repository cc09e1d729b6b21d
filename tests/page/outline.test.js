// Joined walls must fill just what their parts did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { joinWalls } from "../../web/scene/outline.js";

const square = (x) => [x, 0, x + 1, 0, x + 1, 1, x, 1];

test("neighbours become one path, and a gap starts another", () => {
  assert.deepEqual(joinWalls([square(0), square(1), square(5)]), [[0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 0, 1], square(5)]);
});

test("paths that share no whole side are left alone", () => {
  const paths = [square(0), [1, 0, 2, 0, 2, 2, 1, 2], [2, 0, 3, 0, 2, 2]];
  assert.deepEqual(joinWalls(paths), paths);
});
