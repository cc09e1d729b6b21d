// The twisty cube as the server last showed it, and this page's changes to it. They show at once, and go one batch at a
// time. Only a snapshot says that a batch was made, so it is the same whether or not the line broke meanwhile.

import { cubeOf, forecast, leadsTo } from "./cube-forecast.js";
import { keepOutbox, loadOutbox } from "./cube-outbox.js";
import { pause } from "./pause.js";
import { counted, failure } from "./words.js";

/** @import { Change, Cube } from "./cube-forecast.js" */
/** @import { CubeKit, CubeSnapshot, Errand, Handling, Spin } from "./protocol.js" */
/** @import { Connection } from "./socket.js" */

/** Names this load of the page, and so its steady clock. */
export const PAGE = crypto.getRandomValues(new Uint32Array(1))[0];
/** The server takes no more at once. */
const MOST_IN_A_BATCH = 100;
const KIT_RETRY_MS = 2000;
/** Someone who is turning fast must still have the time to read of a loss. */
const LOSS_MS = 5000;

/** @param {Change} change */
const isTurn = (change) => "action" in change && change.action.type === "turn";

/** @type {(size: number) => Promise<CubeKit>} */
export const fetchKit = (size) =>
  fetch(new URL(`../api/cube/${size}.json`, import.meta.url))
    .then((response) => response.json())
    .catch(() => Promise.reject(new Error("the connection is lost")));

/** @type {CubeLine | undefined} */
let line;

/**
 * It outlasts the cube's screen, so that turns are still sent after that has been left.
 * @param {Connection} connection
 */
export function cubeLine(connection) {
  line ??= new CubeLine(connection);
  return line;
}

