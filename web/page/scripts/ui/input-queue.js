// Input that comes while the server is answering waits its turn, so fast typing loses nothing.

/** @typedef {() => unknown} Action One that resolves to `false` has failed. */

export class InputQueue {
  /** The action under way, and those that wait for it. @type {Action[]} */
  #actions = [];

  /** @param {Action} action */
  async run(action) {
    const actions = this.#actions;
    const isDoublePress = actions.length === 1 && actions[0] === action;
    if (isDoublePress || actions.push(action) > 1) return;
    try {
      for (; actions.length > 0; actions.shift()) {
        const outcome = actions[0]();
        // What was typed ahead took this action's success for granted.
        if (outcome instanceof Promise && (await outcome) === false) break;
      }
    } finally {
      actions.length = 0;
    }
  }
}
