// Puzzles: win in N by threats. The server judges each move and makes the forced reply.

import { addressKeeper, studyAddress } from "../core/address.js";
import { button, enable, fill, h, oneAtATime, shortcuts, wantsStillness } from "../core/dom.js";
import { namedGames } from "../core/games.js";
import { pause } from "../core/pause.js";
import { go } from "../core/router.js";
import { sound } from "../core/sound.js";
import { announce } from "../core/speech.js";
import { tapAgain } from "../core/words.js";
import { Board } from "../widgets/board/board.js";
import { figures } from "../widgets/figures.js";
import { openScreen } from "../widgets/opening.js";
import { selector } from "../widgets/selector.js";
import { openLink } from "../widgets/share.js";
import { Status } from "../widgets/status.js";
import { keep, pose } from "../widgets/study/attempt.js";
import { chainList, chainOf } from "../widgets/study/chain.js";

/** @import { Cell, PuzzleChoice } from "../core/protocol.js" */
/** @import { Connection } from "../core/socket.js" */
/** @import { Attempt } from "../widgets/study/attempt.js" */

const REPLY_MS = 350;
const LENGTHS = [2, 3, 4, 5, 6, 7, 8];
const FAILURE = { headline: "This puzzle cannot be shown", title: "Get another", href: "#puzzles" };

/** @type {import("../core/router.js").Mount} */
export function mountPuzzles(root, connection, argument, signal) {
  /** @type {PuzzleChoice} */
  const choice =
    argument === "daily"
      ? { kind: "daily" }
      : argument
        ? { kind: "link", puzzle: argument, played: [] }
        : { kind: "next", length: null, gravity: false };
  openScreen(root, connection, signal, FAILURE, async () => {
    const attempt = await pose(connection, choice, signal);
    return () => new PuzzleScreen(connection, attempt, signal).element;
  });
}

