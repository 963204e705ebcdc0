/**
 * A tab's present state, with the states before and after it for undo and redo. The forms, the
 * board and the address are all drawn from `present`. States are immutable, so work that fails or
 * is cancelled leaves nothing partly changed.
 */

const MOST_UNDOS = 200;

/** @template State */
export class History {
  /** @type {State[]} */
  #states = [];
  #at = -1;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** It is undefined until the first state is committed. */
  get present() {
    return this.peek(0);
  }

  /**
   * @param {number} steps −1 is what Undo would bring back, and 1 what Redo would.
   * @returns {State | undefined}
   */
  peek(steps) {
    return this.#states[this.#at + steps];
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {State} state Becomes the present state. Undo returns to the one before. */
  commit(state) {
    this.#states = [...this.#states.slice(0, this.#at + 1).slice(-MOST_UNDOS), state];
    this.#at = this.#states.length - 1;
    this.#announce();
  }

  /** @param {State} state Replaces the present state without adding a step to undo. */
  amend(state) {
    this.#states[this.#at] = state;
    this.#announce();
  }

  /** @param {number} steps As for `peek`. */
  go(steps) {
    if (this.peek(steps) === undefined) return;
    this.#at += steps;
    this.#announce();
  }

  #announce() {
    for (const listener of this.#listeners) listener();
  }
}
