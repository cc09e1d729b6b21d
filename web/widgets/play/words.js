// What the play screen says about a game.

import { counted, kindTitle, other, sideAfter } from "../../core/words.js";
import { linesOf } from "./series.js";

/** @import { BoardInfo, BoardState, Cell, Goal, Menu, RoomState, Side, Snapshot } from "../../core/protocol.js" */

const MOST_NAMED = 4;

/** @type {(info: BoardInfo, cells: Cell[], between?: string) => string} */
const named = (info, cells, between = " ") => cells.map((cell) => info.names[cell]).join(between);

/**
 * @param {Snapshot} game
 * @param {Side} side
 */
export function playerName(game, side) {
  if (game.demonstration && side === game.first) return "Solver";
  if (game.bots[side]) return "Computer";
  if (game.letter) return side === game.letter[0] ? "Friend" : "You";
  if (game.room?.free === side) return "Free seat";
  if (game.room?.side || game.room?.free) return side === game.room.side ? "You" : "Friend";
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
  const person =
    game.bots[other(side)] || game.letter ? `Playing ${side.toUpperCase()}` : `Player ${side === "x" ? 1 : 2}`;
  const who = game.room ? seatNote(game.room, side) : (bot?.title ?? person);
  // A phone has room for only so much, and the icon already gives the side.
  if (lines && !bot && game.room?.present[side] !== false) return lines;
  return lines ? `${lines} · ${who}` : who;
}

/**
 * @param {RoomState} room
 * @param {Side} side
 */
function seatNote({ free, present, side: own }, side) {
  if (side === free) return "Not joined";
  if (!present[side]) return "Away";
  return own || free ? `Playing ${side.toUpperCase()}` : `Player ${side === "x" ? 1 : 2}`;
}

/** @param {Snapshot} game */
export function gameTitle({ setup, score, first_game }) {
  return [kindTitle(setup, Boolean(first_game)), score.draws > 0 && counted(score.draws, "draw")]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Whether this page would place the next piece.
 * @param {Snapshot} game
 */
export function isOwnTurn({ board: { turn }, bots, room, letter }) {
  return turn !== null && turn !== letter?.[0] && (room ? room.stage === "playing" && room.side === turn : !bots[turn]);
}

/**
 * At the end of a match's second game, it is the match that counts.
 * @param {Snapshot} game
 */
export function winnerOf(game) {
  return game.first_game ? game.match_winner : game.board.winner;
}

/** @param {Snapshot} game */
export function hasJustLearned({ id, learner }) {
  const cause = learner?.lessons.at(-1)?.cause;
  return cause?.kind === "match" && cause.game === id;
}

/**
 * What the last move scored, where play goes on after a line.
 * @param {Snapshot} game
 * @param {Snapshot} before
 */
export function scored(game, before) {
  const [was, { now, total }] = [linesOf(before, before.board).now, linesOf(game, game.board)];
  const gain = now.x + now.o - was.x - was.o;
  if (game.board.decisive || gain <= 0) return "";
  return `That makes ${counted(gain, "line")}: X has ${total.x} and O has ${total.o}`;
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Snapshot} game
 */
export function headline(game) {
  const [{ turn }, winner] = [game.board, winnerOf(game)];
  if (turn && game.demonstration) return "Showing the win…";
  if (turn) {
    const name = playerName(game, turn);
    return { You: "Your move", Computer: "Thinking…", Friend: "Friend's move" }[name] ?? `${name} to move`;
  }
  if (!winner) return game.first_game ? "Match drawn" : "A draw";
  return playerName(game, winner) === "You" ? "You win!" : `${playerName(game, winner)} wins`;
}

/**
 * @param {Snapshot} game
 * @param {BoardInfo} info
 */
export function resultDetail(game, info) {
  const [{ board }, side] = [game, winnerOf(game) ?? "x"];
  if (game.forfeit) {
    return `${playerName(game, game.forfeit.loser)} ${game.forfeit.by === "time" ? "ran out of time" : "resigned"}`;
  }
  if (game.setup.mode.kind === "match") {
    const { total } = linesOf(game, board);
    return `${game.first_game ? "The match" : "Game 1"}, ${total[side]} to ${total[other(side)]}`;
  }
  if (!board.decisive) return `${counted(board.made[side].length, "line")} to ${board.made[other(side)].length}`;
  if (!board.winner) return "The board is full";
  const [won, lost] = [board.made[side][0], board.made[other(side)][0]];
  if (won !== undefined) return named(info, info.lines[won]);
  return `${playerName(game, other(side))} made a line: ${named(info, info.lines[lost])}`;
}

/**
 * @param {Snapshot} game
 * @param {BoardState} board
 * @param {BoardInfo} info
 */
export function lastMove(game, board, info) {
  if (board.last === null) return "";
  return `${playerName(game, sideAfter(game.first, board.moves - 1))} played ${info.names[board.last]}`;
}

/** @typedef {(game: Snapshot, info: BoardInfo, turn: Side) => string} Warning */

/** @type {Warning} */
function ofThreats(game, info, turn) {
  const { threats, wins_first } = game.board;
  if (wins_first) return `${playerName(game, turn)} can win at once`;
  return threats.length === 1 ? `Threat! Block at ${named(info, threats)}` : `Threats at ${named(info, threats, ", ")}`;
}

/** @type {Warning} */
function ofOwnLines({ board: { threats, legal } }, info) {
  if (threats.length === legal.length) return "Every move completes a line";
  return `Keep off ${threats.length > MOST_NAMED ? `the ${threats.length} marked cells` : named(info, threats, ", ")}`;
}

/** @type {Record<Goal, Warning>} */
const WARNINGS = { "first-line": ofThreats, "most-lines": ofThreats, "avoid-line": ofOwnLines };

/**
 * What to say of the cells that the side to move is warned of.
 * @param {Snapshot} game
 * @param {BoardInfo} info
 */
export function warning(game, info) {
  const { threats, turn } = game.board;
  return turn && threats.length > 0 ? WARNINGS[game.setup.goal](game, info, turn) : "";
}
