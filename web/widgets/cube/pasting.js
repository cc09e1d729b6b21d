// Takes a cube's colours as text. The service reads it, in any of the layouts that it knows.

import { button, fill, h, VERBATIM } from "../../core/dom.js";
import { failure } from "../../core/words.js";

/** @import { Connection } from "../../core/socket.js" */

export class Pasting {
  #text = h("textarea", {
    id: "cube-state",
    rows: 7,
    placeholder: "WWWW RRRR GGGG YYYY OOOO BBBB",
    ...VERBATIM,
  });
  #problem = h("p", { class: "problem", role: "alert" });
  #connection;
  #review;

  /**
   * @param {Connection} connection
   * @param {(stickers: string) => Promise<void>} review Is given an impossible cube too, to be mended.
   */
  constructor(connection, review) {
    this.#connection = connection;
    this.#review = review;
    const how = "A letter for each sticker, row by row, of the top, right, front, bottom, left and back faces";
    this.element = h(
      "div",
      {},
      h("label", { class: "caption", for: this.#text.id }, how),
      this.#text,
      this.#problem,
      h("div", { class: "dialog-end" }, button({ class: "primary", click: () => this.#read() }, "Show the cube")),
    );
  }

  /** @param {string} text */
  paste(text) {
    this.#text.value = text;
    this.#text.focus();
    this.#read();
  }

  async #read() {
    const text = this.#text.value;
    fill(this.#problem);
    try {
      const stickers = await this.#connection.ask({ type: "read-state", text });
      if (text === this.#text.value && this.element.isConnected) await this.#review(stickers);
    } catch (error) {
      fill(this.#problem, failure(error));
    }
  }
}
