// The card that shows a search for the shortest solution, and stops it.

import { button, fill, h } from "../../core/dom.js";
import { announce } from "../../core/speech.js";
import { counted, minutesAndSeconds, sentence } from "../../core/words.js";
import { openDialog } from "../dialog.js";

/** @import { Shortest } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/** @typedef {{stopper: AbortController, started: number, best?: Shortest}} Search */

/** A smaller cube needs no large table, and a larger one's solution can be shortened but not proved. */
const SIZE_WITH_TABLE = 3;

export class ShortestSearch {
  /** @type {Search | undefined} */
  #running;
  #headline = h("strong");
  #detail = h("small");
  #bar = h("progress", { max: 1, "aria-label": "Progress" });
  #time = h("small", { role: "timer" });
  #stop = button({ title: "Stop, and show the best so far", click: () => this.#running?.stopper.abort() }, "Stop");
  element = h(
    "section",
    { class: "shortest card", "aria-label": "Search for a shortest solution", hidden: true },
    h("div", {}, h("div", { class: "row" }, this.#headline, this.#time), this.#detail, this.#bar),
    this.#stop,
  );
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  get isRunning() {
    return Boolean(this.#running);
  }

  /**
   * Stop gives the best so far. Nothing is given if there is none yet, or if the search was dropped.
   * @param {number} size
   * @returns {Promise<Shortest | undefined>}
   */
  async find(size) {
    const without_table = size === SIZE_WITH_TABLE && (await this.#askAboutTable());
    if (without_table === undefined) return undefined;
    /** @type {Search} */
    const search = { stopper: new AbortController(), started: performance.now() };
    const { signal } = search.stopper;
    /** @param {Shortest} best */
    const progress = (best) => {
      search.best = best;
      this.#show(best, size);
    };
    this.#running = search;
    this.#say(`Looking for a ${size > SIZE_WITH_TABLE ? "shorter" : "shortest"} solution`, "");
    this.#bar.removeAttribute("value");
    this.element.hidden = false;
    this.#stop.focus();
    const ticking = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.#tick();
    try {
      search.best = await this.#connection.ask({ type: "shortest", without_table }, { signal, progress });
    } catch (error) {
      if (this.#running === search && !signal.aborted) {
        this.drop();
        throw error;
      }
    }
    if (this.#running !== search) return undefined;
    this.drop();
    return search.best;
  }

  /**
   * A browser has to build the big table afresh, in the tab's own memory.
   * @returns {Promise<boolean | undefined>} Whether to do without it, unless the person has backed out.
   */
  async #askAboutTable() {
    const { menu } = this.#connection.state;
    if (!this.#connection.backups || !menu) return false;
    const cost = `To prove a solution of 14 turns or more shortest, qubik first builds a table that takes ${menu.table_megabytes} MB of memory until the search ends. A phone may close the tab for that. Without it, the proof is far slower.`;
    return new Promise((answer) =>
      openDialog("Build a large table?", (close, signal) => {
        signal.addEventListener("abort", () => answer(undefined));
        /** @param {boolean} without */
        const choose = (without) => () => {
          answer(without);
          close();
        };
        const choices = [
          button({ click: choose(true) }, "Do without"),
          button({ class: "primary", click: choose(false) }, "Build it"),
        ];
        return [h("p", {}, cost), h("div", { class: "dialog-end even" }, ...choices)];
      }).classList.add("narrow"),
    );
  }

  drop() {
    this.#running?.stopper.abort();
    this.#running = undefined;
    this.element.hidden = true;
  }

  /**
   * @param {Shortest} shortest
   * @param {number} size
   */
  #show({ length, at_least, done, building_megabytes, hindrance }, size) {
    const best = length ? `Best so far: ${counted(length, "turn")}.` : "";
    if (building_megabytes)
      this.#say(`Building a table of ${building_megabytes} MB`, `It is needed only once. ${best}`);
    else if (size > SIZE_WITH_TABLE)
      this.#say("Looking for a shorter solution", `${best} ${sentence(hindrance ?? "stop when it is short enough")}`);
    else
      this.#say(
        `Trying ${at_least} turns`,
        `${best} ${sentence(hindrance ?? "each further turn takes about 13 times as long")}`,
      );
    if (building_megabytes || size <= SIZE_WITH_TABLE) this.#bar.value = done;
    else this.#bar.removeAttribute("value");
    this.#tick();
  }

  #tick() {
    if (!this.#running) return;
    const { started, best } = this.#running;
    const limit = best?.most_seconds ? ` of ${minutesAndSeconds(1000 * best.most_seconds)}` : "";
    fill(this.#time, minutesAndSeconds(performance.now() - started), limit);
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  #say(headline, detail) {
    // The first depths pass too quickly to be read aloud.
    if (headline !== this.#headline.textContent) {
      setTimeout(() => this.#running && headline === this.#headline.textContent && announce(headline), 500);
    }
    fill(this.#headline, headline);
    fill(this.#detail, detail);
  }
}
