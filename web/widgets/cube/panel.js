// What stands beside the twisty cube: four ways to begin, its sizes and its scramble, with the rest folded away.

import { button, enable, fill, h } from "../../core/dom.js";
import { repeatable } from "../../core/presses.js";
import { recall, remember } from "../../core/storage.js";
import { SIZES } from "../../scene/cube.js";
import { iconButton } from "../icons.js";
import { AlgorithmField } from "./algorithm.js";
import { timesList } from "./times.js";
import { turnButtons } from "./turns.js";

/** @import { Cube, Turn } from "../../core/cube-forecast.js" */

const TABS = ["Turns", "Algorithm", "Times", "Keys", "Find"];
const UNFOLDED = "qubik.cube-unfolded.1";

/**
 * @typedef {object} Wishes
 * @property {Record<"scramble" | "reset" | "paint" | "undo" | "redo" | "solve" | "shortest" | "hint" | "teach", () => void>} press
 * @property {(size: number) => void} resize
 * @property {(turn: Turn) => void} turn
 * @property {import("./algorithm.js").Play} play
 * @property {(state: string) => void} mend
 * @property {(size: number, millis: number) => void} deleteTime
 */

/** @type {(name: string, title: string, click: () => void, kind?: string) => HTMLElement} */
const leading = (name, title, click, kind) =>
  button({ class: kind, title, click }, name, h("small", { "aria-hidden": "true" }, title));

export class CubePanel {
  /** @type {Cube | undefined} */
  #shown;
  #scramble = h("p", { class: "scramble", tabindex: 0 });
  #tabs = TABS.map((title, tab) => button({ click: () => this.#openTab(tab) }, title));
  #panes = TABS.map((title) => h("section", { class: "pane", "aria-label": title, tabindex: 0 }));
  #rest = h("div", { class: "cube-rest", id: "cube-rest" });
  #more = button(
    { class: "quiet fold", "aria-controls": this.#rest.id, click: () => this.#unfold(Boolean(this.#rest.hidden)) },
    "More",
  );
  #undo;
  #redo;
  #sizes;
  #algorithm;
  #on;

  /**
   * @param {import("../../core/socket.js").Connection} connection
   * @param {Node} keyboard
   * @param {Node} finder
   * @param {Wishes} on
   */
  constructor(connection, keyboard, finder, on) {
    const { press } = on;
    this.#on = on;
    this.#undo = repeatable(iconButton("undo", "Undo", press.undo));
    this.#redo = repeatable(iconButton("redo", "Redo", press.redo));
    this.#sizes = SIZES.map((size) => button({ click: () => on.resize(size) }, `${size}×${size}`));
    this.#algorithm = new AlgorithmField(connection, on.play, on.mend);
    fill(this.#panes[1], this.#algorithm.element);
    fill(this.#panes[3], keyboard);
    fill(this.#panes[4], finder);
    const ways = [
      leading("Scramble", "Mix it up, and race the timer", press.scramble, "primary"),
      leading("Solve", "Follow a short solution", press.solve),
      leading("Teach me", "Learn to solve it yourself", press.teach),
      leading("My cube", "Scan or paint a real cube", press.paint),
    ];
    const reset = button({ class: "quiet", title: "Begin again with a solved cube", click: press.reset }, "Reset");
    const helps = [
      repeatable(button({ title: "Make one turn of a solution", click: press.hint }, "Next move")),
      button({ title: "Search for the fewest turns, which can take many minutes", click: press.shortest }, "Shortest"),
    ];
    fill(
      this.#rest,
      h("div", { class: "even" }, ...helps),
      h("div", { class: "panes card" }, h("div", { class: "segments" }, ...this.#tabs), ...this.#panes),
    );
    this.element = h(
      "div",
      { class: "cube-side" },
      h("div", { class: "cube-ways" }, ...ways),
      h("div", { class: "segments", role: "group", "aria-label": "Size" }, ...this.#sizes),
      h("div", { class: "cube-actions" }, this.#undo, this.#redo, reset, this.#more),
      this.#scramble,
      this.#rest,
    );
    this.#unfold(recall(UNFOLDED) === "true");
    this.#showTab(0);
  }

  /** @param {Cube} cube */
  show(cube) {
    const [before, [turns, , times], { kit, size, scramble }] = [this.#shown, this.#panes, cube];
    this.#shown = cube;
    if (!before && cube.guide?.text) this.#showTab(1);
    if (kit !== before?.kit) {
      fill(turns, ...turnButtons(kit, this.#on.turn));
      for (const [at, each] of this.#sizes.entries()) each.ariaPressed = `${SIZES[at] === size}`;
      this.#algorithm.resize(size);
    }
    if (kit !== before?.kit || JSON.stringify(cube.times) !== JSON.stringify(before.times)) {
      const hadFocus = times.contains(document.activeElement);
      fill(times, ...timesList(cube.times, (millis) => this.#on.deleteTime(size, millis)));
      if (hadFocus) times.focus({ preventScroll: true });
    }
    this.#scramble.hidden = !scramble;
    if (scramble !== before?.scramble) fill(this.#scramble, h("b", {}, "Scramble "), scramble);
    enable(this.#undo, cube.made > 0 || cube.has_earlier);
    enable(this.#redo, cube.made < cube.turns.length || cube.later_at !== null);
  }

  get algorithmInSight() {
    return this.#algorithm.inSight;
  }

  /** @param {string} text */
  showAlgorithm(text) {
    this.#openTab(1);
    this.#algorithm.write(text);
  }

  /** @param {string} text */
  paste(text) {
    this.#openTab(1);
    this.#algorithm.paste(text);
  }

  /** @param {boolean} isOpen It stays so for the next visit. */
  #unfold(isOpen) {
    [this.#rest.hidden, this.#more.ariaExpanded] = [!isOpen, `${isOpen}`];
    remember(UNFOLDED, `${isOpen}`);
  }

  /**
   * On a phone the tabs are at the screen's lower edge, so what one opens is brought into sight.
   * @param {number} tab
   */
  #openTab(tab) {
    this.#unfold(true);
    this.#showTab(tab);
    this.#panes[tab].parentElement?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} shown */
  #showTab(shown) {
    for (const [tab, pane] of this.#panes.entries()) {
      pane.hidden = tab !== shown;
      this.#tabs[tab].ariaPressed = `${tab === shown}`;
    }
  }
}
