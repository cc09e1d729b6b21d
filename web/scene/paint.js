// Draws a picture on a canvas.

/** @import { Shown } from "./project.js" */

/**
 * Where the picture's origin falls on the canvas, and the pixels to one of its units.
 * @typedef {{x: number, y: number, zoom: number}} Fit
 */

const TEXT_PIXELS = { least: 9, most: 17 };

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} role */
function colourOf(role) {
  const key = `${document.documentElement.dataset.theme} ${role}`;
  const colour = colours.get(key) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${role}`);
  colours.set(key, colour);
  return colour;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shown[]} picture
 * @param {Fit} fit
 */
export function paint(context, picture, { x, y, zoom }) {
  context.lineCap = context.lineJoin = "round";
  context.textAlign = "center";
  context.textBaseline = "middle";
  let current = "";
  for (const { paint, paths, scale } of picture) {
    const { role, ink } = paint;
    if (role === "unseen") continue;
    if (role !== current) context.fillStyle = context.strokeStyle = colourOf(role);
    current = role;
    if (ink.kind === "text") {
      const pixels = Math.min(Math.max(ink.height * scale * zoom, TEXT_PIXELS.least), TEXT_PIXELS.most);
      context.font = `600 ${Math.round(pixels)}px Inter, system-ui, sans-serif`;
      context.fillText(ink.text, x + paths[0][0] * zoom, y - paths[0][1] * zoom);
      continue;
    }
    context.beginPath();
    for (const path of paths) {
      context.moveTo(x + path[0] * zoom, y - path[1] * zoom);
      for (let at = 2; at < path.length; at += 2) context.lineTo(x + path[at] * zoom, y - path[at + 1] * zoom);
    }
    if (ink.kind === "fill") {
      context.fill();
    } else {
      context.lineWidth = Math.max(ink.width * scale * zoom, 1);
      context.stroke();
    }
  }
}
