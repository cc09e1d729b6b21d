// Takes a position, a record or a link for the analysis board. The server reads it.
// An address that holds nothing to analyse is followed instead.

import { h, VERBATIM } from "../../core/dom.js";
import { go, here, isScreen } from "../../core/router.js";
import { Form } from "../form.js";

/** The addresses that hold a game or a puzzle. */
const HOLDS_A_BOARD = /^#(game|analysis|review|puzzles)=/i;

/**
 * The part from `#` on of an address of this page, on any server and perhaps as a sentence closed round it.
 * @param {string} text
 */
function ownAddress(text) {
  const address = text.trim().replace(/^[<("“']|[>)"”'.,;]+$/g, "");
  if (address.replace(/\/?#?$/, "/") === location.origin + location.pathname) return "#play";
  const hash = address.match(/^[^\s#]*(#\S+)$/)?.[1];
  return hash && isScreen(here(hash).name) ? hash : undefined;
}

/**
 * @template T
 * @param {string} text
 * @param {(text: string) => T} send
 */
function take(text, send) {
  const hash = ownAddress(text);
  // Only the router opens an analysis at the move that its address ends with.
  const isFollowed = hash && (!HOLDS_A_BOARD.test(hash) || /^#analysis=.*\/\d+$/.test(hash));
  return isFollowed ? go(hash) : send(text);
}

/**
 * Hears what is pasted on the page itself, outside any dialog.
 * @param {(text: string) => void} send
 * @param {AbortSignal} signal
 */
export function onPaste(send, signal) {
  /** @param {ClipboardEvent} event */
  const listener = ({ clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (text && !document.querySelector("dialog[open]")) take(text, send);
  };
  document.addEventListener("paste", listener, { signal });
}

/**
 * @param {string} current The position on the board, which is shown for copying.
 * @param {(text: string) => Promise<unknown>} send
 */
export function openPaste(current, send) {
  const placeholder = "3x3x3 x......../....o..../.........\n\n1. 1a1 2b2 2. 4d4 3c3";
  const text = h("textarea", { id: "paste-text", rows: 7, placeholder, ...VERBATIM, autofocus: true });
  const caption = h("label", { class: "caption", for: text.id }, "A position, a game's record, or a link");
  const now = h("p", { class: "note" }, "On the board now: ", h("code", { class: "position-text" }, current));
  new Form([caption, text, now], "Analyse", () => take(text.value, send)).open("Paste to analyse");
}
