// The twisty cube unfolded, which shows the far faces.

import { svg } from "../../core/dom.js";
import { FACES } from "../../scene/cube.js";

/** @import { CubeScene } from "../../core/protocol.js" */

export const FACE_NAMES = ["top", "right", "front", "bottom", "left", "back"];

export class CubeNet {
  element = svg("svg", { class: "net", role: "img" });
  /** @type {CubeScene | undefined} */
  #scene;
  /** @type {SVGElement[]} */
  #squares = [];

  /** @param {(sticker: number) => void} [onPick] Is told of a click on a sticker, or between it and the next. */
  constructor(onPick) {
    if (!onPick) return;
    this.element.classList.add("pickable");
    this.element.addEventListener("click", ({ target, clientX, clientY }) => {
      if (target === this.element) return;
      const distances = this.#squares.map((square) => {
        const { x, y, width, height } = square.getBoundingClientRect();
        return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      });
      onPick(distances.indexOf(Math.min(...distances)));
    });
  }

  /**
   * @param {CubeScene} scene
   * @param {string} stickers A dot is not painted yet.
   * @param {number[]} marked
   */
  show(scene, stickers, marked = []) {
    if (scene !== this.#scene) this.#build(scene);
    const colours = [...stickers].map((letter) => scene.colours[FACES.indexOf(letter)] ?? "blank");
    for (const [at, square] of this.#squares.entries()) {
      square.setAttribute("data-colour", colours[at]);
      square.classList.toggle("marked", marked.includes(at));
    }
    const area = scene.size ** 2;
    const faces = FACE_NAMES.map((name, face) => `${name}: ${colours.slice(face * area, (face + 1) * area).join(" ")}`);
    this.element.ariaLabel = `The cube unfolded. ${faces.join("; ")}`;
    this.element.dataset.stickers = stickers;
  }

  /** @param {CubeScene} scene */
  #build(scene) {
    this.#scene = scene;
    const [n, gap] = [scene.size, 0.08 * scene.size];
    const corners = scene.facets.map(({ net }) => net.map((at) => at + gap * Math.floor(at / n)));
    const faces = corners.filter((_, at) => at % n ** 2 === 0);
    const rim = gap / 4;
    const backs = faces.map(([x, y]) =>
      svg("rect", { class: "back", x: x - rim, y: y - rim, width: n + 2 * rim, height: n + 2 * rim, rx: 0.22 }),
    );
    this.#squares = corners.map(([x, y]) =>
      svg("rect", { x: x + 0.06, y: y + 0.06, width: 0.88, height: 0.88, rx: 0.15 }),
    );
    this.element.setAttribute("viewBox", `${-gap / 2} ${-gap / 2} ${4 * (n + gap)} ${3 * (n + gap)}`);
    this.element.replaceChildren(...backs, ...this.#squares);
  }
}
