// Takes games as pasted text or as a file. The server reads them.

import { h, VERBATIM } from "../../core/dom.js";
import { Form } from "../form.js";

/**
 * @param {import("../../core/protocol.js").Menu} menu
 * @param {(text: string) => Promise<unknown>} send
 */
export function openImport({ most_import_bytes, most_imported_games }, send) {
  const limit = `${most_import_bytes / 1000} kB`;
  const placeholder = '[Position "4x4x4"]\n\n1. 1a1 2b2 2. 4d4 3c3';
  const text = h("textarea", { id: "import-text", rows: 9, placeholder, ...VERBATIM, autofocus: true });
  const file = h("input", { id: "import-file", type: "file" });
  /** @param {Blob} blob */
  const check = (blob) => {
    if (blob.size > most_import_bytes)
      throw new Error(`that is ${Math.ceil(blob.size / 1000)} kB, and the limit is ${limit}`);
  };
  /** @param {() => Promise<unknown>} work */
  const allOrNone = (work) => () =>
    work().catch((error) => Promise.reject(new Error(`${error.message}. Nothing was imported`)));
  const load = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    text.value = "";
    check(chosen);
    text.value = await readText(chosen);
  };
  const submit = async () => {
    check(new Blob([text.value]));
    await send(text.value);
  };
  const fields = [
    h("label", { class: "caption", for: text.id }, "Paste games as text, or a link"),
    text,
    h("label", { class: "caption", for: file.id }, "Or choose a file"),
    file,
    h(
      "p",
      { class: "note" },
      `At most ${limit} and ${most_imported_games} games at a time. A game with no moves is left out.`,
    ),
  ];
  const form = new Form(fields, "Import", allOrNone(submit));
  file.addEventListener("change", () => form.attempt(allOrNone(load)));
  form.open("Import games");
}

/**
 * UTF-8, or the UTF-16 that Windows programs write. Any other encoding would garble the players' names.
 * @param {File} file
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // With no byte-order mark, the zero half of the first letter gives the order.
  const start = bytes.slice(0, 2).join();
  const encoding = /^(255,254|[1-9]\d*,0)$/.test(start)
    ? "utf-16le"
    : /^(254,255|0,[1-9]\d*)$/.test(start)
      ? "utf-16be"
      : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("that file is not text in UTF-8 or UTF-16");
  }
}
