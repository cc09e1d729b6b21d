// Generated from src/service/protocol.rs by `QUBIK_UPDATE=1 cargo test`.

export type Action = { "type": "place", cell: Cell, } | { "type": "undo" } | { "type": "redo" } | { "type": "new-game", setup: Setup, } | { "type": "accept", offer: Offer, } | { "type": "join" } | { "type": "resign" } | { "type": "call-off" } | { "type": "propose", wish: Wish, } | { "type": "agree", wish: Wish, } | { "type": "decline" };

export type Aim = { "goal": string } | { "target": string };

export type Anchor = { at: Point, marking_group: number, piece_group: number, };

export type BoardInfo = { shape: Shape, names: Array<string>, lines: Array<Array<Cell>>, grids: Array<FlatGrid>,
/**
 * Empty unless the shape can have gravity.
 */
columns: Array<Column>, shelves: BoardScene, wire: BoardScene, pegs: BoardScene | null, };

export type BoardScene = { stage: Scenery,
/**
 * Left, bottom, right and top of a full board, seen from the opening camera.
 */
frame: [number, number, number, number],
/**
 * The least and greatest distance of the eye. At the least it is still outside the board.
 */
reach: [number, number], };

export type BoardState = {
/**
 * How many moves led to it.
 */
moves: number,
/**
 * One of `.xo#` for each cell.
 */
marks: string, last: Cell | null,
/**
 * `None` when the game is over.
 */
turn: Side | null, winner: Side | null,
/**
 * The cells that can be played. There are none once the game is over.
 */
legal: Array<Cell>,
/**
 * The lines that each side can still complete.
 */
open: BySide<Array<number>>, made: BySide<Array<number>>,
/**
 * Whether the lines made ended the game.
 */
decisive: boolean,
/**
 * Among the legal cells, where the side that is waiting would complete a line. Under avoid-line, where the side to
 * move would, and so lose.
 */
threats: Array<Cell>,
/**
 * Whether the side to move can end the game first, so that there is nothing to block.
 */
wins_first: boolean,
/**
 * In a match against the learner, each free cell's worth to it.
 */
priorities: Array<[Cell, number]>, };

export type BotInfo = { bot: Computer, title: string, character: string, };

export type BySide<T> = { x: T, o: T, };

export type Camera = {
/**
 * Degrees round the upright axis. More moves the eye to the right.
 */
yaw: number,
/**
 * Degrees above the level.
 */
pitch: number, distance: number, };

export type Cause = { "kind": "match", game: GameId, made: number, conceded: number, } | { "kind": "edit" } | { "kind": "reset" };

export type Cell = number;

export type Chapter = { topic: Topic, name: string, aim: string, algorithms: Array<Named>, };

export type ClockState = { control: TimeControl, left: BySide<number>, running: Side | null,
/**
 * How long it waits before it runs.
 */
delay: number, };

export type Column = { name: string,
/**
 * From the bottom.
 */
cells: Array<Cell>, };

export type Commentary = { headline: string,
/**
 * A sentence or two.
 */
words: string, };

export type Computer = string;

export type Contents = { syllabus: Syllabus, name: string, about: string, chapters: Array<Chapter>, };

export type CubeAct = { action: Handling, at: Moment, };

export type CubeKey = {
/**
 * What it types on a QWERTY keyboard.
 */
mark: string,
/**
 * Its place, as a browser's `KeyboardEvent.code` names it.
 */
code: string, hand: Hand | null,
/**
 * What it does at each depth of that hand, from one layer on.
 */
deeds: Array<Deed | null>, };

export type CubeKit = { scene: CubeScene,
/**
 * Rows of turns, each clockwise, anticlockwise and half way.
 */
buttons: Array<Array<[NamedTurn, NamedTurn, NamedTurn]>>,
/**
 * Row by row, as on the keyboard.
 */
keys: Array<CubeKey>,
/**
 * The name and the title of each goal that a search can have.
 */
goals: Array<[string, string]>,
/**
 * By axis and then by layer, where each sticker goes in a spin of 90 degrees. With these a page shows a turn
 * before the service has heard of it.
 */
quarters: [Array<Array<number>>, Array<Array<number>>, Array<Array<number>>],
/**
 * The methods that are taught on this size.
 */
lessons: Array<Contents>, };

