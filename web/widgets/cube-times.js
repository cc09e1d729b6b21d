// The twisty cube's timer, and its saved times.

import { fill, h } from "../core/dom.js";
import { counted } from "../core/words.js";

/** @import { CubeState, Times } from "../core/protocol.js" */

/**
 * Cut short, not rounded, as competitions do.
 * @param {number | null} millis
 */
export function clock(millis, decimals = 2) {
  if (millis === null) return "–";
  const [minutes, seconds] = [Math.floor(millis / 60_000), Math.floor(millis / 1000) % 60];
  const whole = minutes ? `${minutes}:${`${seconds}`.padStart(2, "0")}` : seconds;
  return `${whole}.${`${Math.floor(millis % 1000)}`.padStart(3, "0").slice(0, decimals)}`;
}

export class CubeTimer {
  #time = h("strong", { role: "timer" });
  #moves = h("small");
  element = h("div", { class: "timer" }, this.#time, this.#moves);
  #ticking = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => clearInterval(this.#ticking));
  }

  /** @param {CubeState} state */
  show({ elapsed, running, moves }) {
    const start = performance.now() - elapsed;
    const tick = () => fill(this.#time, running ? clock(performance.now() - start, 1) : clock(elapsed));
    clearInterval(this.#ticking);
    if (running) this.#ticking = setInterval(tick, 100);
    tick();
    fill(this.#moves, counted(moves, "move"));
  }
}

/** @param {Times} times */
export function timesList({ count, best, average_of_five, latest }) {
  /** @type {(title: string, value: string) => HTMLElement} */
  const figure = (title, value) => h("div", {}, h("dt", {}, title), h("dd", {}, value));
  const rows = latest.map(({ millis, moves }, place) =>
    h(
      "li",
      { class: millis === best && "fastest" },
      h("small", {}, `${count - place}`),
      h("strong", {}, clock(millis)),
      h("small", {}, counted(moves, "move")),
    ),
  );
  return [
    h(
      "dl",
      { class: "figures" },
      figure("Best", clock(best)),
      figure("Average of 5", clock(average_of_five)),
      figure("Solves", `${count}`),
    ),
    count
      ? h("ol", { class: "times" }, ...rows)
      : h("p", { class: "note" }, "Scramble the cube and solve it by hand, and your time is saved here."),
  ];
}
