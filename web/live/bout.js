// One game, after some of its moves: the two names, the board, and what has just happened.

import { fill, h } from "../core/dom.js";
import { SIDES, sideAfter } from "../core/words.js";
import { marksAfter, reasonWords } from "../report/contest.js";
import { Board } from "../widgets/board/board.js";
import { icon } from "../widgets/icons.js";

/** @import { BoardInfo, Side } from "../core/protocol.js" */
/** @import { Game, Start } from "./feed.js" */

/** @typedef {{start: Start, info: BoardInfo}} Ground */

/** @type {Record<string, Side>} */
const WINNERS = { "1-0": "x", "0-1": "o" };

/**
 * An entrant's name, which cannot change the direction of the words round it.
 * @param {string} name
 */
export function named(name) {
  return h("bdi", {}, name);
}

export class Bout {
  #players = h("p", { class: "players" });
  #caption = h("p", { class: "caption" });
  #board;
  /** What is drawn, so that it is drawn again only when that changes. */
  #drawn = { players: "", board: "", caption: "" };

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#board = new Board({ choose() {}, notice() {} }, signal);
    this.element = h("div", { class: "bout card" }, this.#players, this.#board.element, this.#caption);
  }

  /**
   * @param {Ground} ground
   * @param {Game} game
   * @param {number} shown How many of its moves.
   */
  show({ start, info }, game, shown) {
    const [moves, isLatest] = [game.moves.slice(0, shown), shown >= game.moves.length];
    const result = isLatest ? game.result : null;
    const winner = WINNERS[result ?? ""] ?? null;
    const mover = sideAfter(start.first, shown);
    const last = moves.at(-1) ?? null;

    const stress = result ? winner : mover;
    if (this.#changes("players", [game.x, game.o, stress])) {
      /** @param {Side} side */
      const player = (side) =>
        h("span", { "data-side": side, class: side === stress && "stressed" }, icon(side), named(game[side]));
      fill(this.#players, ...SIDES.map(player));
    }

    if (this.#changes("board", [start, moves, result])) {
      const marks = marksAfter(start, moves);
      /** @param {Side} side */
      const made = (side) => game.lines.filter((line) => info.lines[line].every((cell) => marks[cell] === side));
      const state = {
        ...{ moves: shown, marks: marks.join(""), last, winner, decisive: start.decisive },
        ...{ made: { x: made("x"), o: made("o") }, turn: null, legal: [], open: { x: [], o: [] } },
        ...{ threats: [], wins_first: false, priorities: [] },
      };
      this.#board.show({ info, state, gravity: start.gravity, side: mover, playable: false });
    }

    const thinking = isLatest ? game.thinking : 0;
    if (!this.#changes("caption", [game.x, game.o, moves, result, thinking])) return;
    this.#caption.classList.toggle("ended", result !== null);
    if (result && game.forfeit) {
      const [side, reason] = game.forfeit;
      fill(this.#caption, named(game[side]), ` forfeits: ${reasonWords(reason)}`);
    } else if (result) fill(this.#caption, ...(winner ? [named(game[winner]), " wins"] : ["A draw"]));
    else if (thinking >= 2) fill(this.#caption, named(game[mover]), ` has been thinking for ${thinking} s`);
    else if (last === null || shown <= game.opening) fill(this.#caption, last === null ? "The start" : "The opening");
    else fill(this.#caption, `Move ${shown}: ${info.names[last]}`);
  }

  /** @type {(part: "players" | "board" | "caption", facts: unknown) => boolean} */
  #changes(part, facts) {
    const before = this.#drawn[part];
    this.#drawn[part] = JSON.stringify(facts);
    return this.#drawn[part] !== before;
  }
}
