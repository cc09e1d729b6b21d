// A face as the camera saw it.

import { h } from "../../../core/dom.js";

/** @typedef {import("../../../core/protocol.js").Sighting["colours"]} Colours */

/**
 * @param {Colours | undefined} colours
 * @param {number} stage A face that is not taken yet shows its number.
 */
export function tiles(colours, stage) {
  const element = h("span", { class: "tiles" }, !colours && h("b", {}, `${stage + 1}`));
  element.style.setProperty("--size", `${Math.sqrt(colours?.length ?? 1)}`);
  for (const rgb of colours ?? []) element.appendChild(h("i")).style.background = `rgb(${rgb})`;
  return element;
}
