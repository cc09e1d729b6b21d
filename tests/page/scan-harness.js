// Draws a cube's faces as a camera would see them, and holds them before Chromium's fake camera.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { Resvg } from "@resvg/resvg-js";

/** The order in which the page asks for the faces. */
export const HOLDS = "FRBLUD";
/** It answers the browser's question. The headless shell takes no answer from a context's permissions. */
export const ALLOW_CAMERA = "--use-fake-ui-for-media-stream";
/** As under a warm lamp. Any other letter is half way from red to orange. */
const COLOURS = { U: "#eee2cb", R: "#be2025", F: "#2a9c47", D: "#ecd22e", L: "#f4781c", B: "#234b9e" };
const BETWEEN = "#d94c20";
const [WIDTH, HEIGHT] = [480, 360];

export function faceOf(stickers, face) {
  const area = stickers.length / 6;
  return stickers.substr("URFDLB".indexOf(face) * area, area);
}

/** A face on a table, tilted, off the middle and unevenly lit. With no letters, the table alone. */
function draw(letters) {
  const size = Math.sqrt(letters.length);
  const stickers = [...letters].map((letter, at) => {
    const place = `x="${(at % size) + 0.07}" y="${Math.floor(at / size) + 0.07}"`;
    return `<rect ${place} width=".86" height=".86" rx=".1" fill="${COLOURS[letter] ?? BETWEEN}"/>`;
  });
  const face = `<g transform="translate(140 50) rotate(7) skewX(3) scale(${225 / size})">
    <rect x="-.05" y="-.05" width="${size + 0.1}" height="${size + 0.1}" rx=".15" fill="#161514"/>${stickers.join("")}</g>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">
    <linearGradient id="shade"><stop stop-opacity="0"/><stop offset="1" stop-opacity=".25"/></linearGradient>
    <rect width="100%" height="100%" fill="#8d7f70"/>${letters && face}<rect width="100%" height="100%" fill="url(#shade)"/></svg>`;
  return new Resvg(svg, { font: { loadSystemFonts: false } }).render();
}

/** A file for a file field. */
export const photo = (name, letters) => ({ name, mimeType: "image/png", buffer: draw(letters).asPng() });

/** A JPEG as a phone on its side stores it: lying down, with an EXIF tag that says to turn it clockwise. */
export async function sidewaysPhoto(page, name, letters) {
  const lieDown = async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
    const canvas = Object.assign(document.createElement("canvas"), { width: image.height, height: image.width });
    const context = canvas.getContext("2d");
    context.rotate(-Math.PI / 2);
    context.drawImage(image, -image.width, 0);
    return canvas.toDataURL("image/jpeg").split(",")[1];
  };
  const jpeg = Buffer.from(await page.evaluate(lieDown, draw(letters).asPng().toString("base64")), "base64");
  const exif = "ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000".replaceAll(" ", "");
  const buffer = Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
  return { name, mimeType: "image/jpeg", buffer };
}

/** A Y4M video of one frame, in BT.601 with a little noise. */
function video(letters) {
  const { pixels } = draw(letters);
  const plane = (step, base, weights) =>
    Uint8Array.from({ length: (WIDTH * HEIGHT) / step ** 2 }, (_, at) => {
      const from = 4 * step * (Math.floor(at / (WIDTH / step)) * WIDTH + (at % (WIDTH / step)));
      const noise = (Math.imul(at * at, 0x9e3779b1) >>> 29) - 3;
      return base + noise + weights.reduce((sum, weight, channel) => sum + weight * pixels[from + channel], 0);
    });
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${WIDTH} H${HEIGHT} F10:1 Ip A1:1 C420jpeg\nFRAME\n`),
    plane(1, 16, [0.257, 0.504, 0.098]),
    plane(2, 128, [-0.148, -0.291, 0.439]),
    plane(2, 128, [0.439, -0.368, -0.071]),
  ]);
}

/**
 * Chromium reads each frame afresh from its file, and goes round it. So the video is one frame, which `show` writes over:
 * a face is held up until the page has taken it, however slow the machine is.
 */
export function fakeCamera() {
  const folder = mkdtempSync(join(tmpdir(), "qubik-camera-"));
  const file = join(folder, "camera.y4m");
  writeFileSync(file, video(""));
  after(() => rmSync(folder, { recursive: true }));
  return {
    flags: [ALLOW_CAMERA, "--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${file}`],
    show: (letters) => writeFileSync(file, video(letters), { flag: "r+" }),
  };
}

/** Opens a tab of "My cube". @param you A player from `cube-harness.js`. */
export async function openScan(you, way) {
  await you.press("My cube");
  await you.press(way);
  const sees = (selector) => (text) => you.page.locator(selector, { hasText: text }).waitFor();
  return Object.assign(you, {
    asks: sees(".hold"),
    advises: sees(".advice"),
    complains: sees(".trouble"),
    reviews: (stickers) => you.page.locator(`.painter.whole .net[data-stickers="${stickers}"]`).waitFor(),
    gives: (...files) => you.page.locator(".album [multiple]").setInputFiles(files),
  });
}
