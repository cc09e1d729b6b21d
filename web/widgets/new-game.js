import { shapeTitle } from "../core/boards.js";
import { h } from "../core/dom.js";
import { openDialog } from "./dialog.js";

/** @import { Menu, Setup } from "../core/protocol.js" */

/** @typedef {{value: string, title: string, note?: string}} Choice */

/**
 * @param {string} legend
 * @param {string} name
 * @param {string} chosen
 * @param {Choice[]} choices
 */
function choose(legend, name, chosen, choices) {
  /** @param {Choice} choice */
  const option = ({ value, title, note }) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("span", {}, title),
      note && h("small", {}, note),
    );
  return h(
    "fieldset",
    { class: name },
    h("legend", {}, legend),
    h("div", { class: "choices" }, ...choices.map(option)),
  );
}

/**
 * @param {Menu} menu
 * @param {Setup} setup The choices to open with.
 * @param {(setup: Setup) => void} start
 */
export function openNewGame(menu, setup, start) {
  const shapes = menu.shapes.map(({ shape, lines }) => ({
    value: shape,
    title: shapeTitle(shape),
    note: `${lines} lines`,
  }));
  const bots = menu.bots.map(({ bot, title, character }) => ({ value: bot, title, note: character }));
  const submit = h("button", { type: "submit", class: "primary", autofocus: true }, "Start");
  const form = h(
    "form",
    {},
    choose("Board", "shape", setup.shape, shapes),
    choose("Opponent", "opponent", setup.opponent ?? "", [
      ...bots,
      { value: "", title: "A friend", note: "at this screen" },
    ]),
    choose("Who starts", "starter", setup.starter, [
      { value: "x", title: "X" },
      { value: "o", title: "O" },
      { value: "alternate", title: "Take turns" },
    ]),
    choose("To win", "goal", setup.goal, [
      { value: "first-line", title: "First line" },
      { value: "most-lines", title: "Most lines" },
    ]),
    h("div", { class: "dialog-end" }, submit),
  );
  const read = () => {
    const fields = Object.fromEntries(new FormData(form));
    return /** @type {Setup} */ ({ ...fields, opponent: fields.opponent || null });
  };
  const nameStarters = () => {
    const [x, o] = form.querySelectorAll(".starter span");
    [x.textContent, o.textContent] = read().opponent ? ["You", "Computer"] : ["X", "O"];
  };
  form.addEventListener("change", nameStarters);
  nameStarters();
  openDialog("New game", (close) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      start(read());
      close();
    });
    return [form];
  });
}
