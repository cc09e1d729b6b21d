// The final, move by move, at a pace for an audience. Whoever has the screen can pause it and step through it.

import { button, enable, h } from "../core/dom.js";
import { Bout } from "./bout.js";

/** @import { Ground } from "./bout.js" */
/** @import { Game } from "./feed.js" */

const MILLIS = { move: 1000, result: 4000 };
const PLACE = "qubik.final";

/** @typedef {{game: Game, number: number, shown: number}} Step */

/**
 * What tells a step from those of any other final, such as one that was played again.
 * @param {Step} step
 */
const nameOf = ({ game, shown }) => JSON.stringify([game.x, game.o, game.moves.slice(0, shown)]);

/** A reload goes on from the same move, but a new tab has the final from its start. */
const place = {
  /** @returns {{name?: string, isPaused?: boolean}} */
  read() {
    try {
      return JSON.parse(sessionStorage.getItem(PLACE) ?? "{}");
    } catch {
      return {};
    }
  },
  /** @param {{name: string, isPaused: boolean}} value */
  write(value) {
    try {
      sessionStorage.setItem(PLACE, JSON.stringify(value));
    } catch {
      // Storage is forbidden, so a reload begins it again.
    }
  },
};

export class Final {
  /** @type {Step[]} */
  #steps = [];
  #games = 0;
  #at = 0;
  #since = 0;
  #name = place.read().name;
  #isPaused = place.read().isPaused === true;
  #heading = h("h2", {});
  #pause = button({ class: "pause", click: () => this.#isOver || this.#go(0, !this.#isPaused) });
  #back = [this.#stepper("Start", -Infinity), this.#stepper("Back", -1)];
  #on = [this.#stepper("Next", 1), this.#stepper("End", Infinity)];
  #bout;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#bout = new Bout(signal);
    const controls = h("div", { class: "row" }, ...this.#back, this.#pause, ...this.#on);
    const top = h("div", { class: "final-top" }, this.#heading, controls);
    this.element = h("section", { class: "final", "aria-label": "The final" }, top, this.#bout.element);
  }

  /** Whether the audience has seen all that has been played. */
  get isAtEnd() {
    return this.#at >= this.#steps.length - 1;
  }

  get #isOver() {
    return this.isAtEnd && Boolean(this.#steps.at(-1)?.game.result);
  }

  /** @param {Game[]} games */
  hear(games) {
    // The two may be played side by side, but the second is not shown before the first has ended.
    const known = games.filter((_, at) => games.slice(0, at).every((game) => game.result));
    const wasEmpty = this.#steps.length === 0;
    this.#games = games.length;
    this.#steps = known.flatMap((game, at) =>
      Array.from({ length: game.moves.length - game.opening + 1 }, (_, own) => {
        return { game, number: at + 1, shown: game.opening + own };
      }),
    );
    if (games.length === 0) [this.#name, this.#isPaused] = [undefined, false];
    const at = this.#steps.findIndex((step) => nameOf(step) === this.#name);
    if (wasEmpty || at < 0) this.#since = performance.now();
    this.#at = Math.max(at, 0);
    if (games.length > 0) this.#name = nameOf(this.#steps[this.#at]);
  }

  /** @type {(ground: Ground, now: number) => void} */
  advance(ground, now) {
    const before = this.#steps[this.#at];
    const hasEnded = before.game.result && before.shown === before.game.moves.length;
    const isDue = now - this.#since >= (hasEnded ? MILLIS.result : MILLIS.move);
    if (isDue && !this.#isPaused && !this.isAtEnd) this.#go(1, false);
    // A result that comes with no move is held for as long as any other.
    if (this.isAtEnd && !hasEnded && isDue) this.#since = now - MILLIS.move;

    const { game, number, shown } = this.#steps[this.#at];
    this.#bout.show(ground, game, shown);
    const words = [this.#games > 1 ? `The final: game ${number} of ${this.#games}` : "The final"];
    words.push(this.#isPaused ? "Play" : "Pause");
    for (const [at, element] of [this.#heading, this.#pause].entries())
      if (element.textContent !== words[at]) element.textContent = words[at];
    for (const element of this.#back) enable(element, this.#at > 0);
    for (const element of this.#on) enable(element, !this.isAtEnd);
    enable(this.#pause, !this.#isOver);
  }

  /**
   * A step by hand pauses it, and a jump to either end lets it run.
   * @type {(title: string, by: number) => HTMLElement}
   */
  #stepper(title, by) {
    const canGo = () => (by < 0 ? this.#at > 0 : !this.isAtEnd);
    return button({ click: () => canGo() && this.#go(by, Number.isFinite(by)) }, title);
  }

  /** @type {(by: number, isPaused: boolean) => void} */
  #go(by, isPaused) {
    this.#at = Math.max(0, Math.min(this.#at + by, this.#steps.length - 1));
    [this.#name, this.#isPaused, this.#since] = [nameOf(this.#steps[this.#at]), isPaused, performance.now()];
    place.write({ name: this.#name, isPaused });
  }
}
