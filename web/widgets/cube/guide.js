// Leads through a solution, a lesson or an algorithm. It always asks for the next turn, and waits for it.
// The guide and the place in it are the cube's own.

import { askedOf } from "../../core/cube-forecast.js";
import { button, enable, fill, h } from "../../core/dom.js";
import { pause } from "../../core/pause.js";
import { repeatable } from "../../core/presses.js";
import { announce } from "../../core/speech.js";
import { counted } from "../../core/words.js";
import { icon, iconButton } from "../icons.js";
import { placeIn } from "./cue.js";
import { howToHold } from "./words.js";

/** @import { Cube } from "../../core/cube-forecast.js" */
/** @import { Guide, Handling, Topic } from "../../core/protocol.js" */

/**
 * @typedef {object} Wishes
 * @property {(action: Handling, millis: number) => Promise<unknown>} act Is done when the cube has come to rest.
 * @property {() => void} close
 * @property {() => void} goOn Plans the same kind of guide again, for the cube as it is.
 * @property {() => void} showLessons
 * @property {(topic: Topic) => void} practise
 */

const SPEEDS = [1, 2, 4, 0.5];
const TURN_MILLIS = 380;
/** The time to read a turn's words. */
const REST_MILLIS = 450;
/** How many turns are listed on each side of the next. */
const NEIGHBOURS = 40;

export class CubeGuide {
  /** @type {{cube: Cube, guide: Guide, made: number, length: number} | undefined} Both count its own turns. */
  #open;
  /** @type {object | undefined} The run of playing that is under way. */
  #run;
  /** @type {{topic: Topic, scramble: string} | undefined} It outlasts its steps, which are closed to try it alone. */
  #exercise;
  #speed = SPEEDS[0];
  /** What was last read aloud. */
  #said = { turn: "", note: "" };
  #title = h("h2");
  #count = h("small");
  #warning = h("p", { class: "note warning", hidden: true });
  #teaching = h("div", { class: "teaching" });
  #step = h("p", { class: "step" });
  #turns = h("div", { class: "sequence", "aria-hidden": "true" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Turns made" });
  #play = button({ class: "quiet", click: () => (this.#run ? this.pause() : this.play()) });
  #back = repeatable(iconButton("back", "Previous turn", () => this.step(-1)));
  #next = repeatable(button({ class: "primary", "aria-label": "Next turn", click: () => this.step(1) }, "Next"));
  #offers;
  #lessons;
  #on;

