// The shapes that lie on the twisty cube while a guide is followed. Each is flat on a face, and so is hidden with it.

/** @import { Facet, Point, Spin } from "../core/protocol.js" */

/**
 * @typedef {object} Cue
 * @property {Spin} [arrow] The turn that is asked for.
 * @property {string} [marks] For each sticker: `*` if it is being worked on, or `.` if it does not matter yet.
 * @property {number[]} [homes] Where the marked stickers are to go.
 * @property {{left: boolean, below: boolean}} [side] Where to look from.
 */

/** Half the side of a cube of any size. */
const HALF = 1.5;
/** Half of an arrow's length and of its widths, and the length of a head, on a layer that is one unit wide. */
const ARROW = { length: 1.2, shaft: 0.065, barb: 0.26, head: 0.42 };

/**
 * A polygon made smaller round a sticker's centre.
 * @type {(polygon: Point[], facet: Facet, part: number) => Point[]}
 */
export function shrunk(polygon, { centre }, part) {
  return polygon.map(
    (point) => /** @type {Point} */ (point.map((at, axis) => centre[axis] + (at - centre[axis]) * part)),
  );
}

/**
 * An arrow on each of the four faces that a layer runs round. That of a half turn has two heads.
 * @param {Spin} spin
 * @param {{low: number, high: number}} layer
 * @param {number} rim How much wider it is all round.
 * @returns {Point[][]}
 */
export function arrows({ axis, degrees }, { low, high }, rim) {
  const scale = Math.min(1.15, 0.3 + 0.7 * (high - low));
  const [shaft, barb, head] = [ARROW.shaft * scale + rim, ARROW.barb * scale + 1.7 * rim, ARROW.head * scale];
  const [tip, way, isHalf] = [ARROW.length, Math.sign(degrees), Math.abs(degrees) === 180];
  /** @param {number} at */
  const headAt = (at) => [
    [at - head - rim, -barb],
    [at + 2.2 * rim, 0],
    [at - head - rim, barb],
  ];
  const stem = [
    [-tip - rim, -shaft],
    [tip - head, -shaft],
    [tip - head, shaft],
    [-tip - rim, shaft],
  ];
  const shapes = [stem, headAt(tip), ...(isHalf ? [headAt(tip - head)] : [])];
  // Three quarters one way are worded as one the other.
  const sense = Math.abs(degrees) === 270 ? -way : way;
  const faces = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  return faces.flatMap(([a, b]) =>
    shapes.map((shape) =>
      shape.map(([along, across]) => {
        /** @type {Point} */
        const point = [0, 0, 0];
        point[axis] = (low + high) / 2 + sense * across;
        point[(axis + 1) % 3] = HALF * a - sense * along * b;
        point[(axis + 2) % 3] = HALF * b + sense * along * a;
        return point;
      }),
    ),
  );
}
