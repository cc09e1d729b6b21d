// Steps through a saved game, or one from a link. Nothing changes until the visitor plays on.

import { goWithNames, studyAddress } from "../core/address.js";
import { boardInfo } from "../core/boards.js";
import { button, enable, h, oneAtATime } from "../core/dom.js";
import { go } from "../core/router.js";
import { announce } from "../core/speech.js";
import { counted, kindTitle, matchResultOf, nameIn, resultOf, SIDES, sideAfter } from "../core/words.js";
import { Board } from "../widgets/board/board.js";
import { MoveList } from "../widgets/move-list.js";
import { openScreen } from "../widgets/opening.js";
import { Players } from "../widgets/players.js";
import { openShare } from "../widgets/share.js";
import { Status } from "../widgets/status.js";

/** @import { BoardInfo, Replay } from "../core/protocol.js" */
/** @import { Mount } from "../core/router.js" */
/** @import { Connection } from "../core/socket.js" */

const FAILURE = { headline: "This game cannot be shown", title: "Go to History", href: "#history" };

/** @type {Mount} */
export function mountReplay(root, connection, id, signal) {
  openScreen(root, connection, signal, FAILURE, async () => {
    if (!/^[0-9a-f]{1,16}$/.test(id)) throw new Error("this address names no saved game");
    return prepare(connection, id, await connection.ask({ type: "replay", game: id }), signal);
  });
}

/** @type {Mount} */
export function mountLink(root, connection, _, signal) {
  openScreen(root, connection, signal, FAILURE, async () =>
    prepare(connection, null, await connection.ask({ type: "open-link", link: location.hash }), signal),
  );
}

/**
 * @param {Connection} connection
 * @param {string | null} id The game's, if it is in the history.
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
async function prepare(connection, id, replay, signal) {
  const info = await boardInfo(replay.summary.shape);
  return () => new ReplayScreen({ connection, id, replay, info }, signal).element;
}

class ReplayScreen {
  #players = new Players();
  #status = new Status(() => this.#board.focus());
  #onward = button({ class: "primary", click: oneAtATime(() => this.#playOn()) });
  /** @type {number} */
  #made;
  /** @type {Board} */
  #board;
  #moves;
  #subject;

  /**
   * @param {{connection: Connection, id: string | null, replay: Replay, info: BoardInfo}} subject
   * @param {AbortSignal} signal
   */
  constructor(subject, signal) {
    this.#subject = subject;
    this.#made = subject.replay.moves.length;
    const remind = () => this.#status.notice("To try a move, choose Analyse.");
    this.#board = new Board({ choose: remind, notice: remind }, signal);
    const share = () => openShare(subject.replay.export);
    this.#moves = new MoveList(
      { go: (moves) => this.#go(moves), step: (by) => this.#go(this.#made + by), share },
      signal,
    );
    const { link } = subject.replay.export;
    const [x, o] = SIDES.map((side) => nameIn(subject.replay.summary, side, subject.id !== null));
    const review = button({ click: () => goWithNames(studyAddress("review", link), { x, o }) }, "Review");
    const analyse = button(
      { click: () => goWithNames(studyAddress("analysis", link, this.#made), { x, o }) },
      "Analyse",
    );
    this.element = h(
      "div",
      { class: "game study replay" },
      this.#players.element,
      this.#status.element,
      this.#board.element,
      this.#moves.element,
      this.#board.tools,
      h("div", { class: "actions" }, review, analyse, this.#onward),
    );
    this.#show();
  }

  /** @param {number} moves */
  #go(moves) {
    this.#made = Math.min(Math.max(moves, 0), this.#subject.replay.moves.length);
    this.#show();
  }

  /** At the end of an unfinished saved game, it is resumed. From anywhere else a copy is played. */
  get #resumed() {
    const { id, replay } = this.#subject;
    return !replay.summary.over && this.#made === replay.moves.length ? id : null;
  }

  async #playOn() {
    const [{ connection, replay }, game] = [this.#subject, this.#resumed];
    if (!game && !replay.boards[this.#made].turn) return this.#status.notice("It is over here. Step back first.");
    try {
      await connection.ask(
        game ? { type: "resume", game } : { type: "play-on", link: replay.export.link, moves: this.#made },
      );
      if (this.element.isConnected) go("play");
    } catch (error) {
      this.#status.fail(error);
    }
  }

  #show() {
    const [{ id, replay, info }, made] = [this.#subject, this.#made];
    const [{ summary, first }, board, isOwn] = [replay, replay.boards[made], id !== null];
    const names = replay.moves.map((cell) => info.names[cell]);
    this.#board.show({ info, gravity: summary.gravity, state: board, side: board.turn ?? "x", playable: false });
    this.#status.showGoal(summary.goal);
    this.#players.show(
      SIDES.map((side) => ({
        side,
        name: nameIn(summary, side, isOwn),
        note: board.decisive
          ? `Moved ${side === first ? "first" : "second"}`
          : counted(board.made[side].length, "line"),
        active: side === (board.turn ?? board.winner),
      })),
    );
    this.#moves.show(kindTitle(summary, summary.second), names, first, made);
    const place = made ? `Move ${made} of ${names.length}` : "The start";
    // A game that was resigned, or lost on time, ends with a side still to move.
    const isOver = !board.turn || (summary.over && made === names.length);
    const headline = !isOver ? place : resultOf(summary, isOwn);
    const lastMove = made
      ? `${nameIn(summary, sideAfter(first, made - 1), isOwn)} played ${names[made - 1]}`
      : counted(names.length, "move");
    const detail = (isOver && matchResultOf(summary, isOwn)) || lastMove;
    const offer = { title: "Rewind", run: () => this.#go(0) };
    this.#status.show(
      !isOver ? { headline, detail } : { headline, detail, tone: "result", side: summary.winner, offers: [offer] },
    );
    this.#onward.textContent = this.#resumed ? "Resume" : "Play on";
    this.#onward.title = this.#resumed ? "" : "Play a copy of the game from here";
    enable(this.#onward, Boolean(this.#resumed || board.turn));
    announce(headline, detail);
  }
}
