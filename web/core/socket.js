// What the page says to the server, and what it has heard. After a lost line, the server sends the game again.

import { learnGames } from "./games.js";
import { pause } from "./pause.js";
import { seatToken } from "./seat.js";
import { Store } from "./state.js";

/** @import { Action, BoardState, FromClient, Menu, Reply, Request, Snapshot, ToClient } from "./protocol.js" */
/** @import { CubeAct, CubeSnapshot, Seen } from "./protocol.js" */

/**
 * @typedef {object} Known
 * @property {boolean} online
 * @property {string} turnedAway Why the server closed the line, if it is too full or the page is outdated.
 * @property {string} shutOut Why the room that was asked for cannot be entered.
 * @property {number} news Rises when one of the visitor's games by link changes while the page is elsewhere.
 * @property {Menu | null} menu
 * @property {Snapshot | null} game That of the room that the page is in, or else the visitor's own.
 * @property {BoardState | null} past An earlier position that is being looked at.
 */

/**
 * @template {Request} Asked
 * @typedef {Extract<Reply, {type: Asked["type"]}>["value"]} Value
 */

/**
 * @typedef {object} CubeWatcher
 * @property {(snapshot: CubeSnapshot) => void} take
 * @property {(revision: number, reason: string) => void} refuse The batch that named this revision was not made.
 * @property {() => void} lose
 * @property {() => boolean} isUrgent
 */

/** The server closes a socket that sends more at once. */
const MOST_MESSAGE_BYTES = 512 * 1024;

function signalOnce() {
  let done = () => {};
  const promise = new Promise((resolve) => {
    done = () => resolve(null);
  });
  return { promise, done };
}

/** @extends {Store<Known>} */
export class Connection extends Store {
  #line;
  /**
   * The last move sent in a room, until it is answered.
   * @type {Extract<FromClient, {type: "act"}> | null}
   */
  #unanswered = null;
  /**
   * Each action needs the revision that the one before it made, so they go one at a time.
   * @type {{action: Action, answer: (refusal: string | null) => void}[]}
   */
  #queue = [];
  /** @type {number | null} */
  #peeking = null;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void, progress?: (value: any) => void}>} */
  #asked = new Map();
  #lastId = 0;
  /** @type {string | null} */
  #room = null;
  /** @type {CubeWatcher | undefined} */
  #cube;
  #firstTry = signalOnce();

  /** @param {import("./line.js").OpenLine} openLine */
  constructor(openLine) {
    super({ online: false, turnedAway: "", shutOut: "", news: 0, menu: null, game: null, past: null });
    this.#line = openLine({
      open: () => {
        if (this.#room !== null) this.#sendPlace();
        if (this.#cube) this.#line.send({ type: "watch-cube" });
      },
      receive: (message) => this.#receive(message),
      lose: (turnedAway) => this.#lose(turnedAway),
      isUrgent: () => this.#room !== null || this.#queue.length > 0 || Boolean(this.#cube?.isUrgent()),
    });
  }

  get backups() {
    return this.#line.backups;
  }

