// Asks the league how things stand, again and again. `league/live.rs` writes the answer.

import { pause } from "../core/pause.js";

/** @import { Cell, Side } from "../core/protocol.js" */

/**
 * @typedef {{shape: string, marks: string, first: Side, gravity: boolean, decisive: boolean}} Start
 * @typedef {{name: string, points: number, games: number, forfeits: number, withdrawn: boolean}} Row
 * @typedef {{name: string, against: string, reason: string}} Lapse
 * @typedef {{round: number, x: string, o: string, moves: Cell[], opening: number, lines: number[], thinking: number,
 *   result: string | null, forfeit: [Side, string] | null}} Game
 * @typedef {{champion: string | null, final: import("../report/contest.js").Finalist[]}} Result
 * @typedef {{title: string, start: Start, played: number, planned: number, swiss: [number, number] | null,
 *   standings: Row[], games: Game[], forfeits: Lapse[], finals: Game[], result: Result | null}} Live
 */

const PAUSE_MS = { usual: 250, lost: 1000 };
const PATIENCE_MS = 4000;

/**
 * @param {{hear: (live: Live) => Promise<void>, reach: (isReached: boolean) => void}} on
 */
export async function follow(on) {
  for (let last = ""; ; ) {
    const text = await fetch("/api/league", { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    on.reach(text !== null);
    // It is `null` until the league has begun.
    const live = text === null || text === last ? null : JSON.parse(text);
    last = text ?? last;
    if (live) await on.hear(live);
    await pause(text === null ? PAUSE_MS.lost : PAUSE_MS.usual);
  }
}
