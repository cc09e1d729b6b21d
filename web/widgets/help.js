// How to play, with a picture of each game and each kind of line.

import { h } from "../core/dom.js";
import { namedGames } from "../core/games.js";
import { here } from "../core/router.js";
import { picture } from "./board/picture.js";
import { openDialog } from "./dialog.js";

/** @import { Menu } from "../core/protocol.js" */

const KINDS = [
  { caption: "Along a layer", names: "2a3 2b3 2c3 2d3" },
  { caption: "Straight down", names: "1c3 2c3 3c3 4c3" },
  { caption: "Diagonal, flat or upright", names: "1a4 2b4 3c4 4d4" },
  { caption: "Corner to corner", names: "1a1 2b2 3c3 4d4" },
];

/**
 * Each has the screen on which it comes first, its title and its words.
 * @type {(menu: Menu | null) => [string, string, string][]}
 */
const topics = (menu) => [
  [
    "",
    "Gravity",
    `Score Four is 4×4×4 with gravity, which New game can add to any goal in two or three dimensions. A piece falls to
    the lowest free cell of its column, past any block. A gap in a line is no threat until a piece can land there, so
    beware of filling the cell below it. Layer 1 is at the top.`,
  ],
  [
    "",
    "Fair start",
    `With best play, whoever starts wins Qubic. A fair start, under Rules in New game, begins with four pieces each
    that the solver has proved to be a draw.`,
  ],
  [
    "",
    "Handicap ladder",
    `On 3×3×3 the starter wins easily, so here 3, 6 or 9 green blocks stand in the way, and no line may use them. You
    are blue and move first. Every deal can be won, but on each level fewer first moves do it. If you miss, try the
    same deal again or have the win shown.`,
  ],
  [
    "",
    "Match",
    `Fill all 27 cells of 3×3×3: each line that you own scores one. A match is two games with the first move swapped,
    and the higher total wins. The opponent called Priority learns. The numbers on the board are what each cell is
    worth to it, and it takes the highest. ${menu ? learning(menu) : ""}`,
  ],
  [
    "",
    "A friend by link",
    menu?.rooms === false
      ? `Press Play a friend, make your move, and send the link that Share gives. Your friend opens it, moves, and sends
      a link back. Open that in this browser to go on with the same game.`
      : `Play a friend gives a link and a QR code. The first to press Join takes the other seat, and anyone later watches.
      There are no hints or analysis for the players until the game is over.`,
  ],
  [
    "analysis",
    "Hints and analysis",
    `Hint says that there is something to find, then shows its line, then its cell. Analysis lets you set up or paste
    any position and play both sides. W3 on a cell is a proved win within 3 moves, D a proved draw and L a proved loss.
    A slanted ~62 is only an estimate. Point at a winning cell to see the win numbered on the board.`,
  ],
  [
    "review",
    "Review",
    `After a game, Review draws its value move by move. ?? marks a move that is proved to throw away a win, and ? a
    draw. The better move is ringed, and you can try again from there against the computer.`,
  ],
  [
    "puzzles",
    "Puzzles",
    `Win Qubic or Score Four in N moves, making a threat with each until the last completes a line. Two solved in a row make the next one
    longer, and a miss makes it shorter. A move that wins more slowly is no miss.`,
  ],
  [
    "cube",
    "The twisty cube",
    `Drag a sticker to turn its layer, and drag beside the cube to look around it. Its keys are its own, and the Keys
    tab, under More, shows them. Scramble it and race the timer, or scan or paint a real cube with My cube. Solve shows a short
    solution, of at most 20 turns on a 3×3. Shortest searches until none can be shorter, and Teach me gives lessons, for beginners or in CFOP.`,
  ],
];

/** @param {Menu} menu */
const learning = ({ too_few, too_many }) =>
  `After a match it attacks more if it made fewer than ${too_few} lines, and defends more if you made more than ${too_many}.`;

const CONTROLS = [
  [
    "Click",
    "Place a piece, or under gravity drop one in that column. On a touch screen, tap to aim and tap again to place",
  ],
  ["Drag", "Turn the board. Scroll or pinch to zoom. Slide it with Shift, the right button or two fingers"],
  ["2 c 1 Enter", "Type a cell (layer, column, row), then place. Backspace deletes"],
  ["c 2 Enter", "Under gravity, type a peg (column, row), then drop"],
  ["Tab", "Reach the flat grids, where the arrows and Page Up and Down move, and Enter places"],
  ["← → ↑ ↓", "Turn by 1°, or by 15° with Shift or Ctrl"],
  ["+ - R", "Nearer, farther, reset the view"],
  ["I J K L", "Slide the view up, left, down, right. So do the arrows with both Ctrl and Shift"],
  ["U Y", "Undo, redo"],
  ["[ ]", "Step back and forward through the moves. In their list, so do ← and →"],
  ["T", "Hint, in a game against the computer"],
  ["N V M ?", "New game (or next puzzle or mistake), next look, mute, this help"],
];

/** @type {(kind: {caption: string, names: string}, signal: AbortSignal) => HTMLElement} */
function lineFigure({ caption, names }, signal) {
  const canvas = picture({ look: "shelves", line: names }, signal, `The line ${names}`);
  return h("figure", {}, canvas, h("figcaption", {}, caption));
}

/** @type {(game: import("../core/games.js").Game, signal: AbortSignal) => HTMLElement} */
function gameFigure({ title, rule, example }, signal) {
  const { line, loses, x, o } = example;
  const canvas = picture(example, signal, line ? `X ${loses ? "loses" : "wins"} with ${line}` : `X on ${x}, O on ${o}`);
  return h("figure", {}, canvas, h("figcaption", {}, h("strong", {}, title), rule));
}

/** @param {Menu | null} menu */
export function openHelp(menu) {
  /** @param {string[]} control */
  const row = ([keys, meaning]) => [
    h("dt", {}, ...keys.split(" ").map((key) => h("kbd", {}, key))),
    h("dd", {}, meaning),
  ];
  /** @param {boolean} isHere */
  const section = (isHere) =>
    topics(menu).flatMap(([screen, title, text]) =>
      (screen !== "" && screen === here().name) === isHere ? [h("h3", {}, title), h("p", {}, text)] : [],
    );
  openDialog("How to play", (_, signal) => [
    ...section(true),
    h("h3", {}, "Noughts and crosses"),
    h("div", { class: "examples of-games" }, ...namedGames().map((game) => gameFigure(game, signal))),
    h(
      "p",
      {},
      "X and O take turns. A line runs straight from one side of the board to the other: that is four in a row on ",
      "4×4×4, which has 76 lines of these kinds.",
    ),
    h("div", { class: "examples" }, ...KINDS.map((kind) => lineFigure(kind, signal))),
    h(
      "p",
      {},
      "Point at a cell to see the lines still open through it. Where the first line wins, make two threats with one ",
      "move: only one can be blocked. In four dimensions, lines also run across the stacks.",
    ),
    ...section(false),
    h("h3", {}, "Controls"),
    h("dl", { class: "controls" }, ...CONTROLS.flatMap(row)),
  ]).classList.add("wide");
}
