// Which game to play: those with names first, and folded away below them the board and rules that make any other.

import { shapeTitle } from "../core/boards.js";
import { h } from "../core/dom.js";
import { boardTitle, GOALS, gameOf, namedGames, rulesTitle } from "../core/games.js";
import { picture } from "./board/picture.js";
import { choose } from "./game-fields.js";

/** @import { Rules, Variant } from "../core/games.js" */
/** @import { Goal, Menu, Mode, Setup } from "../core/protocol.js" */
/** @import { Choice } from "./game-fields.js" */

const OTHER = { value: "classic", title: "Other", note: "any board" };

/** @type {(fieldset: HTMLElement) => HTMLInputElement[]} */
const radios = (fieldset) => [...fieldset.querySelectorAll("input")];

/** @type {(fieldset: HTMLElement) => string} */
const chosen = (fieldset) => radios(fieldset).find(({ checked }) => checked)?.value ?? "";

/** @type {(fieldset: HTMLElement, value: string) => void} */
function check(fieldset, value) {
  for (const radio of radios(fieldset)) radio.checked = radio.value === value;
}

/** A rule that is on or off, and that not every game can have. */
class Switch {
  #note = h("small");
  #words;

  /**
   * @param {string} name
   * @param {string} title
   * @param {string} meaning
   * @param {string} hindrance What is said in place of that when it cannot be had.
   */
  constructor(name, title, meaning, hindrance) {
    this.#words = { meaning, hindrance };
    this.box = h("input", { type: "checkbox", name });
    this.element = h("label", { class: "option" }, this.box, h("span", {}, `${title} `, this.#note));
  }

  /** @param {boolean} isAllowed */
  allow(isAllowed) {
    this.box.disabled = !isAllowed;
    this.box.checked &&= isAllowed;
    this.#note.textContent = isAllowed ? this.#words.meaning : this.#words.hindrance;
  }
}

export class GameChoice {
  #ended = new AbortController();
  #gravity = new Switch("gravity", "Gravity", "pieces fall as far as they can", "needs two or three dimensions");
  #fair = new Switch(
    "fair",
    "Fair start",
    "eight pieces, proved a draw",
    "for Qubic, which the starter can always win",
  );
  #summary = h("span");
  #games;
  #shapes;
  #goals;
  #details;
  #menu;

  /**
   * @param {Menu} menu
   * @param {Setup} setup What it opens with.
   * @param {Choice[]} modes Those on offer that have rules of their own.
   */
  constructor(menu, setup, modes) {
    this.#menu = menu;
    const { kind } = setup.mode;
    const rules = kind === "classic" ? setup : menu.usual;
    // A fair start is a tick under Rules, to keep the list short.
    const games = namedGames().filter((game) => !game.fair);
    const named = games.map(({ name, title, note, example }) => ({
      value: name,
      title,
      note,
      picture: picture(example, this.#ended.signal),
    }));
    const first = kind === "classic" ? (gameOf(rules)?.name ?? kind) : kind;
    this.#games = choose("Game", "mode", first, [...named, ...modes, OTHER]);
    const shapes = menu.shapes.map(({ shape, lines }) => ({
      value: shape,
      title: shapeTitle(shape),
      note: `${lines} lines`,
    }));
    this.#shapes = choose("Board", "shape", "", shapes);
    const goals = Object.entries(GOALS).map(([value, { title }]) => ({ value, title }));
    this.#goals = choose("Goal", "goal", "", goals);
    this.#details = h(
      "details",
      { class: "rules" },
      h("summary", {}, h("b", {}, "Rules"), this.#summary),
      this.#shapes,
      this.#goals,
      this.#gravity.element,
      this.#fair.element,
    );
    this.element = h("div", {}, this.#games, this.#details);
    this.#fair.box.checked = rules.fair;
    this.#set(rules);

    this.#games.addEventListener("change", () => {
      this.#details.open ||= chosen(this.#games) === OTHER.value;
      this.#set(namedGames().find(({ name }) => name === chosen(this.#games)) ?? this.rules);
    });
    this.#details.addEventListener("change", () => {
      this.#show();
      check(this.#games, gameOf(this.rules)?.name ?? OTHER.value);
    });
  }

  /** @returns {Mode["kind"]} */
  get kind() {
    const game = chosen(this.#games);
    return game === "handicap" || game === "match" ? game : "classic";
  }

  /** @returns {Variant} */
  get rules() {
    const goal = /** @type {Goal} */ (chosen(this.#goals));
    return { shape: chosen(this.#shapes), goal, gravity: this.#gravity.box.checked, fair: this.#fair.box.checked };
  }

  /**
   * Readies the dialog that holds it.
   * @param {HTMLDialogElement} dialog
   */
  standIn(dialog) {
    dialog.classList.add("anchored");
    // On a low screen, giving the last button the focus has scrolled the games out of sight.
    dialog.scrollTop = 0;
    dialog.addEventListener("close", () => this.#ended.abort());
  }

  /** @param {Rules} rules */
  #set({ shape, goal, gravity }) {
    check(this.#shapes, shape);
    check(this.#goals, goal);
    this.#gravity.box.checked = gravity;
    this.#show();
  }

  #show() {
    const board = this.#menu.shapes.find(({ shape }) => shape === chosen(this.#shapes));
    this.#gravity.allow(Boolean(board?.gravity));
    this.#fair.allow(Boolean(board?.fair) && gameOf(this.rules)?.name === "qubic");
    this.#summary.textContent = rulesTitle(this.rules, boardTitle(this.rules));
    this.#details.hidden = this.kind !== "classic";
  }
}
