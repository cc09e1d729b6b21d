// Makes a camera's frame or a photograph small, and asks the service for the face in it. Nothing here keeps a picture.

import { h } from "../../../core/dom.js";
import { pause } from "../../../core/pause.js";

/** @import { Request } from "../../../core/protocol.js" */
/** @import { Connection } from "../../../core/socket.js" */

/** @typedef {Extract<Request, {type: "find-face"}>} Asking */
/** @typedef {Omit<Asking, "type" | "picture">} Wanted */

/** The most that the service takes, which just fits a message. */
const PHOTO_PIXELS = 120_000;
const MOST_MEGABYTES = 50;
const MOST_MEGAPIXELS = 120;
/** A server takes 1 MB of pictures a second from each visitor, and four seconds' worth at once. This leaves a margin. */
const BYTES_A_MS = 800;
const BURST_MS = 2500;

/** When all that has been sent is paid for. */
let paidAt = 0;

/** Waits until the server would take another picture. */
export const whenFree = () => pause(paidAt - BURST_MS - performance.now());

/**
 * A part of a picture, about its middle, as plain pixels.
 * @param {CanvasImageSource} source
 * @param {number[]} whole Its width and height.
 * @param {number[]} part
 * @param {number} scale
 * @returns {Asking["picture"]}
 */
function shrink(source, whole, part, scale) {
  const [width, height] = part.map((side) => Math.max(1, Math.floor(side * scale)));
  const context = h("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("there is not enough memory for the picture");
  context.imageSmoothingQuality = "high";
  context.drawImage(source, (whole[0] - part[0]) / 2, (whole[1] - part[1]) / 2, part[0], part[1], 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  let bytes = "";
  for (let at = 0; at < data.length; at += 4) bytes += String.fromCharCode(data[at], data[at + 1], data[at + 2]);
  return { width, height, rgb: btoa(bytes) };
}

/**
 * The middle square, which is what the viewfinder shows. A small cube needs fewer pixels, so its frames come faster.
 * @param {HTMLVideoElement} video
 * @param {number | null} size
 */
export function frameOf(video, size) {
  const whole = [video.videoWidth, video.videoHeight];
  const side = Math.min(...whole);
  return shrink(video, whole, [side, side], Math.min(1, (124 + 16 * (size ?? 7)) / side));
}

/**
 * An image element tells the size before anything is decoded, but would draw half a file as if it were whole. A bitmap
 * refuses that, and is turned as the EXIF says.
 * @param {File} file
 */
export async function photoOf(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is over the limit of ${MOST_MEGABYTES} MB`);
  const [image, damaged] = [new Image(), new Error("it is damaged, or no picture that this browser can read")];
  try {
    await new Promise((onload, reject) => {
      Object.assign(image, { onload, onerror: () => reject(damaged), src: URL.createObjectURL(file) });
    });
    if (image.naturalWidth * image.naturalHeight > MOST_MEGAPIXELS * 1e6) {
      throw new Error(`it is over the limit of ${MOST_MEGAPIXELS} megapixels`);
    }
    const bitmap = await createImageBitmap(file).catch(() => Promise.reject(damaged));
    const whole = [bitmap.width, bitmap.height];
    const picture = shrink(bitmap, whole, whole, Math.min(1, Math.sqrt(PHOTO_PIXELS / (whole[0] * whole[1]))));
    bitmap.close();
    return picture;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * @param {Connection} connection
 * @param {Asking["picture"]} picture
 * @param {Wanted} wanted
 * @param {AbortSignal} signal
 */
export function findFace(connection, picture, wanted, signal) {
  // The site's service is in the browser, and has no such limit.
  if (!connection.backups) paidAt = Math.max(paidAt, performance.now()) + picture.rgb.length / BYTES_A_MS;
  return connection.ask({ type: "find-face", picture, ...wanted }, { signal });
}
