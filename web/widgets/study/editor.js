// Sets up a position piece by piece. The server says whether it could arise.

import { boardInfo, shapeTitle } from "../../core/boards.js";
import { button, enable, h, shortcuts } from "../../core/dom.js";
import { GOALS, positionText } from "../../core/games.js";
import { Inquiry } from "../../core/inquiry.js";
import { announce } from "../../core/speech.js";
import { Board } from "../board/board.js";
import { icon } from "../icons.js";
import { selector } from "../selector.js";
import { Status } from "../status.js";

/** @import { BoardInfo, Cell, Goal, Replay, Side } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/** @typedef {{info: BoardInfo, goal: Goal, gravity: boolean, marks: string, turn: Side}} Draft */

const BRUSHES = /** @type {const} */ ([
  ["x", "x", "X"],
  ["o", "o", "O"],
  ["#", "block", "Block"],
  [".", "erase", "Erase"],
]);

/** @param {Iterable<string>} marks */
function leadOfX(marks) {
  return [...marks].reduce((lead, mark) => lead + Number(mark === "x") - Number(mark === "o"), 0);
}

/** A board as its list gives it. Gravity is chosen with the shape, since not every shape can have it. */
const boardKey = (/** @type {string} */ shape, /** @type {boolean} */ gravity) =>
  gravity ? `${shape} gravity` : shape;

/**
 * Lets the pieces of one column come down as far as its blocks allow, keeping their order.
 * @param {string[]} marks
 * @param {Cell[]} column From the bottom.
 */
function settle(marks, column) {
  const cells = column.filter((cell) => marks[cell] !== "#");
  const pieces = cells.map((cell) => marks[cell]).filter((mark) => mark !== ".");
  for (const [height, cell] of cells.entries()) marks[cell] = pieces[height] ?? ".";
}

export class Editor {
  #brush = "x";
  #status = new Status(() => this.#board.focus());
  #brushes = BRUSHES.map(([mark, name, title]) => button({ click: () => this.#take(mark) }, icon(name), title));
  #done;
  #fields;
  #draft;
  /** Who moves when both sides have as many pieces. */
  #chosenTurn;
  /** @type {Board} */
  #board;
  /** @type {Inquiry<{type: "explore", text: string, branch: null}>} */
  #check;
  /** Whether Analyse was pressed while the position was still being checked. */
  #isFinishing = false;
  #finish;

