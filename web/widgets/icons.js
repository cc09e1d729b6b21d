import { button, svg } from "../core/dom.js";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  x: "M5.5 5.5l13 13M18.5 5.5l-13 13",
  o: "M12 4.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 1 0 0-15",
  undo: "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
  redo: "m16 5 4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H14",
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "m14.5 6-6 6 6 6",
  next: "m9.5 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  tick: "m5 12.5 4.5 4.5L19 7.5",
  share: "M12 15V4M8 7.5 12 4l4 3.5M7.5 11H5v9h14v-9h-2.5",
  import: "M12 4v11M8 11.5l4 3.5 4-3.5M5 15v5h14v-5",
  delete: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13M10.3 11v5.5M13.7 11v5.5",
  play: "M8 5.5v13l10.5-6.5Z",
  pause: "M8.5 6v12M15.5 6v12",
  list: "M5 7h.1M9.5 7H19M5 12h.1M9.5 12H19M5 17h.1M9.5 17H19",
  close: "m6.5 6.5 11 11m0-11-11 11",
  block: "M6 6h12v12H6Z",
  erase: "m4.5 14.5 9-9.5 6 6-8 8.5H9ZM9 10l6 6M11.5 19.5H20",
  reset: "M4 11l8-7 8 7M6 9.5V20h4.5v-6h3v6H18V9.5",
  help: "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.7v.1",
  sound: "M4 9.5v5h3.5L12 18.5v-13l-4.5 4ZM15.5 9.5a3.5 3.5 0 0 1 0 5M18 6.5a7.5 7.5 0 0 1 0 11",
  muted: "M4 9.5v5h3.5L12 18.5v-13l-4.5 4ZM16 9.5l5 5m0-5-5 5",
  light:
    "M12 8a4 4 0 1 0 0 8a4 4 0 1 0 0-8M12 3v1.5M12 19.5V21M3 12h1.5M19.5 12H21M5.6 5.6l1.1 1.1M17.3 17.3l1.1 1.1M5.6 18.4l1.1-1.1M17.3 6.7l1.1-1.1",
  dark: "M20 14.5A8.3 8.3 0 1 1 9.5 4a6.8 6.8 0 0 0 10.5 10.5Z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}

/**
 * A button that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} click
 */
export function iconButton(name, label, click) {
  return button({ class: "quiet", "aria-label": label, title: label, click }, icon(name));
}
