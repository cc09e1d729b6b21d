// A few boards, each of which follows one game to its end and then takes another.
//
// Most bots move faster than anyone can watch, so a board goes at its own pace and may end well after its game did.

import { fill, h } from "../core/dom.js";
import { Bout } from "./bout.js";

/** @import { Ground } from "./bout.js" */
/** @import { Game } from "./feed.js" */

const MILLIS = { move: 450, catchingUp: 200, result: 2500 };
/** A board that is further behind than this hurries. */
const MOVES_BEHIND = 12;

/** @param {Game} game */
const keyOf = ({ round, x, o }) => JSON.stringify([round, x, o]);

/** @typedef {{bout: Bout, game: Game, shown: number, since: number}} Seat */

export class Games {
  element = h("section", { class: "games", "aria-label": "Games" });
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Game[]} */
  #games = [];
  /**
   * Those of them that have had a board.
   * @type {Set<string>}
   */
  #seen = new Set();
  /** The most that have been under way at once. */
  #boards = 1;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  get isEmpty() {
    return this.#seats.length === 0;
  }

  /** @param {Game[]} games */
  hear(games) {
    this.#games = games;
    this.#seen = new Set(games.map(keyOf).filter((key) => this.#seen.has(key)));
    this.#boards = Math.max(this.#boards, games.filter((game) => !game.result).length);
  }

  /**
   * @param {Ground} ground
   * @param {number} now
   * @param {number} room For how many boards.
   */
  advance(ground, now, room) {
    for (let game; this.#seats.length < Math.min(this.#boards, room); ) {
      game = this.#take();
      if (!game) break;
      // Whoever has just come sees the game as it stands.
      const shown = game.result ? game.opening : game.moves.length;
      this.#seats.push({ bout: new Bout(this.#signal), game, shown, since: now });
      fill(this.element, ...this.#seats.map(({ bout }) => bout.element));
    }
    this.element.dataset.boards = `${Math.min(this.#seats.length, room)}`;
    for (const [place, seat] of this.#seats.entries()) {
      seat.bout.element.hidden = place >= room;
      if (place >= room) continue;
      this.#step(seat, now);
      seat.bout.show(ground, seat.game, seat.shown);
    }
  }

  #take() {
    const taken = new Set(this.#seats.map(({ game }) => keyOf(game)));
    const game = this.#games.find((game) => !this.#seen.has(keyOf(game)) && !taken.has(keyOf(game)));
    if (game) this.#seen.add(keyOf(game));
    return game;
  }

  /** @type {(seat: Seat, now: number) => void} */
  #step(seat, now) {
    const news = this.#games.find((game) => keyOf(game) === keyOf(seat.game));
    // A forfeit brings no move, and is shown for as long as any other result.
    if (news?.result && !seat.game.result && seat.shown >= news.moves.length) seat.since = now;
    seat.game = news ?? seat.game;
    // A game begins again when its league is resumed.
    seat.shown = Math.min(seat.shown, seat.game.moves.length);
    const [behind, waited] = [seat.game.moves.length - seat.shown, now - seat.since];
    if (behind > 0 && waited >= (behind > MOVES_BEHIND ? MILLIS.catchingUp : MILLIS.move)) {
      Object.assign(seat, { shown: seat.shown + 1, since: now });
    } else if (behind === 0 && (seat.game.result || !news) && waited >= MILLIS.result) {
      const game = this.#take();
      if (game) Object.assign(seat, { game, shown: game.opening, since: now });
    }
  }
}
