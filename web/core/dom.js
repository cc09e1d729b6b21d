// Builds elements. Text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/** For a field of notation, which the browser must neither correct nor complete. */
export const VERBATIM = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/**
 * An attribute whose value is a function is a listener, so `click: go` calls `go` on a click.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function button(attributes, ...children) {
  return h("button", { type: "button", ...attributes }, ...children);
}

/**
 * Unlike `disabled`, this keeps the keyboard's focus on a button that has just been used up.
 * @param {Element} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", `${!enabled}`);
}

/**
 * Gives a listener that does nothing while its last work is unfinished.
 * @param {() => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    await work().finally(() => {
      isBusy = false;
    });
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} selector */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * A field takes every key, but a drop-down list or a slider only those that work it.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, [type=range]")) return /^(Arrow.+|Page.+|Home|End|Enter| )$/.test(key);
  return target.matches("textarea, input:not([type=checkbox])");
}

/**
 * Offers the page's keys to `handle`, which says whether it used one. Keys meant for a field or a dialog stay there.
 * @param {(event: KeyboardEvent) => boolean} handle
 * @param {AbortSignal} [signal]
 * @param {boolean} [capture] Whether it is offered them before all others.
 */
export function onKey(handle, signal, capture = false) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (event.defaultPrevented || event.altKey || isForControl(event) || document.querySelector("dialog[open]")) return;
    if (handle(event)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal, capture });
}

/**
 * Runs an action for each named key, such as `u`, `Home` or `Ctrl+z`.
 * @param {Record<string, () => void>} actions
 * @param {AbortSignal} [signal]
 */
export function shortcuts(actions, signal) {
  onKey((event) => {
    // On a keyboard with no Latin letters, a letter's key is known by its place.
    const placed =
      /^\p{L}$/u.test(event.key) && !/\p{Script=Latin}/u.test(event.key) && event.code.match(/^Key(.)$/)?.[1];
    const key = event.key.length === 1 ? (placed || event.key).toLowerCase() : event.key;
    const chord = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
    actions[chord + key]?.();
    return chord + key in actions;
  }, signal);
}

/** @type {(element: Element, listener: () => void, signal: AbortSignal) => void} */
export function onResize(element, listener, signal) {
  const sizes = new ResizeObserver(listener);
  sizes.observe(element);
  signal.addEventListener("abort", () => sizes.disconnect());
}

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
