// The order in which a real cube's faces are copied. Each is held as it lies in the net.

import { FACES } from "../../scene/cube.js";
import { FACE_NAMES } from "./net.js";

/** Each face, with the one that is then above it. */
export const HOLDS = ["FU", "RU", "BU", "LU", "UB", "DF"].map(([face, above]) => ({ face, above }));

/** @param {string} face */
export const faceName = (face) => FACE_NAMES[FACES.indexOf(face)];

/** @param {string} face */
export const stageOf = (face) => HOLDS.findIndex((hold) => hold.face === face);

/** @param {number} stage */
export const holdTitle = (stage) => `Face ${stage + 1} of 6: the ${faceName(HOLDS[stage].face)}`;

/**
 * How to get to a face from the one before.
 * @param {number} stage
 * @param {"you" | "the camera"} viewer
 * @param {boolean} [isOpposite] Whether the viewer looks at the person, whose left is then its right.
 */
export function howToTurn(stage, viewer, isOpposite = false) {
  const side = isOpposite ? "right" : "left";
  return [
    `Hold your cube any way, with one face towards ${viewer}.`,
    `Turn the whole cube a quarter, so that the first face goes to your ${side}. The top stays on top.`,
    `Turn it to the ${side} again, so that its back faces ${viewer}.`,
    `Turn it to the ${side} once more.`,
    `Go back to the first face, then tip the top towards ${viewer}.`,
    `Go back to the first face, then tip the bottom towards ${viewer}.`,
  ][stage];
}
