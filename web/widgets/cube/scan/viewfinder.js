// The camera's live picture, with the grid that was found in it and a word of advice.

import { fill, h, svg } from "../../../core/dom.js";

/** @import { Sighting } from "../../../core/protocol.js" */
/** @import { Camera } from "./camera.js" */

/** Advice changes with every frame, so a screen reader is told only what has stood this long. */
const SPOKEN_AFTER_MS = 1200;

export class Viewfinder {
  video = Object.assign(h("video", { playsinline: true, "aria-hidden": "true" }), { muted: true, autoplay: true });
  #grid = svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" });
  #advice = h("p", { class: "advice", "aria-hidden": "true" });
  #spoken = h("p", { class: "unseen", role: "status" });
  #timer = 0;
  element = h("div", { class: "viewfinder" }, this.video, this.#grid, this.#advice, this.#spoken);

  /** @param {Camera | undefined} camera One that faces the person is shown as a mirror, but is read as it is. */
  use(camera) {
    this.video.srcObject = camera?.stream ?? null;
    this.element.classList.toggle("mirrored", camera?.facesUser ?? false);
    this.draw(null, 0);
  }

  /**
   * @param {Sighting | null} sighting
   * @param {number} progress How much of the wait for a steady picture is over.
   */
  draw(sighting, progress) {
    if (!sighting) return fill(this.#grid);
    const { corners, centres, colours, size } = sighting;
    const points = corners.join(" ");
    const r = (0.2 * Math.hypot(corners[1][0] - corners[0][0], corners[1][1] - corners[0][1])) / size;
    fill(
      this.#grid,
      svg("polygon", { points }),
      svg("polygon", { class: "held", points, pathLength: 1, "stroke-dasharray": `${progress} 1` }),
      ...centres.map(([cx, cy], at) => svg("circle", { cx, cy, r, fill: `rgb(${colours[at]})` })),
    );
  }

  /** @param {string} advice */
  advise(advice) {
    if (advice === this.#advice.textContent) return;
    fill(this.#advice, advice);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#spoken.textContent === advice || fill(this.#spoken, advice), SPOKEN_AFTER_MS);
  }

  flash() {
    this.video.animate({ opacity: [0.3, 1] }, 350);
  }
}
