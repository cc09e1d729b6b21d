// What the twisty cube will look like once the server has heard of a change. The next snapshot has the last word.

/** @import { CubeAct, CubeKit, CubeSnapshot, Errand, Guide, Moment, Spin } from "./protocol.js" */

/** @typedef {{name: string, spin: Spin, words?: string}} Turn */
/**
 * `heard` is when its snapshot came, on this page's clock.
 * @typedef {Omit<CubeSnapshot, "turns"> & {turns: Turn[], kit: CubeKit, heard: number}} Cube
 */
/** @typedef {(CubeAct & {spin?: Spin}) | {errand: Errand}} Change A turn comes with its spin. */

/** @type {(snapshot: CubeSnapshot, kit: CubeKit) => Cube} */
export function cubeOf(snapshot, kit) {
  return { ...snapshot, turns: snapshot.turns.map((place) => snapshot.glossary[place]), kit, heard: performance.now() };
}

/** @param {Cube} cube */
export function isSolved({ stickers, size }) {
  return [...stickers].every((colour, at) => colour === stickers[at - (at % size ** 2)]);
}

/**
 * Turning the whole cube is no move.
 * @type {(cube: Cube, spin: Spin) => boolean}
 */
const isMove = ({ size }, { layers }) => layers[1] - layers[0] + 1 < size;

/** @param {Cube} cube */
export function movesOf(cube) {
  return cube.turns.slice(0, cube.made).filter(({ spin }) => isMove(cube, spin)).length;
}

/** @param {Spin} spin */
const quartersOf = ({ degrees }) => (((degrees / 90) % 4) + 4) % 4;

/** @param {Spin} spin */
const backwards = (spin) => ({ ...spin, degrees: -spin.degrees });

/** @type {(a: Spin, b: Spin) => boolean} */
const isSame = (a, b) => `${[a.axis, a.layers, quartersOf(a)]}` === `${[b.axis, b.layers, quartersOf(b)]}`;

/** @type {(cube: Cube, spins: Spin[]) => string} */
export function stickersAfter({ stickers, kit }, spins) {
  const colours = [...stickers];
  for (const spin of spins) {
    for (const places of kit.quarters[spin.axis].slice(spin.layers[0], spin.layers[1] + 1)) {
      for (let left = quartersOf(spin); left > 0; left--) {
        for (const [at, colour] of [...colours].entries()) colours[places[at]] = colour;
      }
    }
  }
  return colours.join("");
}

/**
 * After something new, the cubes that redo led to are reached by undo.
 * @param {Cube} cube
 */
const branched = (cube) => ({ ...cube, has_earlier: cube.has_earlier || cube.later_at !== null, later_at: null });

/** @type {(cube: Cube, wanted: number, at: Moment) => Cube} */
function seek(cube, wanted, at) {
  const made = Math.max(0, Math.min(wanted, cube.turns.length));
  if (made === cube.made) return cube;
  const spins = cube.turns.slice(Math.min(made, cube.made), Math.max(made, cube.made)).map(({ spin }) => spin);
  const stickers = stickersAfter(cube, made < cube.made ? spins.reverse().map(backwards) : spins);
  const next = { ...(made > (cube.later_at ?? made) ? branched(cube) : cube), made, stickers, finish: null };
  if (cube.timer.kind !== "running" || !isSolved(next)) return next;
  const { first } = cube.timer;
  return { ...next, timer: { kind: "stopped", millis: first?.clock === at.clock ? at.millis - first.millis : null } };
}

/** The server keeps no more on one cube. */
const MOST_TURNS = 5000;

/**
 * The turn with this spin, named as its button or its key is.
 * @type {(kit: CubeKit, spin: Spin) => Turn}
 */
function named({ buttons, keys }, spin) {
  const turns = [...buttons.flat(2), ...keys.flatMap(({ deeds }) => deeds.filter((it) => it?.kind === "turn"))];
  return { name: "", words: "Take the last turn back.", ...turns.find((it) => isSame(it.spin, spin)), spin };
}

/**
 * The turn that the guide asks for: its next, or the one that takes back a stray.
 * @type {(cube: Cube) => Turn | undefined}
 */
export function askedOf({ guide, turns, made, kit }) {
  if (!guide || made < guide.base) return undefined;
  return guide.strays ? named(kit, backwards(turns[made - 1].spin)) : turns[made];
}

/**
 * Puts two of a quarter turn in the place of the guide's next turn, since the keys have no half turns.
 * @type {(cube: Cube, guide: Guide, turn: Turn) => Cube}
 */
