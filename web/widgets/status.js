// One card that always says what is going on, and offers the natural next step.

import { button, h } from "../core/dom.js";
import { announce } from "../core/speech.js";

/**
 * @typedef {object} Report
 * @property {string} headline
 * @property {string} [detail]
 * @property {"warning" | "result"} [tone]
 * @property {import("../core/protocol.js").Side | null} [side] Whose colour the headline takes.
 * @property {{title: string, run: () => void}} [offer]
 */

const NOTICE_MS = 2500;

export class Status {
  /** @type {Report} */
  #report = { headline: "" };
  #notice = "";
  #timer = 0;
  #headline = h("strong");
  #detail = h("small");
  #offer = button({ click: () => this.#report.offer?.run() });
  element = h(
    "section",
    { class: "status card", "aria-label": "Status" },
    h("div", {}, this.#headline, this.#detail),
    this.#offer,
  );

  #passFocus;

  /** @param {() => void} passFocus Takes the keyboard's focus when the offer that held it is withdrawn. */
  constructor(passFocus) {
    this.#passFocus = passFocus;
  }

  /** @param {Report} report */
  show(report) {
    if (report.headline !== this.#report.headline) this.#notice = "";
    this.#report = report;
    this.#headline.textContent = report.headline;
    this.#detail.textContent = this.#notice || (report.detail ?? "");
    this.#detail.classList.toggle("warning", Boolean(this.#notice) || report.tone === "warning");
    const stranded = !report.offer && !this.#offer.hidden && this.#offer.matches(":focus-visible");
    this.#offer.textContent = report.offer?.title ?? "";
    this.#offer.hidden = !report.offer;
    this.element.dataset.side = report.side ?? "";
    this.element.classList.toggle("result", report.tone === "result");
    if (stranded) this.#passFocus();
  }

  /**
   * Says for a moment why something did not happen.
   * @param {string} text
   */
  notice(text) {
    this.#notice = text;
    this.show(this.#report);
    if (!text) return;
    announce(text);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.notice(""), NOTICE_MS);
  }
}
