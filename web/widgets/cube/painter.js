// "My cube": copies a real cube's colours, a face at a time.

import { button, enable, fill, h } from "../../core/dom.js";
import { repeatable } from "../../core/presses.js";
import { recall, remember } from "../../core/storage.js";
import { failure, sentence } from "../../core/words.js";
import { FACES } from "../../scene/cube.js";
import { openDialog } from "../dialog.js";
import { CubeNet, FACE_NAMES } from "./net.js";

/** @import { CubeScene, Fix, Painting } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/** The faces in the order of painting, each with the face above it and the way to get there from the one before. */
const HOLDS = [
  { face: "F", above: "U", how: "Hold your cube any way, with one face towards you, and copy its colours." },
  {
    face: "R",
    above: "U",
    how: "Turn the whole cube to the left, so that its right side faces you. The top stays on top.",
  },
  { face: "B", above: "U", how: "Turn it to the left again, so that its back faces you." },
  { face: "L", above: "U", how: "Turn it to the left once more." },
  { face: "U", above: "B", how: "Go back to the first face, then tip the top towards you." },
  { face: "D", above: "F", how: "Go back to the first face, then tip the bottom towards you." },
];

/**
 * @param {CubeScene} scene Of a 2x2x2 or a 3x3x3.
 * @param {Connection} connection
 * @param {(stickers: string) => void} solve
 */
export function openPainter(scene, connection, solve) {
  const dialog = openDialog("My cube", (close) => {
    const done = (/** @type {string} */ stickers) => {
      close();
      solve(stickers);
    };
    return [new Painter(scene, connection, done).element];
  });
  dialog.classList.add("painting");
}

/** @param {Fix} fix */
function fixTitle({ swapped, turned }) {
  /** @param {string} face */
  const name = (face) => FACE_NAMES[FACES.indexOf(face)];
  const turns = turned.map(([face, quarters]) => {
    const way = { 1: "clockwise", 2: "half way round" }[quarters] ?? "anticlockwise";
    return `turn the ${name(face)} face's colours ${way}`;
  });
  const swap = swapped ? [`swap the ${swapped.map(name).join(" and ")} faces`] : [];
  return sentence([...swap, ...turns].join(", and ")).slice(0, -1);
}

class Painter {
  #stage = 0;
  #brush = "U";
  /** @type {Painting | null} */
  #fault = null;
  #net = new CubeNet((sticker) => this.#turnToSticker(sticker));
  #title = h("h3");
  #how = h("p", { class: "how", role: "status" });
  #trouble = h("div", { class: "trouble", role: "alert" });
  #back = button({ click: () => this.#turnTo(this.#stage - 1) }, "Back");
  #next = button({ class: "primary", click: () => this.#goOn() });
  #scene;
  #connection;
  #done;
  #key;
  #stickers;
  #squares;
  #brushes;