export type CubeScene = { size: Size,
/**
 * In the order of the stickers.
 */
facets: Array<Facet>,
/**
 * By axis, then by layer.
 */
slabs: [Array<Slab>, Array<Slab>, Array<Slab>],
/**
 * For the faces U R F D L B.
 */
colours: [Role, Role, Role, Role, Role, Role], home: Camera,
/**
 * Left, bottom, right and top of a picture from `home` that holds the cube however it turns.
 */
frame: [number, number, number, number], reach: [number, number], };

export type CubeSnapshot = { revision: number, authors: Array<[PageId, number]>, size: Size, stickers: string, scramble: string,
/**
 * Each different turn, once.
 */
glossary: Array<NamedTurn>,
/**
 * Places in the glossary. The first `made` stand, and redo would make the rest.
 */
turns: Array<number>, made: number, guide: Guide | null, timer: TimerState, ranked: boolean, finish: Finish | null,
/**
 * Whether undo can go on to another cube, and after how many turns redo does.
 */
has_earlier: boolean, later_at: number | null,
/**
 * Whether the cube that undo would bring back was left unsolved.
 */
left_unfinished: boolean, times: Times, link: string, unreadable: string | null, };

export type Deed = { "kind": "turn" } & NamedTurn | { "kind": "reach", depth: number, deeper: boolean, };

export type Drag = {
/**
 * The way that the sticker sets off, as long as a drag of a quarter turn.
 */
along: Point, spin: Spin,
/**
 * The notation for one, two and three quarter turns.
 */
turns: [string, string, string], };

export type Ending = "enough" | "no-more" | "out-of-time";

export type Entry = { "kind": "game", id: GameId, updated: number, summary: Summary, } | { "kind": "unreadable", id: GameId, reason: string, };

export type Errand = { "type": "reset", size: Size, } | { "type": "scramble" } | { "type": "exercise", topic: Topic, } | { "type": "open", link: string, } | { "type": "paint", stickers: string, } | { "type": "guide", method: Method, };

export type Export = { text: string,
/**
 * What follows the page's address.
 */
link: string, };

export type Face = "U" | "R" | "F" | "D" | "L" | "B";

export type Facet = {
/**
 * Its layer along each axis.
 */
layers: [number, number, number], centre: Point, plastic: Array<Point>, sticker: Array<Point>,
/**
 * Its whole square, gaps and all, which catches the pointer.
 */
target: Array<Point>, drags: Array<Drag>,
/**
 * Its column and row in the net.
 */
net: [number, number], };

export type Fault = "win" | "draw";

export type Findings = {
/**
 * Shortest first, each with its length.
 */
answers: Array<[string, number]>,
/**
 * Every shorter answer has been given.
 */
length: number,
/**
 * What it is busy with, as a headline.
 */
doing: string, ending: Ending | null, };

export type Finish = "timed" | "unranked" | "other-clock" | "no-space";

export type FirstMove = "mine" | "theirs" | "random";

export type Fix = { swapped: [Face, Face] | null, turned: Array<[Face, number]>, stickers: string, };

export type FlatGrid = {
/**
 * Empty in two dimensions.
 */
name: string, down: number, across: number, rows: Array<Array<Cell>>, };

export type Forfeit = { "by": "resignation", "loser": Side } | { "by": "time", "loser": Side };

export type Frame = { width: number, height: number,
/**
 * In Base64: three bytes a pixel, in rows from the top.
 */
rgb: string, };

export type FriendRequest = { token: SeatToken,
/**
 * Those of a room to make.
 */
terms: Terms | null, };

export type FromClient = { "type": "act", game: GameId, revision: number, action: Action, } | { "type": "peek", moves: number, } | { "type": "ask", id: number, request: Request, } | { "type": "cancel", id: number, } | { "type": "enter", room: string, token: SeatToken, } | { "type": "leave" } | { "type": "watch-cube" } | { "type": "act-on-cube", seen: Seen, batch: Array<CubeAct>, } | { "type": "ping" };

export type GameId = string;

export type Goal = "first-line" | "most-lines" | "avoid-line";

export type Group = {
/**
 * x, y or z, from 0. It is the same for every group of a scene.
 */
axis: number, low: number, high: number, };

