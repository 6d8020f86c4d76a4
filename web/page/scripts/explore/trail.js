// Following answers down one tree.

import * as api from "../api.js";

/** @import { Branch, Explore, Rules, TreeNode } from "#api" */

/**
 * Where some answers lead.
 * @typedef {object} Place
 * @property {TreeNode} node
 * @property {string[]} path The answers that lead to the node.
 * @property {Branch} [win] The answer that the node's guess got, if it won.
 * @property {string} [stray] The next answer, if the node's guess cannot get it.
 */

export class Trail {
  /** The nodes seen so far, by their paths. @type {Map<string, TreeNode>} */
  #nodes = new Map();
  #tree;

  /**
   * @param {Explore["strategy"]} strategy
   * @param {Rules} rules
   */
  constructor(strategy, rules) {
    this.#tree = { ...rules, strategy };
  }

  /**
   * Follows the answers as far as they lead.
   * @param {string[]} answers
   * @param {AbortSignal} signal
   * @returns {Promise<Place>}
   */
  async follow(answers, signal) {
    for (let depth = 0; ; depth++) {
      const path = answers.slice(0, depth);
      const request = { ...this.#tree, path: path.join(";") };
      const node = this.#nodes.get(request.path) ?? (await api.ask("POST tree", request, signal));
      this.#nodes.set(request.path, node);
      const branch = node.branches.find(({ answer }) => answer === answers[depth]);
      if (!branch) return { node, path, stray: answers[depth] };
      if (!branch.guess) return { node, path, win: branch };
    }
  }
}
