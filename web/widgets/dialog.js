import { button, h } from "../core/dom.js";
import { iconButton } from "./icons.js";

/**
 * Opens a modal dialog, which leaves the page when it closes. `signal` ends then.
 * @param {string} title
 * @param {(close: () => void, signal: AbortSignal) => Node[]} content
 */
export function openDialog(title, content) {
  const ended = new AbortController();
  const close = () => dialog.close();
  const heading = h("div", { class: "dialog-top" }, h("h2", {}, title), iconButton("close", "Close", close));
  const body = h("div", { class: "dialog-body" }, heading, ...content(close, ended.signal));
  const dialog = h("dialog", { "aria-label": title }, body);
  // Unlike a pointer's own events, this is not heard for the second half of the double click that opened it.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    ended.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. Enter alone declines.
 * @param {string} question
 * @param {string} detail
 * @param {string} verb
 * @param {() => void} proceed
 */
export function askFirst(question, detail, verb, proceed) {
  openDialog(question, (close) => {
    const click = () => {
      close();
      proceed();
    };
    const choices = [
      button({ autofocus: true, click: close }, "Cancel"),
      button({ class: "primary danger", click }, verb),
    ];
    return [h("p", { class: "cause" }, detail), h("div", { class: "dialog-end even" }, ...choices)];
  }).classList.add("narrow");
}
