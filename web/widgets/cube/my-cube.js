// "My cube": the dialog that copies a real cube, by painting, by camera, from photographs or from text.

import { fetchKit } from "../../core/cube-line.js";
import { button, fill, h } from "../../core/dom.js";
import { openDialog } from "../dialog.js";
import { Painter } from "./painter.js";
import { Pasting } from "./pasting.js";

/** @import { CubeScene } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/** @typedef {"paint" | "text"} Way */

/** @type {[Way, string][]} */
const WAYS = [
  ["paint", "Paint"],
  ["text", "Text"],
];

/**
 * @param {CubeScene} scene Of the size to paint at first. A scan or a text tells its own.
 * @param {Connection} connection
 * @param {(stickers: string) => void} solve
 * @param {string} [text] A state to begin with.
 */
export function openMyCube(scene, connection, solve, text) {
  const place = h("div");
  const tabs = h("div", { class: "segments", role: "group", "aria-label": "How to copy it" });
  /** @type {(text: string) => void} */
  let paste = () => {};
  const dialog = openDialog("My cube", (close, signal) => {
    /** @param {Way} way */
    const show = (way) => {
      const { element } = { paint: painter, text: pasting }[way];
      for (const [at, tab] of [...tabs.children].entries()) tab.ariaPressed = `${WAYS[at][0] === way}`;
      if (!place.contains(element)) fill(place, element);
    };
    /** @param {number} size */
    const resize = async (size) => {
      const kit = await fetchKit(size);
      signal.throwIfAborted();
      painter = new Painter(kit.scene, connection, { done, resize });
      show("paint");
      return painter;
    };
    /** @type {(stickers: string, doubtful?: number[]) => Promise<void>} */
    const review = async (stickers, doubtful = []) =>
      (await resize(Math.sqrt(stickers.length / 6))).review(stickers, doubtful);
    /** @param {string} stickers */
    const done = (stickers) => {
      if (signal.aborted) return;
      close();
      solve(stickers);
    };
    let painter = new Painter(scene, connection, { done, resize });
    const pasting = new Pasting(connection, review);
    paste = (text) => {
      show("text");
      pasting.paste(text);
    };
    fill(tabs, ...WAYS.map(([way, title]) => button({ click: () => show(way) }, title)));
    show("paint");
    return [place];
  });
  dialog.querySelector("h2")?.after(tabs);
  dialog.classList.add("painting", "anchored");
  dialog.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (!pasted || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    paste(pasted);
  });
  if (text) paste(text);
}
