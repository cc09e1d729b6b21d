// How named games are shown, and the words for any rules. What rules mean for a game, the page is told with the game.

import { shapeTitle } from "./boards.js";

/** @import { Goal, NamedGame } from "./protocol.js" */

/** @typedef {{shape: string, goal: Goal, gravity: boolean}} Rules */
/** @typedef {Rules & {fair: boolean}} Variant With whether the game begins from a fair start. */

/**
 * @typedef {object} Card
 * @property {string} note
 * @property {string} rule
 * @property {import("../widgets/board/picture.js").Example} example How it may end, or with no line, begin.
 */
/** @typedef {NamedGame & Card} Game */

const THREATS = { option: "Warn me of threats", cell: "threat" };

/**
 * `warning` is what the option is called, and what a screen reader calls a cell that it marks.
 * @type {Record<Goal, {title: string, rule: string, warning: {option: string, cell: string}}>}
 */
export const GOALS = {
  "first-line": { title: "First line", rule: "first line wins", warning: THREATS },
  "most-lines": { title: "Most lines", rule: "most lines win", warning: THREATS },
  "avoid-line": {
    title: "Avoid lines",
    rule: "a line loses",
    warning: { option: "Warn me before I make a line", cell: "would lose" },
  },
};

/**
 * How each named game is shown. New game and Help leave out the rest, which are a step away under Rules.
 * @type {Record<string, Card>}
 */
const CARDS = {
  qubic: {
    note: "four in a row",
    rule: "Place a piece on any free cell. The first line wins.",
    example: { look: "shelves", line: "1a1 2b2 3c3 4d4", o: "1c3 2d2 4b3" },
  },
  "score-four": {
    note: "beads on pegs",
    rule: "Choose a peg, and the bead falls as far as it can. The first line wins.",
    example: { look: "pegs", line: "1a4 2b4 3c4 4d4", x: "3b4 4a4", o: "4c4 4b4 3a4 2a4 4d1" },
  },
  "avoid-line": {
    note: "a line loses",
    rule: "Place a piece on any free cell. Whoever completes a line of their own loses.",
    example: { look: "shelves", line: "2a3 2b3 2c3 2d3", o: "1b2 3d3 4a4", loses: true },
  },
  "fair-start": {
    note: "proved a draw",
    rule: "Qubic from eight pieces that favour nobody.",
    example: { look: "shelves", x: "4b4 2d2 2a4 4d3", o: "1d4 3d1 2c2 2a3" },
  },
};

/** @type {Game[]} */
let games = [];

/**
 * The service's menu lists them, and comes before any game that needs a title.
 * @param {NamedGame[]} named
 */
export function learnGames(named) {
  games = named.flatMap((game) => (game.name in CARDS ? [{ ...game, ...CARDS[game.name] }] : []));
}

export const namedGames = () => games;

/** @param {Rules} rules A fair start is not told apart from its game. */
export function gameOf(rules) {
  return games.find((game) => positionText(game) === positionText(rules));
}

/** @param {Omit<Rules, "goal">} board */
export function boardTitle({ shape, gravity }) {
  return shapeTitle(shape) + (gravity ? " with gravity" : "");
}

/**
 * @param {Variant} variant
 * @param {string} [name] What to call the board. Of the names, only Score Four says more than its board would.
 */
export function rulesTitle(variant, name = (variant.gravity && gameOf(variant)?.title) || boardTitle(variant)) {
  return `${name} · ${GOALS[variant.goal].rule}${variant.fair ? " · fair start" : ""}`;
}

/**
 * As the service reads it. With no marks, it is the empty board.
 * @type {(rules: Rules, marks?: string, turn?: string | null) => string}
 */
export function positionText({ shape, goal, gravity }, marks, turn) {
  return [shape, goal, gravity && "gravity", marks, turn].filter(Boolean).join(" ");
}