export type Guide = { kind: GuideKind,
/**
 * How many of the cube's turns come before it.
 */
base: number, stages: Array<GuideStage>,
/**
 * How many of the last turns that stand were not asked for. They are in no run, and go when they are taken back.
 */
strays: number,
/**
 * Which of its own turns are the second quarters of half turns that were made in two. Each pair counts as one turn.
 */
second_quarters: Array<number>,
/**
 * That of a lesson.
 */
syllabus: Syllabus | null,
/**
 * The one stage that the cube was made to need.
 */
exercise: Topic | null,
/**
 * An algorithm as it was written.
 */
text: string | null, };

export type GuideKind = "solution" | "lesson" | "play-back" | "algorithm";

export type GuideNote = { title: string, words: string, sight: Sight | null, };

export type GuideStage = { name: string, aim: string,
/**
 * The length of each run of turns that belong together, such as one of a lesson's algorithms.
 */
runs: Array<number>,
/**
 * One for each run, or none.
 */
notes: Array<GuideNote>, };

export type Hand = "left" | "right";

export type Handling = { "type": "turn", turn: string, } | { "type": "undo" } | { "type": "redo" } | { "type": "seek", made: number, } | { "type": "close-guide" } | { "type": "give-up" };

export type Hint = {
/**
 * What there is to find, as a sentence that names no cell.
 */
news: string,
/**
 * Empty if the cell is on no live line, and under avoid-line, where no line is the move's reason.
 */
line: Array<Cell>, cell: Cell, };

export type HistoryPage = {
/**
 * From 1. A page past the end gives the last.
 */
page: number, pages: number, total: number, games: Array<Entry>, tallies: Array<Tally>, };

export type Ink = { "kind": "fill" } | { "kind": "stroke", width: number, } | { "kind": "text", text: string, height: number, };

export type Invitation = { link: string,
/**
 * The link's QR code, as rows of `#` for dark and `.` for light.
 */
code: Array<string>, reach: Reach, };

export type Judgement = { "kind": "sound" } | { "kind": "mistake", threw_away: Fault, better: Cell, } | { "kind": "unsettled" };

export type Kit = { piece: BySide<number>,
/**
 * The piece that a click would place.
 */
ghost: BySide<number>, block: number,
/**
 * What the number of a move in a chain is written on: square for X, round for O.
 */
badge: BySide<number>,
/**
 * What a value is written on, where it would be hard to read without.
 */
plaque: number | null,
/**
 * The rest mark the cell itself, and lie under its piece. This one is for a cell that can be played under gravity,
 * unless the look makes that plain.
 */
playable: number | null, lit: BySide<number>, aim: BySide<number>, last: number, warning: number, won: number,
/**
 * On a line that loses the game.
 */
lost: number,
/**
 * A move that wins, or a cell of a line to look at.
 */
advised: number, };

export type Learner = { weights: Weights,
/**
 * The latest changes, oldest first.
 */
lessons: Array<Lesson>,
/**
 * Of the last one.
 */
explanation: string | null, };

export type Lesson = { cause: Cause, before: Weights, after: Weights, };

export type Lobby = {
/**
 * The room that was asked for.
 */
made: RoomId | null,
/**
 * Where this browser waits for a friend or is playing one or has just done so.
 */
rooms: Array<Ongoing>, };

export type Look = "shelves" | "wire" | "pegs";

export type MatchResult = {
/**
 * `None` if it was drawn.
 */
winner: Side | null,
/**
 * Over both games.
 */
lines: BySide<number>, forfeit: Forfeit | null, };

export type Menu = { games: Array<NamedGame>, shapes: Array<ShapeInfo>, bots: Array<BotInfo>,
/**
 * That of a first game.
 */
usual: Setup,
/**
 * Whether a friend can join by link. If not, games with one go by correspondence.
 */
rooms: boolean,
/**
 * The memory that the cube's big table takes while it is built.
 */
table_megabytes: number,
/**
 * The learner's thresholds, in lines over a match: its own, and the person's.
 */
too_few: number, too_many: number, most_import_bytes: number, most_imported_games: number, };

export type Method = { "kind": "solve" } | { "kind": "shortest", turns: string, at_least: number, } | { "kind": "teach", syllabus: Syllabus, } | { "kind": "algorithm", text: string, };

export type Mode = { "kind": "classic" } | { "kind": "handicap", level: Rung, } | { "kind": "match" };

export type Model = { paints: Array<Paint>,
/**
 * Whether its points are in the eye's axes, so that it always faces the viewer.
 */
faces_eye: boolean, };

