// Sends changes to the twisty cube one at a time, so that they keep their order. They wait out a lost connection.

/** @import { CubeKit, CubeRequest, CubeState } from "./protocol.js" */

/** @type {Map<number, CubeKit>} */
const kits = new Map();

/** @param {number} size */
async function kitOf(size) {
  /** @type {CubeKit} */
  const kit = kits.get(size) ?? (await (await fetch(`api/cube/${size}`)).json());
  kits.set(size, kit);
  return kit;
}

export class CubeLine {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #revision = -1;
  #connection;

  /** @param {import("./socket.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {CubeRequest} request */
  send(request) {
    const answer = this.#last.then(async () => {
      const state = await this.#deliver(request);
      this.#revision = state.revision;
      return { state, kit: await kitOf(state.size) };
    });
    this.#last = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {CubeRequest} request
   * @returns {Promise<CubeState>}
   */
  async #deliver(request) {
    await this.#online();
    try {
      return await this.#connection.ask({ type: "cube", request });
    } catch (error) {
      if (this.#connection.state.online) throw error;
      // The server may have made the change before the line broke, and must not make it twice.
      const state = await this.#deliver({ type: "look" });
      return state.revision > this.#revision ? state : this.#deliver(request);
    }
  }

  async #online() {
    const waited = new AbortController();
    await new Promise((done) => this.#connection.watch(({ online }) => online && done(null), waited.signal));
    waited.abort();
  }
}
