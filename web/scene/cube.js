// Colours a twisty cube's scene and spins its layers. `src/view/cube.rs` is the other copy, and sends every polygon.

import { arrows, shrunk } from "./cube-cue.js";
import { pick, project } from "./project.js";

/** @import { Camera, CubeScene, Paint, Point, Scene, Spin } from "../core/protocol.js" */

/** The letters of stickers, in the order of the scene's colours. */
export const FACES = "URFDLB";
export const SIZES = [2, 3, 4, 5, 6, 7];

/** @type {(role: string, paths: Point[][]) => Paint} */
const filled = (role, paths) => ({ role, ink: { kind: "fill" }, paths, solid: role === "unseen" });

/**
 * @param {CubeScene} cube
 * @param {string} stickers
 * @param {Spin | null} spin How far some layers have got.
 * @param {import("./cube-cue.js").Cue} cue
 * @returns {Scene}
 */
export function dressCube({ facets, slabs, colours }, stickers, spin, { arrow, marks, homes } = {}) {
  const axis = (spin ?? arrow)?.axis ?? 1;
  /** @param {number} layer */
  const moves = (layer) => spin !== null && spin.layers[0] <= layer && layer <= spin.layers[1];
  const models = slabs[axis].map(({ core, cuts, group }, layer) => {
    const bared = cuts.flatMap((cut, side) => (moves(layer + (side ? 1 : -1)) === moves(layer) ? [] : cut));
    const [plastic, rims, dims] = [filled("plastic", bared), filled("marked", []), filled("dim", [])];
    const [faces, dots] = [colours.map((role) => filled(role, [])), [filled("core", []), filled("marked", [])]];
    for (const [sticker, facet] of facets.entries()) {
      if (facet.layers[axis] !== layer) continue;
      const mark = marks?.[sticker];
      (mark === "*" ? rims : plastic).paths.push(facet.plastic);
      faces[FACES.indexOf(stickers[sticker])].paths.push(
        mark === "*" ? shrunk(facet.sticker, facet, 0.8) : facet.sticker,
      );
      if (mark === ".") dims.paths.push(facet.sticker);
      // A home stays where it is while its layer turns.
      if (!homes?.includes(sticker) || moves(layer)) continue;
      for (const [inner, { paths }] of dots.entries()) paths.push(shrunk(facet.sticker, facet, inner ? 0.42 : 0.5));
    }
    const paints = [filled("core", core), plastic, rims, ...faces, dims, ...dots];
    if (arrow && !spin && arrow.layers[0] <= layer && layer <= arrow.layers[1]) {
      paints.push(filled("white", arrows(arrow, group, 0.025)), filled("core", arrows(arrow, group, 0)));
    }
    if (spin && moves(layer)) for (const paint of paints) paint.paths = spun(paint.paths, spin);
    return { paints, faces_eye: false };
  });
  return {
    models,
    groups: slabs[axis].map(({ group }) => group),
    parts: models.map((_, layer) => ({ model: layer, at: [0, 0, 0], group: layer, pick: null })),
  };
}

/**
 * @param {Point[][]} paths
 * @param {Spin} spin
 */
function spun(paths, { axis, degrees }) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
  /** @param {Point} point */
  const turn = (point) => {
    /** @type {Point} */
    const turned = [point[0], point[1], point[2]];
    turned[a] = point[a] * cos - point[b] * sin;
    turned[b] = point[a] * sin + point[b] * cos;
    return turned;
  };
  return paths.map((path) => path.map(turn));
}

/**
 * @param {Paint[]} paints Each is picked by its place in the list.
 * @param {Camera} camera
 */
function projectEach(paints, camera) {
  /** @type {Scene} */
  const scene = {
    models: paints.map((paint) => ({ paints: [paint], faces_eye: false })),
    groups: [{ axis: 1, low: 0, high: 0 }],
    parts: paints.map((_, model) => ({ model, at: [0, 0, 0], group: 0, pick: model })),
  };
  return project(scene, camera);
}

/**
 * The ways to drag the sticker at a point of the picture, each with a quarter turn's drag as it looks from here.
 * @param {CubeScene} cube
 * @param {Camera} camera
 * @param {number[]} point
 */
export function dragsAt({ facets }, camera, [x, y]) {
  const targets = facets.map(({ target }) => filled("unseen", [target]));
  const sticker = pick(projectEach(targets, camera), x, y);
  if (sticker === null) return [];
  const { centre, drags } = facets[sticker];
  return drags.map((drag) => {
    /** @type {(part: number) => Point} */
    const along = (part) => /** @type {Point} */ (centre.map((at, axis) => at + part * drag.along[axis]));
    const paths = [[along(-0.05), along(0.05)]];
    const [{ paths: seen }] = projectEach(
      [{ role: "", ink: { kind: "stroke", width: 0 }, paths, solid: false }],
      camera,
    );
    const [[fromX, fromY, toX, toY]] = seen;
    const length = Math.hypot(toX - fromX, toY - fromY);
    // A way that points at the eye looks short, and would spin wildly under the pointer.
    const quarter = Math.max(10 * length, 0.7 * Math.hypot(...drag.along));
    return { ...drag, way: [(toX - fromX) / length, (toY - fromY) / length], quarter };
  });
}
