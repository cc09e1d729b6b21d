// "My cube": the dialog that copies a real cube, by painting, by camera, from photographs or from text.

import { fetchKit } from "../../core/cube-line.js";
import { button, fill, h } from "../../core/dom.js";
import { askFirst, openDialog } from "../dialog.js";
import { Painter } from "./painter.js";
import { Pasting } from "./pasting.js";
import { Scanner } from "./scan/scanner.js";

/** @import { CubeScene } from "../../core/protocol.js" */
/** @import { Connection } from "../../core/socket.js" */

/** @typedef {"paint" | "camera" | "photos" | "text"} Way */

/** @type {[Way, string][]} */
const WAYS = [
  ["paint", "Paint"],
  ["camera", "Scan"],
  ["photos", "Photos"],
  ["text", "Text"],
];

/**
 * @param {CubeScene} scene Of the size to paint at first. A scan or a text tells its own.
 * @param {Connection} connection
 * @param {(stickers: string) => void} solve
 * @param {string} [text] A state to begin with.
 */
export function openMyCube(scene, connection, solve, text) {
  const [place, ended] = [h("div"), new AbortController()];
  const tabs = WAYS.map(([way, title]) => button({ click: () => show(way) }, title));
  let painter = new Painter(scene, connection, { done, resize });
  const scanner = new Scanner(connection, ended.signal, { change: show, review });
  const pasting = new Pasting(connection, review);
  show("paint");
  const dialog = openDialog("My cube", () => [place]);
  dialog
    .querySelector("h2")
    ?.after(h("div", { class: "segments", role: "group", "aria-label": "How to copy it" }, ...tabs));
  dialog.classList.add("painting", "anchored");
  dialog.addEventListener("close", () => ended.abort());
  dialog.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (!pasted || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    paste(pasted);
  });
  dialog.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    show("photos");
    scanner.readPhotos([...event.dataTransfer.files]);
  });
  if (text) paste(text);

  /** @param {Way} way */
  function show(way) {
    if (ended.signal.aborted) return;
    const { element } = { paint: painter, camera: scanner, photos: scanner, text: pasting }[way];
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = `${WAYS[at][0] === way}`;
    if (!place.contains(element)) fill(place, element);
    scanner.use(way === "camera" || way === "photos" ? way : undefined);
  }

  /** @param {string} text */
  function paste(text) {
    show("text");
    pasting.paste(text);
  }

  /** @param {number} size */
  async function resize(size) {
    return use(await painterOf(size));
  }

  /** @param {number} size */
  async function painterOf(size) {
    return new Painter((await fetchKit(size)).scene, connection, { done, resize });
  }

  /** @param {Painter} next */
  function use(next) {
    painter = next;
    show("paint");
    return painter;
  }

  /**
   * @param {string} stickers
   * @param {number[]} doubtful
   */
  async function review(stickers, doubtful = []) {
    const size = Math.sqrt(stickers.length / 6);
    const next = await painterOf(size);
    if (ended.signal.aborted) return;
    const replace = () => use(next).review(stickers, doubtful);
    if (!next.isHalfPainted) return replace();
    const detail = `You have begun to paint a ${size}×${size}. This cube will take its place.`;
    askFirst("Replace your painting?", detail, "Replace", replace);
  }

  /** @param {string} stickers */
  function done(stickers) {
    if (!dialog.open) return;
    dialog.close();
    solve(stickers);
  }
}
