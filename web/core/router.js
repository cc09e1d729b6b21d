// Shows the screen that the address names: `#name`, `#name/argument` or `#name=argument`.

import { fill, h } from "./dom.js";

/** @import { Connection } from "./socket.js" */

/**
 * A screen fills `root`, and lasts until `signal` ends. It imports no other screen, and leaves by a link or by `go`.
 * @typedef {(root: HTMLElement, connection: Connection, argument: string, signal: AbortSignal) => void} Mount
 */

/**
 * @typedef {object} Route
 * @property {string} name
 * @property {string} title
 * @property {Mount} mount
 * @property {string} [under] The entry of the navigation that stands for it, if it has none of its own.
 */

/** @param {string} place As in `history/2`. */
export function go(place) {
  location.hash = place;
}

/** The address of the screen that is shown. A new address is there a moment before `hashchange` tells of it. */
let shownAt = "";

/**
 * Changes the address without showing the screen afresh, unless the visitor has just left for another.
 * @param {string} address
 * @param {"replaceState" | "pushState"} [how]
 * @param {unknown} [state]
 */
export function readdress(address, how = "replaceState", state = history.state) {
  if (location.hash !== shownAt) return;
  history[how](state, "", address);
  shownAt = location.hash;
}

/** @type {Route[]} */
let known = [];

/**
 * Whether a screen has this name.
 * @param {string} name
 */
export function isScreen(name) {
  return known.some((route) => route.name === name);
}

export function here(hash = location.hash) {
  const [, name, argument] = hash.match(/^#?([^/=]*)[/=]?(.*)$/s) ?? [];
  return { name, argument };
}

/**
 * @param {Route[]} routes The first is shown when the address names none.
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @returns {HTMLElement} The navigation.
 */
export function startRouter(routes, root, connection) {
  known = routes;
  const links = routes.flatMap(({ name, title, under }) => (under ? [] : h("a", { href: `#${name}` }, title)));
  let shown = new AbortController();
  const show = () => {
    shownAt = location.hash;
    const { name, argument } = here();
    const route = routes.find((route) => route.name === name) ?? routes[0];
    for (const link of links) link.ariaCurrent = link.hash === `#${route.under ?? route.name}` ? "page" : null;
    document.title = route === routes[0] ? "qubik" : `${route.title} · qubik`;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    shown.abort();
    shown = new AbortController();
    fill(root);
    root.ariaLabel = route.title;
    route.mount(root, connection, route.name === name ? argument : "", shown.signal);
  };
  root.tabIndex = -1;
  addEventListener("hashchange", () => {
    show();
    // As after loading a page, the keyboard and a screen reader begin at the top of what is new.
    root.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  show();
  return h("nav", { "aria-label": "Screens" }, ...links);
}
