// What the cube's screen says about a cube.

import { isSolved, movesOf } from "../../core/cube-forecast.js";
import { PAGE } from "../../core/cube-line.js";
import { counted, sentence } from "../../core/words.js";
import { FACES } from "../../scene/cube.js";
import { clock } from "./times.js";

/** @import { Cube } from "../../core/cube-forecast.js" */

const WHY_NO_TIME = {
  unranked: "Only a scramble solved by hand earns a time",
  "other-clock": "No time is saved, as the solve began in another tab or before a reload",
  "no-space": "No time is saved, as there is no more room for your data",
};

/**
 * @param {Cube} cube
 * @returns {import("../status.js").Report}
 */
export function cubeReport(cube) {
  const { finish, timer, times, unreadable } = cube;
  if (unreadable) return { headline: "Reset to begin again", detail: sentence(unreadable), tone: "warning" };
  if (finish === "timed") {
    const millis = timer.kind === "stopped" ? timer.millis : null;
    const record = times.count > 1 && millis === times.best ? "A new best!" : `Best ${clock(times.best)}`;
    const average = times.average_of_five === null ? "" : ` · Average of 5: ${clock(times.average_of_five)}`;
    const detail = `${counted(movesOf(cube), "move")} · ${record}${average}`;
    return { headline: `Solved in ${clock(millis)}`, detail, tone: "result" };
  }
  if (finish) return { headline: "Solved!", detail: WHY_NO_TIME[finish], tone: "result" };
  const [headline, detail] = standing(cube);
  return { headline, detail: cube.made === 0 && cube.left_unfinished ? "Undo brings back the last cube" : detail };
}

/** @param {Cube} cube */
function standing(cube) {
  const { ranked, timer } = cube;
  if (isSolved(cube)) return ["Solved", "Drag a sticker to turn, or the background to look round"];
  if (!ranked) return ["Free play", "Scramble for a time that counts"];
  if (timer.kind !== "running") return ["Scrambled", "The timer starts on your first turn"];
  if (timer.first?.clock === PAGE) return ["On the clock", "Solve it by hand, and your time is saved"];
  return ["On the clock", "It began in another tab or before a reload, so finishing here saves no time"];
}

/** @param {Cube} cube */
export function howToHold({ size, stickers, kit }) {
  /** @type {(face: string, place: number) => string} */
  const colour = (face, place) => kit.scene.colours[FACES.indexOf(stickers[FACES.indexOf(face) * size ** 2 + place])];
  const middle = (size ** 2 - 1) / 2;
  return size % 2
    ? `Centres: ${colour("F", middle)} in front, ${colour("U", middle)} on top.`
    : `Top front right corner: ${colour("F", size - 1)} in front, ${colour("U", size ** 2 - 1)} on top.`;
}
