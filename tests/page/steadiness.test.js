// When a face counts as held still. The frames bring their own times, so no clock is read.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Steadiness } from "../../web/widgets/cube/scan/steadiness.js";

/** A 2×2 of one grey, whose side is half the picture. */
function face(left, level) {
  const corners = [0, 1, 1, 0].map((across, at) => [left + across / 2, at < 2 ? 0.2 : 0.7]);
  return { size: 2, corners, colours: Array(4).fill([level, level, level]) };
}

/** The first of some frames, 100 ms apart, at which a face is taken, and its grey. */
function taken(frameAt) {
  const steadiness = new Steadiness();
  for (let at = 0; at < 30; at++)
    if (steadiness.see(frameAt(at), 100 * at) === 1) return [at, steadiness.colours[0][0]];
  return null;
}

test("a face in a trembling hand is taken, in the colours that most frames gave it", () => {
  assert.deepEqual(
    taken((at) => face(0.2 + (at % 2) / 50, at === 7 ? 120 : 100)),
    [7, 100],
  );
});

test("a face that slides is not taken, and one whose light changes is taken once it has settled", () => {
  assert.equal(
    taken((at) => face(at / 70, 100)),
    null,
  );
  assert.deepEqual(
    taken((at) => face(0.2, at < 5 ? 200 : 100)),
    [12, 100],
  );
});

test("one frame with no grid is forgiven, but after two the wait begins again", () => {
  assert.deepEqual(
    taken((at) => (at === 3 ? null : face(0.2, 100))),
    [7, 100],
  );
  assert.deepEqual(
    taken((at) => (at === 3 || at === 4 ? null : face(0.2, 100))),
    [12, 100],
  );
});