  /**
   * @param {Connection} connection
   * @param {Draft} draft
   * @param {{finish: (replay: Replay) => void, cancel: () => void}} on
   * @param {AbortSignal} signal
   */
  constructor(connection, draft, on, signal) {
    this.#draft = draft;
    this.#chosenTurn = leadOfX(draft.marks) === 0 ? draft.turn : "x";
    this.#finish = on.finish;
    this.#board = new Board(
      {
        choose: (cell) => this.#paint(cell),
        aim: () => this.#showStatus(),
        notice: (text) => this.#status.notice(text),
      },
      signal,
    );
    this.#check = new Inquiry(connection, () => this.#checked(), signal);
    const shapes = connection.state.menu?.shapes ?? [];
    const boards = [
      ...shapes.map(({ shape }) => ({ shape, gravity: false })),
      ...shapes.filter(({ gravity }) => gravity),
    ];
    this.#fields = {
      turn: selector(
        "To move",
        [
          ["x", "X"],
          ["o", "O"],
        ],
        (turn) => this.#change({ turn }),
      ),
      shape: selector(
        "Board",
        boards.map(({ shape, gravity }) => [boardKey(shape, gravity), boardKey(shapeTitle(shape), gravity)]),
        (key) => this.#changeBoard(key),
      ),
      goal: selector(
        "Goal",
        /** @type {Goal[]} */ (Object.keys(GOALS)).map((goal) => [goal, GOALS[goal].title]),
        (goal) => this.#change({ goal }),
      ),
    };
    this.#fields.shape.select.value = boardKey(draft.info.shape, draft.gravity);
    this.#done = button({ class: "primary", click: () => this.#conclude() }, "Analyse");
    const clear = button({ click: () => this.#clear(this.#draft) }, "Clear");
    this.element = h(
      "div",
      { class: "game study editor" },
      this.#status.element,
      this.#board.element,
      h(
        "section",
        { class: "insight card", "aria-label": "Set up" },
        h("div", { class: "segments kinds", role: "group", "aria-label": "What to place" }, ...this.#brushes),
        h("div", { class: "selectors" }, ...Object.values(this.#fields).map(({ element }) => element)),
      ),
      h("div", { class: "actions" }, button({ click: on.cancel }, "Cancel"), clear, this.#done),
      this.#board.tools,
    );
    const keys = BRUSHES.map(([mark]) => [mark === "." ? "Delete" : mark, () => this.#take(mark)]);
    shortcuts({ ...Object.fromEntries(keys), Escape: on.cancel }, signal);
    this.#change({});
  }

  /** @param {string} brush */
  #take(brush) {
    this.#brush = brush;
    this.#show();
  }

  /**
   * The pieces stay if the shape does. Any that gravity leaves floating, the service names.
   * @param {string} key
   */
  async #changeBoard(key) {
    const [shape, gravity] = key.split(" ");
    const board = { info: await boardInfo(shape), gravity: Boolean(gravity) };
    if (key !== this.#fields.shape.select.value) return;
    if (board.info === this.#draft.info) this.#change(board);
    else this.#clear(board);
  }

  /** @param {Pick<Draft, "info" | "gravity">} board */
  #clear({ info, gravity }) {
    this.#change({ info, gravity, marks: ".".repeat(info.names.length), turn: "x" });
  }

  /**
   * Placing what is already there takes it away. Under gravity, what stood on it then comes down.
   * @param {Cell} cell
   */
  #paint(cell) {
    const marks = [...this.#draft.marks];
    marks[cell] = marks[cell] === this.#brush ? "." : this.#brush;
    const painted = BRUSHES.find(([mark]) => mark === marks[cell])?.[2];
    const column = this.#draft.info.columns.find(({ cells }) => cells.includes(cell));
    if (column && this.#draft.gravity) settle(marks, column.cells);
    const lead = leadOfX(marks);
    this.#change({ marks: marks.join(""), turn: lead > 0 ? "o" : lead < 0 ? "x" : this.#chosenTurn });
    announce(`${this.#draft.info.names[cell]}: ${painted}.`);
  }

  /** @param {Partial<Draft>} change */
  #change(change) {
    if (change.turn && !change.marks) this.#chosenTurn = change.turn;
    this.#draft = { ...this.#draft, ...change };
    const { info, goal, gravity, marks, turn } = this.#draft;
    this.#check.ask({
      type: "explore",
      text: positionText({ shape: info.shape, goal, gravity }, marks, turn),
      branch: null,
    });
    // The list of boards is left alone, as it may name one that is still being fetched.
    [this.#fields.goal.select.value, this.#fields.turn.select.value] = [goal, turn];
    this.#show();
  }

  #checked() {
    this.#showStatus();
    if (this.#isFinishing) this.#conclude();
  }

  #conclude() {
    const { isRunning, problem, answer } = this.#check;
    this.#isFinishing = isRunning;
    if (isRunning) return;
    if (problem) announce(problem);
    else if (answer) this.#finish(answer);
  }

  #show() {
    const [{ info, gravity, marks }, none] = [this.#draft, { x: [], o: [] }];
    const facts = { moves: 0, last: null, turn: null, winner: null, decisive: false, wins_first: false };
    const side = this.#brush === "o" ? "o" : "x";
    const playable = side === this.#brush;
    const isFree = (/** @type {Cell} */ cell) => marks[cell] === ".";
    // A block stays wherever it is put.
    const legal =
      gravity && playable
        ? info.columns.flatMap(({ cells }) => cells.find(isFree) ?? [])
        : [...info.names.keys()].filter(isFree);
    const state = { ...facts, marks, legal, threats: [], priorities: [], open: none, made: none };
    this.#board.show({ info, gravity, edits: true, state, side, playable });
    for (const [place, brush] of this.#brushes.entries()) brush.ariaPressed = `${BRUSHES[place][0] === this.#brush}`;
    this.#showStatus();
  }

  #showStatus() {
    const [{ problem }, aim] = [this.#check, this.#board.aim];
    const advice = aim?.byTouch ? `Tap ${this.#draft.info.names[aim.cell]} again` : "Choose a cell to place or remove";
    this.#status.show({
      headline: "Set up a position",
      detail: problem || advice,
      tone: problem ? "warning" : undefined,
    });
    enable(this.#done, !problem);
  }
}