export type Moment = { clock: PageId, millis: number, };

export type Named = { name: string, turns: string, };

export type NamedGame = {
/**
 * As one word, to be typed.
 */
name: string, title: string,
/**
 * What it is, in a few words.
 */
about: string, shape: Shape, goal: Goal, gravity: Placement, fair: boolean, has_puzzles: boolean, };

export type NamedTurn = { name: string, words: string, spin: Spin, };

export type Numerals = { lift: number, height: number, };

export type Offer = "play-again" | "second-game" | "next-match" | "next-level" | "new-deal" | "same-deal" | "show-win";

export type Ongoing = { room: RoomId, stage: RoomStage, setup: Setup,
/**
 * Whether it is the second game of a match.
 */
second: boolean, side: Side, own_turn: boolean,
/**
 * Once the game is over: of the match, if it has ended that.
 */
winner: Side | null, forfeit: Forfeit | null,
/**
 * Whether the friend is waiting for an answer.
 */
asked: boolean,
/**
 * Whether it is a match whose second game is still to come.
 */
half_time: boolean, };

export type Onward = {
/**
 * The number of moves made once it is.
 */
made: number, title: string, };

export type PageId = number;

export type Paint = { role: Role, ink: Ink, paths: Array<Array<Point>>,
/**
 * Whether its polygons stop the pointer.
 */
solid: boolean, };

export type Painting = { cause: string, suspects: Array<number>, fixes: Array<Fix>, };

export type Part = {
/**
 * Its place in [`Scene::models`].
 */
model: number, at: Point,
/**
 * Its place in [`Scene::groups`].
 */
group: number,
/**
 * What a click on it means.
 */
pick: Cell | null, };

export type Placement = boolean;

export type Point = [number, number, number];

export type Posed = {
/**
 * What follows `#puzzles=`.
 */
puzzle: string,
/**
 * Its position as a game's link, for the analysis board.
 */
game: string, shape: Shape, goal: Goal, gravity: boolean, length: number,
/**
 * After the moves already played.
 */
board: BoardState, task: Commentary, standing: Standing, };

export type Proposal = { wish: Wish, by: Side, declined: boolean, };

export type Purpose = "line" | "losing" | "fork" | "threat" | "forced" | "quiet";

export type PuzzleChoice = { "kind": "next", length: number | null,
/**
 * Whether it is of Score Four.
 */
gravity: boolean, } | { "kind": "daily" } | { "kind": "link", puzzle: string,
/**
 * The player's moves in an attempt that is taken up again.
 */
played: Array<Cell>, };

export type Query = {
/**
 * With `?` for each that is ignored.
 */
stickers: string, aim: Aim,
/**
 * If it is blank, the usual ones.
 */
turns: string, adjusts: boolean, };

export type Reach = { "kind": "this-computer", command: string, } | { "kind": "offline" } | { "kind": "network" } | { "kind": "public" };

export type Reading = { "kind": "turns", count: number, order: string,
/**
 * The inverse and the simplified form, unless there are too many turns to play.
 */
rewritten: [string, string] | null,
/**
 * The link of the cube to begin with, if the text gives one, and the turns to play on it, as written.
 */
start: string | null, played: string, note: string | null, } | { "kind": "state", size: Size, link: string, note: string | null, } | { "kind": "mistake", message: string, span: [number, number] | null,
/**
 * Whether it is a whole state, of an impossible cube.
 */
can_be_mended: boolean, };

export type Remark = {
/**
 * What the last move threw away, or else what the position is worth. It has no full stop.
 */
words: string,
/**
 * `??` or `?`, if the last move was a mistake.
 */
sign: string | null, onward: Onward | null, retry: Retry | null,
/**
 * What trying again from here would do, or why it cannot be done.
 */
terms: string, };

export type Replay = { summary: Summary, first: Side, moves: Array<Cell>,
/**
 * The start, and the position after each move.
 */
boards: Array<BoardState>, export: Export,
/**
 * How a pasted board was read, if it may have been meant another way.
 */
note: string | null, };

