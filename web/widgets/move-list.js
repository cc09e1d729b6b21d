// The moves so far, in pairs. Choosing one shows the board as it was then.

import { button, enable, fill, h, onResize, shortcuts } from "../core/dom.js";
import { repeatable } from "../core/presses.js";
import { sideAfter } from "../core/words.js";
import { iconButton } from "./icons.js";

/** @import { Side } from "../core/protocol.js" */

export class MoveList {
  #list = h("ol", {});
  #title = h("h2", {});
  #steps;
  #on;

  /**
   * @param {{go: (moves: number) => void, step: (by: number) => void, share: () => void}} on
   * @param {AbortSignal} signal
   */
  constructor(on, signal) {
    this.#on = on;
    this.#steps = [
      iconButton("first", "First position", () => on.go(0)),
      repeatable(iconButton("back", "Previous move", () => on.step(-1))),
      repeatable(iconButton("next", "Next move", () => on.step(1))),
      iconButton("last", "Latest position", () => on.go(Infinity)),
    ];
    this.element = h(
      "section",
      { class: "moves card", "aria-label": "Moves" },
      this.#title,
      this.#list,
      h("div", { class: "steps" }, ...this.#steps, iconButton("share", "Share this game", on.share)),
    );
    shortcuts({ "[": () => on.step(-1), "]": () => on.step(1) }, signal);
    // Elsewhere the arrows turn the board.
    this.element.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by || event.ctrlKey || event.shiftKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      on.step(by);
    });
    // The list has no size until it is on the page, and gives up some when a game ends.
    onResize(this.#list, () => this.#centre(), signal);
  }

  /**
   * @param {string} title
   * @param {string[]} names
   * @param {Side} first
   * @param {number} shown How many of the moves are on the board.
   * @param {({sign: string, words: string} | undefined)[]} [remarks] On some of the moves.
   */
  show(title, names, first, shown, remarks = []) {
    const hadFocus = this.#list.contains(document.activeElement);
    // One stop for the Tab key: the step buttons reach the rest.
    const stop = Math.max(shown - 1, 0);
    const moves = names.map((name, at) =>
      button(
        {
          "data-side": sideAfter(first, at),
          "aria-current": at + 1 === shown && "step",
          tabindex: at === stop ? 0 : -1,
          click: () => this.#on.go(at + 1),
        },
        name,
        remarks[at] && h("b", { role: "img", "aria-label": remarks[at].words }, remarks[at].sign),
      ),
    );
    this.#title.textContent = title;
    fill(this.#list, ...moves.map((move, at) => at % 2 === 0 && h("li", {}, move, moves[at + 1])));
    for (const [place, step] of this.#steps.entries()) enable(step, place < 2 ? shown > 0 : shown < names.length);
    if (hadFocus) moves[stop]?.focus({ preventScroll: true });
    this.#centre();
  }

  /** Only the list scrolls: on a phone, `scrollIntoView` would pull the board off the screen. */
  #centre() {
    const move = /** @type {HTMLElement | null} */ (this.#list.querySelector("[aria-current]"));
    const { offsetTop = 0, offsetLeft = 0, offsetHeight = 0, offsetWidth = 0 } = move ?? {};
    this.#list.scrollTop = offsetTop + (offsetHeight - this.#list.clientHeight) / 2;
    this.#list.scrollLeft = offsetLeft + (offsetWidth - this.#list.clientWidth) / 2;
  }
}
