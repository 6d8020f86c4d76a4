// Drawing pegs, codes and answers.

import { Alphabet } from "../alphabet.js";
import { h } from "../dom.js";
import { answerInWords, marks, placed } from "./marks.js";
import { BLANK, defaultLooks, namedPaints, ownLooks, tiles } from "./paints.js";

/** @import { Answer, Board, Game, Rules, Turn } from "#api" */
/** @import { Colors } from "../alphabet.js" */
/** @import { Look } from "./paints.js" */

/** The most pegs that fit side by side on a phone, and the most tiles. */
const [ACROSS, TILES_ACROSS] = [8, 10];
const FROM_THE_RIGHT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;

/**
 * @param {Look | undefined} look
 * @param {string} [mark] What the peg was told, where each has a mark of its own.
 */
export function peg(look, mark) {
  if (!look) return h("span", { class: "peg empty" });
  const paint = { "--fill": look.fill, "--symbol": look.ink, "data-mark": mark };
  return h("span", { class: look.isTile ? "peg tile" : "peg", ...paint }, look.label);
}

/** The pegs of one board. It reads and writes codes as the API does, in the game's own symbols. */
export class PegSet {
  /**
   * @param {Board} board
   * @param {object} [options]
   * @param {boolean} [options.areNamed] Whether the symbols are a user's names for the colors.
   * @param {boolean} [options.areListed] Whether they are the letters of a list.
   * @param {boolean} [options.blanks] Whether a blank follows the colors, to be placed like one.
   * @param {Rules["scoring"]} [options.scoring]
   */
  constructor(board, { areNamed = false, areListed = false, blanks = false, scoring } = {}) {
    const { symbols } = board;
    const areBare =
      symbols.every((symbol) => [...symbol].length === 1) && !namedPaints(symbols).some(Boolean);
    // Paints that mean nothing would be taken for marks.
    const isMarked = scoring === "positional" && (areListed || (areNamed && areBare));
    const looks = (isMarked ? tiles : areNamed ? ownLooks : defaultLooks)(symbols);
    /** Whether this is drawn as a word game. */
    this.areTiles = Boolean(looks[0].isTile);
    /** The class of a tray for these pegs. */
    this.tray = scoring === "positional" ? "tray marked" : "tray";
    this.board = board;
    this.looks = blanks ? [...looks, BLANK] : looks;
    this.alphabet = new Alphabet(board.symbols, blanks);
    const lines = Math.ceil(board.pegs / (this.areTiles ? TILES_ACROSS : ACROSS));
    this.across = Math.ceil(board.pegs / lines);
  }

  /** What a player calls a color. */
  get noun() {
    if (!this.areTiles) return "color";
    return this.looks.some(({ label }) => /\p{L}/u.test(label)) ? "letter" : "symbol";
  }

  /** What a player calls a code. */
  get codeNoun() {
    return this.noun === "letter" ? "word" : "code";
  }

  /** @param {Game} game */
  static of({ board, symbols, listed_secrets, rules: { blanks, scoring } }) {
    const areListed = Boolean(listed_secrets);
    const areNamed = Boolean(symbols) && !areListed;
    return new PegSet(board, { areNamed, areListed, blanks, scoring });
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
   * A guess with its answer: beside it, or on its pegs where each has a mark of its own.
   * @param {Answer & {guess: string}} turn
   */
  answered(turn) {
    const each = placed(turn);
    if (!each) return [this.code(turn.guess), this.marks(turn)];
    const pegs = this.read(turn.guess).map((color, place) => peg(this.look(color), each[place]));
    const label = `${this.inWords(turn.guess)}: ${answerInWords(turn)}`;
    return [this.line(pegs, { class: "code marked", role: "img", "aria-label": label })];
  }

  /**
   * Lays out one element for each peg.
   * @param {HTMLElement[]} pegs
   * @param {Record<string, string>} attributes
   */
  line(pegs, attributes) {
    const line = h("span", { class: "code", "--across": this.across, ...attributes }, pegs);
    line.classList.toggle("word", this.areTiles);
    // A word of a script that is written from the right starts there.
    if (this.areTiles && FROM_THE_RIGHT.test(this.looks[0].label)) line.dir = "rtl";
    return line;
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
    const shape = pegs > this.across ? "wrapped" : pegs > 5 ? "wide" : "";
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
    return row(index, "", this.answered(turn));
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
    { class: set.tray },
    secretRow(set, secret),
    set.rows("Turns", rows),
    hints.length > 0 && h("div", { class: "tray-foot" }, told),
  );
}
