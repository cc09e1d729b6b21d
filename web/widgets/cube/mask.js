// The cube unfolded into buttons, each of which greys its sticker out or gives it back.

import { button, fill, h } from "../../core/dom.js";
import { repeatable } from "../../core/presses.js";
import { FACES } from "../../scene/cube.js";
import { FACE_NAMES } from "./net.js";

/** @import { CubeScene } from "../../core/protocol.js" */

const IGNORED = "?";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class StickerMask {
  #grid = repeatable(h("div", { role: "group", "aria-label": "Stickers to grey out. The arrow keys move." }));
  element = h("div", { class: "mask" }, this.#grid);
  /** The stickers, with a question mark for each grey one. */
  masked = "";
  #stickers = "";
  /** @type {CubeScene | undefined} */
  #scene;
  /** @type {HTMLElement[]} */
  #squares = [];

  /**
   * @param {CubeScene} scene
   * @param {string} stickers
   * @param {string} masked
   */
  show(scene, stickers, masked) {
    if (scene !== this.#scene) this.#build(scene);
    this.#stickers = stickers;
    this.#change(masked);
  }

  /** @param {boolean} isGrey */
  setAll(isGrey) {
    this.#change(isGrey ? IGNORED.repeat(this.#stickers.length) : this.#stickers);
  }

  /** @param {string} masked */
  #change(masked) {
    this.masked = masked;
    const { size, colours } = /** @type {CubeScene} */ (this.#scene);
    for (const [at, square] of this.#squares.entries()) {
      const [colour, isGrey] = [colours[FACES.indexOf(this.#stickers[at])], masked[at] === IGNORED];
      const [face, row] = [FACE_NAMES[Math.floor(at / size ** 2)], Math.floor(at / size) % size];
      square.dataset.colour = isGrey ? "blank" : colour;
      square.ariaLabel = `Ignore ${colour}: ${face}, row ${row + 1}, column ${(at % size) + 1}`;
      square.ariaPressed = `${isGrey}`;
    }
  }

  /** @param {CubeScene} scene */
  #build(scene) {
    this.#scene = scene;
    const places = scene.facets.map(({ net }) => net);
    this.#squares = places.map(([x, y], at) => {
      const square = button({
        tabindex: at === 0 ? 0 : -1,
        click: () => this.#toggle(at),
        // The whole net is one stop for Tab.
        focus: () => {
          for (const other of this.#squares) other.tabIndex = other === square ? 0 : -1;
        },
        keydown: (event) => {
          const by = ARROWS[event.key];
          if (!by) return;
          event.preventDefault();
          this.#squares[places.findIndex((place) => place[0] === x + by[0] && place[1] === y + by[1])]?.focus();
        },
      });
      // Between two faces there is a line of the grid that holds no sticker.
      square.style.gridArea = [y, x].map((along) => 1 + along + Math.floor(along / scene.size)).join(" / ");
      return square;
    });
    this.#grid.style.setProperty("--size", `${scene.size}`);
    fill(this.#grid, ...this.#squares);
  }

  /** @param {number} at */
  #toggle(at) {
    this.#change([...this.masked].with(at, this.masked[at] === IGNORED ? this.#stickers[at] : IGNORED).join(""));
  }
}
