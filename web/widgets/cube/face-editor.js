// One face of a cube to paint, by pointer or by keyboard, with its six colours.

import { button, h } from "../../core/dom.js";
import { repeatable } from "../../core/presses.js";
import { FACES } from "../../scene/cube.js";

/** @import { CubeScene } from "../../core/protocol.js" */

export const BLANK = ".";

/** @type {(place: number, size: number) => string} */
export const placeInWords = (place, size) => `row ${Math.floor(place / size) + 1}, column ${(place % size) + 1}`;

export class FaceEditor {
  #brush = "U";
  #letters = "";
  /** The square on which a stroke began. @type {number | undefined} */
  #stroke;
  #scene;
  #paint;
  #goOn;
  #squares;
  #brushes;

  /**
   * @param {CubeScene} scene
   * @param {(places: number[], letter: string) => void} paint
   * @param {() => void} goOn Is called when the last square has been typed.
   */
  constructor(scene, paint, goOn) {
    this.#scene = scene;
    this.#paint = paint;
    this.#goOn = goOn;
    this.#squares = Array.from({ length: scene.size ** 2 }, (_, place) =>
      button({
        autofocus: place === 0,
        // The whole face is one stop of the Tab key.
        tabindex: place === 0 ? 0 : -1,
        focus: () => {
          for (const [at, square] of this.#squares.entries()) square.tabIndex = at === place ? 0 : -1;
        },
        click: () => paint([place], this.#brush),
        keydown: (event) => this.#type(place, event),
      }),
    );
    this.#brushes = scene.colours.map((colour, face) =>
      button(
        { "data-colour": colour, "aria-label": colour, title: colour, click: () => this.#dip(FACES[face]) },
        colour[0].toUpperCase(),
      ),
    );
    const strokes = {
      /** @param {PointerEvent} event */
      pointerdown: (event) => (this.#stroke = event.button === 0 ? this.#placeAt(event) : undefined),
      /** @param {PointerEvent} event */
      pointermove: (event) => this.#drag(event),
      pointerleave: () => (this.#stroke = undefined),
    };
    this.face = repeatable(
      h("div", { class: "face", role: "group", "aria-label": "Stickers", ...strokes }, ...this.#squares),
    );
    this.face.style.setProperty("--size", `${scene.size}`);
    const fillUp = () =>
      paint(
        [...this.#letters].flatMap((letter, at) => (letter === BLANK ? at : [])),
        this.#brush,
      );
    const rest = button({ title: "Paint the blank stickers of this face", click: fillUp }, "Fill");
    this.palette = h("div", { class: "brushes", role: "group", "aria-label": "Colours" }, ...this.#brushes, rest);
    this.#dip(this.#brush);
  }

  /**
   * @param {string} letters
   * @param {number[]} marked
   */
  show(letters, marked) {
    const { colours, size } = this.#scene;
    this.#letters = letters;
    for (const [place, square] of this.#squares.entries()) {
      const [colour, isMarked] = [colours[FACES.indexOf(letters[place])] ?? "blank", marked.includes(place)];
      square.dataset.colour = colour;
      square.classList.toggle("marked", isMarked);
      square.ariaLabel = `${placeInWords(place, size)}: ${colour}${isMarked ? ", may be wrong" : ""}`;
      // A tap whose target is replaced under the finger makes no click.
      const initial = colour === "blank" ? "" : colour[0].toUpperCase();
      if (square.textContent !== initial) square.textContent = initial;
    }
  }

  focus(place = 0) {
    this.#squares[place].focus();
  }

  /** @param {string} letter */
  #dip(letter) {
    this.#brush = letter;
    for (const [at, brush] of this.#brushes.entries()) brush.ariaPressed = `${FACES[at] === letter}`;
  }

  /** @param {PointerEvent} event A finger's events all go to the square that it first touched. */
  #placeAt({ clientX, clientY }) {
    const under = /** @type {HTMLButtonElement} */ (document.elementFromPoint(clientX, clientY));
    const place = this.#squares.indexOf(under);
    return place < 0 ? undefined : place;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!event.buttons) this.#stroke = undefined;
    if (this.#stroke === undefined) return;
    const place = this.#placeAt(event);
    if (place !== undefined && place !== this.#stroke) this.#paint([this.#stroke, place], this.#brush);
  }

  /**
   * A colour's first letter paints and moves on, Backspace takes that back, and the arrows move.
   * @param {number} place
   * @param {KeyboardEvent} event
   */
  #type(place, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { size, colours } = this.#scene;
    const letter = FACES[colours.findIndex((colour) => colour[0] === event.key.toLowerCase())];
    const moves = { Backspace: -1, ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size };
    const by = letter ? 1 : /** @type {Record<string, number>} */ (moves)[event.key];
    if (!by) return;
    event.preventDefault();
    if (event.key === "Backspace") this.#paint([Math.max(0, place - 1)], BLANK);
    if (letter) {
      this.#dip(letter);
      this.#paint([place], letter);
    }
    if (this.#squares[place + by]) this.focus(place + by);
    else if (letter) this.#goOn();
  }
}
