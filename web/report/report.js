// A league's report. `league/report/files.rs` pastes it into one file with its data and what it imports.

import { dress } from "../scene/dress.js";
import { paint } from "../scene/paint.js";
import { project } from "../scene/project.js";
import { countOf, finalWords, marksAfter, reasonWords } from "./contest.js";

/**
 * @typedef {{name: string, points: number, wins: number, draws: number, losses: number, forfeits: number,
 *   withdrawn: boolean, seconds: number, elo: number, margin: number, against: (number | null)[], byes: number,
 *   review: {games: number, sound: number, mistakes: number, unsettled: number}}} Standing
 * @typedef {{first: string, second: string, elo: number, margin: number, superiority: number,
 *   sprt: {verdict: string, llr: number} | null}} Comparison
 * @typedef {{champion: string | null, standings: Standing[], games: number, comparison: Comparison | null,
 *   final: import("./contest.js").Finalist[], finished: boolean, planned: number, void: number, swiss: number | null,
 *   changed: string[]}} Results
 * @typedef {{names: string[], marks: string, first: string, grids: {name: string, rows: number[][]}[],
 *   pegs: import("../core/protocol.js").BoardScene | null, decisive: boolean, loses: boolean}} Board
 * @typedef {{side: "x" | "o", position: string, reason: string, detail: string, output: string, errors: string,
 *   reproduce: string}} Forfeit
 * @typedef {{stage: string, round: number, x: string, o: string, result: string, moves: string, forfeit?: Forfeit}} Game
 * @typedef {{game: Game, lines: number[][], review: string | null, cause: string | null}} Replay
 */

/** How many games the list holds at a time. */
const PAGE = 500;

/** @type {Record<string, string>} */
const JUDGEMENTS = { s: ", sound", m: ", a mistake", u: ", not settled", "-": ", from the opening" };

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {{title: string, results: Results, board: Board}} */
const { title, results, board } = data.pop();
/** @type {Replay[]} */
const replays = data;

/**
 * Text only ever goes in as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} heading
 * @param {string[]} columns
 * @param {(Node | string | number)[][]} rows
 */
function table(heading, columns, rows) {
  /** @type {(value: Node | string | number, at: number) => HTMLElement} */
  const cell = (value, at) =>
    at === 1
      ? element("th", { scope: "row" }, `${value}`)
      : element("td", {}, typeof value === "number" ? `${value}` : value);
  const head = element("thead", {}, element("tr", {}, ...columns.map((name) => element("th", {}, name))));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell))));
  const scroller = element("section", { className: "scroll", tabIndex: 0, ariaLabel: heading });
  scroller.append(element("table", {}, head, body));
  return [element("h2", {}, heading), scroller];
}

/** @param {Standing} standing */
function errorBar({ elo, margin }) {
  const reach = Math.max(...results.standings.map((it) => Math.abs(it.elo) + it.margin));
  const [interval, rating] = [element("span"), element("span")];
  Object.assign(interval.style, {
    left: `${50 + (50 * (elo - margin)) / reach}%`,
    width: `${(100 * margin) / reach}%`,
  });
  rating.style.left = `${50 + (50 * elo) / reach}%`;
  return element("div", { className: "bar" }, interval, rating);
}

/** Each entrant's own moves, as shares of those that were reviewed. */
function soundness() {
  const rows = results.standings.map(({ name, review: { games, sound, mistakes, unsettled } }, at) => {
    const [counts, moves] = [{ sound, unsettled, mistakes }, sound + mistakes + unsettled];
    /** @param {[string, number]} part */
    const part = ([className, count]) => {
      const span = element("span", { className });
      span.style.flexGrow = `${count}`;
      return span;
    };
    const shares = Object.values(counts).map((count) => (moves ? `${((100 * count) / moves).toFixed(1)}%` : "·"));
    const bar = element("div", { className: "shares" }, ...Object.entries(counts).map(part));
    return [at + 1, name, ...shares, bar, moves, games];
  });
  if (results.standings.every(({ review }) => review.games === 0)) return [];
  const columns = ["#", "Name", "Sound", "Not settled", "Mistakes", "The three shares", "Moves", "Games"];
  const [heading, scroller] = table("Sound moves", columns, rows);
  const meaning =
    "A sound move is proved to be as good as any other, as every move is in a lost position. A mistake is proved to " +
    "throw away a win or a draw. The rest, mostly early moves, are not settled by so short a review, and may be either. " +
    "So a bot that loses early can have few mistakes.";
  return [heading, element("p", {}, meaning), scroller];
}