export type Reply = { "type": "cube-errand", "value": null } | { "type": "delete-time", "value": null } | { "type": "algorithm-link", "value": string } | { "type": "read-algorithm", "value": Reading } | { "type": "read-state", "value": string } | { "type": "check-painting", "value": Painting | null } | { "type": "find-face", "value": Sighting | null } | { "type": "decide-colours", "value": Scanned } | { "type": "shortest", "value": Shortest } | { "type": "find", "value": Findings } | { "type": "friends", "value": Lobby } | { "type": "history", "value": HistoryPage } | { "type": "export", "value": Export } | { "type": "import", "value": number } | { "type": "replay", "value": Replay } | { "type": "open-link", "value": Replay } | { "type": "play-on", "value": null } | { "type": "begin", "value": null } | { "type": "resume", "value": null } | { "type": "correspond", "value": null } | { "type": "receive", "value": string | null } | { "type": "delete", "value": null } | { "type": "set-weights", "value": null } | { "type": "explore", "value": Replay } | { "type": "analyse", "value": Values } | { "type": "explain", "value": Array<Step> } | { "type": "review", "value": Reviewed } | { "type": "try-again", "value": null } | { "type": "hint", "value": Hint } | { "type": "puzzle", "value": Posed } | { "type": "try-puzzle", "value": Tried };

export type Request = { "type": "cube-errand", seen: Seen, errand: Errand, } | { "type": "delete-time", size: Size, millis: number, } | { "type": "algorithm-link", text: string, } | { "type": "read-algorithm", text: string, size: Size, } | { "type": "read-state", text: string, } | { "type": "check-painting", stickers: string, } | { "type": "find-face", picture: Frame, size: Size | null, others: Array<Array<[number, number, number]> | null>, } | { "type": "decide-colours", colours: Array<[number, number, number]>, } | { "type": "shortest", without_table: boolean, } | { "type": "find", query: Query, } | { "type": "friends", request: FriendRequest, } | { "type": "history", page: number, } | { "type": "export", game: GameId, } | { "type": "import", text: string, } | { "type": "replay", game: GameId, } | { "type": "open-link", link: string, } | { "type": "play-on", link: string, moves: number, } | { "type": "begin", setup: Setup, } | { "type": "resume", game: GameId, } | { "type": "correspond", shape: Shape, goal: Goal, gravity: Placement, fair: boolean, side: Side, } | { "type": "receive", link: string, } | { "type": "delete", game: GameId, } | { "type": "set-weights", weights: Weights | null, } | { "type": "explore", text: string, branch: [number, Cell] | null, } | { "type": "analyse", link: string, moves: number, deep: boolean, } | { "type": "explain", link: string, moves: number, cell: Cell, } | { "type": "review", link: string, player: Side | null, deep: boolean, } | { "type": "try-again", link: string, moves: number, side: Side, } | { "type": "hint" } | { "type": "puzzle", choice: PuzzleChoice, } | { "type": "try-puzzle", puzzle: string, played: Array<Cell>, cell: Cell | null,
/**
 * Whether any of the moves played was given away.
 */
shown: boolean, };

export type Retry = {
/**
 * How many of the game's moves stand.
 */
moves: number,
/**
 * The person's.
 */
side: Side,
/**
 * The title of the bot on the other side.
 */
opponent: string, };

export type Reviewed = {
/**
 * For the side of the first tally: the start, and the position after each move.
 */
positions: Array<Valued>, moves: Array<Judgement>,
/**
 * The player's own first, each as the number of moves made once it is.
 */
mistakes: Array<number>,
/**
 * What to say of each side's moves, the player's first.
 */
tallies: [[Side, string], [Side, string]],
/**
 * For each of the positions.
 */
remarks: Array<Remark>,
/**
 * The greatest score that a graph must have room for.
 */
scale: number, complete: boolean, };

export type Role = string;

export type RoomId = string;

export type RoomStage = "waiting" | "playing" | "over" | "called-off";

export type RoomState = { id: RoomId, stage: RoomStage,
/**
 * The page's own, or `None` if it is watching.
 */
side: Side | null, free: Side | null, present: BySide<boolean>, watchers: number, clock: ClockState | null, proposal: Proposal | null, can_take_back: boolean, can_call_off: boolean,
/**
 * Whether a rematch would be the second game of this match.
 */
half_time: boolean,
/**
 * Once the game is over.
 */
export: Export | null, };

export type Rung = 1 | 2 | 3;

export type Scanned = {
/**
 * If they are clear but make no cube, they are as they look: checking the painting then gives the cause and the fixes.
 */
stickers: string, doubtful: Array<number>, };

