// The analysis board: play both sides, with every cell's value as the engine finds it.

import { addressKeeper, goWithNames, namesBrought, readAddress, studyAddress } from "../core/address.js";
import { boardInfo } from "../core/boards.js";
import { button, enable, fill, h, oneAtATime, shortcuts } from "../core/dom.js";
import { positionText } from "../core/games.js";
import { Inquiry } from "../core/inquiry.js";
import { go, readdress } from "../core/router.js";
import { sound } from "../core/sound.js";
import { announce } from "../core/speech.js";
import { kindTitle, sentence, sideAfter } from "../core/words.js";
import { Board } from "../widgets/board/board.js";
import { MoveList } from "../widgets/move-list.js";
import { openScreen } from "../widgets/opening.js";
import { openLink } from "../widgets/share.js";
import { Status } from "../widgets/status.js";
import { chainOf } from "../widgets/study/chain.js";
import { Editor } from "../widgets/study/editor.js";
import { Explanation } from "../widgets/study/explanation.js";
import { Insight } from "../widgets/study/insight.js";
import { onPaste, openPaste } from "../widgets/study/paste.js";

/** @import { BoardInfo, Cell, Replay, Request } from "../core/protocol.js" */
/** @import { Connection } from "../core/socket.js" */
/** @import { Offer, Report } from "../widgets/status.js" */

/**
 * All that is being studied, so that the board can be left and come back as it was.
 * @typedef {object} Subject
 * @property {BoardInfo} info
 * @property {Replay} game As it was opened.
 * @property {Replay} replay The line on the board.
 * @property {number} fork Where that left the game, or -1.
 * @property {number} made
 * @property {import("../core/address.js").Names} [names]
 * @property {Subject} [earlier] What it replaced.
 */

/** The pointer must rest this long on a winning cell before its chain is shown. */
const REST_MS = 350;
const FAILURE = { headline: "This cannot be analysed", title: "Start from an empty board", href: "#analysis" };

/** @type {import("../core/router.js").Mount} */
export function mountAnalysis(root, connection, argument, ended) {
  const { link, made } = argument ? readAddress(argument) : { link: "4x4x4", made: 0 };
  // The board and the editor take turns, and each has keys of its own.
  let turn = new AbortController();
  const nextTurn = () => {
    turn.abort();
    turn = new AbortController();
    return turn.signal;
  };
  ended.addEventListener("abort", () => turn.abort());
  /** @param {() => HTMLElement} build */
  const swap = (build) => {
    if (ended.aborted) return;
    fill(root, build());
    root.focus({ preventScroll: true });
  };
  /** @param {Subject} subject */
  const board = (subject) => () => new AnalysisScreen(connection, subject, { open, replace, edit }, nextTurn()).element;
  /** @type {(from: Subject, to: Subject) => void} */
  const replace = (from, to) => {
    if (ended.aborted) return;
    // The browser's Back also returns to the line that is left.
    readdress(addressOf(from));
    readdress(addressOf(to), "pushState", null);
    swap(board(to));
  };
  /** @type {(from: Subject, replay: Replay) => Promise<void>} */
  const open = async (from, replay) => {
    const isBlank = from.replay.moves.length === 0 && !/[^.]/.test(from.replay.boards[0].marks);
    replace(from, { ...(await subjectOf(replay, Infinity)), earlier: isBlank ? from.earlier : from });
  };
  /** @param {Subject} subject */
  const edit = (subject) => {
    const { replay, info, made } = subject;
    // A board that is won has no side to move, but a position is read with the one whose turn would have come.
    const turn = sideAfter(replay.first, made);
    const { goal, gravity } = replay.summary;
    const draft = { info, goal, gravity, marks: replay.boards[made].marks, turn };
    const on = { finish: (/** @type {Replay} */ set) => open(subject, set), cancel: () => swap(board(subject)) };
    swap(() => new Editor(connection, draft, on, nextTurn()).element);
  };
  const names = namesBrought();
  openScreen(root, connection, ended, FAILURE, async () => {
    const replay = await connection.ask({ type: "explore", text: link, branch: null });
    return board({ ...(await subjectOf(replay, made)), names });
  });
}

/** @type {(replay: Replay, made: number) => Promise<Subject>} */
async function subjectOf(replay, made) {
  return { info: await boardInfo(replay.summary.shape), game: replay, replay, fork: -1, made };
}

/** @param {Subject} subject */
function addressOf({ replay, made }) {
  return studyAddress("analysis", replay.export.link, made < replay.moves.length ? made : undefined);
}

