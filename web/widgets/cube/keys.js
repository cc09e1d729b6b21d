// The keys that turn the cube, and their picture. They go by place, so the fingering is the same in every layout.

import { fill, h, onKey } from "../../core/dom.js";
import { announce } from "../../core/speech.js";

/** @import { CubeKey, CubeKit, NamedTurn } from "../../core/protocol.js" */

/** The keys that step through a solution, by what they type or else by their place. */
const STEPS = new Map(Object.entries({ "[": -1, "]": 1, BracketLeft: -1, BracketRight: 1 }));

export class CubeKeys {
  /** @type {CubeKey[]} */
  #keys = [];
  /** @type {(() => void)[]} The presses that came before there was a cube to say what they mean. */
  #early = [];
  /** How many layers each hand holds. */
  #depths = { left: 1, right: 1 };
  /** @type {Map<string, string>} What is printed on the user's keys, where the browser tells. */
  #marks = new Map();
  #caps = h("div", { class: "keyboard" });
  /** Says what the hands hold, unless that is one layer each. */
  grip = h("span", { class: "grip" });
  element = h(
    "div",
    {},
    this.#caps,
    h(
      "p",
      { class: "note" },
      "Keys go by their place, in any layout. The ones marked more and less set how many layers each hand turns. ",
      "Ctrl+Z and Ctrl+Y undo and redo, and [ and ] step through a solution. The arrows move the eye, ",
      "or slide the view with Ctrl and Shift. + and − zoom, and Home resets the view.",
    ),
  );

  /**
   * @param {(turn: NamedTurn) => void} turn
   * @param {(by: number) => void} step
   * @param {AbortSignal} signal
   */
  constructor(turn, step, signal) {
    // Here M and R are turns, so they are taken before the page's own shortcuts see them.
    onKey((event) => this.#press(event, turn), signal, true);
    onKey(({ key, code, ctrlKey, metaKey }) => {
      const by = !ctrlKey && !metaKey && (STEPS.get(key) ?? STEPS.get(code));
      if (by) step(by);
      return Boolean(by);
    }, signal);
    this.#learnMarks();
  }

  /** @param {CubeKit} kit */
  show({ keys }) {
    if (keys === this.#keys) return;
    this.#keys = keys;
    this.letGo();
  }

  catchUp() {
    for (const press of this.#early.splice(0)) press();
  }

  letGo() {
    this.#depths = { left: 1, right: 1 };
    this.#draw();
  }

  async #learnMarks() {
    // Only Chromium has this, and only on a secure or local address.
    const marks = await /** @type {any} */ (navigator).keyboard?.getLayoutMap?.().catch(() => undefined);
    this.#marks = new Map(marks ?? []);
    this.#draw();
  }

  /** @param {CubeKey} key */
  #deed({ hand, deeds }) {
    return deeds[hand ? this.#depths[hand] - 1 : 0];
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(turn: NamedTurn) => void} turn
   */
  #press(event, turn) {
    // A sign that needs Shift or AltGr, such as ? or [, is meant as that sign.
    const isSign = event.getModifierState("AltGraph") || (event.shiftKey && !/^[\p{L}\d]$/u.test(event.key));
    if (event.ctrlKey || event.metaKey || isSign) return false;
    if (this.#keys.length === 0 && /^\S$/u.test(event.key)) {
      this.#early.push(() => this.#press(event, turn));
      return true;
    }
    // A keyboard on a screen gives no place, and the number pad's digits do as those above the letters.
    const hasPlace = event.code !== "" && !/^Numpad\d/.test(event.code);
    const key = this.#keys.find(({ code, mark }) =>
      hasPlace ? code === event.code : mark === event.key.toLowerCase(),
    );
    const deed = key && this.#deed(key);
    if (deed?.kind === "turn") turn(deed);
    if (deed?.kind === "reach" && key?.hand) {
      this.#depths[key.hand] = deed.depth;
      this.#draw();
      announce(this.#gripInWords());
    }
    return Boolean(deed);
  }

  #gripInWords() {
    return `Layers in hand: left ${this.#depths.left}, right ${this.#depths.right}`;
  }

  #draw() {
    /** @param {CubeKey} key */
    const cap = (key) => {
      const [deed, mark] = [this.#deed(key), h("small", {}, (this.#marks.get(key.code) ?? key.mark).toUpperCase())];
      if (deed?.kind !== "reach") return h("div", { title: deed?.words }, mark, deed?.name);
      const title = `The ${key.hand} hand turns one layer ${deed.deeper ? "more" : "fewer"}.`;
      return h("div", { title }, mark, h("small", {}, deed.deeper ? "more" : "less"));
    };
    fill(this.#caps, ...this.#keys.map(cap));
    fill(this.grip, this.#depths.left + this.#depths.right > 2 && this.#gripInWords());
  }
}
