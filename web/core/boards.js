import { pause } from "./pause.js";

/** @import { BoardInfo } from "./protocol.js" */

/** @type {Map<string, Promise<BoardInfo>>} */
const fetched = new Map();

/**
 * The names, lines and scenes of a shape, fetched once. It keeps trying until the server answers.
 * @param {string} shape
 */
export function boardInfo(shape) {
  const info = fetched.get(shape) ?? fetchInfo(shape);
  fetched.set(shape, info);
  return info;
}

/**
 * @param {string} shape
 * @returns {Promise<BoardInfo>}
 */
async function fetchInfo(shape) {
  for (;;) {
    const info = await fetch(new URL(`../api/board/${shape}.json`, import.meta.url))
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (info) return info;
    await pause(1000);
  }
}

/** @param {string} shape */
export function shapeTitle(shape) {
  return shape.replaceAll("x", "×");
}
