// A little cube that shows, over and over, how to turn the real one to its next face.

import { fill, h, svg, wantsStillness } from "../../../core/dom.js";
import { HOLDS } from "../holds.js";
import { tiles } from "./tiles.js";

/** @import { Colours } from "./tiles.js" */

/** For each face, the holds that lead to it from the one before: the degrees that it is tipped, and turned. */
const PATHS = [
  ["0 0"],
  ["0 0", "0 -90"],
  ["0 -90", "0 -180"],
  ["0 -180", "0 -270"],
  ["0 -270", "0 -360", "-90 -360"],
  ["-90 0", "0 0", "90 0"],
];
/** The way that the near face goes in the last of those moves, in degrees clockwise from left. */
const ARROWS = [undefined, 0, 0, 0, -90, 90];
const MOVE_MS = 900;

export class TurningCube {
  #cube = h("div", { class: "solid" });
  #arrow = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "M20 12H4m6-6-6 6 6 6" }));
  element = h("div", { class: "turning", "aria-hidden": "true" }, this.#cube, this.#arrow);
  /** @type {Animation | undefined} */
  #motion;

  /**
   * @param {(Colours | undefined)[]} faces
   * @param {number} stage
   * @param {boolean} isMirrored
   */
  show(faces, stage, isMirrored) {
    const sides = HOLDS.map(({ face }, at) =>
      h("div", { "data-face": face, class: at === stage && "wanted" }, tiles(faces[at], at)),
    );
    fill(this.#cube, ...sides);
    this.element.classList.toggle("mirrored", isMirrored);
    this.#arrow.style.visibility = ARROWS[stage] === undefined ? "hidden" : "";
    this.#arrow.style.rotate = `${ARROWS[stage] ?? 0}deg`;
    // It is seen a little from above and from one side, and rests in each hold.
    const frames = PATHS[stage].flatMap((hold) => {
      const [tipped, turned] = hold.split(" ");
      const transform = `rotateX(-16deg) rotateY(-16deg) rotateX(${tipped}deg) rotateY(${turned}deg)`;
      return [{ transform }, { transform, easing: "ease-in-out" }];
    });
    this.#motion?.cancel();
    this.#cube.style.transform = frames[frames.length - 1].transform;
    if (wantsStillness() || frames.length === 2) return;
    this.#motion = this.#cube.animate(frames, { duration: MOVE_MS * (frames.length - 1), iterations: Infinity });
  }
}
