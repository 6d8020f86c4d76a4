// Drawing pegs, codes and answers.

import { Alphabet } from "../alphabet.js";
import { h } from "../dom.js";
import { marks } from "./marks.js";
import { BLANK, defaultLooks, ownLooks } from "./paints.js";

/** @import { Answer, Board, Game, Turn } from "#api" */
/** @import { Colors } from "../alphabet.js" */
/** @import { Look } from "./paints.js" */

/** The most pegs that fit side by side on a phone. */
const ACROSS = 8;

/** @param {Look | undefined} look */
export function peg(look) {
  if (!look) return h("span", { class: "peg empty" });
  return h("span", { class: "peg", "--fill": look.fill, "--symbol": look.ink }, look.label);
}

/** The pegs of one board. It reads and writes codes as the API does, in the game's own symbols. */
export class PegSet {
  /**
   * @param {Board} board
   * @param {object} [options]
   * @param {boolean} [options.areNamed] Whether the symbols are a user's names for the colors.
   * @param {boolean} [options.blanks] Whether a blank follows the colors, to be placed like one.
   */
  constructor(board, { areNamed = false, blanks = false } = {}) {
    const looks = (areNamed ? ownLooks : defaultLooks)(board.symbols);
    this.board = board;
    this.looks = blanks ? [...looks, BLANK] : looks;
    this.alphabet = new Alphabet(board.symbols, blanks);
    this.across = Math.ceil(board.pegs / Math.ceil(board.pegs / ACROSS));
  }

  /** @param {Game} game */
  static of({ board, symbols, listed_secrets, rules: { blanks } }) {
    return new PegSet(board, { areNamed: Boolean(symbols) && !listed_secrets, blanks });
  }

  /**
   * A color for each peg, as far as the code has them.
   * @param {string} code
   * @returns {Colors}
   */
  read(code) {
    const colors = this.alphabet.read(code);
    return Array.from({ length: this.board.pegs }, (_, index) => colors[index] ?? null);
  }

  /** @param {Colors} colors */
  write(colors) {
    return this.alphabet.write(colors);
  }

  /** @param {number | null} color */
  look(color) {
    return color === null ? undefined : this.looks[color];
  }

  /** @param {string} symbol */
  lookOf(symbol) {
    return this.looks[this.alphabet.colorOf(symbol) ?? -1];
  }

  /** @param {string} code */
  inWords(code) {
    return this.read(code)
      .map((color) => this.look(color)?.name)
      .join(", ");
  }

  /**
   * @param {string} code
   * @param {string} [size]
   */
  code(code, size = "") {
    const pegs = this.read(code).map((color) => peg(this.look(color)));
    return this.line(pegs, {
      class: `code ${size}`,
      role: "img",
      "aria-label": this.inWords(code),
    });
  }

  /**
   * Lays out one element for each peg.
   * @param {HTMLElement[]} pegs
   * @param {Record<string, string>} attributes
   */
  line(pegs, attributes) {
    return h("span", { class: "code", "--across": this.across, ...attributes }, pegs);
  }

  /** @param {Answer} answer */
  marks(answer) {
    return marks(answer, this.board.pegs, this.across);
  }

  /**
   * A list for the rows of a tray.
   * @param {string} label
   * @param {HTMLElement[]} [rows]
   */
  rows(label, rows) {
    const { pegs } = this.board;
    const shape = pegs > ACROSS ? "wrapped" : pegs > 5 ? "wide" : "";
    return h("ol", { class: `rows ${shape}`, "aria-label": label, "--across": this.across }, rows);
  }

  /**
   * What hints have told, if there were any.
   * @param {string[]} hints
   */
  hints(hints) {
    const pegs = hints.map((symbol) => {
      const look = this.lookOf(symbol);
      return Object.assign(peg(look), { role: "img", ariaLabel: look.name });
    });
    return hints.length > 0 ? ["Somewhere in the secret:", ...pegs] : [];
  }

  /**
   * @param {Turn} turn
   * @param {number} index
   */
  turn(turn, index) {
    return row(index, "", this.code(turn.guess), this.marks(turn));
  }
}

/**
 * A numbered row of a tray.
 * @param {number} index
 * @param {string} look
 * @param {...import("../dom.js").Child} children
 */
export function row(index, look, ...children) {
  return h(
    "li",
    { class: `row ${look}` },
    h("span", { class: "row-number" }, index + 1),
    ...children,
  );
}

/**
 * The top row of a tray.
 * @param {PegSet} set
 * @param {Game["secret"]} secret
 * @param {import("../dom.js").Child} [beside]
 */
export function secretRow(set, secret, beside = h("span", { class: "row-label" }, "Secret")) {
  const covers = set.read("").map(() => h("span", { class: "peg covered" }, "?"));
  const pegs = secret
    ? set.code(secret)
    : set.line(covers, { role: "img", "aria-label": "The secret, hidden" });
  if (secret) pegs.ariaLabel = `The secret: ${pegs.ariaLabel}`;
  return h(
    "div",
    { class: `row secret ${secret ? "fresh" : ""}`, "--across": set.across },
    h("span"),
    pegs,
    beside,
  );
}

/**
 * The tray of a game that is over.
 * @param {PegSet} set
 * @param {Game} game
 */
export function finishedTray(set, { secret, turns, hints }) {
  const rows = turns.map((turn, index) => set.turn(turn, index));
  const told = h("p", { class: "tray-bar" }, h("b", {}, "Hints"), set.hints(hints));
  return h(
    "div",
    { class: "tray" },
    secretRow(set, secret),
    set.rows("Turns", rows),
    hints.length > 0 && h("div", { class: "tray-foot" }, told),
  );
}
