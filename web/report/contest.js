// What a league's report and its live page say alike.

/** @typedef {{name: string, points: number, seconds: number}} Finalist */

/**
 * One of `.xo#` for each cell, after some moves from a start.
 * @param {{marks: string, first: string}} start
 * @param {number[]} moves
 */
export function marksAfter(start, moves) {
  const marks = [...start.marks];
  for (const [at, cell] of moves.entries()) marks[cell] = (at % 2 === 0) === (start.first === "x") ? "x" : "o";
  return marks;
}

/** @param {string} reason As the file of games has it. */
export function reasonWords(reason) {
  return reason.replaceAll("-", " ");
}

/** @param {Finalist[]} finalists */
export function finalWords([a, b]) {
  if (!a || !b) return "";
  const digits = Math.abs(a.seconds - b.seconds) < 1e-3 ? 6 : 3;
  const times = `${a.seconds.toFixed(digits)} s and ${b.seconds.toFixed(digits)} s`;
  const tie = a.points === b.points ? `, decided by less time (${times})` : "";
  return `Final: ${a.name} ${a.points}, ${b.name} ${b.points}${tie}.`;
}

/** @type {(count: number, noun: string) => string} */
export function countOf(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