class CubeLine {
  /** @type {Cube | undefined} As the server has it. */
  stored;
  /** @type {Cube | undefined} With this page's changes, as far as they can be foreseen. */
  shown;
  /** Which changes another tab has forestalled, until the next is made. */
  loss = "";
  #lostAt = 0;
  #outbox = loadOutbox();
  /** Whether `shown` has all of the outbox in it. */
  #isForeseen = true;
  /** Whether `stored` came over the line that is now open. */
  #isFresh = false;
  /** @type {AbortController | undefined} The batch that is on that line. */
  #flight;
  /** @type {WeakMap<Change, (isMade: boolean) => void>} */
  #waiting = new WeakMap();
  /** @type {Map<number, CubeKit>} */
  #kits = new Map();
  /** @type {CubeSnapshot | undefined} */
  #latest;
  /** @type {{changed: () => void, refused: (words: string) => void} | undefined} */
  #screen;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.watchCube({
      take: (snapshot) => this.#take(snapshot),
      refuse: (revision, reason) => revision === this.#outbox.revision && this.#refuse(new Error(reason)),
      lose: () => {
        [this.#isFresh, this.#latest] = [false, undefined];
        this.#land();
      },
      isUrgent: () => Boolean(this.#screen) || !this.isSettled,
    });
  }

  get isSettled() {
    return this.#outbox.changes.length === 0;
  }

  /** The first errand that is not done yet. */
  get errand() {
    return this.#outbox.changes.find((change) => "errand" in change)?.errand;
  }

  /**
   * @param {() => void} changed Is called for news from the server, and not for the screen's own changes.
   * @param {(words: string) => void} refused
   * @param {AbortSignal} signal
   */
  watch(changed, refused, signal) {
    this.#screen = { changed, refused };
    signal.addEventListener("abort", () => {
      this.#screen = undefined;
    });
  }

  /**
   * @param {Handling} action
   * @param {Spin} [spin] That of a turn.
   */
  act(action, spin) {
    this.#add({ action, spin, at: { clock: PAGE, millis: Math.floor(performance.now()) } });
  }

  /**
   * @param {Errand} errand
   * @returns {Promise<boolean>} Whether it was done.
   */
  run(errand) {
    const change = { errand };
    return new Promise((done) => (this.#add(change) ? this.#waiting.set(change, done) : done(false)));
  }

  /** @returns {Promise<boolean>} Whether the server has made every change so far. It does not wait for a lost line. */
  async settle() {
    const last = this.#outbox.changes.at(-1);
    if (!last || !this.#connection.state.online) return !last;
    const before = this.#waiting.get(last);
    /** @type {boolean} */
    const isMade = await new Promise((done) => this.#waiting.set(last, done));
    before?.(isMade);
    return isMade;
  }

  /** A turn of it would start its timer before anyone could see it. Only a reset's cube is known, and earns no time. */
  get #awaitsUnseenCube() {
    const last = this.#outbox.changes.filter((change) => !isTurn(change)).at(-1);
    return !this.#isForeseen && !(last && "errand" in last && last.errand.type === "reset");
  }

  /** @param {Change} change */
  #add(change) {
    if (!this.shown) return false;
    const next = this.#isForeseen ? forecast(this.shown, change) : undefined;
    if (!this.#connection.state.online && (!next || "errand" in change)) {
      this.#screen?.refused("The connection is lost.");
      return false;
    }
    if (isTurn(change) && this.#awaitsUnseenCube) {
      this.#screen?.refused("The next cube has not come yet.");
      return false;
    }
    if (next === this.shown) return false;
    [this.shown, this.#isForeseen] = [next ?? this.shown, Boolean(next)];
    if (performance.now() > this.#lostAt + LOSS_MS) this.loss = "";
    this.#outbox.changes.push(change);
    this.#sendNext();
    keepOutbox(this.#outbox);
    return true;
  }

  /** @param {CubeSnapshot} snapshot */
  #take(snapshot) {
    this.#latest = snapshot;
    const kit = this.#kits.get(snapshot.size);
    if (!kit) return void this.#fetchKit(snapshot);
    const [outbox, before, wasSettled] = [this.#outbox, this.stored, this.isSettled];
    [this.stored, this.#isFresh] = [cubeOf(snapshot, kit), true];
    const { sent } = outbox;
    if (sent && snapshot.authors.some(([page, revision]) => page === sent.page && revision > outbox.revision)) {
      this.#end(sent.count, true);
      outbox.revision++;
    }
    if (!this.isSettled && snapshot.revision !== outbox.revision) this.#giveWay(this.stored);
    if (before && before.size !== snapshot.size) {
      // These turns were meant for the size before.
      for (const change of outbox.changes.filter(isTurn)) this.#waiting.get(change)?.(false);
      outbox.changes = outbox.changes.filter((change) => !isTurn(change));
    }
    outbox.revision = snapshot.revision;
    this.#goOn(wasSettled);
  }

  /** @param {Cube} stored As another tab has left it. */
  #giveWay(stored) {
    const turns = this.#outbox.changes.filter(isTurn).length;
    // A tab that was opened meanwhile finds this one's outbox, and sends it. Only turns leave a trace of that.
    const areTurns = turns === this.#outbox.changes.length;
    const areMade = Boolean(areTurns && this.shown && this.#isForeseen && leadsTo(this.shown, stored));
    this.#end(Infinity, areMade);
    if (areMade) return;
    this.loss = `Another tab changed the cube first, so ${turns ? counted(turns, "turn") : "a change"} made here did not count`;
    this.#lostAt = performance.now();
  }

  /** @param {CubeSnapshot} snapshot */
  async #fetchKit(snapshot) {
    try {
      this.#kits.set(snapshot.size, await fetchKit(snapshot.size));
    } catch {
      await pause(KIT_RETRY_MS);
    }
    if (snapshot === this.#latest) this.#take(snapshot);
  }

  /** @param {unknown} error */
  #refuse(error) {
    // A snapshot that waits for its kit will say what became of the batch.
    if (!this.#flight || this.#latest?.revision !== this.#outbox.revision) return;
    const [first] = this.#outbox.changes;
    // What came after a guide does not rest on it.
    this.#end("errand" in first && first.errand.type === "guide" ? 1 : Infinity, false);
    this.#goOn(false);
    this.#screen?.refused(failure(error));
  }

  /**
   * Takes the first so many changes out of the outbox.
   * @param {number} count
   * @param {boolean} areMade
   */
  #end(count, areMade) {
    for (const change of this.#outbox.changes.splice(0, count)) this.#waiting.get(change)?.(areMade);
    this.#outbox.sent = null;
    this.#land();
  }

  #land() {
    this.#flight?.abort();
    this.#flight = undefined;
  }

  /** @param {boolean} wasSettled A page with nothing to keep leaves another tab's outbox alone. */
  #goOn(wasSettled) {
    [this.shown, this.#isForeseen] = [this.stored, true];
    for (const change of this.#outbox.changes) {
      const next = this.shown && forecast(this.shown, change);
      this.#isForeseen = Boolean(next);
      if (!next) break;
      this.shown = next;
    }
    this.#sendNext();
    if (!wasSettled) keepOutbox(this.#outbox);
    this.#screen?.changed();
  }

  /** A batch that is sent again is the very same, since the first may yet arrive. */
  #sendNext() {
    const outbox = this.#outbox;
    if (this.#flight || !this.#isFresh || this.isSettled) return;
    outbox.sent ??= { page: PAGE, count: this.#batchLength() };
    this.#flight = new AbortController();
    const [seen, { signal }] = [{ page: outbox.sent.page, revision: outbox.revision }, this.#flight];
    const [first] = outbox.changes;
    if ("errand" in first) {
      const asked = this.#connection.ask({ type: "cube-errand", seen, errand: first.errand }, { signal });
      asked.catch((error) => signal.aborted || this.#refuse(error));
    } else {
      const batch = outbox.changes.slice(0, outbox.sent.count).filter((change) => "action" in change);
      this.#connection.actOnCube(seen, batch);
    }
  }

  /** An errand goes alone. A seek ends a batch, as does a change that may bring another size of cube. */
  #batchLength() {
    let [cube, count] = [this.stored, 0];
    for (const change of this.#outbox.changes.slice(0, MOST_IN_A_BATCH)) {
      if ("errand" in change || !cube) break;
      [cube, count] = [change.action.type === "seek" ? undefined : forecast(cube, change), count + 1];
    }
    return Math.max(1, count);
  }
}