export type Scene = { models: Array<Model>, groups: Array<Group>, parts: Array<Part>, };

export type Scenery = { scene: Scene, kit: Kit,
/**
 * By cell index.
 */
anchors: Array<Anchor>,
/**
 * The group for lines, which lie over everything so that they can be followed from end to end.
 */
line_group: number, line_width: number, numerals: Numerals,
/**
 * The height from which a piece is seen to fall. With none, it is only set down.
 */
drop_from: number | null,
/**
 * The opening camera, from which no cell hides another.
 */
home: Camera, };

export type Score = { wins: BySide<number>, draws: number, };

export type SeatToken = string;

export type Seen = { page: PageId, revision: number, };

export type Setup = { mode: Mode, shape: Shape, goal: Goal, gravity: Placement,
/**
 * Whether each game begins from a few pieces that leave it drawn with best play. Only classic 4x4x4 can.
 */
fair: boolean,
/**
 * `None` is a friend at the same screen.
 */
opponent: Computer | null, starter: Starter, };

export type Shape = string;

export type ShapeInfo = { shape: Shape, dimensions: number, lines: number,
/**
 * Whether it may have gravity.
 */
gravity: boolean,
/**
 * Whether it may have a fair start, under first-line with no gravity.
 */
fair: boolean, };

export type Shortest = {
/**
 * The best solution so far, and its length.
 */
turns: string, length: number,
/**
 * No solution is shorter than this. It equals `length` once that is proved.
 */
at_least: number,
/**
 * The part that is over, from 0 to 1, of this depth or of the table that is being built.
 */
done: number,
/**
 * The size of that table.
 */
building_megabytes: number | null,
/**
 * Why the search is slower than it could be, as a clause.
 */
hindrance: string | null,
/**
 * After this long it gives the best so far.
 */
most_seconds: number | null, };

export type Side = "x" | "o";

export type Sight = {
/**
 * For each sticker: `*` if the words are about it, `.` if it does not matter yet, or else `-`. These go with the
 * stickers as they are turned.
 */
marks: string,
/**
 * Where the marked pieces are to go. These stay where they are.
 */
homes: Array<number>,
/**
 * The side to look from. The front is always in view, since the words count on it.
 */
from_left: boolean, from_below: boolean, };

export type Sighting = { size: Size,
/**
 * Clockwise from the top left.
 */
corners: [[number, number], [number, number], [number, number], [number, number]], centres: Array<[number, number]>, colours: Array<[number, number, number]>,
/**
 * Which of the other faces it looks like.
 */
repeats: number | null, };

export type Size = number;

export type Slab = { group: Group,
/**
 * What shows between the little cubes.
 */
core: Array<Array<Point>>,
/**
 * The little cubes' inner faces on its negative and positive side, which show when it parts from a neighbour.
 */
cuts: [Array<Array<Point>>, Array<Array<Point>>], };

export type Snapshot = { id: GameId, revision: number, setup: Setup,
/**
 * `None` for a side that a person plays.
 */
bots: BySide<Computer | null>, first: Side, moves: Array<Cell>, board: BoardState, score: Score, can_undo: boolean, can_redo: boolean,
/**
 * With their titles, the likeliest first.
 */
offers: Array<[Offer, string]>,
/**
 * In the second game of a match, each side's lines in the first.
 */
first_game: BySide<number> | null,
/**
 * Who won the match, once its second game is over.
 */
match_winner: Side | null,
/**
 * Whether the solver is showing how a deal is won.
 */
demonstration: boolean, learner: Learner | null,
/**
 * The levels of the ladder that have been won.
 */
cleared: Array<Rung>,
/**
 * Why nothing is being saved.
 */
unsaved: string | null,
/**
 * Why the last move was not the opponent's own.
 */
notice: string | null, forfeit: Forfeit | null,
/**
 * In a game by link.
 */
room: RoomState | null,
/**
 * In a game by correspondence: the friend's side, and the link to send them.
 */
letter: [Side, string] | null, };

export type SolveTime = { millis: number, moves: number, };

export type Spin = {
/**
 * x, y or z, from 0.
 */
axis: number,
/**
 * The first and last layer that move, counted from the axis's negative end.
 */
layers: [number, number],
/**
 * Anticlockwise as seen from the axis's positive end.
 */
degrees: number, };

