/**
 * One object of state, and those who want to hear when it changes.
 * @template {object} State
 */
export class Store {
  #changes = new EventTarget();

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Partial<State>} change */
  set(change) {
    this.state = { ...this.state, ...change };
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * Calls `listener` now and after each change, until `signal` ends.
   * @param {(state: State) => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal) {
    this.#changes.addEventListener("change", () => listener(this.state), { signal });
    listener(this.state);
  }
}
