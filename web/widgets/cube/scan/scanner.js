// Scans a real cube, by camera or from photographs. Both fill the same six faces, so one can finish what the other began.

import { button, fill, h } from "../../../core/dom.js";
import { sound } from "../../../core/sound.js";
import { failure } from "../../../core/words.js";
import { faceName, HOLDS, holdTitle, howToTurn } from "../holds.js";
import { Faces } from "./faces.js";
import { LiveScan } from "./live.js";
import { findFace, photoOf, whenFree } from "./pictures.js";
import { tiles } from "./tiles.js";
import { TurningCube } from "./turning.js";

/** @import { Connection } from "../../../core/socket.js" */
/** @import { Way } from "../my-cube.js" */
/** @import { Colours } from "./tiles.js" */

/**
 * @typedef {object} Listener
 * @property {(way: Way) => void} change
 * @property {(stickers: string, doubtful: number[]) => Promise<void>} review
 */

export class Scanner {
  /** @type {"camera" | "photos" | undefined} */
  #way;
  #faces = new Faces();
  /** @type {AbortController | undefined} The reading of photographs, or of the six faces. */
  #work;
  #title = h("h3");
  #how = h("p", { class: "how" });
  #turning = new TurningCube();
  #trouble = h("div", { class: "trouble", role: "alert" });
  #progress = h("p", { class: "note", role: "status" });
  #slots = HOLDS.map((_, stage) => button({ click: () => this.#want(stage) }));
  #choose = this.#picker("Choose photos", { multiple: true });
  #album = h(
    "div",
    { class: "album" },
    h("p", {}, "Give one photograph at a time, or all six in this order: front, right, back, left, top, bottom."),
    h("div", { class: "even" }, this.#picker("Take a photo", { capture: "environment" }, "by-touch"), this.#choose),
    this.#progress,
  );
  #finish = button({ class: "primary", click: () => this.#decide() }, "Show the cube");
  #live;
  #connection;
  #on;

