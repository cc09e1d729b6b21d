// The changes to the twisty cube that the server has not been seen to make. They outlast a reload.

import { recall, remember } from "./storage.js";

/** @import { Change } from "./cube-forecast.js" */

/**
 * @typedef {object} Outbox
 * @property {number} revision That of the cube which the first change was made on.
 * @property {Change[]} changes
 * @property {{page: number, count: number} | null} sent The first so many may have arrived, under this page's name.
 */

const KEY = "qubik.cube-1";
const ACTIONS = ["turn", "undo", "redo", "seek", "close-guide", "give-up"];

/** @param {unknown} value */
const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {any} change */
function isChange({ errand, action, at, spin }) {
  if (errand) return typeof errand.type === "string";
  if (!ACTIONS.includes(action.type) || !isCount(at.clock) || !isCount(at.millis)) return false;
  if (action.type !== "turn") return action.type !== "seek" || isCount(action.made);
  return typeof action.turn === "string" && spin.axis in [0, 1, 2] && spin.layers.every(isCount);
}

/** @returns {Outbox} */
export function loadOutbox() {
  try {
    const { revision, changes, sent } = JSON.parse(recall(KEY));
    const isSound = sent === null || (isCount(sent.page) && isCount(sent.count - 1) && sent.count <= changes.length);
    if (isSound && isCount(revision) && changes.every(isChange)) return { revision, changes, sent };
  } catch {
    // Nothing is kept, or nothing that can be read.
  }
  return { revision: 0, changes: [], sent: null };
}

/** @param {Outbox} outbox */
export function keepOutbox(outbox) {
  remember(KEY, outbox.changes.length ? JSON.stringify(outbox) : "");
}