  /**
   * @param {CubeScene} scene
   * @param {Connection} connection
   * @param {(stickers: string) => void} done
   */
  constructor(scene, connection, done) {
    this.#scene = scene;
    this.#connection = connection;
    this.#done = done;
    this.#key = `qubik.painting.1.${scene.size}`;
    this.#stickers = this.#load();
    this.#squares = Array.from({ length: scene.size ** 2 }, (_, place) =>
      button({
        autofocus: place === 0,
        click: () => this.#paint(place, this.#brush),
        keydown: (event) => this.#type(place, event),
      }),
    );
    this.#brushes = scene.colours.map((colour, face) => {
      const click = () => {
        this.#brush = FACES[face];
        this.#show();
      };
      return button({ "data-colour": colour, "aria-label": colour, title: colour, click }, colour[0].toUpperCase());
    });
    const clear = () => {
      this.#change(this.#blank());
      this.#turnTo(0);
    };
    this.element = h(
      "div",
      { class: "painter" },
      h("div", { class: "hold" }, this.#title, this.#how),
      this.#net.element,
      repeatable(
        h("div", { class: `face of-${scene.size}`, role: "group", "aria-label": "Stickers" }, ...this.#squares),
      ),
      h("div", { class: "brushes", role: "group", "aria-label": "Colours" }, ...this.#brushes),
      this.#trouble,
      h(
        "div",
        { class: "dialog-end even" },
        button({ class: "quiet", click: clear }, "Clear all"),
        this.#back,
        this.#next,
      ),
    );
    this.#show();
  }

  /** The centres are blank too: given colours, they would be left so by someone who holds the cube another way. */
  #blank() {
    return [...".".repeat(6 * this.#scene.size ** 2)];
  }

  #load() {
    const blank = this.#blank();
    const saved = recall(this.#key);
    return saved.length === blank.length && /^[URFDLB.]+$/.test(saved) ? [...saved] : blank;
  }

  /** @param {string[]} stickers */
  #change(stickers) {
    [this.#stickers, this.#fault] = [stickers, null];
    fill(this.#trouble);
    this.#show();
    remember(this.#key, stickers.join(""));
  }

  /** @param {string} face */
  #first(face = HOLDS[this.#stage].face) {
    return FACES.indexOf(face) * this.#squares.length;
  }

  /**
   * @param {number} place
   * @param {string} letter
   */
  #paint(place, letter) {
    this.#change(this.#stickers.with(this.#first() + place, letter));
  }

  /**
   * A colour's first letter paints and moves on, and the arrows move.
   * @param {number} place
   * @param {KeyboardEvent} event
   */
  #type(place, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { size, colours } = this.#scene;
    const letter = FACES[colours.findIndex((colour) => colour[0] === event.key.toLowerCase())];
    const by = letter ? 1 : { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
    if (!by) return;
    event.preventDefault();
    if (letter) this.#paint(place, letter);
    (this.#squares[place + by] ?? (letter ? this.#next : this.#squares[place])).focus();
  }

  /** @param {number} stage */
  #turnTo(stage) {
    this.#stage = Math.max(0, stage);
    this.#show();
    this.#squares[0].focus();
  }

  /** @param {number} sticker */
  #turnToSticker(sticker) {
    this.#turnTo(HOLDS.findIndex(({ face }) => face === FACES[Math.floor(sticker / this.#squares.length)]));
  }

  async #goOn() {
    if (this.#stage < HOLDS.length - 1) return this.#turnTo(this.#stage + 1);
    const [stickers, blank] = [this.#stickers.join(""), this.#stickers.indexOf(".")];
    if (blank >= 0) {
      this.#turnToSticker(blank);
      return this.#complain("This face is not all painted yet.");
    }
    try {
      const fault = await this.#connection.ask({ type: "check-painting", stickers });
      if (stickers !== this.#stickers.join("")) return;
      if (fault) this.#explain(fault);
      else this.#done(stickers);
    } catch (error) {
      this.#complain(failure(error));
    }
  }

  /** @param {Painting} fault */
  #explain(fault) {
    if (fault.suspects.length && !fault.fixes.length) this.#turnToSticker(fault.suspects[0]);
    this.#fault = fault.fixes.length ? null : fault;
    const fixes = fault.fixes.map((fix) => {
      const click = () => {
        this.#change([...fix.stickers]);
        this.#next.focus();
      };
      return button({ click }, fixTitle(fix));
    });
    const advice = fixes.length
      ? "The cube may have been held another way for some faces."
      : fault.suspects.length
        ? "Check the marked stickers: choose a face in the net to go to it."
        : "Compare the net with your cube, centres and all. If they agree, a piece was twisted or put back wrongly.";
    // A piece is not blamed while turning the faces would explain it.
    const cause = fixes.length ? "These faces do not fit together." : sentence(fault.cause);
    this.#complain(cause, h("p", { class: "note" }, advice), ...fixes);
  }

  /**
   * @param {string} problem
   * @param {Node[]} help
   */
  #complain(problem, ...help) {
    fill(this.#trouble, h("p", { class: "problem" }, problem), ...help);
    this.#show();
    this.#trouble.scrollIntoView({ block: "nearest" });
  }

  #show() {
    const [{ face, above, how }, { size, colours }] = [HOLDS[this.#stage], this.#scene];
    /** @param {number} sticker */
    const colourOf = (sticker) => colours[FACES.indexOf(this.#stickers[sticker])] ?? "blank";
    const top = size === 3 ? colourOf(this.#first(above) + 4) : "blank";
    const words = top === "blank" ? how : `${how} The ${top} centre is now on top.`;
    fill(this.#title, `Face ${this.#stage + 1} of 6: the ${FACE_NAMES[FACES.indexOf(face)]}`);
    if (this.#how.textContent !== words) fill(this.#how, words);
    const suspects = this.#fault?.suspects ?? [];
    for (const [place, square] of this.#squares.entries()) {
      const [colour, isMarked] = [colourOf(this.#first() + place), suspects.includes(this.#first() + place)];
      square.dataset.colour = colour;
      square.classList.toggle("marked", isMarked);
      const where = `Row ${Math.floor(place / size) + 1}, column ${(place % size) + 1}`;
      square.ariaLabel = `${where}: ${colour}${isMarked ? ", may be wrong" : ""}`;
      square.textContent = colour === "blank" ? "" : colour[0].toUpperCase();
    }
    for (const [at, brush] of this.#brushes.entries()) brush.ariaPressed = `${FACES[at] === this.#brush}`;
    this.#net.show(this.#scene, this.#stickers.join(""), suspects);
    for (const [at, back] of this.#net.element.querySelectorAll(".back").entries()) {
      back.classList.toggle("current", FACES[at] === face);
    }
    enable(this.#back, this.#stage > 0);
    this.#next.textContent = this.#stage < HOLDS.length - 1 ? "Next face" : "Solve it";
  }
}
