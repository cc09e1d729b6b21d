// The twisty cube: turn it, scramble it, time it, and follow a solution.

import { isSolved, turnBetween } from "../core/cube-forecast.js";
import { cubeLine, PAGE } from "../core/cube-line.js";
import { fill, h, shortcuts } from "../core/dom.js";
import { readdress } from "../core/router.js";
import { sound } from "../core/sound.js";
import { announce } from "../core/speech.js";
import { failure } from "../core/words.js";
import { Confetti } from "../widgets/cube/confetti.js";
import { cueOf } from "../widgets/cube/cue.js";
import { FindPane } from "../widgets/cube/find.js";
import { CubeGuide } from "../widgets/cube/guide.js";
import { CubeKeys } from "../widgets/cube/keys.js";
import { openLessons, usualSyllabus } from "../widgets/cube/lessons.js";
import { openMyCube } from "../widgets/cube/my-cube.js";
import { CubeNet } from "../widgets/cube/net.js";
import { CubePanel } from "../widgets/cube/panel.js";
import { ShortestSearch } from "../widgets/cube/shortest.js";
import { CubeTimer } from "../widgets/cube/times.js";
import { CubeView } from "../widgets/cube/view.js";
import { cubeReport } from "../widgets/cube/words.js";
import { askFirst } from "../widgets/dialog.js";
import { iconButton } from "../widgets/icons.js";
import { openLink } from "../widgets/share.js";
import { Status } from "../widgets/status.js";
import { onPaste } from "../widgets/study/paste.js";

/** @import { Cube, Turn } from "../core/cube-forecast.js" */
/** @import { Errand, Handling, Method, Topic } from "../core/protocol.js" */
/** @import { Connection } from "../core/socket.js" */
/** @import { Report } from "../widgets/status.js" */
/** @import { Slot } from "../widgets/cube/view.js" */

/** @type {import("../core/router.js").Mount} */
export function mountCube(root, connection, link, signal) {
  fill(root, new CubeScreen(connection, link, signal).element);
}