export type Standing = { next_length: number, solved: number, tried: number,
/**
 * Solved since the last miss.
 */
streak: number,
/**
 * Whether the first try at the puzzle in hand solved it.
 */
first_try: boolean | null, };

export type Starter = "x" | "o" | "alternate";

export type Step = { cell: Cell, side: Side, purpose: Purpose,
/**
 * The purpose, as it is shown.
 */
words: string, };

export type Summary = { shape: Shape, goal: Goal, gravity: boolean,
/**
 * Whether it began from a fair start.
 */
fair: boolean, mode: Mode,
/**
 * Whether it is the second game of a match.
 */
second: boolean,
/**
 * In either game of a match, once that is over.
 */
match_result: MatchResult | null,
/**
 * A bot's title, or the name in an imported record.
 */
names: BySide<string | null>,
/**
 * Whether it was brought into the history and not played on, so that neither player need be the visitor.
 */
imported: boolean, by_link: boolean, moves: number, over: boolean, winner: Side | null, forfeit: Forfeit | null,
/**
 * Whether it cannot be resumed, even to go on with its match.
 */
sealed: boolean,
/**
 * Whether a line ends the game. If not, the lines are its score.
 */
decisive: boolean, lines: BySide<number>, };

export type Syllabus = "beginner" | "cfop";

export type Tally = {
/**
 * A bot's name, `friend` for games by link, `link` if both players were this visitor, or `person` at one screen.
 */
opponent: string, wins: number, draws: number, losses: number, };

export type Terms = { mode: Mode, shape: Shape, goal: Goal, gravity: Placement, fair: boolean, first: FirstMove, clock: TimeControl | null, };

export type TimeControl = { seconds: number, increment: number, };

export type TimerState = { "kind": "ready" } | { "kind": "running", first: Moment | null, about: number, } | { "kind": "stopped", millis: number | null, };

export type Times = { count: number, best: number | null,
/**
 * As in competitions: of the last five, the mean of all but the fastest and the slowest, rounded.
 */
average_of_five: number | null,
/**
 * Newest first.
 */
latest: Array<SolveTime>, };

export type ToClient = { "type": "hello", menu: Menu, } | { "type": "game", snapshot: Snapshot, } | { "type": "cube", snapshot: CubeSnapshot, } | { "type": "cube-answer", revision: number, refusal: string | null, } | { "type": "shut-out", room: string, reason: string, } | { "type": "past", game: GameId, board: BoardState, } | { "type": "answer", refusal: string | null, } | { "type": "interim", id: number, reply: Reply, } | { "type": "reply", id: number, reply: Reply, } | { "type": "refusal", id: number, reason: string, } | { "type": "news" } | { "type": "pong" };

export type Topic = "bottom-cross" | "bottom-corners" | "middle-layer" | "top-cross" | "top-face" | "top-corners" | "top-edges" | "cross" | "pairs" | "oll" | "pll";

export type Tried = {
/**
 * The player's move, or the solution's.
 */
cell: Cell, verdict: Verdict, commentary: Commentary,
/**
 * After a move that is accepted, and after its reply.
 */
boards: Array<BoardState>,
/**
 * What there is to do now, unless the puzzle is finished.
 */
task: Commentary | null, standing: Standing, };

export type Valued = { kind: "win" | "draw" | "loss" | "estimate", label: string, words: string,
/**
 * The proved score or the estimate: from -1 to 1, or under most-lines a margin.
 */
score: number,
/**
 * Whether the score is proved. Under most-lines a win can be proved while its margin is an estimate.
 */
exact: boolean, within: number | null, };

export type Values = {
/**
 * For the side to move.
 */
position: Valued,
/**
 * Best first.
 */
cells: Array<[Cell, Valued]>,
/**
 * Whether more time would add nothing.
 */
complete: boolean, };

export type Verdict = { "kind": "solved" } | { "kind": "right", reply: Cell, } | { "kind": "slower", within: number | null, line: Array<Step>, } | { "kind": "wrong", loses: boolean, line: Array<Step>, } | { "kind": "unsettled" };

export type Weights = {
/**
 * The move completes the line.
 */
complete: number,
/**
 * It joins one's own single piece.
 */
join: number,
/**
 * The line is empty.
 */
empty: number,
/**
 * It stops the other side from completing the line.
 */
block_two: number,
/**
 * It blocks the other side's single piece.
 */
block_one: number, };

export type Wish = "takeback" | "rematch";
