// The twisty cube in 3D: it plays changes in order, and turns drags of its stickers into turns.

import { h, wantsStillness } from "../../core/dom.js";
import { dragsAt, dressCube } from "../../scene/cube.js";
import { useKeys, usePointers } from "../../scene/gestures.js";
import { Viewport } from "../../scene/viewport.js";

/** @import { CubeScene, Spin } from "../../core/protocol.js" */
/** @import { Cue } from "../../scene/cube-cue.js" */
/** @import { Turn } from "../../core/cube-forecast.js" */

/**
 * A change that waits to be shown.
 * @typedef {object} Slot
 * @property {number} [millis] For a quarter turn.
 * @property {Spin} [spin]
 * @property {number} [from] The degrees at which a drag let go.
 * @property {number} [progress] From 0 to 1.
 * @property {() => void} [land] Is called when it has been shown.
 */

/** @typedef {ReturnType<typeof dragsAt>[number]} Way */

const QUICK_MILLIS = 150;
/** In this time the eye goes most of the way to where a lesson wants it. */
const GLIDE_MILLIS = 140;
const SLACK_PIXELS = 7;
/** A drag of this part of a quarter turn is enough. */
const SNAP = 0.25;

export class CubeView {
  element = h("canvas", { role: "img", "aria-label": "The cube" });
  /** @type {CubeScene | undefined} */
  #scene;
  #stickers = "";
  /** @type {Cue} */
  #cue = {};
  /** @type {{since: number} | undefined} While the eye is on its way to the cue's side. */
  #glide;
  /** @type {Slot[]} */
  #queue = [];
  /** @type {{press: PointerEvent, start: number[], ways: Way[], way?: Way, quarters: number} | undefined} */
  #drag;
  /** @type {number | undefined} */
  #lastFrame;
  #viewport;

