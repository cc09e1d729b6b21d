// The table. On a wide screen it fits with no scrolling: in two columns, and past that in pages that turn by themselves.

import { fill, h, wantsStillness } from "../core/dom.js";
import { named } from "./bout.js";

/** @import { Row } from "./feed.js" */

const MOST_ROWS = 30;
const MOST_COLUMNS = 2;
/** Rows that slid any oftener could not be read. */
const MILLIS = { redraw: 1200, slide: 450, page: 8000 };

export class Table {
  #heading = h("h2", {}, "The table");
  #columns = h("div", { class: "columns" });
  element = h("section", { class: "standings card", "aria-label": "The table" }, this.#heading, this.#columns);
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #drawn = { facts: "", layout: "", at: -Infinity };

  /** @type {(standings: Row[], now: number, isWide: boolean) => void} */
  advance(standings, now, isWide) {
    const pages = isWide ? Math.ceil(standings.length / (MOST_ROWS * MOST_COLUMNS)) : 1;
    const each = Math.ceil(standings.length / pages);
    const from = (Math.floor(now / MILLIS.page) % pages) * each;
    const columns = isWide ? Math.ceil(each / MOST_ROWS) : 1;
    const layout = `${from} ${each} ${columns}`;
    const isSameLayout = layout === this.#drawn.layout;
    if (isSameLayout && now - this.#drawn.at < MILLIS.redraw) return;
    const shown = standings.slice(from, from + each);
    const facts = JSON.stringify(shown);
    if (isSameLayout && facts === this.#drawn.facts) return;
    this.#drawn = { facts, layout, at: now };

    const before = new Map([...this.#rows].map(([name, row]) => [name, row.getBoundingClientRect()]));
    const tall = Math.ceil(each / columns);
    this.#rows = new Map(shown.map((row, at) => [row.name, rowOf(row, from + at + 1)]));
    const rows = [...this.#rows.values()];
    const column = (/** @type {number} */ at) => tableOf(rows.slice(at * tall, (at + 1) * tall));
    fill(this.#columns, ...Array.from({ length: columns }, (_, at) => column(at)));
    this.#heading.textContent = `The table${pages > 1 ? `: ${from + 1} to ${from + shown.length} of ${standings.length}` : ""}`;
    this.#columns.style.setProperty("--rows", `${tall}`);
    document.documentElement.dataset.columns = `${columns}`;
    if (isSameLayout && !wantsStillness()) this.#slide(before);
  }

  /** @param {Map<string, DOMRect>} before */
  #slide(before) {
    const moves = [...this.#rows].map(([name, row]) => ({
      row,
      was: before.get(name),
      is: row.getBoundingClientRect(),
    }));
    for (const { row, was, is } of moves) {
      // One that crossed to the other column would fly over all the rest.
      if (!was || was.top === is.top || Math.abs(was.left - is.left) > 1) continue;
      row.animate({ translate: [`0 ${was.top - is.top}px`, "0 0"] }, { duration: MILLIS.slide, easing: "ease-out" });
    }
  }
}

/** @param {HTMLElement[]} rows */
function tableOf(rows) {
  const headings = ["#", "Name", "Games", "Points"].map((title) => h("th", { scope: "col" }, title));
  return h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/** @type {(row: Row, place: number) => HTMLElement} */
function rowOf({ name, points, games, withdrawn }, place) {
  return h(
    "tr",
    { class: withdrawn && "withdrawn" },
    h("td", {}, `${place}`),
    h("th", { scope: "row", title: name }, named(name), withdrawn && h("small", {}, " withdrawn")),
    h("td", {}, `${games}`),
    h("td", {}, points.toFixed(1)),
  );
}
