// The site's service worker. It keeps one whole edition, so the site works with no network and never mixes old files with
// new. The build puts EDITION above this, and FILES: each path with its hash.

const PREFIX = `qubik ${registration.scope} `;

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => clients.claim())));
addEventListener("message", (event) => {
  if (event.data === "which edition") event.ports[0].postMessage(EDITION);
  else event.waitUntil(skipWaiting());
});
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = (url.origin + url.pathname).slice(registration.scope.length) || "index.html";
  if (url.href.startsWith(registration.scope) && Object.hasOwn(FILES, path)) event.respondWith(kept(path, event));
});

/** If any file is missing or differs, as when the host is half way through an upload, it fails and the last edition stays. */
async function keepAll() {
  const fetchOne = async ([path, integrity]) => {
    // A file in the edition's folder never changes, so the browser's own copy will do. Some hosts add to the front page.
    const options = path.startsWith(EDITION) ? { integrity } : { cache: "reload" };
    const response = await fetch(path === "index.html" ? "./" : path, options);
    const body = await response.blob();
    const isRight = response.ok && (path.startsWith(EDITION) || (await body.text()).includes(EDITION));
    if (!isRight) throw new Error(`${path} is not of this edition`);
    return [path, new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } })];
  };
  const fetched = await Promise.all(Object.entries(FILES).map(fetchOne));
  const cache = await caches.open(PREFIX + EDITION);
  await Promise.all(fetched.map(([path, response]) => cache.put(path, response)));
}

async function dropOthers() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + EDITION);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function kept(path, event) {
  const response = await caches.match(path, { cacheName: PREFIX + EDITION });
  // Another site of the same origin may have cleared every cache.
  if (!response && path === "index.html") event.waitUntil(keepAll().catch(() => {}));
  return response ?? fetch(event.request);
}