class CubeScreen {
  /** @type {Cube | undefined} */
  #cube;
  #net = new CubeNet();
  #confetti = new Confetti();
  /** @type {Status} */
  #status = new Status(() => this.#status.focus());
  /** What was last read aloud. */
  #said = "";
  #reported = "";
  #guide = new CubeGuide({
    act: (action, millis) => new Promise((rested) => this.#act(action, { millis, land: () => rested(null) })),
    close: () => {
      this.#act({ type: "close-guide" });
      this.#status.focus();
    },
    goOn: () => this.#goOn(),
    showLessons: () => this.#showLessons(),
    practise: (topic) => this.#practise(topic),
  });
  /** The link that the screen was opened with, until there is a cube to weigh it against. */
  #link;
  #connection;
  #line;
  #shortest;
  #finder;
  #view;
  #timer;
  #keys;
  #panel;
  #signal;
  /** It is always shown, so it can hold the keyboard's place. */
  #stage = h("section", { class: "cube-stage", "aria-label": "Puzzle", tabindex: -1 });

  /**
   * @param {Connection} connection
   * @param {string} link
   * @param {AbortSignal} signal
   */
  constructor(connection, link, signal) {
    this.#connection = connection;
    this.#signal = signal;
    this.#line = cubeLine(connection);
    this.#link = link;
    this.#shortest = new ShortestSearch(connection);
    this.#finder = new FindPane(connection, {
      play: (start, turns) => this.#play(start, turns),
      allow: (search) => this.#askBeforeHelp(search),
      // An answer can be made by hand, so it is the search that costs the time.
      begun: () => this.#act({ type: "give-up" }),
      settle: () => this.#line.settle(),
      signal,
    });
    this.#view = new CubeView((turn, from) => this.#turn(turn, from), signal);
    this.#timer = new CubeTimer(signal);
    this.#keys = new CubeKeys(
      (turn) => this.#turn(turn),
      (by) => this.#guide.step(by),
      signal,
    );
    this.#timer.element.append(this.#keys.grip);
    this.#panel = this.#makePanel();
    const tools = [
      iconButton("share", "Share", () => this.#share()),
      iconButton("reset", "Reset view", () => this.#view.resetView()),
    ];
    const parts = [this.#view, this.#timer, this.#net, this.#confetti].map(({ element }) => element);
    fill(this.#stage, ...parts, h("div", { class: "cube-tools" }, ...tools));
    const main = h(
      "div",
      { class: "cube-main" },
      this.#stage,
      this.#guide.element,
      this.#shortest.element,
      this.#status.element,
    );
    this.element = h("div", { class: "cube" }, main, this.#panel.element);
    this.#useKeys();
    signal.addEventListener("abort", () => this.#guide.pause());
    signal.addEventListener("abort", () => this.#shortest.drop());
    connection.watchLine(() => this.#report(), signal);
    this.#line.watch(
      () => this.#hear(),
      (words) => this.#notice(words),
      signal,
    );
    // By then the screen is on the page, and can be measured.
    queueMicrotask(() => this.#hear());
  }

  #makePanel() {
    return new CubePanel(this.#connection, this.#keys.element, this.#finder.element, {
      press: {
        scramble: () => this.#replace("Scramble again?", "Scramble again", { type: "scramble" }),
        reset: () => this.#replace("Begin again?", "Begin again", { type: "reset", size: this.#cube?.size ?? 3 }),
        paint: () => this.#paint(),
        undo: () => this.#retrace("undo"),
        redo: () => this.#retrace("redo"),
        solve: () => this.#help({ kind: "solve" }, "wait"),
        shortest: () => this.#askBeforeHelp(() => this.#findShortest()),
        hint: () => this.#help({ kind: "solve" }, "step"),
        teach: () => this.#teach(),
      },
      resize: (size) =>
        size !== this.#cube?.size && this.#replace("Change the size?", "Change", { type: "reset", size }),
      turn: (turn) => this.#turn(turn),
      play: (start, turns) => this.#play(start, turns),
      mend: (state) => this.#paint(state),
      deleteTime: (size, millis) =>
        this.#connection.ask({ type: "delete-time", size, millis }).catch((error) => this.#notice(failure(error))),
    });
  }

  #useKeys() {
    const [undo, redo] = [() => this.#retrace("undo"), () => this.#retrace("redo")];
    shortcuts(
      { "Ctrl+z": undo, "Ctrl+y": redo, "Ctrl+Shift+z": redo, Home: () => this.#view.resetView() },
      this.#signal,
    );
    onPaste((text) => document.activeElement?.matches("textarea") || this.#panel.paste(text), this.#signal);
  }

  /**
   * @param {Handling} action
   * @param {Slot} [manner] How it is to be shown.
   */
  #act(action, manner = {}) {
    this.#line.act(action, manner.spin);
    this.#show(manner);
  }

  /**
   * @param {Turn} turn
   * @param {number} [from] The degrees at which a drag let go.
   */
  #turn({ name, spin }, from) {
    this.#guide.pause();
    this.#act({ type: "turn", turn: name }, { spin, from });
  }

  /** @param {"undo" | "redo"} type */
  #retrace(type) {
    this.#guide.pause();
    this.#act({ type });
  }

  /**
   * @param {Errand} errand
   * @returns {Promise<boolean>} Whether it was done, and the screen is still there.
   */
  async #run(errand) {
    this.#guide.pause();
    this.#shortest.drop();
    const done = this.#line.run(errand);
    this.#show();
    return (await done) && !this.#signal.aborted;
  }

  /** @param {Errand} errand */
  #begin(errand) {
    this.#keys.letGo();
    // A cuber's next press may well be Space or Enter, which must not find the same button.
    this.#stage.focus({ preventScroll: true });
    return this.#run(errand);
  }

  async #share() {
    const link = (await this.#line.settle()) && this.#line.stored?.link;
    if (this.#signal.aborted) return;
    if (!link) return this.#notice("Your last turns are not saved yet.");
    const text = this.#panel.algorithmInSight || this.#cube?.guide?.text;
    try {
      const shared = text ? await this.#connection.ask({ type: "algorithm-link", text }) : link;
      if (!this.#signal.aborted) openLink(`Share this ${shared.startsWith("#cube=1") ? "cube" : "algorithm"}`, shared);
    } catch (error) {
      this.#notice(failure(error));
    }
  }

  #openLink() {
    const link = this.#link;
    this.#link = "";
    // Otherwise a reload would open it again, over the turns made since.
    readdress("#cube");
    if (this.#cube?.link === `#cube=${link}`) return;
    this.#replace("Open the shared cube?", "Open", { type: "open", link }, () => {
      const text = this.#cube?.guide?.text;
      if (!text) return;
      this.#panel.showAlgorithm(text);
      this.#attend();
    });
  }

  /** @type {import("../widgets/cube/algorithm.js").Play} */
  #play(start, text) {
    const play = () => text && this.#plan({ kind: "algorithm", text }, "play");
    if (!start) return void (text && this.#askBeforeHelp(play));
    this.#replace("Set up this cube?", "Set up", { type: "open", link: start.replace("#cube=", "") }, () => {
      this.element.scrollIntoView({ block: "start" });
      play();
    });
  }

  /**
   * @param {string} question
   * @param {string} verb
   * @param {Errand} errand
   * @param {() => void} then Called once the cube has been replaced.
   */
  #replace(question, verb, errand, then = () => {}) {
    this.#askIfSolving(question, verb, async () => (await this.#begin(errand)) && then());
  }

  /** @type {(question: string, verb: string, proceed: () => void, cost?: string) => void} */
  #askIfSolving(question, verb, proceed, cost = "Undo can bring it back.") {
    const isSolving = this.#cube?.ranked && this.#cube.timer.kind === "running" && !this.#line.errand;
    if (isSolving) askFirst(question, `A timed solve is under way. ${cost}`, verb, proceed);
    else proceed();
  }

  /** @param {() => void} proceed Gives help, after which the cube earns no time. */
  #askBeforeHelp(proceed) {
    this.#askIfSolving("Give up the time?", "Give up", proceed, "With help, its time is not saved.");
  }

  /**
   * @param {Method} method
   * @param {"play" | "step" | "wait"} start
   */
  #help(method, start) {
    if (!this.#cube) return;
    const { kind, hasMore } = this.#guide;
    if (start === "step" && kind !== "algorithm" && hasMore) return this.#guide.step(1);
    // Someone who is half way through a solution on a real cube must not get another.
    if (this.#guide.turnsToSolve < Infinity) return this.#attend();
    this.#askBeforeHelp(() => this.#plan(method, start));
  }

  #teach() {
    const [cube, { kind, hasMore }] = [this.#cube, this.#guide];
    const syllabus = cube && usualSyllabus(cube.kit);
    if (!syllabus) return this.#notice("Lessons are for 2×2 and 3×3.");
    if (isSolved(cube) || (kind === "lesson" && hasMore)) return this.#showLessons();
    this.#askBeforeHelp(() => this.#plan({ kind: "teach", syllabus }, "wait"));
  }

  #showLessons() {
    const cube = this.#cube;
    if (!cube) return;
    this.#guide.pause();
    openLessons(cube.kit, {
      teach: async (syllabus) => {
        if (isSolved(cube) && !(await this.#begin({ type: "scramble" }))) return;
        this.#askBeforeHelp(() => this.#plan({ kind: "teach", syllabus }, "wait"));
      },
      practise: (topic) => this.#practise(topic),
    });
  }

  /** @param {Topic} topic */
  #practise(topic) {
    this.#replace("Practise on another cube?", "Practise", { type: "exercise", topic }, () => this.#attend());
  }

  /** After a stray turn. */
  #goOn() {
    const { kind, syllabus } = this.#cube?.guide ?? {};
    // A lesson that was stored while there was only one method names none.
    this.#plan(kind === "lesson" ? { kind: "teach", syllabus: syllabus ?? "beginner" } : { kind: "solve" }, "wait");
  }

  /** Brings the guide into sight, where Enter and Space make its next turn. */
  #attend() {
    this.#shortest.drop();
    this.element.scrollIntoView({ block: "start" });
    this.#view.resetView();
    this.#guide.focus();
  }

  /** The steps in hand wait behind the search's card, since it may end with nothing, or with nothing better. */
  async #findShortest() {
    this.#guide.pause();
    await this.#line.settle();
    if (this.#shortest.isRunning || this.#signal.aborted) return;
    try {
      const found = await this.#shortest.find(this.#cube?.size ?? 0);
      const { turns = "", length = 0, at_least = 0 } = found ?? {};
      if (length > this.#guide.turnsToSolve) this.#notice("No shorter solution was found.");
      else if (length) await this.#plan({ kind: "shortest", turns, at_least }, "wait");
    } catch (error) {
      this.#notice(failure(error));
    }
    // The browser leaves the focus on the hidden Stop until it next draws.
    const hasLostFocus = document.activeElement?.matches("body, .shortest[hidden] *");
    if (hasLostFocus) (this.#guide.kind ? this.#guide : this.#status).focus();
  }

  /**
   * @param {Method} method
   * @param {"play" | "step" | "wait"} start
   */
  async #plan(method, start) {
    if (this.#line.errand?.type === "guide") return;
    const isPlanned = await this.#run({ type: "guide", method });
    this.element.scrollIntoView({ block: "start" });
    // Whoever has turned the cube meanwhile is left to go on.
    if (!isPlanned || !this.#cube?.guide || !this.#line.isSettled) return;
    if (start === "wait") this.#attend();
    else if (method.kind !== "algorithm") this.#view.resetView();
    if (document.activeElement === this.#stage) this.#guide.focus();
    if (start === "play") this.#guide.play();
    if (start === "step") this.#guide.step(1);
  }

  /** @param {string} [state] */
  #paint(state) {
    const scene = this.#cube?.kit.scene;
    if (!scene) return;
    /** @param {string} stickers */
    const solve = async (stickers) => {
      if (await this.#begin({ type: "paint", stickers })) this.#plan({ kind: "solve" }, "wait");
    };
    this.#guide.pause();
    this.#askIfSolving("Paint your own cube?", "Paint", () => openMyCube(scene, this.#connection, solve, state));
  }

  #hear() {
    const cube = this.#line.shown;
    // Two tabs must not play one guide against each other.
    if (cube?.revision !== this.#cube?.revision && cube?.authors[0]?.[0] !== PAGE) this.#guide.pause();
    this.#show();
    if (cube && this.#link && this.#connection.state.online) this.#openLink();
    if (cube) this.#keys.catchUp();
  }

  /** @param {Slot} manner */
  #show(manner = {}) {
    const [before, cube] = [this.#cube, this.#line.shown];
    this.#cube = cube;
    this.#report();
    if (!cube) return;
    const { kit, stickers } = cube;
    const turn = before && turnBetween(before, cube);
    const isJustSolved = before && !before.finish && cube.finish;
    this.#panel.show(cube);
    this.#finder.show(cube);
    this.#keys.show(kit);
    this.#guide.show(cube);
    this.#timer.show(cube);
    if (stickers !== before?.stickers) this.#shortest.drop();
    if (turn && !this.#guide.kind) announce(turn.name);
    const cue = cueOf(cube);
    const marked = [...(cue.marks ?? "")].flatMap((mark, at) => (mark === "*" ? at : []));
    const hasNewCue = JSON.stringify(cue) !== JSON.stringify(before && cueOf(before));
    const land = () => {
      this.#view.show(kit.scene, stickers, cue);
      this.#net.show(kit.scene, stickers, marked);
      if (isJustSolved) this.#celebrate(kit.scene.colours);
      manner.land?.();
    };
    if (stickers !== before?.stickers || hasNewCue || isJustSolved || manner.land || manner.from) {
      this.#view.play({ ...manner, spin: turn && (manner.spin ?? turn.spin), land });
    }
  }

  #report() {
    const { stored, errand, loss } = this.#line;
    const before = this.#reported;
    /** @type {Report} */
    let report = { headline: "Connecting…" };
    if (stored && !this.#connection.state.online) {
      report = {
        headline: "Connection lost",
        detail: "Your turns are kept, and saved when it is back",
        tone: "warning",
      };
    } else if (errand?.type === "scramble") report = { headline: "Scrambling…" };
    else if (errand?.type === "guide") report = { headline: "Thinking…" };
    else if (stored) report = { ...cubeReport(stored), news: loss };
    // An offer stands until there is something new to say.
    this.#reported = JSON.stringify([report, this.#cube?.stickers]);
    if (this.#reported !== before) this.#say(report);
  }

  /** @param {string} text */
  #notice(text) {
    this.#status.notice(text);
    this.#guide.warn(text);
  }

  /** @param {Report} report */
  #say(report) {
    this.#guide.warn(report.tone === "warning" ? `${report.headline}. ${report.detail}` : (report.news ?? ""));
    this.#status.show(report);
    const gist = report.headline + (report.news ?? "");
    if (gist !== this.#said) announce(report.headline, report.news || report.detail);
    this.#said = gist;
  }

  /** @param {Cube["kit"]["scene"]["colours"]} colours */
  #celebrate(colours) {
    sound("win");
    this.#confetti.burst(colours);
  }
}
