// Keeps the site's files for use with no network, and offers a new edition.

import { button, find, h } from "../core/dom.js";
import { EDITION } from "../edition.js";

/** @import { Connection } from "../core/socket.js" */

/** @param {ServiceWorker | null} worker */
function editionOf(worker) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage("which edition", [port2]);
  return new Promise((take) => (port1.onmessage = ({ data }) => take(data)));
}

/** @param {Connection} connection */
export async function keepForOffline(connection) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const isControlled = Boolean(workers.controller);
  let changes = 0;
  // A reload would lose whatever could not be saved.
  const isSafe = () => !connection.state.game?.unsaved;
  workers.addEventListener("controllerchange", async () => {
    // On a first visit the worker is nearly always of the page's own edition.
    const isFirst = !isControlled && ++changes === 1;
    if (isFirst && (await editionOf(workers.controller)) === EDITION) return;
    await connection.whenSettled();
    if (isSafe()) location.reload();
  });
  // The files that are not needed yet must not slow the first board.
  if (!isControlled) await new Promise((done) => connection.watch(({ game }) => game && done(null)));
  const registration = await workers.register("offline.js", { updateViaCache: "none" }).catch(() => null);
  if (!registration) return;
  const takeUp = () => registration.waiting?.postMessage("take over");
  const banner = h(
    "aside",
    { class: "banner reminder", "aria-label": "Update", hidden: true },
    h("strong", {}, "New version"),
    h("span", {}, "Your games are kept"),
    button({ click: takeUp }, "Update"),
  );
  find("header").after(banner);
  const offer = () => {
    banner.hidden = !registration.waiting || !workers.controller || !isSafe();
  };
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  connection.watch(offer);
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
