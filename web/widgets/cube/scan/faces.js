// The faces that a scan has taken so far, in the order of the holds, and which one it wants.

import { FACES } from "../../../scene/cube.js";
import { HOLDS, stageOf } from "../holds.js";

/** @import { Colours } from "./tiles.js" */

export class Faces {
  /** @type {(Colours | undefined)[]} */
  taken = HOLDS.map(() => undefined);
  /** @type {number | undefined} There is none once all are taken, until one is chosen to be taken again. */
  stage = 0;

  /**
   * What a picture of this stage is weighed against: all the other faces, and their size.
   * @param {number} stage
   * @returns {import("./pictures.js").Wanted}
   */
  wanted(stage) {
    const others = this.taken.map((colours, at) => (at === stage ? null : (colours ?? null)));
    const area = others.find(Boolean)?.length;
    return { size: area ? Math.sqrt(area) : null, others };
  }

  /** @type {(stage: number, colours: Colours) => void} */
  take(stage, colours) {
    this.taken[stage] = colours;
    const missing = this.taken.indexOf(undefined);
    this.stage = missing < 0 ? undefined : missing;
  }

  /** Every sticker's colour, in a state's order. */
  get colours() {
    return [...FACES].flatMap((face) => this.taken[stageOf(face)] ?? []);
  }

  /**
   * The stage that each file is for. A file may be named for its face, as `U.jpg` or `cube-front.png`. Otherwise they
   * go by name, as cameras number their pictures: to all six faces, or to the wanted one and then the missing.
   * @param {File[]} files
   * @returns {[number, File][]}
   */
  assign(files) {
    const named = files.map(({ name }) => stageOf(faceNamedIn(name)));
    if (!named.includes(-1) && new Set(named).size === files.length) return files.map((file, at) => [named[at], file]);
    const all = [...HOLDS.keys()];
    const open = new Set([this.stage ?? [], all.filter((stage) => !this.taken[stage])].flat());
    const stages = files.length === all.length ? all : [...open];
    if (stages.length === 0) throw new Error("choose the face to replace first, or give six photographs");
    if (files.length > stages.length) {
      throw new Error(`that is ${files.length} photographs, but there is room for ${stages.length}`);
    }
    const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    return sorted.map((file, at) => [stages[at], file]);
  }
}

/** @param {string} name */
function faceNamedIn(name) {
  const word = name.match(/(?:^|[-_ ])([urfdlb]|up|top|right|front|down|bottom|left|back)\.\w+$/i)?.[1].toUpperCase();
  return { TOP: "U", BOTTOM: "D" }[word ?? ""] ?? word?.[0] ?? "";
}
