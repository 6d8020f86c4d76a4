// A puzzle as the page holds it. Its address has the clues themselves, so a link never goes stale.

import * as address from "../address.js";
import * as api from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { PegSet } from "../ui/pegs.js";

/** @import { Explanation } from "#api" */

/**
 * What an address says of a puzzle.
 * @typedef {object} Source
 * @property {string} board
 * @property {string} clues Each as `GUESS=ANSWER`, with `;` between them.
 * @property {string} [day] If it is a daily puzzle.
 */

export class Puzzle {
  /**
   * @param {Source} source
   * @param {AbortSignal} signal
   */
  static async open(source, signal) {
    const turns = source.clues.split(";");
    const [{ board }, explanation] = await Promise.all([
      api.notation({ board: source.board }, signal),
      api.ask("POST explanation", { board: source.board, turns }, signal),
    ]);
    if (!explanation.secret) {
      throw new Error("this link holds no puzzle: its clues do not lead to exactly one code");
    }
    return new Puzzle(source, new PegSet(board), explanation, explanation.secret);
  }

  /**
   * @param {Source} source
   * @param {PegSet} set
   * @param {Explanation} explanation
   * @param {string} secret
   */
  constructor(source, set, { turns, sentences, level, steps }, secret) {
    this.source = source;
    this.set = set;
    this.turns = turns;
    this.sentences = sentences;
    this.level = level;
    this.steps = steps;
    this.secret = secret;
    this.link = address.link("puzzles", source);
    this.isWorded = sentences.every((sentence) => sentence !== null);
    this.noun = this.isWorded ? "digit" : "color";
  }

  /** The colors in the order in which a person looks for them, which starts the digits at 0. */
  get colors() {
    const colors = [...this.set.looks.keys()];
    return this.isWorded ? [...colors.slice(-1), ...colors.slice(0, -1)] : colors;
  }

  /** All that a solver needs to know beside the clues. */
  get task() {
    const { pegs, symbols, repeats } = this.set.board;
    const code = this.isWorded
      ? plural(pegs, "digit")
      : `${plural(pegs, "peg")}, each one of ${symbols.join(" ")}`;
    const marks = this.isWorded
      ? ""
      : " A black mark is a right color in the right place, and a white one in a wrong place.";
    const repeat = `${repeats ? "A" : "No"} ${this.noun} may come more than once.`;
    return `Find the code of ${code}. ${repeat}${marks}`;
  }

  /**
   * The clues, each with its answer.
   * @param {(code: string) => HTMLElement} draw
   */
  clueList(draw) {
    const clues = this.turns.map((turn, index) =>
      h("li", {}, draw(turn.guess), h("span", {}, this.sentences[index] ?? this.set.marks(turn))),
    );
    return h("ol", { class: "plain clues", "aria-label": "Clues" }, clues);
  }
}
