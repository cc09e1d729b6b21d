// Find: the shortest ways from the cube to a goal, with any turns and with any stickers ignored.

import { stickersAfter, turnBetween } from "../../core/cube-forecast.js";
import { button, fill, h, VERBATIM } from "../../core/dom.js";
import { announce } from "../../core/speech.js";
import { counted, failure } from "../../core/words.js";
import { StickerMask } from "./mask.js";

/** @import { Cube } from "../../core/cube-forecast.js" */
/** @import { Findings } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/**
 * @typedef {object} FindWishes
 * @property {import("./algorithm.js").Play} play
 * @property {(search: () => void) => void} allow Lets a search begin, unless the person would rather keep their time.
 * @property {() => void} begun A search has reported, and so its question was not refused.
 * @property {() => Promise<unknown>} settle Waits until the server has every turn, so that the cube's link is its own.
 * @property {AbortSignal} signal
 */

/** The goal that is typed, and has no name. */
const TARGET = "";

/** @type {(title: string, control: HTMLElement) => HTMLElement} */
const labelled = (title, control) => h("label", { class: "selector" }, h("span", {}, title), control);

export class FindPane {
  /** @type {Cube | undefined} */
  #cube;
  /**
   * The cube that the answers are for.
   * @type {{stickers: string, masked: string, link: string} | undefined}
   */
  #asked;
  /** @type {AbortController | undefined} */
  #running;
  #mask = new StickerMask();
  #goal = h("select", { change: () => this.#offerTarget() });
  #turns = h("input", { ...VERBATIM, placeholder: "All, or R U" });
  #target = h("input", { ...VERBATIM, placeholder: "A state, with ? to ignore, or turns" });
  #targetField = labelled("Target", this.#target);
  #adjusts = h("input", { type: "checkbox" });
  #go = h("button", { class: "primary" }, "Search");
  #report = h("p", { class: "note" });
  #answers = h("ol", { class: "answers", "aria-label": "Answers" });
  #connection;
  #on;

  /**
   * @param {Connection} connection
   * @param {FindWishes} on
   */
  constructor(connection, on) {
    this.#connection = connection;
    this.#on = on;
    on.signal.addEventListener("abort", () => this.#running?.abort());
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      if (this.#running) this.#running.abort();
      else on.allow(() => this.#find());
    };
    const greys = [true, false].map((isGrey) =>
      button({ class: "quiet", click: () => this.#mask.setAll(isGrey) }, isGrey ? "Grey all" : "Grey none"),
    );
    this.element = h(
      "form",
      { class: "find", submit },
      h("div", { class: "terms" }, labelled("Goal", this.#goal), labelled("Turns", this.#turns)),
      this.#targetField,
      h("div", { class: "row" }, h("span", { class: "note" }, "Grey stickers are ignored."), ...greys),
      this.#mask.element,
      h("div", { class: "row go" }, h("label", { class: "option" }, this.#adjusts, "U is free at each end"), this.#go),
      this.#report,
      this.#answers,
    );
  }

  /** @param {Cube} cube */
  show(cube) {
    const [before, { kit, stickers }] = [this.#cube, cube];
    this.#cube = cube;
    if (kit !== before?.kit) {
      const [goals, chosen] = [[...kit.goals, [TARGET, "Another state…"]], before && this.#goal.value];
      fill(this.#goal, ...goals.map(([value, title]) => h("option", { value, selected: value === chosen }, title)));
      this.#offerTarget();
    }
    if (kit === before?.kit && stickers === before.stickers) return;
    // Grey stickers go with their pieces. The answers stay while the cube is turned, so that each can be tried.
    const turn = before && turnBetween(before, cube);
    const asked = this.#asked?.stickers === stickers ? this.#asked.masked : undefined;
    const masked = turn ? stickersAfter({ ...cube, stickers: this.#mask.masked }, [turn.spin]) : asked;
    this.#mask.show(kit.scene, stickers, masked ?? stickers);
    if (!masked && (cube.size !== before?.size || cube.scramble !== before.scramble || !cube.turns.length))
      this.#clear();
  }

  #offerTarget() {
    this.#targetField.hidden = this.#goal.value !== TARGET;
  }

  #clear() {
    this.#running?.abort();
    [this.#running, this.#asked] = [undefined, undefined];
    fill(this.#go, "Search");
    fill(this.#answers);
    this.#say("");
  }

  async #find() {
    this.#clear();
    const search = new AbortController();
    this.#running = search;
    fill(this.#go, "Stop");
    this.#say("Searching…");
    this.#reveal(this.#report);
    /** @type {Findings} */
    const nothing = { answers: [], length: 0, doing: "", ending: null };
    let found = nothing;
    /** @param {Findings} latest */
    const progress = (latest) => {
      if (found === nothing) this.#on.begun();
      found = latest;
      this.#list(found);
      this.#say(`${found.doing}…`);
    };
    let problem = "";
    try {
      await this.#on.settle();
      progress(await this.#connection.ask(this.#request(), { signal: search.signal, progress }));
    } catch (error) {
      if (!search.signal.aborted) problem = failure(error);
    }
    if (this.#running !== search) return;
    this.#running = undefined;
    fill(this.#go, "Search");
    this.#say(problem || outcome(found), Boolean(problem));
    announce(problem || outcome(found));
    if (!found.answers.length) this.#reveal(this.#report);
  }

  #request() {
    const { stickers, link } = /** @type {Cube} */ (this.#cube);
    const [{ masked }, chosen] = [this.#mask, this.#goal.value];
    this.#asked = { stickers, masked, link };
    const aim = chosen === TARGET ? { target: this.#target.value } : { goal: chosen };
    const query = { stickers: masked, aim, turns: this.#turns.value, adjusts: this.#adjusts.checked };
    return /** @type {const} */ ({ type: "find", query });
  }

  /**
   * Those that are listed stay as they are, since one may have the focus.
   * @param {Findings} found
   */
  #list({ answers }) {
    for (const [turns, length] of answers.slice(this.#answers.children.length)) {
      const parts = [h("code", {}, turns), " ", h("small", {}, counted(length, "turn"))];
      const play = turns && button({ title: "Play it", click: () => this.#play(turns) }, ...parts);
      const item = h("li", {}, play || h("p", {}, "The goal is already met."));
      this.#answers.append(item);
      if (this.#answers.children.length <= 3) this.#reveal(item);
    }
  }

  /** @param {string} turns */
  #play(turns) {
    const asked = this.#asked;
    if (asked) this.#on.play(asked.stickers === this.#cube?.stickers ? null : asked.link, turns);
  }

  /** @param {Element} element */
  #reveal(element) {
    if (this.element.contains(document.activeElement)) element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} words */
  #say(words, isProblem = false) {
    fill(this.#report, words);
    this.#report.className = isProblem ? "problem" : "note";
  }
}

/** @param {Findings} found */
function outcome({ answers, length, ending }) {
  const stopped = ending === "out-of-time" ? "Out of time" : "Stopped";
  if (ending === "no-more" && !answers.length) return `There is no answer of ${length} turns or fewer.`;
  if (!answers.length) return `${stopped}. Any answer has at least ${counted(length, "turn")}.`;
  const found = `${counted(answers.length, "answer")}, shortest first. Choose one to play it.`;
  if (ending === "enough") return found;
  return ending === "no-more" ? `${found} There are no more.` : `${stopped} at ${counted(length, "turn")}. ${found}`;
}
