// The workers that search. Each kind of work has its own, so a long search never holds up a move.

import { compile } from "./compile.js";

/** One core is left for the page and the computer's moves. Each further worker would cost a table's memory. */
const MOST_STUDYING = Math.min(Math.max((navigator.hardwareConcurrency ?? 2) - 1, 1), 2);
/** A worker that is in a long step cannot read that it is to stop, so after this it is replaced. */
const PATIENCE_MS = 150;
/** A download that takes longer has stalled. */
const FETCH_MS = 60_000;
const UNFETCHED = "the engine could not be fetched: check the network";

/**
 * @typedef {object} Member
 * @property {Worker} worker
 * @property {(message: {job: number, work?: string}) => void} post
 * @property {string} lane
 * @property {Map<number, string>} jobs The work of each, oldest first.
 * @property {Map<number, number>} stopping The timer of each job that it has been told to stop.
 */

export class Pool {
  /** @type {Set<Member>} */
  #members = new Set();
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #program;
  #listener;

  /** @param {{report: (job: number, report: string) => void, fail: (job: number, cause?: string) => void}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Gets the program that the workers run. After a failure, the next job tries again. */
  prepare() {
    if (!this.#program) {
      this.#program = compile("searcher", AbortSignal.timeout(FETCH_MS));
      this.#program.catch(() => (this.#program = undefined));
    }
    return this.#program;
  }

  /**
   * @param {number} job
   * @param {string} lane
   * @param {string} work
   */
  start(job, lane, work) {
    const own = [...this.#members].filter((member) => member.lane === lane).sort((a, b) => a.jobs.size - b.jobs.size);
    // A search for the shortest may never end, so none waits behind another.
    const hasRoom = own.length < ({ study: MOST_STUDYING, shortest: Infinity }[lane] ?? 1);
    const member = !own.length || (own[0].jobs.size && hasRoom) ? this.#hire(lane) : own[0];
    member.jobs.set(job, work);
    member.post({ job, work });
  }

  /** @param {number} job */
  stop(job) {
    const member = [...this.#members].find(({ jobs }) => jobs.has(job));
    if (!member) return;
    member.jobs.delete(job);
    member.post({ job });
    member.stopping.set(
      job,
      setTimeout(() => this.#replace(member), PATIENCE_MS),
    );
    this.#release(member);
  }

  /** @param {string} lane */
  #hire(lane) {
    const worker = new Worker(new URL("searcher.js", import.meta.url), { type: "module" });
    const ready = this.prepare().then(
      (program) => worker.postMessage(program),
      () => this.#fail(member, UNFETCHED),
    );
    /** @type {Member} */
    const member = {
      worker,
      post: (message) => ready.then(() => worker.postMessage(message)),
      lane,
      jobs: new Map(),
      stopping: new Map(),
    };
    worker.onmessage = ({ data: [job, hasEnded, report] }) => {
      if (hasEnded) clearTimeout(member.stopping.get(job));
      if (hasEnded) member.stopping.delete(job);
      if (!member.jobs.has(job)) return;
      if (hasEnded) member.jobs.delete(job);
      this.#release(member);
      this.#listener.report(job, report);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(member);
    };
    this.#members.add(member);
    return member;
  }

  /**
   * Its newest job is the one that was running.
   * @param {Member} member
   * @param {string} [cause]
   */
  #fail(member, cause) {
    if (!this.#members.has(member)) return;
    const failed = [...member.jobs.keys()].at(-1);
    member.jobs.delete(failed ?? -1);
    this.#replace(member);
    if (failed !== undefined) this.#listener.fail(failed, cause);
  }

  /**
   * Only by ending its worker is the memory of the cube's big table given back.
   * @param {Member} member
   */
  #release(member) {
    if (member.lane === "shortest" && !member.jobs.size) this.#replace(member);
  }

  /**
   * Its other jobs begin again.
   * @param {Member} member
   */
  #replace(member) {
    if (!this.#members.delete(member)) return;
    member.worker.terminate();
    member.worker.onmessage = member.worker.onerror = null;
    for (const [job, work] of member.jobs) this.start(job, member.lane, work);
  }
}