function summary() {
  const { games, planned, finished, swiss } = results;
  const played = finished || games >= planned ? "" : `${games.toLocaleString("en")} of `;
  const sentences = [
    `${title}, ${swiss ? `${countOf(swiss, "Swiss round")}, ` : ""}${played}${countOf(played ? planned : games, "game")}.`,
    finished ? finalWords(results.final) : "The league is not over.",
    results.void ? `Not counted: ${countOf(results.void, "void game")} of entrants that changed or were dropped.` : "",
  ].filter(Boolean);
  if (results.comparison) {
    const { first, second, elo, margin, superiority, sprt } = results.comparison;
    sentences.push(`${first} against ${second}: ${elo.toFixed(1)} ± ${margin.toFixed(1)} Elo,`);
    sentences.push(`likelihood of superiority ${(100 * superiority).toFixed(1)}%.`);
    if (sprt) sentences.push(`Sequential test: ${sprt.verdict} (log-likelihood ratio ${sprt.llr.toFixed(2)}).`);
  }
  return sentences.join(" ");
}

/**
 * The pegs, as the page first shows them.
 * @param {NonNullable<Board["pegs"]>} look
 * @param {import("../scene/dress.js").Dressing} dressing
 */
function pegs({ stage, frame: [left, bottom, right, top] }, dressing) {
  const [width, margin] = [440 * devicePixelRatio, 8 * devicePixelRatio];
  const zoom = (width - 2 * margin) / (right - left);
  const canvas = element("canvas", { width, height: (top - bottom) * zoom + 2 * margin });
  Object.assign(canvas, { role: "img", ariaLabel: "The board in 3D. The grids that follow hold the same cells." });
  const context = canvas.getContext("2d");
  context?.scale(devicePixelRatio, devicePixelRatio);
  const [x, y, unit] = [margin - left * zoom, margin + top * zoom, zoom].map((size) => size / devicePixelRatio);
  if (context) paint(context, project(dress(stage, dressing), stage.home), { x, y, zoom: unit });
  return canvas;
}

/**
 * @param {Replay} replay
 * @param {number[]} moves
 * @param {number} shown
 */
function views({ lines }, moves, shown) {
  const marks = marksAfter(board, moves.slice(0, shown));
  const whole = lines.filter((line) => line.every((cell) => marks[cell] !== "."));
  const [made, ending] = [new Set(whole.flat()), board.loses ? "made lost" : "made"];
  /** @param {number} cell */
  const tile = (cell) => {
    const className = `${cell === moves[shown - 1] ? "last" : ""} ${made.has(cell) ? ending : ""}`;
    const tile = element("span", { className, title: board.names[cell] }, { x: "X", o: "O" }[marks[cell]] ?? "");
    tile.dataset.mark = marks[cell];
    return tile;
  };
  /** @param {number[]} cells */
  const row = (cells) => element("div", { className: "row" }, ...cells.map(tile));
  const grids = board.grids.map(({ name, rows }) => element("div", {}, name, ...rows.map(row)));
  if (!board.pegs) return grids;
  /** @type {import("../scene/dress.js").Made[]} */
  const drawn = whole.map((cells) => ({
    side: marks[cells[0]] === "x" ? "x" : "o",
    cells,
    wins: board.decisive && !board.loses,
    loses: board.loses,
  }));
  const dressing = { marks: marks.join(""), last: moves[shown - 1] ?? null, aim: null, warnings: [], made: drawn };
  return [element("div", { className: "pegs" }, pegs(board.pegs, dressing)), ...grids];
}

/** @param {Replay} replay */
function player(replay) {
  const { x, o, result, forfeit } = replay.game;
  const names = replay.game.moves.split(" ").filter(Boolean);
  const moves = names.map((name) => board.names.indexOf(name));
  const [picture, caption] = [element("div", { className: "grids" }), element("p", { ariaLive: "polite" })];
  const slider = element("input", { type: "range", max: `${moves.length}`, ariaLabel: "Move" });
  /** @param {number} wanted */
  const show = (wanted) => {
    const shown = Math.max(0, Math.min(wanted, moves.length));
    slider.valueAsNumber = shown;
    picture.replaceChildren(...views(replay, moves, shown));
    const judgement = JUDGEMENTS[replay.review?.[shown - 1] ?? ""] ?? "";
    caption.textContent = shown ? `Move ${shown} of ${moves.length}: ${names[shown - 1]}${judgement}` : "The start";
  };
  slider.oninput = () => show(slider.valueAsNumber);
  show(moves.length);
  /** @type {(name: string, by: number) => HTMLElement} */
  const step = (name, by) => element("button", { onclick: () => show(slider.valueAsNumber + by) }, name);
  const steps = [step("Start", -Infinity), step("Back", -1), step("Next", 1), step("End", Infinity)];
  const parts = [element("h3", {}, `${x} (X) ${result} ${o} (O)`), picture, slider, ...steps, caption];
  if (!forfeit) return parts;
  const facts = {
    Position: forfeit.position,
    Output: forfeit.output,
    Errors: forfeit.errors,
    "Likely cause": replay.cause,
    Again: forfeit.reproduce,
  };
  const lines = Object.entries(facts).flatMap(([name, text]) =>
    text ? [element("dt", {}, name), element("dd", {}, text)] : [],
  );
  const blame = `${replay.game[forfeit.side]} forfeits (${reasonWords(forfeit.reason)}): ${forfeit.detail}`;
  return [...parts, element("h4", {}, blame), element("dl", {}, ...lines)];
}

