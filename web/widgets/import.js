// Takes games as pasted text or as a file. The server reads them.

import { h } from "../core/dom.js";
import { sentence } from "../core/speech.js";
import { openDialog } from "./dialog.js";

/**
 * @param {import("../core/protocol.js").Menu} menu
 * @param {(text: string) => Promise<unknown>} send
 */
export function openImport({ most_import_bytes, most_imported_games }, send) {
  const limit = `${most_import_bytes / 1000} kB`;
  const placeholder = '[Position "4x4x4"]\n\n1. 1a1 2b2 2. 4d4 3c3';
  const text = h("textarea", { id: "import-text", rows: 9, placeholder, spellcheck: "false", autofocus: true });
  const file = h("input", { id: "import-file", type: "file" });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Blob} blob */
  const check = (blob) => {
    if (blob.size > most_import_bytes)
      throw new Error(`that is ${Math.ceil(blob.size / 1000)} kB, and the limit is ${limit}`);
  };
  let isBusy = false;
  /** @param {() => Promise<void>} step */
  const attempt = async (step) => {
    if (isBusy) return;
    [isBusy, problem.textContent] = [true, ""];
    await step().catch((error) => {
      problem.textContent = `${sentence(error.message)} Nothing was imported.`;
    });
    isBusy = false;
  };
  file.addEventListener("change", () =>
    attempt(async () => {
      const chosen = file.files?.[0];
      if (!chosen) return;
      text.value = "";
      check(chosen);
      text.value = await readText(chosen);
    }),
  );
  openDialog("Import games", (close) => {
    const form = h(
      "form",
      {},
      h("label", { class: "caption", for: text.id }, "Paste games as text, or a link"),
      text,
      h("label", { class: "caption", for: file.id }, "Or choose a file"),
      file,
      h("p", { class: "note" }, `At most ${limit} and ${most_imported_games} games at a time.`),
      problem,
      h("div", { class: "dialog-end" }, h("button", { type: "submit", class: "primary" }, "Import")),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(async () => {
        check(new Blob([text.value]));
        await send(text.value);
        close();
      });
    });
    return [form];
  });
}

/**
 * UTF-8, or the UTF-16 that Windows programs write. Any other encoding would garble the players' names.
 * @param {File} file
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("that file is not text in UTF-8 or UTF-16");
  }
}
