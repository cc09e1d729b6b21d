// What a guide shows on the cube itself: the next turn's arrow, a lesson's marks, and the side to look from.

import { askedOf, stickersAfter } from "../../core/cube-forecast.js";

/** @import { Cube } from "../../core/cube-forecast.js" */
/** @import { Guide } from "../../core/protocol.js" */
/** @import { Cue } from "../../scene/cube-cue.js" */

/**
 * The stage and the run of the turn that comes after so many of a guide's own, and how many come before that run.
 * @param {Guide} guide
 * @param {number} made
 */
export function placeIn({ stages }, made) {
  let start = 0;
  for (const [stage, { runs }] of stages.entries()) {
    for (const [run, length] of runs.entries()) {
      if (made < start + length) return { stage, run, start };
      start += length;
    }
  }
  return undefined;
}

/**
 * @param {Cube} cube
 * @returns {Cue}
 */
export function cueOf(cube) {
  const [{ guide, turns, made }, arrow] = [cube, askedOf(cube)?.spin];
  const place = guide && arrow && placeIn(guide, made - guide.base - guide.strays);
  const sight = place && guide.stages[place.stage].notes[place.run]?.sight;
  if (!sight) return { arrow };
  const since = turns.slice(guide.base + place.start, made).map(({ spin }) => spin);
  return {
    arrow,
    marks: stickersAfter({ ...cube, stickers: sight.marks }, since),
    // A stray may have turned the whole cube.
    homes: guide.strays ? [] : sight.homes,
    side: { left: sight.from_left, below: sight.from_below },
  };
}
