// A game's review: the graph of its value, the moves that threw something away, and what was better.

import { addressKeeper, goWithNames, namesBrought, readAddress, studyAddress } from "../core/address.js";
import { boardInfo } from "../core/boards.js";
import { button, enable, fill, h, oneAtATime, shortcuts } from "../core/dom.js";
import { Inquiry } from "../core/inquiry.js";
import { go } from "../core/router.js";
import { announce } from "../core/speech.js";
import { kindTitle, nameIn, resultOf, SIDES, sideAfter } from "../core/words.js";
import { Board } from "../widgets/board/board.js";
import { MoveList } from "../widgets/move-list.js";
import { openScreen } from "../widgets/opening.js";
import { openLink } from "../widgets/share.js";
import { Status } from "../widgets/status.js";
import { Graph, SIGNS } from "../widgets/study/graph.js";

/** @import { BoardInfo, Replay, Request } from "../core/protocol.js" */
/** @import { Connection } from "../core/socket.js" */
/** @import { Report } from "../widgets/status.js" */

const FAILURE = { headline: "This game cannot be reviewed", title: "Go to History", href: "#history" };

/** @type {import("../core/router.js").Mount} */
export function mountReview(root, connection, argument, signal) {
  openScreen(root, connection, signal, FAILURE, async () => {
    if (!argument) throw new Error("this address names no game");
    const { link, made } = readAddress(argument);
    const replay = await connection.ask({ type: "explore", text: link, branch: null });
    const info = await boardInfo(replay.summary.shape);
    return () => new ReviewScreen({ connection, replay, info }, made, signal).element;
  });
}