function games() {
  /** @type {(label: string, titles: string[], size?: number) => HTMLSelectElement} */
  const menu = (ariaLabel, titles, size = 0) => {
    const made = element("select", { ariaLabel }, ...titles.map((title) => new Option(title)));
    return Object.assign(made, size ? { size } : {});
  };
  const names = results.standings.map(({ name }) => name);
  const [filter, pages, list] = [
    menu("Which games", ["All games", "Forfeits", ...names]),
    menu("Page", []),
    menu("Games", [], 10),
  ];
  const shown = element("div");
  let chosen = replays;
  list.onchange = () => {
    const replay = chosen[pages.selectedIndex * PAGE + list.selectedIndex];
    shown.replaceChildren(...(replay ? player(replay) : ["There are no such games."]));
  };
  pages.onchange = () => {
    /** @param {Replay} replay */
    const option = ({ game: { stage, round, x, o, result, forfeit } }) =>
      new Option(
        `${stage === "final" ? "Final" : `Round ${round}`}: ${x} ${result} ${o}${forfeit ? ` (${reasonWords(forfeit.reason)})` : ""}`,
      );
    list.replaceChildren(...chosen.slice(pages.selectedIndex * PAGE, (pages.selectedIndex + 1) * PAGE).map(option));
    list.selectedIndex = 0;
    list.dispatchEvent(new Event("change"));
  };
  filter.onchange = () => {
    const [at, name] = [filter.selectedIndex, names[filter.selectedIndex - 2]];
    chosen = replays.filter(({ game }) => at === 0 || (at === 1 ? game.forfeit : game.x === name || game.o === name));
    const length = Math.max(1, Math.ceil(chosen.length / PAGE));
    pages.replaceChildren(...Array.from({ length }, (_, page) => new Option(`Page ${page + 1} of ${length}`)));
    pages.hidden = length === 1;
    pages.dispatchEvent(new Event("change"));
  };
  filter.dispatchEvent(new Event("change"));
  return element("div", { className: "games" }, element("div", {}, filter, pages, list), shown);
}

const isLight = matchMedia("(prefers-color-scheme: light)").matches;
document.documentElement.dataset.theme = document.documentElement.style.colorScheme = isLight ? "light" : "dark";

const { standings, champion, finished, swiss } = results;
const heading = champion === null ? "No champion" : `Champion: ${champion}`;
document.querySelector("main")?.replaceChildren(
  element("h1", {}, finished ? heading : "The table so far"),
  element("p", {}, summary()),
  ...table(
    "Standings",
    [
      "#",
      "Name",
      "Points",
      "Elo",
      "95% interval",
      "Won",
      "Drawn",
      "Lost",
      ...(swiss ? ["Byes"] : []),
      "Forfeits",
      "Seconds",
    ],
    standings.map((it, at) => [
      at + 1,
      `${it.name}${it.withdrawn ? " (withdrawn)" : ""}${results.changed.includes(it.name) ? " (changed since)" : ""}`,
      it.points,
      `${Math.round(it.elo)} ± ${Math.round(it.margin)}`,
      errorBar(it),
      ...[it.wins, it.draws, it.losses, ...(swiss ? [it.byes] : []), it.forfeits, it.seconds.toFixed(2)],
    ]),
  ),
  ...soundness(),
  ...table(
    "Points against each other",
    ["#", "Name", ...standings.map((_, at) => `${at + 1}`)],
    standings.map((it, at) => [at + 1, it.name, ...it.against.map((points) => points ?? "·")]),
  ),
  element("h2", {}, "Games"),
  games(),
);
