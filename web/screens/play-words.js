// What the play screen says about a game.

import { shapeTitle } from "../core/boards.js";

/** @import { BoardInfo, BoardState, Cell, Menu, Side, Snapshot } from "../core/protocol.js" */

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "x" ? "o" : "x");

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(info: BoardInfo, cells: Cell[], between?: string) => string} */
const named = (info, cells, between = " ") => cells.map((cell) => info.names[cell]).join(between);

/**
 * @param {Snapshot} game
 * @param {Side} side
 */
export function playerName(game, side) {
  if (game.bots[side]) return "Computer";
  return game.bots[other(side)] ? "You" : side.toUpperCase();
}

/**
 * @param {Snapshot} game
 * @param {BoardState} board
 * @param {Menu} menu
 * @param {Side} side
 */
export function playerNote(game, board, menu, side) {
  const bot = menu.bots.find(({ bot }) => bot === game.bots[side]);
  const lines = !board.decisive && counted(board.made[side].length, "line");
  const who = bot?.title ?? `Player ${side === "x" ? 1 : 2}`;
  return lines ? `${who} · ${lines}` : who;
}

/** @param {Snapshot} game */
export function gameTitle({ setup, score }) {
  const goal = setup.goal === "first-line" ? "first line wins" : "most lines win";
  return [shapeTitle(setup.shape), goal, score.draws > 0 && counted(score.draws, "draw")].filter(Boolean).join(" · ");
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Snapshot} game
 */
export function headline(game) {
  const { turn, winner } = game.board;
  if (turn) {
    const name = playerName(game, turn);
    return { You: "Your move", Computer: "Thinking…" }[name] ?? `${name} to move`;
  }
  if (!winner) return "A draw";
  return playerName(game, winner) === "You" ? "You win!" : `${playerName(game, winner)} wins`;
}

/**
 * @param {Snapshot} game
 * @param {BoardInfo} info
 */
export function resultDetail({ board }, info) {
  const side = board.winner ?? "x";
  if (!board.decisive) return `${counted(board.made[side].length, "line")} to ${board.made[other(side)].length}`;
  return board.winner ? named(info, info.lines[board.made[side][0]]) : "The board is full";
}

/**
 * @param {Snapshot} game
 * @param {BoardState} board
 * @param {BoardInfo} info
 */
export function lastMove(game, board, info) {
  if (board.last === null) return "";
  return `${playerName(game, board.moves % 2 ? game.first : other(game.first))} played ${info.names[board.last]}`;
}

/**
 * @param {Cell[]} threats
 * @param {BoardInfo} info
 */
export function warning(threats, info) {
  if (threats.length === 0) return "";
  return threats.length === 1 ? `Threat! Block at ${named(info, threats)}` : `Threats at ${named(info, threats, ", ")}`;
}
