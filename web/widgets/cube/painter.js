// Copies a real cube's colours a face at a time, or mends those of a scan, until they make a cube.

import { button, fill, h } from "../../core/dom.js";
import { recall, remember } from "../../core/storage.js";
import { counted, failure, sentence } from "../../core/words.js";
import { FACES, SIZES } from "../../scene/cube.js";
import { askFirst } from "../dialog.js";
import { BLANK, FaceEditor, placeInWords } from "./face-editor.js";
import { faceName, HOLDS, holdTitle, howToTurn, stageOf } from "./holds.js";
import { CubeNet } from "./net.js";

/** @import { CubeScene, Fix, Painting } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/**
 * @typedef {object} Listener
 * @property {(stickers: string) => void} done
 * @property {(size: number) => Promise<Painter>} resize Puts a painter of that size in this one's place.
 */

const MOST_READ_ALOUD = 8;

/** @param {Fix} fix */
function fixTitle({ swapped, turned }) {
  const turns = turned.map(([face, quarters]) => {
    const way = { 1: "clockwise", 2: "half way round" }[quarters] ?? "anticlockwise";
    return `turn the ${faceName(face)} face's colours ${way}`;
  });
  const swap = swapped ? [`swap the ${swapped.map(faceName).join(" and ")} faces`] : [];
  return sentence([...swap, ...turns].join(", and ")).slice(0, -1);
}

/** @type {(fix: Fix, sticker: number, size: number) => number} */
function movedBy({ swapped, turned }, sticker, size) {
  const from = FACES[Math.floor(sticker / size ** 2)];
  const face = (swapped?.some((it) => it === from) && swapped.find((it) => it !== from)) || from;
  const quarters = turned.find(([it]) => it === face)?.[1] ?? 0;
  let [row, column] = [Math.floor(sticker / size) % size, sticker % size];
  for (let left = (quarters + 4) % 4; left > 0; left--) [row, column] = [column, size - 1 - row];
  return (FACES.indexOf(face) * size + row) * size + column;
}

export class Painter {
  #stage = 0;
  /** A review begins with the whole net in sight, and can be solved from any face. */
  #isReview = false;
  #isWhole = false;
  /** @type {number[]} The stickers that a scan was unsure of, until they are painted. */
  #doubtful = [];
  /** @type {number[]} Those that keep it from being a cube, until anything is painted. */
  #suspects = [];
  #net = new CubeNet((sticker) => this.#turnToSticker(sticker));
  #title = h("h3");
  #how = h("p", { class: "how", id: "painter-how", role: "status" });
  #trouble = h("div", { class: "trouble", role: "alert" });
  #clear = button({ class: "quiet", click: () => this.#beginAgain() }, "Clear all");
  #back = button({ click: () => this.#turnTo(this.#stage - 1) }, "Back");
  #size = h(
    "select",
    { "aria-label": "Size of your cube", change: () => this.#resize() },
    ...SIZES.map((size) => h("option", { value: size }, `${size}×${size}`)),
  );
  #sizing = h("div", { class: "selector" }, this.#size);
  #whole = button({ class: "quiet", click: () => this.#showWhole() }, "Whole cube");
  #mend = button({ click: () => this.#mendNext() });
  #next = button({ class: "primary", click: () => this.#goOn() });
  #scene;
  #connection;
  #on;
  #key;
  #area;
  #stickers;
  #editor;

  /**
   * @param {CubeScene} scene
   * @param {Connection} connection
   * @param {Listener} on
   */
  constructor(scene, connection, on) {
    this.#scene = scene;
    this.#connection = connection;
    this.#on = on;
    this.#size.value = `${scene.size}`;
    this.#key = `qubik.painting.1.${scene.size}`;
    this.#area = scene.size ** 2;
    this.#stickers = this.#load();
    this.#doubtful = this.#loadDoubts();
    this.#editor = new FaceEditor(
      scene,
      (places, letter) => this.#paint(places, letter),
      () => this.#next.focus(),
    );
    this.element = h(
      "div",
      { class: "painter" },
      h("div", { class: "hold" }, this.#title, this.#how),
      this.#net.element,
      this.#editor.face,
      this.#editor.palette,
      this.#trouble,
      h(
        "div",
        { class: "dialog-end even" },
        this.#clear,
        this.#whole,
        this.#sizing,
        this.#back,
        this.#mend,
        this.#next,
      ),
    );
    this.#show();
  }

