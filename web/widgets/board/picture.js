// A small, still picture of some pieces on 4×4×4.

import { boardInfo } from "../../core/boards.js";
import { h } from "../../core/dom.js";
import { dress } from "../../scene/dress.js";
import { extent, project } from "../../scene/project.js";
import { Viewport } from "../../scene/viewport.js";

/**
 * The cells of X's line, and of any other pieces, by name.
 * @typedef {{look: "shelves" | "pegs", line?: string, x?: string, o?: string, loses?: boolean}} Example
 */

/**
 * @param {Example} example
 * @param {AbortSignal} signal
 * @param {string} [label] Without one, it is only an ornament.
 */
export function picture({ look, line = "", x = "", o = "", loses = false }, signal, label) {
  const canvas = h("canvas", label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" });
  const viewport = new Viewport(canvas, signal);
  boardInfo("4x4x4").then((info) => {
    const { stage, reach } = info[look] ?? info.shelves;
    const marks = info.names.map((name) => (`${line} ${x}`.includes(name) ? "x" : o.includes(name) ? "o" : "."));
    const cells = line.split(" ").map((name) => info.names.indexOf(name));
    const scene = dress(stage, {
      marks: marks.join(""),
      last: null,
      aim: null,
      warnings: [],
      made: line ? [{ side: "x", cells, wins: !loses, loses }] : [],
    });
    // The labels would crowd so small a picture.
    scene.parts = scene.parts.filter((part) => scene.models[part.model].paints[0].role !== "label");
    const [left, bottom, right, top] = extent(project(scene, stage.home));
    viewport.frame({ home: stage.home, frame: [left, bottom, right, top], reach });
    viewport.show(() => ({ scene, moving: false }));
  });
  return canvas;
}