class PuzzleScreen {
  #status = new Status(() => this.#board.focus());
  #title = h("h2");
  #body = h("div", { class: "insight-body", tabindex: 0, role: "group", "aria-label": "Comment" });
  #figures = h("div");
  #length = selector(
    "Length",
    [["", ""], ...LENGTHS.map((n) => /** @type {[string, string]} */ ([`${n}`, `Win in ${n}`]))],
    () => this.#next(),
  );
  #games = namedGames()
    .filter((game) => game.has_puzzles)
    .map(({ title, gravity }) => ({
      gravity,
      element: button({ click: () => gravity !== this.#attempt.posed.gravity && this.#next(gravity) }, title),
    }));
  #reveal = button({ title: "Counts as a miss", click: oneAtATime(() => this.#try(null)) }, "Show a move");
  #analyse = button({ click: () => this.#study() }, "Analyse");
  /** What the screen is waiting for. Puzzles and moves are taken one at a time. */
  #waiting = Promise.resolve();
  #isJudging = false;
  /** @type {Board} */
  #board;
  #attempt;
  #connection;
  #signal;
  #keepAddress;

  /**
   * @param {Connection} connection
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   */
  constructor(connection, attempt, signal) {
    this.#connection = connection;
    this.#attempt = attempt;
    this.#signal = signal;
    this.#keepAddress = addressKeeper(signal);
    this.#board = new Board(
      { choose: (cell) => this.#try(cell), aim: () => this.#showStatus(), notice: (text) => this.#status.notice(text) },
      signal,
    );
    const more = [
      button({ title: "The puzzle of the day", click: () => this.#load({ kind: "daily" }) }, "Today's"),
      this.#analyse,
      button({ click: () => openLink("Share this puzzle", `#puzzles=${this.#attempt.posed.puzzle}`) }, "Share"),
    ];
    this.element = h(
      "div",
      { class: "game study puzzles" },
      this.#status.element,
      this.#board.element,
      h(
        "section",
        { class: "insight card", "aria-label": "Puzzle" },
        h("div", { class: "heading" }, this.#title),
        this.#body,
      ),
      h(
        "section",
        { class: "record card", "aria-label": "Your results" },
        this.#figures,
        h(
          "div",
          { class: "segments", role: "group", "aria-label": "Game" },
          ...this.#games.map((game) => game.element),
        ),
        this.#length.element,
        h("div", { class: "row" }, ...more),
      ),
      this.#board.tools,
      h(
        "div",
        { class: "actions" },
        this.#reveal,
        button({ class: "primary", click: () => this.#next() }, "Next puzzle"),
      ),
    );
    shortcuts({ n: () => this.#next(), Escape: () => this.#retry() }, signal);
    this.#begin(attempt);
  }

  get #side() {
    return this.#attempt.posed.board.turn ?? "x";
  }

  get #commentary() {
    return this.#attempt.tried?.commentary ?? this.#attempt.posed.task;
  }

  /** The line that answers a move which was not accepted. */
  get #line() {
    const verdict = this.#attempt.tried?.verdict;
    return verdict && "line" in verdict ? verdict.line : [];
  }

  /** @param {() => Promise<void>} work */
  #queue(work) {
    this.#waiting = this.#waiting.then(work).catch((error) => {
      if (!this.#signal.aborted) this.#status.fail(error);
    });
    return this.#waiting;
  }

  #next(gravity = this.#attempt.posed.gravity) {
    this.#load({ kind: "next", length: Number(this.#length.select.value) || null, gravity });
    // On a phone the choices are below the board.
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {PuzzleChoice} choice */
  #load(choice) {
    this.#queue(async () => this.#begin(await pose(this.#connection, choice, this.#signal)));
  }

  /** @param {Attempt} attempt */
  #begin(attempt) {
    if (this.#signal.aborted) return;
    this.#keepAddress(attempt.isDaily ? "#puzzles/daily" : `#puzzles=${attempt.posed.puzzle}`);
    this.#change(attempt);
    this.#tell();
  }

  #study() {
    const { game, standing } = this.#attempt.posed;
    if (standing.first_try === null) this.#status.notice("Try it first: analysis gives the answer away.");
    else go(studyAddress("analysis", game));
  }

  /** Clears the answer to a move that was not accepted. */
  #retry() {
    if (this.#attempt.tried?.boards.length === 0) this.#change({ tried: null });
  }

  /** @param {Cell | null} cell None asks for the solution's. */
  #try(cell) {
    const meant = this.#attempt.posed.puzzle;
    return this.#queue(async () => {
      const { posed, played, board, wasShown } = this.#attempt;
      // A move made while the next puzzle was on its way must not be a miss in that one.
      if (posed.puzzle !== meant) return;
      if (!board.turn) return this.#status.notice("This puzzle is finished.");
      this.#isJudging = true;
      this.#showStatus();
      const asked = this.#connection.ask(
        { type: "try-puzzle", puzzle: posed.puzzle, played, cell, shown: wasShown },
        { signal: this.#signal },
      );
      const tried = await asked.finally(() => {
        this.#isJudging = false;
        this.#showStatus();
      });
      const [own, reply] = tried.boards;
      const outcome = {
        posed: { ...posed, standing: tried.standing, task: tried.task ?? posed.task },
        board: reply ?? own ?? board,
        played: own ? [...played, tried.cell] : played,
        wasShown: wasShown || cell === null,
        tried,
      };
      keep({ ...this.#attempt, ...outcome });
      if (own) sound(reply ? this.#side : "win");
      else if (tried.verdict.kind === "wrong") sound("loss");
      if (reply && !wantsStillness()) {
        this.#change({ board: own, tried: null });
        await pause(REPLY_MS);
        if (this.#signal.aborted) return;
      }
      this.#change(outcome);
      this.#tell();
    });
  }

  #tell() {
    announce(this.#commentary.headline, this.#commentary.words);
  }

  /** @param {Partial<Attempt>} change */
  #change(change) {
    this.#attempt = { ...this.#attempt, ...change };
    const [{ posed, info, board, isDaily }, side, line] = [this.#attempt, this.#side, this.#line];
    const { next_length, solved, tried, streak, first_try } = posed.standing;
    this.#status.showGoal(posed.goal);
    this.#board.show({
      info,
      gravity: posed.gravity,
      game: posed.puzzle,
      state: board,
      side,
      playable: board.turn === side,
    });
    this.#board.annotate({ chain: chainOf(line) });
    const result = first_try === null ? "" : first_try ? " · solved" : " · missed";
    this.#title.textContent = `${isDaily ? "Puzzle of the day" : "Puzzle"} · win in ${posed.length}${result}`;
    fill(this.#body, h("p", {}, this.#commentary.words), line.length > 0 && chainList(line, info));
    fill(this.#figures, figures({ Solved: solved, Tried: tried, "In a row": streak }));
    this.#length.select.options[0].textContent = `By my results: win in ${next_length}`;
    for (const { gravity, element } of this.#games) element.ariaPressed = `${gravity === posed.gravity}`;
    enable(this.#reveal, board.turn !== null);
    enable(this.#analyse, first_try !== null);
    this.#showStatus();
  }

  #showStatus() {
    const [{ info, board, tried, played, posed }, side, aim] = [this.#attempt, this.#side, this.#board.aim];
    const { headline } = this.#commentary;
    if (!board.turn) {
      const detail = posed.standing.first_try === false ? "It counts as a miss" : `Won in ${played.length}`;
      return this.#status.show({ headline, detail, tone: "result", side });
    }
    const tap = aim?.byTouch && board.legal.includes(aim.cell) && tapAgain(info.names[aim.cell], posed.gravity);
    const detail = this.#isJudging ? "Checking…" : tap || `Move ${played.length + 1} of ${posed.length}`;
    const offers = tried?.boards.length === 0 ? [{ title: "Try again", run: () => this.#retry() }] : [];
    this.#status.show({ headline, detail, side, offers });
  }
}