  /** @param {Wishes} on */
  constructor(on) {
    this.#on = on;
    const changeSpeed = () => {
      this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      fill(speed, `${this.#speed}×`);
    };
    const speed = repeatable(button({ class: "quiet", title: "Speed", click: changeSpeed }, "1×"));
    this.#slider.addEventListener("input", () => {
      this.pause();
      this.#go(this.#slider.valueAsNumber);
    });
    /** @type {(title: string, click: () => void) => HTMLElement} */
    const offer = (title, click) => button({ click: () => [this.focus(), click()] }, title);
    this.#offers = {
      back: offer("Take it back", () => this.step(1)),
      goOn: offer("Go on from here", on.goOn),
      again: offer("Another cube", () => this.#exercise && on.practise(this.#exercise.topic)),
    };
    this.#lessons = iconButton("list", "Lessons", on.showLessons);
    const close = iconButton("close", "Close the steps", on.close);
    this.element = h(
      "section",
      { class: "guide card", "aria-label": "Steps", hidden: true },
      h("div", { class: "heading" }, this.#title, this.#count, this.#lessons, close),
      this.#warning,
      this.#teaching,
      h("div", { class: "remedies" }, ...Object.values(this.#offers)),
      this.#step,
      this.#turns,
      h("div", { class: "transport" }, this.#back, this.#next, this.#slider, this.#play, speed),
    );
  }

  get kind() {
    return this.#open?.guide.kind;
  }

  /** Whether it has turns to come, for the cube as it is. */
  get hasMore() {
    return this.#open !== undefined && this.#open.made < this.#open.length && !this.#open.guide.strays;
  }

  /** What is left of a solution for the cube as it is, or Infinity if none is in hand. */
  get turnsToSolve() {
    const isSolution = this.kind === "solution" || this.kind === "play-back";
    if (!this.#open || !isSolution || !this.hasMore) return Infinity;
    const { guide, made, length } = this.#open;
    return countAmong(guide, length) - countAmong(guide, made + 1) + 1;
  }

  /**
   * The guide hides the status, so what is wrong is said here too.
   * @param {string} text
   */
  warn(text) {
    fill(this.#warning, text);
    this.#warning.hidden = !text;
  }

  focus() {
    this.#next.focus({ preventScroll: true });
  }

  /**
   * While undo has gone back past its start, it is out of sight.
   * @param {Cube} cube
   */
  show(cube) {
    const { guide, turns, scramble } = cube;
    if (guide?.exercise) this.#exercise = { topic: guide.exercise, scramble };
    else if (scramble !== this.#exercise?.scramble) this.#exercise = undefined;
    const [made, length] = [cube.made, turns.length].map((all) => (guide ? all - guide.base - guide.strays : -1));
    this.#open = guide && made >= 0 ? { cube, guide, made, length } : undefined;
    this.element.hidden = !this.#open;
    if (!this.#open) [this.#run, this.#said] = [undefined, { turn: "", note: "" }];
    this.#show();
  }

  /**
   * Either way, a stray turn is taken back first.
   * @param {number} by
   */
  step(by) {
    this.pause();
    if (this.#open?.guide.strays) this.#on.act({ type: "undo" }, TURN_MILLIS / this.#speed);
    else if (this.#open) this.#go(this.#open.made + by);
  }

  pause() {
    if (!this.#run) return;
    this.#run = undefined;
    this.#show();
  }

  async play() {
    const run = {};
    this.#run = run;
    while (this.#open && this.#run === run) {
      const { guide, made } = this.#open;
      await this.#go(guide.strays ? made : this.hasMore ? made + 1 : 0);
      if (!this.hasMore) break;
      if (this.kind === "solution" || this.kind === "lesson") await pause(REST_MILLIS / this.#speed);
    }
    if (this.#run === run) this.pause();
  }

  /** @param {number} wanted */
  async #go(wanted) {
    if (!this.#open) return;
    const { guide, length } = this.#open;
    const made = guide.base + Math.max(0, Math.min(wanted, length));
    await this.#on.act({ type: "seek", made }, TURN_MILLIS / this.#speed);
  }

  #show() {
    if (!this.#open) return;
    const { cube, guide, made, length } = this.#open;
    const [{ stages, strays }, asked, place] = [guide, askedOf(cube), placeIn(guide, made)];
    const stage = place?.stage ?? stages.length - 1;
    const [number, total] = [countAmong(guide, made + 1), countAmong(guide, length)];
    const count = asked ? `Turn ${number} of ${total}` : counted(total, "turn");
    fill(this.#title, stages.length > 1 && `${stage + 1}/${stages.length} · `, stages[stage].name);
    fill(this.#count, count);
    const teaching = strays ? [h("p", { class: "stray" }, strayWords(cube))] : teach(guide, place);
    fill(this.#teaching, ...teaching);
    const end = guide.kind === "algorithm" ? "That was the last turn." : "Solved!";
    const words = h("span", {}, asked?.words ?? end, asked && h("small", {}, howToHold(cube)));
    fill(this.#step, h("b", {}, asked?.name ?? icon("tick")), words);
    // It may have to be scrolled.
    this.#teaching.tabIndex = teaching.length > 0 ? 0 : -1;
    this.element.dataset.kind = guide.kind;
    this.#lessons.hidden = guide.kind !== "lesson";
    this.#offers.back.hidden = !strays;
    this.#offers.goOn.hidden = !strays || guide.kind === "algorithm";
    this.#offers.again.hidden = !this.#exercise || guide.kind !== "lesson" || Boolean(asked);
    this.#showTurns(cube.turns.slice(guide.base).toSpliced(made, strays), guide, made);
    [this.#slider.max, this.#slider.value] = [`${length}`, `${made}`];
    this.#play.ariaLabel = this.#play.title = this.#run ? "Pause" : "Play";
    // A press that spans a change of the icon would be lost, so it changes only when it must.
    const look = this.#run ? "pause" : "play";
    if (!this.#play.querySelector(`.${look}`)) fill(this.#play, icon(look));
    enable(this.#back, made + strays > 0);
    enable(this.#next, Boolean(asked));
    const note = [...teaching.map((line) => line.textContent), made + strays ? "" : howToHold(cube)].join(" ").trim();
    if (asked && !this.#run) this.#speak({ turn: `${count}. ${asked.words}`, note });
  }

  /** @param {{turn: string, note: string}} saying */
  #speak(saying) {
    const isNew = saying.note !== this.#said.note;
    if (isNew || saying.turn !== this.#said.turn) announce(isNew ? saying.note : "", saying.turn);
    this.#said = saying;
  }

  /** @type {(turns: Cube["turns"], guide: Guide, made: number) => void} */
  #showTurns(turns, guide, made) {
    const first = Math.max(0, made - NEIGHBOURS);
    const names = turns.slice(first, made + NEIGHBOURS).map(({ name }, place) => {
      const when = ["past", "now", "later"][Math.sign(first + place - made) + 1];
      return h(
        "span",
        { class: placeIn(guide, first + place)?.start === first + place ? `${when} opens` : when },
        name,
      );
    });
    fill(this.#turns, ...names);
    this.#turns.scrollLeft = ((names[made - first] ?? names.at(-1))?.offsetLeft ?? 0) - this.#turns.clientWidth / 3;
  }
}

/**
 * What the first so many of a guide's turns count for.
 * @type {(guide: Guide, turns: number) => number}
 */
function countAmong({ second_quarters }, turns) {
  return turns - second_quarters.filter((at) => at < turns).length;
}

/** @param {Cube} cube */
function strayWords({ guide, turns, made }) {
  const strays = turns.slice(made - (guide?.strays ?? 0), made).map(({ name }) => name);
  const what = strays.length > 4 ? `The last ${strays.length} turns` : strays.join(" ");
  return `${what} ${strays.length > 1 ? "were" : "was"} not asked for. Your place is kept.`;
}

/**
 * What is said of the stage and the step that a turn is in, or of the end.
 * @param {Guide} guide
 * @param {ReturnType<typeof placeIn>} place
 */
function teach({ stages, exercise }, place) {
  const before = stages.slice(0, place?.stage);
  const skipped = before.slice(before.findLastIndex(({ runs }) => runs.length > 0) + 1).map(({ name }) => name);
  const opens = !place || place.run === 0;
  const note = place && stages[place.stage].notes[place.run];
  /** @type {(kind: "piece" | "home", words: string) => HTMLElement} */
  const key = (kind, words) => h("small", { class: `key ${kind}` }, words);
  const keys = [
    note?.sight?.marks.includes("*") && key("piece", "now"),
    note?.sight?.homes[0] !== undefined && key("home", "goes here"),
  ];
  const aim = [
    opens && skipped.length > 0 && `Already done: ${skipped.join(", ")}. `,
    place && stages[place.stage].aim,
    place && opens && exercise && " To try it alone, close these steps.",
  ];
  return [
    aim.some(Boolean) && h("p", { class: opens ? "note" : "note again" }, ...aim),
    note?.title && h("h3", {}, `${note.title} `, h("span", {}, ...keys)),
    note?.words && h("p", {}, note.words),
  ].filter((line) => line instanceof HTMLElement);
}
