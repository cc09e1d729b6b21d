// Decides when a face has been held still for long enough to be taken.

/** @import { Sighting } from "../../../core/protocol.js" */

const STEADY = { millis: 700, frames: 3 };
/** How far a corner may wander, as a part of the face's side. */
const MOST_DRIFT = 0.12;
/** How far any of a sticker's red, green and blue may change, of 255, as when a finger passes or the exposure settles. */
const MOST_FLICKER = 36;

/** @type {(a: number[], b: number[]) => number} */
const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** @type {(a: Sighting, b: Sighting) => boolean} */
function isAlike(a, b) {
  const reach = MOST_DRIFT * distance(a.corners[0], a.corners[1]);
  const [before, now] = [a.colours.flat(), b.colours.flat()];
  return (
    a.size === b.size &&
    a.corners.every((corner, at) => distance(corner, b.corners[at]) <= reach) &&
    before.every((level, at) => Math.abs(level - now[at]) <= MOST_FLICKER)
  );
}

export class Steadiness {
  /** @type {{sighting: Sighting, millis: number}[]} Each is like the newest. */
  #run = [];
  #hasMissed = false;

  /**
   * @param {Sighting | null} sighting One frame with none is forgiven.
   * @param {number} millis When its frame was taken.
   * @returns {number} How much of the wait is over, from 0 to 1.
   */
  see(sighting, millis) {
    if (sighting) {
      const unlike = this.#run.findLastIndex((seen) => !isAlike(seen.sighting, sighting));
      this.#run = [...this.#run.slice(unlike + 1), { sighting, millis }];
    } else if (this.#hasMissed) this.#run = [];
    this.#hasMissed = !sighting;
    const lasted = (this.#run.at(-1)?.millis ?? 0) - (this.#run[0]?.millis ?? 0);
    return Math.min(1, lasted / STEADY.millis, this.#run.length / STEADY.frames);
  }

  /** The median over the frames, which leaves out their noise. */
  get colours() {
    const frames = this.#run.map(({ sighting }) => sighting.colours);
    /** @type {(sticker: number, channel: number) => number} */
    const median = (sticker, channel) =>
      frames.map((frame) => frame[sticker][channel]).sort((a, b) => a - b)[frames.length >> 1];
    return /** @type {Sighting["colours"]} */ (
      frames[0].map((rgb, at) => rgb.map((_, channel) => median(at, channel)))
    );
  }
}
