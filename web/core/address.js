// The addresses of the screens that hold a game or a puzzle.

import { go, readdress } from "./router.js";

/** @typedef {{x: string, o: string}} Names What a screen calls a game's players. The visitor is "You". */

/**
 * The address of a game on another screen.
 * @param {"analysis" | "review"} screen
 * @param {string} link As in `#game=…`.
 * @param {number} [made] The moves to show, if not all.
 */
export function studyAddress(screen, link, made) {
  return link.replace("#game", `#${screen}`) + (made === undefined ? "" : `/${made}`);
}

/**
 * Opens a game on another screen. A link names no people, so their names go with this entry of the browser's history:
 * they outlast a reload, and are not shared.
 * @param {string} address From `studyAddress`.
 * @param {Names | undefined} names
 */
export function goWithNames(address, names) {
  go(address);
  history.replaceState({ version: 1, names }, "");
}

/** @returns {Names | undefined} */
export function namesBrought() {
  return history.state?.version === 1 ? history.state.names : undefined;
}

/**
 * The reverse of `studyAddress`.
 * @param {string} argument What follows the screen's name.
 */
export function readAddress(argument) {
  const [game, made] = argument.split("/");
  return { link: `#game=${game}`, made: /^\d+$/.test(made) ? Number(made) : Infinity };
}

/**
 * Keeps the address up to date. Browsers refuse many changes at once, so this waits for a lull.
 * @param {AbortSignal} signal
 */
export function addressKeeper(signal) {
  let [timer, last] = [0, -Infinity];
  signal.addEventListener("abort", () => clearTimeout(timer));
  /** @param {string} address */
  return (address) => {
    const keep = () => {
      readdress(address);
      last = performance.now();
    };
    clearTimeout(timer);
    const wait = last + 100 - performance.now();
    if (wait > 0) timer = setTimeout(keep, wait);
    else keep();
  };
}