  /** Waits until no action is on its way, and no pointer is making one. */
  async whenSettled() {
    while (this.#queue.length || this.#cube?.isUrgent() || document.querySelector("main :active")) await pause(100);
  }

  /**
   * Calls `listener` each time that the line is lost or comes back.
   * @param {(online: boolean) => void} listener
   * @param {AbortSignal} [signal]
   */
  watchLine(listener, signal) {
    let wasOnline = this.state.online;
    this.watch(({ online }) => {
      if (online === wasOnline) return;
      wasOnline = online;
      listener(online);
    }, signal);
  }

  /**
   * Calls `listener` whenever the visitor's games by link may have changed out of sight.
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  watchNews(listener, signal) {
    let known = this.state.news;
    this.watch(({ news }) => {
      if (news === known) return;
      known = news;
      listener();
    }, signal);
    this.watchLine((online) => online && listener(), signal);
  }

  /**
   * @param {Action} action
   * @returns {Promise<string | null>} Why it was refused, if it was.
   */
  act(action) {
    return new Promise((answer) => {
      if (!this.state.online) answer("the connection is lost");
      else if (this.#queue.push({ action, answer }) === 1) this.#sendNext();
    });
  }

  /**
   * Asks the server for something: see `src/service/requests.rs`. While the page is first connecting, it waits.
   * It fails with an `Error` whose message is a clause for the player.
   * @template {Request} Asked
   * @param {Asked} request
   * @param {object} [options]
   * @param {AbortSignal} [options.signal] Stops the server's work on it. It then fails with the signal's reason.
   * @param {(value: Value<Asked>) => void} [options.progress] Is given the replies that come before the last.
   * @returns {Promise<Value<Asked>>}
   */
  async ask(request, { signal, progress } = {}) {
    await this.#firstTry.promise;
    signal?.throwIfAborted();
    if (!this.state.online) throw new Error("the connection is lost");
    /** @type {FromClient} */
    const message = { type: "ask", id: ++this.#lastId, request };
    if (new Blob([JSON.stringify(message)]).size > MOST_MESSAGE_BYTES) throw new Error("that is too large to send");
    this.#line.send(message);
    const cancel = () => {
      this.#asked.get(message.id)?.reject(signal?.reason);
      if (this.#asked.delete(message.id)) this.#line.send({ type: "cancel", id: message.id });
    };
    signal?.addEventListener("abort", cancel);
    /** @type {Promise<any>} */
    const reply = new Promise((resolve, reject) => this.#asked.set(message.id, { resolve, reject, progress }));
    return reply.finally(() => signal?.removeEventListener("abort", cancel));
  }

  /**
   * Makes `state.game` and `act` those of a room, until `signal` ends.
   * @param {string} room
   * @param {AbortSignal} signal
   */
  enter(room, signal) {
    this.#moveTo(room);
    signal.addEventListener("abort", () => this.#moveTo(null));
  }

  /** @param {CubeWatcher} watcher */
  watchCube(watcher) {
    this.#cube = watcher;
    this.#line.send({ type: "watch-cube" });
  }

  /**
   * @param {Seen} seen
   * @param {CubeAct[]} acts
   */
  actOnCube(seen, acts) {
    this.#line.send({ type: "act-on-cube", seen, batch: acts.map(({ action, at }) => ({ action, at })) });
  }

  /** @param {string | null} room */
  #moveTo(room) {
    [this.#room, this.#unanswered] = [room, null];
    this.#sendPlace();
    this.set({ game: null, past: null, shutOut: "" });
  }

  #sendPlace() {
    this.#line.send(this.#room === null ? { type: "leave" } : { type: "enter", room: this.#room, token: seatToken() });
  }

  /**
   * Looks at the position after some moves, without changing the game.
   * @param {number} moves
   */
  peek(moves) {
    this.#peeking = moves < (this.state.game?.moves.length ?? 0) && this.state.online ? Math.max(0, moves) : null;
    if (this.#peeking === null) this.set({ past: null });
    else this.#line.send({ type: "peek", moves: this.#peeking });
  }

  /** @param {number} step */
  peekBy(step) {
    this.peek((this.#peeking ?? this.state.game?.moves.length ?? 0) + step);
  }

  /** @param {string} turnedAway */
  #lose(turnedAway) {
    for (const { answer } of this.#queue.splice(0)) answer(this.#unanswered ? null : "the connection was lost");
    for (const { reject } of this.#asked.values()) reject(new Error("the connection was lost"));
    this.#asked.clear();
    this.#cube?.lose();
    this.#firstTry.done();
    this.set({ online: false, turnedAway });
  }

  /** @param {ToClient} message */
  #receive(message) {
    switch (message.type) {
      case "hello":
        learnGames(message.menu.games);
        return this.set({ menu: message.menu });
      case "game":
        return this.#take(message.snapshot);
      case "cube":
        return this.#cube?.take(message.snapshot);
      case "cube-answer":
        return message.refusal && this.#cube?.refuse(message.revision, message.refusal);
      case "shut-out":
        return message.room === this.#room && this.set({ game: null, online: true, shutOut: message.reason });
      case "news":
        return this.set({ news: this.state.news + 1 });
      case "past":
        if (message.game !== this.state.game?.id || message.board.moves !== this.#peeking) return;
        return this.set({ past: message.board });
      case "answer":
        this.#unanswered = null;
        this.#queue.shift()?.answer(message.refusal);
        return this.#sendNext();
      case "interim":
        return this.#asked.get(message.id)?.progress?.(message.reply.value);
      case "reply":
        this.#asked.get(message.id)?.resolve(message.reply.value);
        return this.#asked.delete(message.id);
      case "refusal":
        this.#asked.get(message.id)?.reject(new Error(message.reason));
        return this.#asked.delete(message.id);
    }
  }

  /** @param {Snapshot} game */
  #take(game) {
    const { game: before, online } = this.state;
    this.#firstTry.done();
    // The server may not have heard yet that the page has moved. With no game to show, the page can still ask.
    if ((game.room?.id ?? null) !== this.#room) return before || this.set({ online: true });
    // A watcher's coming or going must not end a look at an earlier position.
    const isSame = online && game.room && game.id === before?.id && game.revision === before.revision;
    if (!isSame) this.#peeking = null;
    this.set({ game, past: isSame ? this.state.past : null, online: true, shutOut: "" });
    if (!online) this.#sendAgain(game);
  }

  /**
   * A move that went down with the line still counts, since a clock may be running.
   * @param {Snapshot} game
   */
  #sendAgain({ id, revision }) {
    const lost = this.#unanswered;
    this.#unanswered = null;
    if (lost?.game === id && lost.revision === revision) this.act(lost.action);
  }

  #sendNext() {
    const [next, game] = [this.#queue[0], this.state.game];
    if (next && game) {
      const intent = /** @type {const} */ ({
        type: "act",
        game: game.id,
        revision: game.revision,
        action: next.action,
      });
      this.#unanswered = game.room && next.action.type === "place" ? intent : null;
      this.#line.send(intent);
    } else {
      for (const { answer } of this.#queue.splice(0)) answer("the game is not here yet");
    }
  }
}