  /**
   * @param {Connection} connection
   * @param {AbortSignal} signal
   * @param {Listener} on
   */
  constructor(connection, signal, on) {
    this.#connection = connection;
    this.#on = on;
    this.#live = new LiveScan(connection, this.#faces, {
      take: (stage, colours) => this.#take(stage, colours),
      open: () => this.#show(),
      lose: (error) => this.#fallBack(error),
    });
    const { viewfinder, shutter, switcher } = this.#live;
    // Only the site keeps its games in the browser, as it runs its service there.
    const privacy = connection.backups
      ? "Pictures stay in this browser, and are never stored."
      : `Small copies of the pictures go to qubik at ${location.host}, and are never stored.`;
    const again = button({ class: "quiet", click: () => this.#beginAgain() }, "Start again");
    this.element = h(
      "div",
      { class: "scanner" },
      h("div", { class: "hold", role: "status" }, this.#title, this.#how),
      this.#turning.element,
      viewfinder.element,
      this.#album,
      h("div", { class: "slots", role: "group", "aria-label": "Faces" }, ...this.#slots),
      this.#trouble,
      h("small", {}, privacy),
      h("div", { class: "dialog-end even" }, again, switcher, shutter, this.#finish),
    );
    document.addEventListener("visibilitychange", () => this.#show(), { signal });
    signal.addEventListener("abort", () => this.use(undefined));
  }

  /** @param {"camera" | "photos" | undefined} way */
  use(way) {
    if (way === this.#way) return;
    this.#way = way;
    this.#interrupt();
    this.#show();
  }

  /** @type {(title: string, options: import("../../../core/dom.js").Attributes, kind?: string) => HTMLElement} */
  #picker(title, options, kind = "primary") {
    const change = () => {
      this.readPhotos([...(input.files ?? [])]);
      input.value = "";
    };
    const input = h("input", { type: "file", accept: "image/*", hidden: true, change, ...options });
    return h("div", { class: `even ${kind}` }, button({ class: kind, click: () => input.click() }, title), input);
  }

  /** Ends what is being read, and gives the signal for what is read next. */
  #interrupt() {
    this.#work?.abort();
    this.#work = new AbortController();
    fill(this.#trouble);
    fill(this.#progress);
    return this.#work.signal;
  }

  #beginAgain() {
    this.#faces = this.#live.faces = new Faces();
    this.#want(0);
  }

  /** @param {number} stage */
  #want(stage) {
    this.#interrupt();
    this.#faces.stage = stage;
    this.#show();
  }

  /** @type {(stage: number, colours: Colours) => void} */
  #take(stage, colours) {
    sound("call");
    this.#interrupt();
    this.#faces.take(stage, colours);
    this.#show();
    if (this.#faces.stage === undefined) this.#decide();
  }

  /** @param {unknown} error */
  #fallBack(error) {
    this.#on.change("photos");
    this.#complain(failure(error), h("p", { class: "note" }, "Photographs work as well, and so does Paint."));
    this.#choose.querySelector("button")?.focus();
  }

  /** @param {File[]} files */
  async readPhotos(files) {
    if (files.length === 0) return;
    const signal = this.#interrupt();
    let photos;
    try {
      photos = this.#faces.assign(files);
    } catch (error) {
      return this.#complain(failure(error));
    }
    if (photos.length === HOLDS.length) this.#faces = this.#live.faces = new Faces();
    for (const [stage, file] of photos) {
      fill(this.#progress, `Reading ${file.name}…`);
      await this.#readPhoto(stage, file, signal).catch((error) => {
        if (!signal.aborted) this.#complain(`${file.name}: ${error.message}.`, ...(error.cause ? [error.cause] : []));
      });
      if (signal.aborted) return;
      this.#show();
    }
    fill(this.#progress);
    if (this.#faces.stage === undefined && !this.#trouble.hasChildNodes()) this.#decide();
  }

  /** @type {(stage: number, file: File, signal: AbortSignal) => Promise<void>} */
  async #readPhoto(stage, file, signal) {
    const [picture] = await Promise.all([photoOf(file), whenFree()]);
    const wanted = this.#faces.wanted(stage);
    const sighting = await findFace(this.#connection, picture, wanted, signal);
    if (!sighting) throw new Error("no cube was found in it. Show one whole face, close and face on");
    const { size, colours, repeats } = sighting;
    if (size !== (wanted.size ?? size)) {
      throw new Error(`it shows a ${size}×${size}, but the scan is of a ${wanted.size}×${wanted.size}`);
    }
    if (repeats === null) return this.#faces.take(stage, colours);
    const click = () => {
      this.#choose.querySelector("button")?.focus();
      this.#take(stage, colours);
    };
    const cause = button({ click }, "They are two faces that look alike");
    throw new Error(`it shows the ${faceName(HOLDS[repeats].face)} face again`, { cause });
  }

  async #decide() {
    const [signal, { colours }] = [this.#interrupt(), this.#faces];
    try {
      const { stickers, doubtful } = await this.#connection.ask({ type: "decide-colours", colours }, { signal });
      await this.#on.review(stickers, doubtful);
    } catch (error) {
      if (!signal.aborted) this.#complain(failure(error));
    }
  }

  /**
   * @param {string} problem
   * @param {Node[]} help
   */
  #complain(problem, ...help) {
    this.#trouble.append(h("p", { class: "problem cause" }, problem), ...help);
    this.#trouble.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isMirrored */
  #words(isMirrored) {
    const { stage, taken } = this.#faces;
    if (stage === undefined) return ["All six faces are taken", "Choose one to take it again."];
    const above = `with the ${faceName(HOLDS[stage].above)} face above it`;
    const how = taken[stage] ? `Show this face again, ${above}.` : howToTurn(stage, "the camera", isMirrored);
    return [holdTitle(stage), how];
  }

  /** The camera runs only while its picture is in sight and a face is wanted. */
  #show() {
    const [{ stage, taken }, live] = [this.#faces, this.#live];
    const isLive = this.#way === "camera" && stage !== undefined;
    if (isLive && !document.hidden) live.start();
    else live.stop();
    const isMirrored = isLive && Boolean(live.camera?.facesUser);
    const [title, how] = this.#words(isMirrored);
    if (title !== this.#title.textContent) fill(this.#title, title);
    if (how !== this.#how.textContent) fill(this.#how, how);
    this.#turning.show(taken, stage ?? 0, isMirrored);
    for (const [at, slot] of this.#slots.entries()) {
      const name = `Face ${at + 1}, the ${faceName(HOLDS[at].face)}`;
      fill(slot, tiles(taken[at], at));
      slot.title = slot.ariaLabel = taken[at] ? `${name}: take it again` : name;
      slot.ariaPressed = `${at === stage}`;
    }
    live.viewfinder.element.hidden = live.shutter.hidden = !isLive;
    live.switcher.hidden = !isLive || !live.camera?.other;
    this.#album.hidden = this.#way !== "photos";
    this.#finish.hidden = taken.includes(undefined);
  }
}
