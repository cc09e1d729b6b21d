// A field for an algorithm, a state or a link. The server reads it: the page only shows what it was told.

import { button, enable, fill, h, VERBATIM } from "../../core/dom.js";
import { recall, remember } from "../../core/storage.js";
import { counted, failure, sentence } from "../../core/words.js";

/** @import { Reading } from "../../core/protocol.js" */

/**
 * Opens the cube of a link, if there is one, and then plays any turns on it.
 * @typedef {(start: string | null, turns: string) => void} Play
 */

const KEY = "qubik.algorithm-1";
const PAUSE_MILLIS = 200;
/** How many characters are shown on each side of a mistake. */
const CONTEXT = 16;

export class AlgorithmField {
  #text = h("textarea", {
    "aria-label": "Algorithm",
    "aria-describedby": "cube-reading",
    placeholder: "R U R' U'   or   [R, U]3",
    rows: 3,
    ...VERBATIM,
  });
  #report = h("div", { id: "cube-reading", class: "note", role: "status" });
  #rewriters = ["Invert", "Simplify"].map((title, form) => button({ click: () => this.#rewrite(form) }, title));
  #go = button({ class: "primary", click: () => this.#submit() }, "Play it");
  #size = 3;
  #waiting = 0;
  #holdsTurns = false;
  #connection;
  #play;
  #mend;

  /**
   * @param {import("../../core/socket.js").Connection} connection
   * @param {Play} play
   * @param {(state: string) => void} mend Shows the stickers of an impossible state.
   */
  constructor(connection, play, mend) {
    this.#connection = connection;
    this.#play = play;
    this.#mend = button({ click: () => mend(this.#text.value) }, "Show the stickers");
    this.#text.value = recall(KEY);
    this.#text.addEventListener("input", () => {
      remember(KEY, this.#text.value);
      clearTimeout(this.#waiting);
      this.#waiting = setTimeout(() => this.#answer(), PAUSE_MILLIS);
    });
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.#submit();
    });
    const buttons = h("div", { class: "even" }, this.#go, ...this.#rewriters);
    this.element = h("div", { class: "algorithm" }, this.#text, buttons, this.#report);
  }

  /** @param {number} size */
  resize(size) {
    this.#size = size;
    this.#read();
  }

  /** What it holds, while that can be seen and is no state or mistake. */
  get inSight() {
    return this.element.offsetParent && this.#holdsTurns ? this.#text.value : "";
  }

  /** @param {string} text */
  write(text) {
    this.#text.value = text;
    remember(KEY, text);
    this.#read();
  }

  /** @param {string} text */
  paste(text) {
    this.write(text);
    // With the focus any sooner, the field would get the same paste from the browser too.
    setTimeout(() => {
      this.#text.focus();
      this.#answer();
    });
  }

  /** Reads what the user has just typed or pressed for, and keeps the answer in sight. */
  async #answer() {
    clearTimeout(this.#waiting);
    const reading = await this.#read();
    if (this.element.contains(document.activeElement)) this.element.scrollIntoView({ block: "nearest" });
    return reading;
  }

  async #submit() {
    const reading = await this.#answer();
    if (reading?.kind === "state") return this.#play(reading.link, "");
    if (reading?.kind === "turns" && (reading.start || reading.played))
      return this.#play(reading.start, reading.played);
    this.#text.focus();
    if (reading?.kind === "mistake" && reading.span) this.#text.setSelectionRange(...reading.span);
  }

  /** @param {number} form */
  async #rewrite(form) {
    const reading = await this.#answer();
    if (reading?.kind !== "turns" || !reading.rewritten) return;
    this.write(reading.rewritten[form]);
  }

  /** @returns {Promise<Reading | undefined>} Nothing if the text has changed meanwhile, or cannot be sent. */
  async #read() {
    const text = this.#text.value;
    try {
      const reading = await this.#connection.ask({ type: "read-algorithm", text, size: this.#size });
      if (text !== this.#text.value) return undefined;
      this.#show(text, reading);
      return reading;
    } catch (error) {
      fill(this.#report, h("p", { class: "problem" }, failure(error)));
      return undefined;
    }
  }

  /**
   * @param {string} text
   * @param {Reading} reading
   */
  #show(text, reading) {
    this.#holdsTurns = reading.kind === "turns" && reading.played !== "";
    this.#text.ariaInvalid = `${reading.kind === "mistake"}`;
    for (const each of this.#rewriters) enable(each, reading.kind === "turns" && reading.rewritten !== null);
    const onlySetsUp = reading.kind === "state" || (reading.kind === "turns" && reading.start && !reading.played);
    this.#go.textContent = onlySetsUp ? "Set it up" : "Play it";
    if (reading.kind !== "mistake")
      return fill(this.#report, summary(reading), reading.note && ` ${sentence(reading.note)}`);
    const problem = h("p", { class: "problem" }, sentence(reading.message));
    if (!reading.span) return fill(this.#report, problem, reading.can_be_mended && this.#mend);
    const [from, to] = [reading.span[0], Math.min(reading.span[1], reading.span[0] + CONTEXT)];
    const [before, after] = [text.slice(Math.max(0, from - CONTEXT), from), text.slice(to, to + CONTEXT)];
    const place = h("code", {}, before, h("mark", {}, text.slice(from, to) || " "), after);
    fill(this.#report, place, problem);
  }
}

/** @param {Exclude<Reading, {kind: "mistake"}>} reading */
function summary(reading) {
  if (reading.kind === "state") return `The stickers of a ${reading.size}×${reading.size}.`;
  if (!reading.count) return "Type or paste turns, a state or a link. Enter plays them, and Shift+Enter begins a line.";
  const turns = `${counted(reading.count, "turn")}${reading.start ? " from a fresh cube" : ""}`;
  return `${turns}, order ${reading.order}: that many repeats bring a solved cube back.`;
}