class ReviewScreen {
  #status = new Status(() => this.#board.focus());
  #graph = new Graph((moves) => this.#go(moves));
  #state = h("small");
  #tally = h("div", { class: "tally" });
  #note = h("p");
  #deeper = button({ hidden: true, click: () => this.#search(true) }, "Go deeper");
  #again = button(
    { class: "primary", "aria-describedby": "retry-terms", click: oneAtATime(() => this.#tryAgain()) },
    "Try again from here",
  );
  #terms = h("small", { id: "retry-terms", class: "terms" });
  #made = -1;
  /** The move list is built again only when its marks change. */
  #listed = "";
  /** @type {Board} */
  #board;
  /** @type {Inquiry<Extract<Request, {type: "review"}>>} */
  #review;
  #moves;
  #subject;
  #keepAddress;
  /** @type {import("../core/address.js").Names} */
  #names;

  /**
   * @param {{connection: Connection, replay: Replay, info: BoardInfo}} subject
   * @param {number} made
   * @param {AbortSignal} signal
   */
  constructor(subject, made, signal) {
    this.#subject = subject;
    this.#keepAddress = addressKeeper(signal);
    const [{ summary }, brought] = [subject.replay, namesBrought()];
    const [x, o] = SIDES.map((side) => summary.names[side] ?? brought?.[side] ?? nameIn(summary, side, true));
    this.#names = { x, o };
    const remind = () => this.#status.notice("To try a move, choose Analyse.");
    this.#board = new Board({ choose: remind, notice: remind }, signal);
    const share = () => openLink("Share this review", this.#address("review"));
    this.#moves = new MoveList(
      { go: (moves) => this.#go(moves), step: (by) => this.#go(this.#made + by), share },
      signal,
    );
    this.#review = new Inquiry(subject.connection, () => this.#hear(), signal);
    const top = h("div", { class: "heading" }, h("h2", {}, this.#result), this.#state, this.#deeper);
    const findings = [top, this.#tally, this.#graph.element, this.#note];
    const analyse = button({ click: () => this.#analyse() }, "Analyse");
    this.element = h(
      "div",
      { class: "game study review" },
      this.#status.element,
      this.#board.element,
      h("section", { class: "insight card", "aria-label": "Findings" }, ...findings),
      this.#moves.element,
      this.#board.tools,
      h("div", { class: "actions" }, analyse, this.#again, this.#terms),
    );
    shortcuts({ n: () => this.#go(this.#remark?.onward?.made ?? this.#made) }, signal);
    this.#go(made);
    this.#search(false);
  }

  /** @type {(screen: "analysis" | "review", made?: number) => string} */
  #address(screen, made = this.#made) {
    const { moves, export: game } = this.#subject.replay;
    return studyAddress(screen, game.link, made < moves.length ? made : undefined);
  }

  /** The visitor's side, if they played one. */
  get #player() {
    return SIDES.find((side) => this.#names[side] === "You") ?? null;
  }

  get #result() {
    const { summary } = this.#subject.replay;
    return summary.over ? resultOf({ ...summary, names: this.#names }, false) : "Unfinished game";
  }

  /** Each with the number of moves made once it is. */
  get #mistakes() {
    return (this.#review.answer?.moves ?? []).flatMap((move, at) =>
      move.kind === "mistake" ? { ...move, made: at + 1, side: sideAfter(this.#subject.replay.first, at) } : [],
    );
  }

  get #mistake() {
    return this.#mistakes.find(({ made }) => made === this.#made);
  }

  get #remark() {
    return this.#review.answer?.remarks[this.#made];
  }

  /** @param {boolean} deep */
  #search(deep) {
    if (document.activeElement === this.#deeper) this.#graph.element.focus();
    this.#review.ask({ type: "review", link: this.#subject.replay.export.link, player: this.#player, deep });
    this.#show();
  }

  /** @param {number} moves */
  #go(moves) {
    const { replay, info } = this.#subject;
    const made = Math.min(Math.max(moves, 0), replay.moves.length);
    if (made === this.#made) return;
    this.#made = made;
    const state = replay.boards[made];
    this.#keepAddress(this.#address("review"));
    this.#board.show({ info, gravity: replay.summary.gravity, state, side: state.turn ?? "x", playable: false });
    this.#status.showGoal(replay.summary.goal);
    this.#show();
    const { headline, detail } = this.#report();
    announce(headline, detail);
  }

  /** A mistake that is on the board is taken back, so that the other moves can be compared with it. */
  #analyse() {
    goWithNames(this.#address("analysis", this.#made - (this.#mistake ? 1 : 0)), this.#names);
  }

  async #tryAgain() {
    const [{ connection, replay }, retry] = [this.#subject, this.#remark?.retry];
    if (!retry) return this.#status.notice(this.#remark?.terms ?? "");
    try {
      await connection.ask({ type: "try-again", link: replay.export.link, moves: retry.moves, side: retry.side });
      if (this.element.isConnected) go("play");
    } catch (error) {
      this.#status.fail(error);
    }
  }

  #hear() {
    this.#show();
    const { isRunning, problem, answer } = this.#review;
    const tallies = answer?.tallies.map(([side, words]) => `${this.#names[side]}: ${words}`) ?? [];
    if (!isRunning) announce(...(problem ? [problem] : ["Reviewed", this.#result, ...tallies]));
  }

  #show() {
    const [{ replay }, { answer, isRunning, problem }] = [this.#subject, this.#review];
    this.#graph.show(answer, replay.moves.length, this.#made);
    this.#state.textContent = isRunning ? "Searching…" : answer?.complete ? "All proved" : "";
    this.#deeper.hidden = isRunning || Boolean(answer?.complete);
    const tallies = (answer?.tallies ?? []).map(([side, words]) =>
      h("p", { "data-side": side }, h("b", {}, this.#names[side]), `: ${words}`),
    );
    const isEstimated = answer?.positions.some(({ exact }) => !exact);
    const note = `?? threw away a win, ? a draw.${isEstimated ? " Dashes are estimates." : ""}`;
    fill(this.#tally, ...tallies);
    [this.#note.className, this.#note.textContent] = problem ? ["problem", problem] : ["legend", note];
    this.#showMoves();
    const mistake = this.#mistake;
    this.#board.annotate({ choice: mistake && { cell: mistake.better, side: mistake.side, words: "the better move" } });
    this.#status.show(this.#report());
    enable(this.#again, Boolean(this.#remark?.retry));
    this.#terms.textContent = this.#remark?.terms ?? "";
  }

  #showMoves() {
    const [{ replay, info }, mistakes] = [this.#subject, this.#mistakes];
    const listed = JSON.stringify([this.#made, mistakes]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const remarks = [];
    for (const { made, threw_away } of mistakes)
      remarks[made - 1] = { sign: SIGNS[threw_away], words: `threw away a ${threw_away}` };
    const names = replay.moves.map((cell) => info.names[cell]);
    this.#moves.show(kindTitle(replay.summary, false), names, replay.first, this.#made, remarks);
  }

  /** @returns {Report} */
  #report() {
    const [{ replay, info }, made, mistake, remark] = [this.#subject, this.#made, this.#mistake, this.#remark];
    const [name, onward] = [info.names[replay.moves[made - 1]], remark?.onward];
    const offers = onward ? [{ title: onward.title, run: () => this.#go(onward.made) }] : [];
    if (mistake && remark) {
      // The better move stays on one line with what it does.
      const [{ side }, detail] = [mistake, remark.words.replace(/ (?=\S+$)/, "\u00a0")];
      const who = this.#player ? `${this.#names[side]}:` : side.toUpperCase();
      return { headline: `${who} ${name} ${remark.sign}`, detail, tone: "warning", side, offers };
    }
    const [{ over, winner }, detail] = [replay.summary, remark?.words ?? "Searching"];
    if (over && made === replay.moves.length) return { headline: this.#result, detail, side: winner, offers };
    return { headline: made ? `Move ${made}: ${name}` : "The start", detail, offers };
  }
}