  /**
   * Shows a whole cube that was scanned or pasted, to be confirmed or mended.
   * @param {string} stickers
   * @param {number[]} doubtful
   */
  review(stickers, doubtful) {
    [this.#isReview, this.#doubtful] = [true, doubtful];
    this.#change(stickers);
    this.#showWhole();
    this.#check();
  }

  /** Whether somebody has begun to paint, and has not finished. */
  get isHalfPainted() {
    return this.#stickers.includes(BLANK) && this.#stickers !== this.#blank();
  }

  async #resize() {
    try {
      (await this.#on.resize(Number(this.#size.value))).#size.focus();
    } catch (error) {
      this.#size.value = `${this.#scene.size}`;
      this.#complain(failure(error));
    }
  }

  /** The centres are blank too: given colours, they would be left so by someone who holds the cube another way. */
  #blank() {
    return BLANK.repeat(6 * this.#area);
  }

  #load() {
    const saved = recall(this.#key);
    return saved.length === 6 * this.#area && /^[URFDLB.]+$/.test(saved) ? saved : this.#blank();
  }

  /** Without them, a doubtful scan would come back looking like a finished painting. */
  #loadDoubts() {
    const saved = recall(`${this.#key}.doubtful`).match(/\d+/g) ?? [];
    return saved.map(Number).filter((sticker) => (this.#stickers[sticker] ?? BLANK) !== BLANK);
  }

  #beginAgain() {
    const clear = () => {
      this.#doubtful = [];
      this.#change(this.#blank());
      this.#turnTo(0);
    };
    if (this.isHalfPainted) askFirst("Clear your painting?", "All six faces will be blank.", "Clear", clear);
    else clear();
  }

  /** @param {string} stickers */
  #change(stickers) {
    [this.#stickers, this.#suspects] = [stickers, []];
    fill(this.#trouble);
    this.#show();
    remember(this.#key, stickers);
    remember(`${this.#key}.doubtful`, this.#doubtful.join(" "));
  }

  /** @param {string} face */
  #first(face = HOLDS[this.#stage].face) {
    return FACES.indexOf(face) * this.#area;
  }

  get #marked() {
    return [...new Set([...this.#suspects, ...this.#doubtful])];
  }

  /** @type {(places: number[], letter: string) => void} */
  #paint(places, letter) {
    const painted = places.map((place) => this.#first() + place);
    this.#doubtful = this.#doubtful.filter((sticker) => !painted.includes(sticker));
    this.#change([...this.#stickers].map((old, sticker) => (painted.includes(sticker) ? letter : old)).join(""));
  }

  /** @param {number} stage */
  #turnTo(stage, place = 0) {
    [this.#stage, this.#isWhole] = [stage, false];
    this.#show();
    this.#editor.focus(place);
  }

  /** @param {number} sticker */
  #faceOf(sticker) {
    return FACES[Math.floor(sticker / this.#area)];
  }

  /** @param {number} sticker */
  #turnToSticker(sticker) {
    this.#turnTo(stageOf(this.#faceOf(sticker)), sticker % this.#area);
  }

  #showWhole() {
    this.#isWhole = true;
    this.#show();
    this.#next.focus();
  }

  /** From the net, goes to the first marked sticker. From a face, to the next face. */
  #mendNext() {
    const stages = this.#marked.map((sticker) => stageOf(this.#faceOf(sticker)));
    const stage = this.#isWhole ? (stages.toSorted()[0] ?? 0) : (this.#stage + 1) % HOLDS.length;
    this.#turnTo(stage, (this.#marked[stages.indexOf(stage)] ?? 0) % this.#area);
  }

  get #hasNextFace() {
    return !this.#isReview && this.#stage < HOLDS.length - 1;
  }

  async #goOn() {
    if (this.#hasNextFace) return this.#turnTo(this.#stage + 1);
    const blank = this.#stickers.indexOf(BLANK);
    if (blank >= 0) {
      this.#turnToSticker(blank);
      return this.#complain("This face is not all painted yet.");
    }
    if (await this.#check()) this.#on.done(this.#stickers);
  }

  /** Says whether it is a cube, and shows why not. */
  async #check() {
    const stickers = this.#stickers;
    try {
      const fault = await this.#connection.ask({ type: "check-painting", stickers });
      if (fault && stickers === this.#stickers) this.#explain(fault);
      return !fault && stickers === this.#stickers;
    } catch (error) {
      this.#complain(failure(error));
      return false;
    }
  }

  /** @param {Painting} fault */
  #explain(fault) {
    // A piece is not blamed while turning the faces would explain it.
    this.#suspects = fault.fixes.length ? [] : fault.suspects;
    if (this.#suspects.length && !this.#isWhole) this.#turnToSticker(this.#suspects[0]);
    const fixes = fault.fixes.map((fix) => {
      const click = () => {
        this.#doubtful = this.#doubtful.map((sticker) => movedBy(fix, sticker, this.#scene.size));
        this.#change(fix.stickers);
        this.#next.focus();
      };
      return button({ click }, fixTitle(fix));
    });
    const advice = fixes.length
      ? "The cube may have been held another way for some faces."
      : fault.suspects.length
        ? "Check the marked stickers: choose one in the net to go to it."
        : "Compare the net with your cube, centres and all. If they agree, a piece was twisted or put back wrongly.";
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

  /** @param {number} sticker */
  #colourOf(sticker) {
    return this.#scene.colours[FACES.indexOf(this.#stickers[sticker])];
  }

  /** What is shown, and what a screen reader is told besides. */
  #words() {
    const [{ size }, { above }, doubtful] = [this.#scene, HOLDS[this.#stage], this.#doubtful];
    if (this.#isWhole) {
      /** @param {number} at */
      const where = (at) =>
        `${faceName(this.#faceOf(at))}, ${placeInWords(at % this.#area, size)}: ${this.#colourOf(at)}`;
      const doubt = doubtful.length ? `The scan is unsure of ${counted(doubtful.length, "marked sticker")}. ` : "";
      const marked = this.#marked.slice(0, MOST_READ_ALOUD).map(where).join("; ");
      return [`${doubt}Compare it with your cube, and choose any sticker to mend it.`, marked && ` Marked: ${marked}`];
    }
    const how = this.#isReview
      ? "Choose a colour, and then the stickers that should have it."
      : howToTurn(this.#stage, "you") + (this.#stage ? "" : " Copy its colours.");
    // An even cube has no fixed centres.
    const top = size % 2 ? this.#colourOf(this.#first(above) + (this.#area - 1) / 2) : undefined;
    return [top ? `${how} The ${top} centre is now on top.` : how];
  }

  #show() {
    const [first, marked, { size }] = [this.#first(), this.#marked, this.#scene];
    const [words, aloud = ""] = this.#words();
    this.element.classList.toggle("whole", this.#isWhole);
    fill(this.#title, this.#isWhole ? `Is this your ${size}×${size}?` : holdTitle(this.#stage));
    if (this.#how.textContent !== words + aloud) fill(this.#how, words, h("span", { class: "unseen" }, aloud));
    this.#editor.show(
      this.#stickers.slice(first, first + this.#area),
      marked.map((sticker) => sticker - first),
    );
    this.#net.show(this.#scene, this.#stickers, marked);
    for (const [at, back] of this.#net.element.querySelectorAll(".back").entries()) {
      back.classList.toggle("current", !this.#isWhole && at * this.#area === first);
    }
    this.#editor.face.hidden = this.#editor.palette.hidden = this.#isWhole;
    this.#clear.hidden = this.#isReview;
    this.#sizing.hidden = this.#isReview || this.#stage > 0;
    this.#back.hidden = this.#isReview || this.#stage === 0;
    this.#whole.hidden = !this.#isReview || this.#isWhole;
    this.#mend.hidden = !this.#isReview;
    this.#mend.textContent = this.#isWhole ? "Mend" : "Next face";
    this.#next.textContent = this.#hasNextFace ? "Next face" : "Solve it";
    // The words of a new scan are in place before they could be heard to change.
    if (this.#isWhole) this.#next.setAttribute("aria-describedby", this.#how.id);
    else this.#next.removeAttribute("aria-describedby");
  }
}
