// A game of noughts and crosses, against the computer, or a friend at the same screen or by link.

import { goWithNames, studyAddress } from "../core/address.js";
import { boardInfo } from "../core/boards.js";
import { fill, h } from "../core/dom.js";
import { GOALS } from "../core/games.js";
import { readdress } from "../core/router.js";
import { settings } from "../core/settings.js";
import { failure, other, SIDES, sentence, sideAfter, tapAgain } from "../core/words.js";
import { Board } from "../widgets/board/board.js";
import { openDialog } from "../widgets/dialog.js";
import { RoomControls } from "../widgets/friend/controls.js";
import { openLetter } from "../widgets/friend/letters.js";
import { MoveList } from "../widgets/move-list.js";
import { failureCard } from "../widgets/opening.js";
import { OwnControls } from "../widgets/play/controls.js";
import { Herald } from "../widgets/play/herald.js";
import { LearnerPanel } from "../widgets/play/learner.js";
import { Series } from "../widgets/play/series.js";
import * as words from "../widgets/play/words.js";
import { Players } from "../widgets/players.js";
import { openShare } from "../widgets/share.js";
import { Status } from "../widgets/status.js";

/** @import { Action, BoardInfo, Cell, Export, Snapshot } from "../core/protocol.js" */
/** @import { Mount } from "../core/router.js" */
/** @import { Connection } from "../core/socket.js" */
/** @import { Offer, Report } from "../widgets/status.js" */

/** @type {Mount} */
export function mountPlay(root, connection, _, signal) {
  fill(root, new PlayScreen(connection, false, signal).element);
}

/** @type {Mount} */
export async function mountLetter(root, connection, link, signal) {
  try {
    // The play screen says why, if the service is slow to answer.
    const waiting = new AbortController();
    signal.addEventListener("abort", () => waiting.abort());
    if (!connection.state.online) fill(root, new PlayScreen(connection, false, waiting.signal).element);
    await new Promise((done) => connection.watch(({ online }) => online && done(null), waiting.signal));
    waiting.abort();
    const notice = await connection.ask({ type: "receive", link }, { signal });
    // Otherwise a reload would open it again, and call it an old link.
    readdress("#play");
    const screen = new PlayScreen(connection, false, signal);
    fill(root, screen.element);
    screen.greet(notice);
  } catch (error) {
    const away = h("a", { class: "button", href: "#history" }, "Go to History");
    if (!signal.aborted) fill(root, failureCard("This link cannot be opened", failure(error), away));
  }
}

/** @type {Mount} */
export function mountFriend(root, connection, room, signal) {
  connection.enter(room, signal);
  const [screen, away] = [
    new PlayScreen(connection, true, signal),
    h("a", { class: "button", href: "#play" }, "Go to Play"),
  ];
  /** @type {string | undefined} */
  let shown;
  connection.watch(({ shutOut }) => {
    if (shutOut === shown) return;
    shown = shutOut;
    fill(root, shutOut ? failureCard("This game cannot be shown", sentence(shutOut), away) : screen.element);
  }, signal);
}

class PlayScreen {
  /** @type {BoardInfo | undefined} */
  #info;
  #players = new Players();
  #series = new Series();
  #status = new Status(() => this.#board.focus());
  #herald = new Herald();
  /** @type {RoomControls | undefined} */
  #room;
  /** @type {RoomControls | OwnControls} */
  #controls;
  #connection;
  #board;
  #moves;
  #learner;