class AnalysisScreen {
  #status = new Status(() => this.#board.focus());
  #insight = new Insight({
    choose: (cell) => this.#play(cell),
    point: () => this.#annotate(),
    explain: () => this.#explainLast(),
    dismiss: () => this.#dismiss(),
  });
  #review = button({ click: () => this.#openReview() }, "Review");
  #onward = button(
    { title: "Take the side to move, against the computer", click: oneAtATime(() => this.#playOn()) },
    "Play on",
  );
  /** @type {Board} */
  #board;
  /** @type {Inquiry<Extract<Request, {type: "analyse"}>>} */
  #values;
  /**
   * When the last move's win is numbered. A long, quiet one would bury the values at every other move of a game.
   * @type {"never" | "if-counted" | "always"}
   */
  #lastWhy = "never";
  #resting = 0;
  /** Where the game that was opened was left for another line. */
  #fork;
  #made = 0;
  /** Moves are made one at a time, since each needs the position that the last one gives. */
  #playing = Promise.resolve();
  #moves;
  #why;
  #replay;
  #opened;
  #connection;
  #keepAddress;
  #signal;
  #on;

  /**
   * @param {Connection} connection
   * @param {Subject} subject
   * @param {object} on
   * @param {(from: Subject, replay: Replay) => Promise<void>} on.open
   * @param {(from: Subject, to: Subject) => void} on.replace
   * @param {(subject: Subject) => void} on.edit
   * @param {AbortSignal} signal
   */
  constructor(connection, subject, on, signal) {
    this.#connection = connection;
    this.#opened = subject;
    this.#replay = subject.replay;
    this.#fork = subject.fork;
    this.#on = on;
    this.#signal = signal;
    this.#keepAddress = addressKeeper(signal);
    this.#board = new Board(
      { choose: (cell) => this.#play(cell), aim: () => this.#aim(), notice: (text) => this.#status.notice(text) },
      signal,
    );
    const share = () => openLink("Share this analysis", addressOf(this.#subject));
    this.#moves = new MoveList(
      { go: (moves) => this.#go(moves), step: (by) => this.#go(this.#made + by), share },
      signal,
    );
    this.#values = new Inquiry(connection, () => this.#hear(), signal);
    this.#why = new Explanation(connection, (problem) => this.#hearWhy(problem), signal);
    const edit = () => on.edit(this.#subject);
    /** @param {string} text */
    const read = (text) =>
      connection.ask({ type: "explore", text, branch: null }).then((replay) => on.open(this.#subject, replay));
    const paste = () => openPaste(this.#position, read);
    onPaste((text) => read(text).catch((error) => this.#status.fail(error)), signal);
    const actions = [button({ click: edit }, "Set up"), button({ click: paste }, "Paste"), this.#review, this.#onward];
    this.element = h(
      "div",
      { class: "game study analysis" },
      this.#status.element,
      this.#board.element,
      this.#insight.element,
      this.#moves.element,
      this.#board.tools,
      h("div", { class: "actions" }, ...actions),
    );
    const [back, forward] = [() => this.#go(this.#made - 1), () => this.#go(this.#made + 1)];
    shortcuts({ u: back, "Ctrl+z": back, y: forward, "Ctrl+y": forward, Escape: () => this.#dismiss() }, signal);
    this.#go(subject.made, true);
  }

  get #link() {
    return this.#replay.export.link;
  }

  get #position() {
    const { marks, turn } = this.#replay.boards[this.#made];
    return positionText(this.#replay.summary, marks, turn);
  }

  get #hasWon() {
    const { answer } = this.#values;
    return this.#made > 0 && answer?.position.kind === "loss" && answer.cells.length > 0;
  }

  /** @returns {Subject} */
  get #subject() {
    return { ...this.#opened, replay: this.#replay, fork: this.#fork, made: this.#made };
  }

  /** @type {(moves: number, isNew?: boolean) => void} */
  #go(moves, isNew = false) {
    const made = Math.min(Math.max(moves, 0), this.#replay.moves.length);
    if (this.#signal.aborted || (made === this.#made && !isNew)) return;
    this.#made = made;
    const [{ info }, { summary, first, moves: cells, boards }] = [this.#opened, this.#replay];
    const state = boards[made];
    this.#keepAddress(addressOf(this.#subject));
    this.#values.clear();
    this.#why.reset();
    this.#lastWhy = "never";
    this.#search(false);
    this.#board.show({ info, gravity: summary.gravity, state, side: state.turn ?? "x", playable: state.turn !== null });
    this.#status.showGoal(summary.goal);
    this.#moves.show(
      kindTitle(summary, false),
      cells.map((cell) => info.names[cell]),
      first,
      made,
    );
    enable(this.#review, cells.length > 0);
    enable(this.#onward, state.turn !== null);
    const { headline, note } = this.#report();
    announce(state.last === null ? "The start" : `After ${info.names[state.last]}`, headline, note);
  }

  /** @param {boolean} deep */
  #search(deep) {
    this.#values.ask({ type: "analyse", link: this.#link, moves: this.#made, deep });
    this.#show();
  }

  /** @param {Cell} cell */
  #play(cell) {
    const play = async () => {
      const [{ moves, boards }, made] = [this.#replay, this.#made];
      if (moves[made] !== cell) {
        const replay = await this.#connection.ask({ type: "explore", text: this.#link, branch: [made, cell] });
        if (this.#fork < 0 && made < this.#opened.game.moves.length) this.#fork = made;
        this.#replay = replay;
      }
      sound(boards[made].turn ?? "x");
      this.#go(made + 1, true);
      this.#lastWhy = "if-counted";
    };
    this.#playing = this.#playing.then(play).catch((error) => this.#status.fail(error));
  }

  #return() {
    const made = this.#fork;
    [this.#replay, this.#fork] = [this.#opened.game, -1];
    this.#go(made, true);
  }

  #openReview() {
    if (this.#replay.moves.length > 0) goWithNames(studyAddress("review", this.#link), this.#opened.names);
  }

  async #playOn() {
    const [moves, side] = [this.#made, this.#replay.boards[this.#made].turn];
    if (!side) return this.#status.notice("It is over here. Step back first.");
    await this.#connection.ask({ type: "try-again", link: this.#link, moves, side }, { signal: this.#signal }).then(
      () => go("play"),
      (error) => this.#status.fail(error),
    );
  }

  #aim() {
    clearTimeout(this.#resting);
    this.#resting = setTimeout(
      () => {
        this.#resting = 0;
        if (!this.#signal.aborted) this.#explain();
      },
      this.#board.aim?.byTouch ? 0 : REST_MS,
    );
    this.#status.show(this.#report());
  }

  /** Asks why a move wins: the one pointed at, or else the one just made. */
  #explain() {
    const [{ answer }, made, aimed] = [this.#values, this.#made, this.#board.aim?.cell];
    const wins = answer?.cells.some(([cell, { kind }]) => cell === aimed && kind === "win");
    const isWanted = this.#lastWhy === "always" || (this.#lastWhy === "if-counted" && answer?.position.within);
    const [moves, cell] = wins
      ? [made, aimed]
      : [made - 1, this.#hasWon && isWanted ? this.#replay.moves[made - 1] : undefined];
    this.#why.turnTo(cell === undefined ? null : { link: this.#link, moves, cell });
    this.#show();
  }

  #explainLast() {
    this.#lastWhy = "always";
    this.#why.reset();
    this.#explain();
  }

  #dismiss() {
    this.#why.dismiss();
    this.#explain();
  }

  #hear() {
    const { isRunning, answer, problem } = this.#values;
    if (this.#resting) this.#show();
    else this.#explain();
    const [cell, best] = answer?.cells[0] ?? [];
    if (problem) announce(problem);
    else if (!isRunning && best) announce(`First choice ${this.#opened.info.names[cell ?? 0]}: ${best.words}.`);
  }

  /** @param {string} problem */
  #hearWhy(problem) {
    this.#show();
    const names = this.#why.steps?.map(({ cell }) => this.#opened.info.names[cell]);
    if (names) announce(`Why ${names[0]} wins: ${names.join(", ")}.`);
    else this.#status.notice(problem);
  }

  #show() {
    const [{ answer: values, isRunning, problem }, steps] = [this.#values, this.#why.steps];
    const state = isRunning ? "Searching…" : problem ? "" : values?.complete ? "All proved" : "Paused";
    const { goal } = this.#replay.summary;
    this.#insight.show({ info: this.#opened.info, goal, values, steps, hasWon: this.#hasWon, state, problem });
    this.#annotate();
    this.#status.show(this.#report());
  }

  #annotate() {
    const [values, side] = [this.#values.answer?.cells, this.#replay.boards[this.#made].turn ?? "x"];
    const cell = values?.[this.#insight.pointed]?.[0];
    const choice = cell === undefined ? undefined : { cell, side, words: "pointed at in the list" };
    this.#board.annotate({ values, chain: chainOf(this.#why.steps ?? []), choice });
  }

  /** @returns {Report} */
  #report() {
    const [{ turn, winner }, { answer, isRunning, problem }, aim] = [
      this.#replay.boards[this.#made],
      this.#values,
      this.#board.aim,
    ];
    /** @type {Offer[]} */
    const offers = [];
    if (problem) offers.push({ title: "Try again", run: () => this.#search(false) });
    else if (!isRunning && !answer?.complete) offers.push({ title: "Go deeper", run: () => this.#search(true) });
    if (this.#fork >= 0) offers.push({ title: "Back to game", run: () => this.#return() });
    const { earlier } = this.#opened;
    if (earlier) offers.push({ title: "Earlier line", run: () => this.#on.replace(this.#subject, earlier) });
    const note = this.#replay.note?.replace(/^./, (letter) => letter.toUpperCase());
    const result = winner ? `${winner.toUpperCase()} wins` : "A draw";
    if (!turn) return { headline: result, note, side: winner, tone: "result", offers };
    const aimed = answer?.cells.find(([cell]) => cell === aim?.cell);
    const words = aimed ? `${this.#opened.info.names[aimed[0]]}: ${aimed[1].words}` : answer?.position.words;
    const detail = words ? sentence(words).slice(0, -1) + (aimed && aim?.byTouch ? ". Tap again to play" : "") : "";
    return { headline: `${turn.toUpperCase()} to move`, detail, note, side: turn, offers };
  }
}
