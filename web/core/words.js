// Words that several screens use.

import { rulesTitle } from "./games.js";

/** @import { Mode, Side, Summary, TimeControl, Wish } from "./protocol.js" */

export const SIDES = /** @type {const} */ (["x", "o"]);

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "x" ? "o" : "x");

/**
 * The side that is to move after so many moves.
 * @type {(first: Side, made: number) => Side}
 */
export const sideAfter = (first, made) => (made % 2 ? other(first) : first);

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

/**
 * The server's reasons are clauses.
 * @param {string} clause
 */
export function sentence(clause) {
  return `${/^[a-h]\d/.test(clause) ? clause : clause[0].toUpperCase() + clause.slice(1)}.`;
}

/** @param {unknown} error What `connection.ask` failed with. */
export function failure(error) {
  return sentence(/** @type {Error} */ (error).message);
}

/** @type {(cell: string, gravity: boolean) => string} */
export const tapAgain = (cell, gravity) => (gravity ? `Tap again to drop to ${cell}` : `Tap ${cell} again to place`);

/** @param {number} millis */
export function minutesAndSeconds(millis) {
  return `${Math.floor(millis / 60_000)}:${`${Math.floor(millis / 1000) % 60}`.padStart(2, "0")}`;
}

/**
 * @param {{mode: Mode} & import("./games.js").Variant} game
 * @param {boolean} second Whether it is the second game of a match.
 */
export function kindTitle({ mode, ...rules }, second) {
  if (mode.kind === "handicap") return `Handicap ladder · level ${mode.level}`;
  if (mode.kind === "match") return `Match · game ${second ? 2 : 1} of 2`;
  return rulesTitle(rules);
}

/**
 * @param {Wish} wish
 * @param {boolean} halfTime Whether a match's second game is still to come.
 */
export function wishTitle(wish, halfTime) {
  return wish === "takeback" ? "a takeback" : halfTime ? "game 2" : "a rematch";
}

/** @param {TimeControl} clock */
export function clockTitle({ seconds, increment }) {
  return (seconds % 60 ? `${seconds} s` : `${seconds / 60} min`) + (increment ? ` + ${increment} s` : "");
}

/**
 * @param {Summary} summary
 * @param {Side} side
 * @param {boolean} isOwn Whether the game is from the visitor's history, where a lone person is "You" unless it was imported.
 */
export function nameIn({ names, imported }, side, isOwn) {
  return names[side] ?? (isOwn && !imported && names[other(side)] ? "You" : side.toUpperCase());
}

/**
 * @param {Summary} summary
 * @param {boolean} isOwn
 */
export function resultOf(summary, isOwn) {
  const { over, winner, decisive, lines, forfeit } = summary;
  if (!over) return "Unfinished";
  if (forfeit?.by === "time") return `${nameIn(summary, other(forfeit.loser), isOwn)} won on time`;
  if (forfeit) return `${nameIn(summary, forfeit.loser, isOwn)} resigned`;
  const count = decisive ? "" : ` ${lines[winner ?? "x"]}–${lines[other(winner ?? "x")]}`;
  return (winner ? `${nameIn(summary, winner, isOwn)} won` : "Drawn") + count;
}

/**
 * Who won the match that a game belongs to, or nothing if there is none or it is not over.
 * @param {Summary} summary
 * @param {boolean} isOwn
 */
export function matchResultOf(summary, isOwn) {
  if (!summary.match_result) return "";
  const { winner, lines, forfeit } = summary.match_result;
  const count = forfeit ? "" : ` ${lines[winner ?? "x"]}–${lines[other(winner ?? "x")]}`;
  return (winner ? `${nameIn(summary, winner, isOwn)} won the match` : "Match drawn") + count;
}