function split(cube, guide, turn) {
  const { kit, turns, made } = cube;
  const quarter = { ...named(kit, turn.spin), ...turn };
  let end = guide.base;
  /** @param {number} run */
  const lengthen = (run) => {
    end += run;
    return end - run <= made && made < end ? run + 1 : run;
  };
  const stages = guide.stages.map((stage) => ({ ...stage, runs: stage.runs.map(lengthen) }));
  const own = made - guide.base;
  const second_quarters = [...guide.second_quarters.map((at) => (at > own ? at + 1 : at)), own + 1];
  return { ...cube, turns: turns.toSpliced(made, 1, quarter, quarter), guide: { ...guide, stages, second_quarters } };
}

/** @type {(cube: Cube, strays: number, at: Moment) => Cube} */
function takeBack(cube, strays, at) {
  if (!cube.guide || strays === 0) return cube;
  const back = seek(branched(cube), cube.made - strays, at);
  const guide = { ...cube.guide, strays: cube.guide.strays - strays };
  return { ...back, turns: back.turns.toSpliced(back.made, strays), guide };
}

/** @param {Cube} cube */
function closeGuide(cube) {
  return { ...(cube.guide?.strays ? { ...branched(cube), turns: cube.turns.slice(0, cube.made) } : cube), guide: null };
}

/**
 * `src/play/cube/mod.rs` has the reasons.
 * @type {(cube: Cube, turn: Turn, at: Moment) => Cube}
 */
function make(cube, turn, at) {
  const [{ guide, turns, made, kit }, asked] = [cube, askedOf(cube)];
  if (guide && asked) {
    const isHalfWay = isSame(asked.spin, { ...turn.spin, degrees: 2 * turn.spin.degrees });
    if (isSame(asked.spin, turn.spin)) return guide.strays ? takeBack(cube, 1, at) : seek(cube, made + 1, at);
    if (isHalfWay && guide.strays) return make(takeBack(cube, 1, at), named(kit, backwards(turn.spin)), at);
    if (turns.length < MOST_TURNS) {
      if (isHalfWay) return seek(split(cube, guide, turn), made + 1, at);
      const strayed = { ...cube, turns: turns.toSpliced(made, 0, turn), guide: { ...guide, strays: guide.strays + 1 } };
      const next = seek(strayed, made + 1, at);
      return guide.kind !== "algorithm" && isSolved(next) && isMove(cube, turn.spin) ? closeGuide(next) : next;
    }
  }
  const starts = cube.timer.kind === "ready" && isMove(cube, turn.spin);
  const timer = starts ? { kind: /** @type {const} */ ("running"), first: at, about: 0 } : cube.timer;
  return seek({ ...cube, turns: [...turns.slice(0, made), turn], guide: null, timer }, made + 1, at);
}

/**
 * Gives nothing if the change brings another cube, which only the server knows.
 * @param {Cube} cube
 * @param {Change} change
 * @returns {Cube | undefined}
 */
export function forecast(cube, change) {
  if ("errand" in change) return change.errand.type === "guide" ? closeGuide(cube) : undefined;
  const [{ action, at, spin }, strays] = [change, cube.guide?.strays ?? 0];
  switch (action.type) {
    case "turn":
      return spin && make(branched(cube), { name: action.turn, spin }, at);
    case "undo":
      if (strays) return takeBack(cube, 1, at);
      return cube.made === 0 && cube.has_earlier ? undefined : seek(cube, cube.made - 1, at);
    case "redo":
      if (cube.made === cube.later_at) return undefined;
      return strays ? takeBack(cube, 1, at) : seek(cube, cube.made + 1, at);
    case "seek":
      return seek(takeBack(cube, strays, at), action.made, at);
    case "give-up":
      return cube.ranked ? { ...cube, ranked: false } : cube;
    case "close-guide":
      return closeGuide(cube);
  }
}

/**
 * Whether the turns that stand on one cube stand on another too.
 * @type {(cube: Cube, other: Cube) => boolean}
 */
export function leadsTo({ scramble, turns, made }, other) {
  if (scramble !== other.scramble || made > other.made) return false;
  return turns.slice(0, made).every(({ spin }, place) => isSame(spin, other.turns[place].spin));
}

/**
 * The one turn that leads from a cube to the next, if there is one.
 * @param {Cube} before
 * @param {Cube} after
 * @returns {Turn | undefined}
 */
export function turnBetween(before, after) {
  if (before.kit !== after.kit || Math.abs(after.made - before.made) !== 1) return undefined;
  const undone = before.turns[after.made];
  const turn =
    after.made > before.made ? after.turns[before.made] : { name: `Undo ${undone.name}`, spin: backwards(undone.spin) };
  return stickersAfter(before, [turn.spin]) === after.stickers ? turn : undefined;
}