  /**
   * @param {(turn: Turn, from: number) => void} onDrag
   * @param {AbortSignal} signal
   */
  constructor(onDrag, signal) {
    this.#viewport = new Viewport(this.element, signal);
    // These come first, so that a press on a sticker never reaches the camera.
    this.element.addEventListener("pointerdown", (event) => this.#press(event));
    this.element.addEventListener("pointermove", (event) => this.#move(event));
    this.element.addEventListener("pointerup", (event) => this.#release(event, onDrag));
    this.element.addEventListener("pointercancel", (event) => this.#release(event, onDrag));
    usePointers(this.#viewport, { point: () => {}, tap: () => {} });
    useKeys(this.#viewport, signal);
  }

  resetView() {
    this.#viewport.reset();
    this.#glide = { since: -Infinity };
  }

  /**
   * @param {CubeScene} scene
   * @param {string} stickers
   * @param {Cue} cue
   */
  show(scene, stickers, cue = {}) {
    if (scene !== this.#scene) {
      this.#viewport.frame(scene);
      this.#drag = undefined;
    }
    const side = (/** @type {Cue} */ { side }) => `${side?.left} ${side?.below}`;
    if (side(cue) !== side(this.#cue)) this.#glide = { since: performance.now() };
    [this.#scene, this.#stickers, this.#cue] = [scene, stickers, cue];
  }

  /** @param {Slot} slot */
  play(slot) {
    this.#queue.push(slot);
    // With no cube yet there is nothing to draw, and a hidden page gets no frames.
    if (!this.#scene || document.hidden) for (const { land } of this.#queue.splice(0)) land?.();
    this.#draw();
  }

  #draw() {
    if (!this.#scene) return;
    this.#viewport.show((now) => {
      const spin = this.#advance(now) ?? this.#dragged();
      const [head] = this.#queue;
      const moving = Boolean(head?.spin) && (head.progress ?? 0) < 1;
      this.#lastFrame = moving ? now : undefined;
      // The browser tests read these to know that a layer is out of line, and what is marked.
      this.element.dataset.degrees = `${spin?.degrees ?? 0}`;
      this.element.dataset.cue = JSON.stringify(this.#cue);
      const scene = /** @type {CubeScene} */ (this.#scene);
      this.#moveEye(scene, now);
      return { scene: dressCube(scene, this.#stickers, spin, this.#cue), moving };
    });
  }

  /** @type {(scene: CubeScene, now: number) => void} */
  #moveEye({ home }, now) {
    if (!this.#glide) return;
    const [{ camera }, { side }] = [this.#viewport, this.#cue];
    const yaw = (((side?.left ? -home.yaw : home.yaw) - camera.yaw + 900) % 360) - 180;
    const pitch = (side?.below ? -home.pitch : home.pitch) - camera.pitch;
    const isThere = wantsStillness() || Math.hypot(yaw, pitch) < 0.2;
    const part = isThere ? 1 : 1 - Math.exp(Math.min(0, this.#glide.since - now) / GLIDE_MILLIS);
    this.#glide = isThere ? undefined : { since: now };
    this.#viewport.orbit(yaw * part, pitch * part);
  }

  /**
   * Plays the queue up to this moment. The longer it is, the faster it goes.
   * @param {number} now
   * @returns {Spin | null}
   */
  #advance(now) {
    const haste = Math.max(this.#queue.length, this.#drag ? 4 : 1) ** 1.3;
    let spare = Math.max(0, now - (this.#lastFrame ?? now - 16)) * haste;
    for (let slot = this.#queue[0]; slot; slot = this.#queue[0]) {
      const { spin, from = 0, progress = 0 } = slot;
      if (spin) {
        const millis = 1 + (slot.millis ?? QUICK_MILLIS) * Math.sqrt(Math.abs(spin.degrees - from) / 90);
        slot.progress = wantsStillness() ? 1 : Math.min(1, progress + spare / millis);
        spare = Math.max(0, spare - (slot.progress - progress) * millis);
        const eased = from ? 1 - (1 - slot.progress) ** 2 : (1 - Math.cos(Math.PI * slot.progress)) / 2;
        if (slot.progress < 1) return { ...spin, degrees: from + (spin.degrees - from) * eased };
      }
      this.#queue.shift()?.land?.();
    }
    return null;
  }

  #dragged() {
    const drag = this.#drag;
    return drag?.way ? { ...drag.way.spin, degrees: drag.way.spin.degrees * drag.quarters } : null;
  }

  /** @param {PointerEvent} press */
  #press(press) {
    this.#glide = undefined;
    if (this.#drag) return press.stopImmediatePropagation();
    if (press.button !== 0 || !press.isPrimary || !this.#scene) return;
    const start = this.#viewport.locate(press);
    const ways = dragsAt(this.#scene, this.#viewport.camera, start);
    if (ways.length === 0) return;
    press.stopImmediatePropagation();
    this.element.setPointerCapture(press.pointerId);
    this.#drag = { press, start, ways, quarters: 0 };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (event.pointerId !== drag?.press.pointerId) return;
    const pixels = Math.hypot(event.clientX - drag.press.clientX, event.clientY - drag.press.clientY);
    if (!drag.way && pixels < SLACK_PIXELS) return;
    const [x, y] = this.#viewport.locate(event);
    /** @param {Way} way */
    const reach = ({ way }) => (x - drag.start[0]) * way[0] + (y - drag.start[1]) * way[1];
    // A hand wavers as it sets off, so the layer is not settled until it has clearly moved.
    if (!drag.way || pixels < 3 * SLACK_PIXELS) {
      drag.way = drag.ways.reduce((a, b) => (Math.abs(reach(a)) >= Math.abs(reach(b)) ? a : b));
    }
    drag.quarters = Math.max(-2.2, Math.min(2.2, reach(drag.way) / drag.way.quarter));
    this.#draw();
  }

  /**
   * @param {PointerEvent} event
   * @param {(turn: Turn, from: number) => void} onDrag
   */
  #release(event, onDrag) {
    const drag = this.#drag;
    if (event.pointerId !== drag?.press.pointerId) return;
    this.#drag = undefined;
    if (!drag.way) return;
    const [{ spin, turns }, reach] = [drag.way, Math.abs(drag.quarters)];
    const isMade = event.type === "pointerup" && reach >= SNAP;
    const quarters = isMade ? Math.sign(drag.quarters) * Math.max(1, Math.round(reach)) : 0;
    const [made, from] = [{ ...spin, degrees: spin.degrees * quarters }, spin.degrees * drag.quarters];
    if (isMade) onDrag({ name: turns[(quarters + 3) % 4], spin: made }, from);
    else this.play({ spin: made, from });
  }
}
