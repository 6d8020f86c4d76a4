// Drawing pegs, codes and answers.

import { h } from "../dom.js";
import { marks } from "./marks.js";
import { BLANK, defaultLooks, ownLooks } from "./paints.js";

/** @import { Answer, Board, Turn } from "../types.js" */
/** @import { Look } from "./paints.js" */
/** @typedef {(number | null)[]} Colors A code in the making: `null` is an empty hole. */

/** The most pegs that fit side by side on a phone. */
const ACROSS = 8;

const characters = new Intl.Segmenter();

/** @param {Look | undefined} look */
export function peg(look) {
  if (!look) return h("span", { class: "peg empty" });
  return h("span", { class: "peg", "--fill": look.fill, "--symbol": look.ink }, look.label);
}

/** The pegs of one board. The API writes codes in the board's symbols, whatever a user calls them. */
export class PegSet {
  #symbols;
  #hole;

  /**
   * @param {Board} board
   * @param {Look[]} [looks]
   * @param {boolean} [blanks] Whether a blank follows the colors, to be placed like one.
   */
  constructor(board, looks = defaultLooks(board.symbols), blanks = false) {
    this.board = board;
    this.looks = blanks ? [...looks, BLANK] : looks;
    this.#symbols = blanks ? [...board.symbols, BLANK.symbol] : board.symbols;
    this.#hole = blanks ? "." : "_";
    this.across = Math.ceil(board.pegs / Math.ceil(board.pegs / ACROSS));
  }

  /**
   * @param {Board} board
   * @param {string[] | null} symbols What a user or a list calls the colors.
   * @param {boolean} [blanks]
   */
  static named(board, symbols, blanks) {
    const areOwn = symbols && symbols.join() !== board.symbols.join();
    return new PegSet(board, areOwn ? ownLooks(symbols) : undefined, blanks);
  }

  /**
   * The symbols of a code.
   * @param {string} code
   */
  split(code) {
    return Array.from(characters.segment(code), ({ segment }) => segment);
  }

  /**
   * @param {string} code
   * @returns {Colors}
   */
  read(code) {
    const symbols = this.split(code);
    return Array.from({ length: this.board.pegs }, (_, index) => {
      const color = this.#colorOf(symbols[index] ?? "");
      return color < 0 ? null : color;
    });
  }

  /** @param {Colors} colors */
  write(colors) {
    return colors.map((color) => (color === null ? this.#hole : this.#symbols[color])).join("");
  }

  /** @param {string} symbol */
  #colorOf(symbol) {
    return this.#symbols.findIndex((other) => other.toLowerCase() === symbol.toLowerCase());
  }

  /** @param {number | null} color */
  look(color) {
    return color === null ? undefined : this.looks[color];
  }

  /** @param {string} symbol */
  lookOf(symbol) {
    return this.looks[this.#colorOf(symbol)];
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
 * @param {string | null} secret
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
 * @param {{secret: string | null, turns: Turn[], hints?: string[]}} game
 */
export function finishedTray(set, { secret, turns, hints = [] }) {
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
