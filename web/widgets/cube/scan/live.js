// Watches a camera, a frame at a time, and takes the wanted face when it is steady.

import { button, enable } from "../../../core/dom.js";
import { pause } from "../../../core/pause.js";
import { failure } from "../../../core/words.js";
import { openCamera } from "./camera.js";
import { findFace, frameOf, whenFree } from "./pictures.js";
import { Steadiness } from "./steadiness.js";
import { Viewfinder } from "./viewfinder.js";

/** @import { Sighting } from "../../../core/protocol.js" */
/** @import { Connection } from "../../../core/socket.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Faces } from "./faces.js" */
/** @import { Colours } from "./tiles.js" */

const FRAME_MS = 100;
const RETRY_MS = 1000;
/** After so long with no grid, the advice says what usually helps. */
const PATIENCE_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {(stage: number, colours: Colours) => void} take
 * @property {() => void} open A camera has started.
 * @property {(error: unknown) => void} lose There is no camera, or no longer.
 */

export class LiveScan {
  viewfinder = new Viewfinder();
  /** Two faces of an even cube can be alike, and some hands are never still. */
  shutter = button({ title: "Take the face without waiting", click: () => this.#inSight?.() }, "Take now");
  switcher = button({ hidden: true, click: () => this.#switch() }, "Other camera");
  /** @type {Camera | undefined} */
  camera;
  /** @type {string | undefined} */
  #device;
  /** @type {AbortController | undefined} */
  #running;
  /** @type {(() => void) | undefined} Takes the face that the last frame showed. */
  #inSight;
  #connection;
  #on;

  /**
   * @param {Connection} connection
   * @param {Faces} faces
   * @param {Listener} on
   */
  constructor(connection, faces, on) {
    this.#connection = connection;
    this.faces = faces;
    this.#on = on;
  }

  async start() {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.viewfinder.advise("Waiting for the camera…");
    this.#offer(undefined);
    try {
      const camera = await openCamera(this.#device, signal);
      signal.throwIfAborted();
      this.camera = camera;
      this.viewfinder.use(camera);
      this.#on.open();
      while (!signal.aborted) await this.#watch(camera, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#device = undefined;
      this.stop();
      this.#on.lose(error);
    }
  }

  stop() {
    this.#running?.abort();
    this.#running = undefined;
    this.viewfinder.use(undefined);
    this.#offer(undefined);
  }

  #switch() {
    this.#device = this.camera?.other;
    // A phone opens one camera at a time.
    this.stop();
    this.start();
  }

  /** @param {(() => void) | undefined} take */
  #offer(take) {
    this.#inSight = take;
    enable(this.shutter, Boolean(take));
  }

  /**
   * Goes on for as long as the same face is wanted.
   * @param {Camera} camera
   * @param {AbortSignal} signal
   */
  async #watch({ stream }, signal) {
    const [{ faces, viewfinder }, steadiness] = [this, new Steadiness()];
    const [{ stage = 0 }, { video }] = [faces, viewfinder];
    const isWanted = () => !signal.aborted && faces === this.faces && faces.stage === stage;
    let seenAt = performance.now();
    this.#offer(undefined);
    for (;;) {
      await Promise.all([pause(FRAME_MS), whenFree()]);
      if (!isWanted()) return;
      if (!stream.active) throw new Error("the camera was unplugged or turned off");
      if (video.readyState < video.HAVE_CURRENT_DATA) continue;
      const [now, wanted] = [performance.now(), faces.wanted(stage)];
      const sighting = await findFace(this.#connection, frameOf(video, wanted.size), wanted, signal).catch(
        async (error) => {
          if (isWanted()) viewfinder.advise(failure(error));
          await pause(RETRY_MS);
        },
      );
      if (!isWanted()) return;
      const fits = sighting && sighting.size === (wanted.size ?? sighting.size);
      const progress = steadiness.see(fits && sighting.repeats === null ? sighting : null, now);
      viewfinder.draw(sighting ?? null, progress);
      this.#offer(fits ? () => isWanted() && this.#take(stage, sighting.colours) : undefined);
      if (progress === 1) return this.#take(stage, steadiness.colours);
      if (sighting) seenAt = now;
      if (sighting !== undefined) viewfinder.advise(advice(sighting, stage, wanted.size, now - seenAt > PATIENCE_MS));
    }
  }

  /** @type {Listener["take"]} */
  #take(stage, colours) {
    this.viewfinder.flash();
    this.#on.take(stage, colours);
  }
}

/** @type {(sighting: Sighting | null, stage: number, size: number | null, isLate: boolean) => string} */
function advice(sighting, stage, size, isLate) {
  if (!sighting) return isLate ? "Come closer, face on, clear of glare and fingers" : "Show one whole face";
  const [seen, { repeats }] = [`${sighting.size}×${sighting.size}`, sighting];
  if (size && size !== sighting.size) return `This looks like a ${seen}, but the scan is of a ${size}×${size}`;
  if (repeats === null) return size ? "Hold still" : `A ${seen}: hold still`;
  return repeats === stage - 1
    ? `Face ${repeats + 1} is taken: now turn the cube`
    : `This is face ${repeats + 1} again`;
}