  /**
   * @param {Connection} connection
   * @param {boolean} isByLink
   * @param {AbortSignal} signal
   */
  constructor(connection, isByLink, signal) {
    this.#connection = connection;
    this.#board = new Board(
      {
        choose: (cell) => this.#place(cell),
        aim: () => this.#showStatus(),
        notice: (text) => this.#status.notice(text),
      },
      signal,
    );
    this.#moves = new MoveList(
      {
        go: (moves) => connection.peek(moves),
        step: (by) => connection.peekBy(by),
        share: () => this.#share(),
      },
      signal,
    );
    this.#learner = new LearnerPanel((weights) => connection.ask({ type: "set-weights", weights }), signal);
    const on = {
      act: (/** @type {Action} */ action) => this.#act(action),
      passFocus: () => this.#board.focus(),
      changed: () => this.#showStatus(),
    };
    if (isByLink) this.#room = new RoomControls(connection, on, signal);
    this.#controls = this.#room ?? new OwnControls(connection, this.#board, on, signal);
    const game = h(
      "div",
      { class: "game" },
      this.#players.element,
      this.#status.element,
      this.#board.element,
      this.#board.tools,
      h("div", { class: "actions" }, ...this.#controls.buttons),
      this.#moves.element,
      this.#controls.aside,
      this.#herald.element,
    );
    this.element = h("div", { class: "play" }, game, this.#learner.element);

    connection.watch(() => this.#show(), signal);
    settings.watch(() => this.#show(), signal);
  }

  /**
   * A friend's link brings its move before the screen is there to see it made.
   * @param {string | null} notice
   */
  async greet(notice) {
    await this.#show();
    if (notice) this.#status.notice(notice);
    else if (this.#info) this.#herald.recall(this.#info);
  }

  #share() {
    const { game } = this.#connection.state;
    if (game?.room?.export === null) this.#room?.showLink();
    else if (game?.letter && game.board.turn) openLetter(game.letter[1]);
    else this.#export(openShare);
  }

  /** @param {Action} action */
  async #act(action) {
    const refusal = await this.#connection.act(action);
    if (refusal) this.#status.notice(sentence(refusal));
  }

  /** @param {Cell} cell */
  #place(cell) {
    if (this.#connection.state.past) this.#status.notice("Go back to the game to play.");
    else if (this.#connection.state.game?.board.turn) this.#act({ type: "place", cell });
    else this.#status.notice("The game is over.");
  }

  /** @param {(game: Export) => void} use */
  #export(use) {
    const { game } = this.#connection.state;
    if (!game) return;
    if (game.room?.export) return use(game.room.export);
    this.#connection.ask({ type: "export", game: game.id }).then(use, (error) => this.#status.fail(error));
  }

  /** @type {(screen: "review" | "analysis", game: Snapshot) => void} */
  #study(screen, game) {
    const names = { x: words.playerName(game, "x"), o: words.playerName(game, "o") };
    this.#export(({ link }) => goWithNames(studyAddress(screen, link), names));
  }

  /** @param {Snapshot} game */
  #isWarned({ board, bots }) {
    return settings.state.warnings && board.turn !== null && !bots[board.turn] && !this.#connection.state.past;
  }

  async #show() {
    const shape = this.#connection.state.game?.setup.shape;
    if (shape && shape !== this.#info?.shape) {
      const fetched = await boardInfo(shape);
      if (shape !== this.#connection.state.game?.setup.shape) return;
      this.#info = fetched;
    }
    const [{ game, past, menu, online }, info] = [this.#connection.state, this.#info];
    if (game && menu && info) {
      const board = past ?? game.board;
      const mover = board.turn ?? "x";
      const playable = online && !past && words.isOwnTurn(game);
      const side = game.room?.side ?? (game.bots[mover] || game.letter?.[0] === mover ? other(mover) : mover);
      const priorities = settings.state.priorities ? board.priorities : [];
      const warnings = this.#isWarned(game) && !board.wins_first ? board.threats : [];
      const { gravity, goal } = game.setup;
      const warned = GOALS[goal].warning.cell;
      this.#board.show({ info, gravity, game: game.id, state: board, side, playable, warnings, warned, priorities });
      this.#status.showGoal(goal);
      this.#series.show(game, board);
      this.#learner.show(game.learner, menu, words.hasJustLearned(game));
      this.#players.show(
        SIDES.map((side) => ({
          side,
          name: words.playerName(game, side),
          note: words.playerNote(game, board, menu, side),
          wins: game.score.wins[side],
          clock: this.#room?.clocks?.[side],
          active: side === (board.turn ?? board.winner) && !game.room?.free,
        })),
        this.#series.element,
      );
      const names = game.moves.map((cell) => info.names[cell]);
      this.#moves.show(words.gameTitle(game), names, game.first, board.moves);
      const { headline, detail } = this.#report();
      const aside = past || !online ? [headline, detail].filter(Boolean).join(". ") : "";
      this.#herald.tell(game, info, this.#isWarned(game) ? words.warning(game, info) : "", aside);
    }
    this.#showStatus();
  }

  #showStatus() {
    this.#status.show(this.#report());
  }

  /** @returns {Report} */
  #report() {
    const [{ game, past, online, turnedAway }, info] = [this.#connection.state, this.#info];
    if (turnedAway && !online) return { headline: "Turned away", detail: sentence(turnedAway), tone: "warning" };
    if (!game || info?.shape !== game.setup.shape) return { headline: "Connecting…" };
    if (!online) {
      const detail = game.room?.side ? "Your seat is kept. Retrying…" : "Is qubik still running? Retrying…";
      return { headline: "Connection lost", detail, tone: "warning" };
    }
    if (past) {
      return {
        headline: past.moves ? `Move ${past.moves} of ${game.moves.length}` : "The start",
        detail: words.lastMove(game, past, info),
        offers: [{ title: "Back to game", run: () => this.#connection.peek(Infinity) }],
      };
    }
    return this.#controls.report(this.#reportGame(game, info));
  }

  /**
   * @param {Snapshot} game
   * @param {BoardInfo} info
   * @returns {Report}
   */
  #reportGame(game, info) {
    const [headline, { turn, legal }, aim] = [words.headline(game), game.board, this.#board.aim];
    const [friend, letter] = game.letter ?? [];
    const toSend = friend === sideAfter(game.first, game.moves.length);
    const send = letter && toSend ? [{ title: "Share", run: () => openLetter(letter) }] : [];
    if (!turn) {
      /** @type {Offer[]} */
      const offers = game.offers.map(([offer, title]) => ({ title, run: () => this.#act({ type: "accept", offer }) }));
      offers.unshift(...send);
      offers.push(
        { title: "Review", run: () => this.#study("review", game) },
        { title: "Analyse", run: () => this.#study("analysis", game) },
      );
      const lesson = { title: "See what it learned", class: "to-learner", run: () => this.#learner.element.focus() };
      const [detail, side] = [words.resultDetail(game, info), words.winnerOf(game)];
      return {
        headline,
        detail: send.length ? `${detail}. Send them the link` : detail,
        tone: "result",
        side,
        offers: words.hasJustLearned(game) ? [...offers, lesson] : offers,
      };
    }
    if (send.length) return { headline, detail: "Send them the link", side: turn, offers: send };
    const warning = this.#isWarned(game) && words.warning(game, info);
    const aimed = aim && legal.includes(aim.cell) && words.isOwnTurn(game) && info.names[aim.cell];
    const { gravity } = game.setup;
    if (aimed && this.#board.awaitsTap) return { headline, detail: tapAgain(aimed, gravity), side: turn };
    if (warning) return { headline, detail: warning, tone: "warning", side: turn };
    if (game.notice) {
      const explain = () => openDialog("The opponent gave no move", () => [h("p", { class: "cause" }, game.notice)]);
      const offers = [{ title: "Why?", run: explain }];
      return { headline, detail: "A stand-in made its move", tone: "warning", side: turn, offers };
    }
    const choice = gravity ? "Choose a column" : "Choose any cell";
    const opening = game.setup.fair ? `A fair start, proved drawn. ${choice}` : choice;
    const detail = aimed
      ? `${gravity ? "Drop to" : "Place on"} ${aimed}`
      : words.lastMove(game, game.board, info) || opening;
    return { headline, detail: !words.isOwnTurn(game) && !game.moves.length ? "" : detail, side: turn };
  }
}
