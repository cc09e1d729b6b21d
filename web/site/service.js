// The worker that holds the service and the saved games for all of a site's tabs, once it has the lock.

import { pause } from "../core/pause.js";
import { EDITION } from "../edition.js";
import init, { Core } from "../wasm/service.js";
import { compile } from "./compile.js";
import { nameOf, randomId, SITE } from "./names.js";
import { Pool } from "./pool.js";

/** @import { ToService, ToTab } from "./names.js" */

/** A worker that has ended may hold its files for a moment longer than its lock. */
const WAITS_FOR_FILES_MS = [20, 50, 100, 200, 400, 800, 1600];
/** The searcher's program is fetched after this, so as not to slow the first board. */
const FIRST_BOARD_MS = 300;

self.onmessage = ({ data: { circle, hindrance, seed } }) => {
  /** @type {Promise<WebAssembly.Module | undefined>} */
  const program = new Promise((take) => (self.onmessage = ({ data }) => take(data)));
  const run = () => serve(circle, program, hindrance, seed).then(() => new Promise(() => {}), fail);
  if (circle === SITE) navigator.locks.request(nameOf(circle, "service"), run).catch(fail);
  else run();
};

/** @param {unknown} error */
function fail(error) {
  postMessage(`${error}`);
}

/**
 * Why nothing can be saved, if so. It waits until no other worker has the files open.
 */
async function findHindrance() {
  if (!navigator.storage?.getDirectory) return "it lacks a private file system";
  for (const wait of WAITS_FOR_FILES_MS) {
    try {
      await touchFiles(await (await navigator.storage.getDirectory()).getDirectoryHandle(SITE, { create: true }));
      return undefined;
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      if (name === "QuotaExceededError") return "it is full";
      if (name !== "NoModificationAllowedError" && name !== "InvalidStateError")
        return "it is forbidden, as in a private window";
      await pause(wait);
    }
  }
  return "another tab has it open";
}

/** @param {any} folder The page's types lack what only a worker may do with one. */
async function touchFiles(folder) {
  for await (const entry of folder.values()) {
    if (entry.kind === "directory") await touchFiles(entry);
    else (await entry.createSyncAccessHandle()).close();
  }
}

/**
 * @param {string} circle
 * @param {Promise<WebAssembly.Module | undefined>} program
 * @param {string | undefined} hindrance
 * @param {number | undefined} seed For a run that repeats.
 */
async function serve(circle, program, hindrance, seed) {
  hindrance ??= await findHindrance();
  await init({ module_or_path: (await program) ?? (await compile("service")) });
  const service = randomId();
  /** @type {Map<string, number>} */
  const clients = new Map();
  /** @type {BroadcastChannel[]} */
  const channels = [];
  /** @type {(client: number, message: ToTab) => void} */
  const post = (client, message) => channels[client]?.postMessage(message);
  const pool = new Pool({
    report: (job, report) => attempt(() => core.report(job, report)),
    fail: (job, cause) => attempt(() => core.fail(job, cause)),
  });
  const core = await Core.open(
    SITE,
    hindrance,
    crypto.getRandomValues(new Uint8Array(32)),
    seed ?? Math.random() * 2 ** 32,
    {
      tell: (client, text) => post(client, { type: "say", text }),
      start: (job, lane, work) => pool.start(job, lane, work),
      stop: (job) => pool.stop(job),
    },
  );

  let [timer, hasEnded] = [0, false];
  /** @param {() => void} event Is followed by a step. */
  function attempt(event) {
    if (hasEnded) return;
    try {
      event();
      clearTimeout(timer);
      if (!hasEnded) timer = setTimeout(() => attempt(() => {}), core.step());
    } catch (error) {
      hasEnded = true;
      fail(error);
    }
  }

  /** @param {{tab: string, knows: string}} arrival With the service that the tab takes itself to be with. */
  function welcome({ tab, knows }) {
    const known = clients.get(tab);
    const client = known ?? channels.push(new BroadcastChannel(nameOf(circle, tab))) - 1;
    post(client, { type: "welcome", service, edition: EDITION });
    if (known !== undefined) {
      // It had given up on us, and needs its snapshots again.
      if (knows === service) return;
      core.leave(client);
      return core.arrive(client);
    }
    clients.set(tab, client);
    core.arrive(client);
    if (circle !== SITE) return;
    navigator.locks.request(nameOf(circle, tab), () => {
      channels[client].close();
      delete channels[client];
      clients.delete(tab);
      attempt(() => core.leave(client));
    });
  }

  /** @param {ToService} message */
  function take(message) {
    if (message.type === "arrive") return welcome(message);
    const client = clients.get(message.tab);
    if (client === undefined) return;
    if (message.type === "say") return core.hear(client, message.text);
    try {
      if (message.type === "backup") return post(client, { type: "done", id: message.id, bytes: core.backup() });
      core.restore(message.bytes);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return post(client, { type: "done", id: message.id, refusal: /** @type {Error} */ (error).message });
    }
    post(client, { type: "done", id: message.id });
    // A fresh service reads the restored games.
    hasEnded = true;
    postMessage("");
  }

  new BroadcastChannel(nameOf(circle, "service")).onmessage = ({ data }) => attempt(() => take(data));
  new BroadcastChannel(nameOf(circle, "tabs")).postMessage(service);
  setTimeout(() => pool.prepare(), FIRST_BOARD_MS);
}
