// What the user has told the assistant. The address holds all of it that the rules can show.

import * as address from "../address.js";
import { Ruleset } from "../ruleset/ruleset.js";
import { MARKS, PAIRS, SCORINGS } from "../ruleset/scorings.js";
import { TILE } from "../ui/paints.js";

/** @import { Position } from "../types.js" */
/** @import { Look } from "../ui/paints.js" */
/** @import { Colors } from "../ui/pegs.js" */

/**
 * A turn as it was entered. A peg whose color has left the board is kept, for when it comes back,
 * and so is an answer of another shape than the scoring's.
 * @typedef {{pegs: (Look | null)[], answers: Record<string, (string | null)[]>}} Entry
 */

export class Sheet {
  /** @type {Entry[]} */
  turns = [];
  /** The turns of another length than the board's. @type {Entry[]} */
  aside = [];
  /** The colors that the secret is known to hold. @type {Look[]} */
  hints = [];
  answers = "black-white";
  consistentOnly = false;

  /** @param {Ruleset} ruleset */
  constructor(ruleset) {
    this.ruleset = ruleset;
    /** The turn being entered. */
    this.next = this.entry("");
  }

  get set() {
    return this.ruleset.set;
  }

  /** What an answer is made of: how many parts, what each can be, and what stands between them. */
  get shape() {
    const { scoring, board } = this.ruleset;
    const name = SCORINGS[scoring].shape;
    const counts = Array.from({ length: board.pegs + 1 }, (_, count) => `${count}`);
    const shapes = {
      pair: { parts: 2, values: counts, separator: "," },
      count: {
        parts: 1,
        values: scoring === "total" ? [...counts, "won"] : counts,
        separator: ",",
      },
      marks: { parts: board.pegs, values: [...MARKS.keys()], separator: "" },
    };
    return { name, ...shapes[name] };
  }

  /**
   * A turn that has no answer yet.
   * @param {string} guess
   * @returns {Entry}
   */
  entry(guess) {
    return { pegs: this.set.read(guess).map((color) => this.set.look(color) ?? null), answers: {} };
  }

  /**
   * What the board shows of a guess.
   * @param {Entry} entry
   * @returns {Colors}
   */
  colors({ pegs }) {
    return Array.from({ length: this.set.board.pegs }, (_, index) => {
      const color = this.set.looks.findIndex((look) => look === pegs[index]);
      return color < 0 ? null : color;
    });
  }

  /**
   * @param {Entry} entry
   * @param {Colors} colors
   */
  setColors(entry, colors) {
    this.colors(entry).forEach((before, index) => {
      if (colors[index] !== before) entry.pegs[index] = this.set.look(colors[index]) ?? null;
    });
  }

  /**
   * The parts of a turn's answer under the present rules: `null` where none was given.
   * @param {Entry} entry
   */
  answer({ answers }) {
    const { name, parts, values } = this.shape;
    return Array.from(
      { length: parts },
      (_, index) => values.find((value) => value === answers[name]?.[index]) ?? null,
    );
  }

  /**
   * @param {Entry} entry
   * @param {(string | null)[] | string} answer Its parts, or its text.
   */
  setAnswer(entry, answer) {
    const { name, separator } = this.shape;
    entry.answers[name] = typeof answer === "string" ? answer.split(separator) : answer;
  }

  /** Makes a turn of the one being entered. */
  add() {
    const { pegs } = this.set.board;
    this.turns.push({ ...this.next, pegs: this.next.pegs.slice(0, pegs) });
    this.next = this.entry("");
  }

  clear() {
    [this.turns, this.aside, this.hints, this.next] = [[], [], [], this.entry("")];
  }

  symbolsInUse() {
    const pegs = [...this.turns, ...this.aside, this.next].flatMap((entry) => entry.pegs);
    return [...pegs, ...this.hints].flatMap((look) => look?.symbol ?? []);
  }

  /**
   * Changes the rules, and loses nothing. Each peg keeps its symbol, or else its paint if a new
   * symbol has that. Turns of another length are set aside.
   * @param {Ruleset} ruleset
   */
  adopt(ruleset) {
    const { looks, board } = ruleset.set;
    const added = looks.filter(
      ({ symbol }) => !this.set.looks.some((look) => look.symbol === symbol),
    );
    /** @param {Look} peg */
    const carry = (peg) => {
      const painted = added.find(({ fill }) => fill === peg.fill && fill !== TILE.fill);
      return looks.find(({ symbol }) => symbol === peg.symbol) ?? painted ?? peg;
    };
    const entries = [...this.aside, ...this.turns];
    for (const entry of [...entries, this.next])
      entry.pegs = entry.pegs.map((peg) => peg && carry(peg));
    this.hints = this.hints.map(carry);
    this.turns = entries.filter(({ pegs }) => pegs.length === board.pegs);
    this.aside = entries.filter(({ pegs }) => pegs.length !== board.pegs);
    this.ruleset = ruleset;
  }

  /**
   * @param {string} turn As `1122=1,0`, in which pegs and parts of the answer may be missing.
   * @returns {Entry}
   */
  read(turn) {
    const { pegs } = this.set.board;
    const { parts, values, separator } = this.shape;
    const [guess, answer, ...rest] = turn.split("=");
    const given = answer ? answer.split(separator) : [];
    const isLegal = given.every((part) => part === "" || values.includes(part));
    const isWhole = given.length === 0 || given.length === parts;
    if (
      this.set.split(guess).length !== pegs ||
      answer === undefined ||
      rest.length > 0 ||
      !isLegal ||
      !isWhole
    ) {
      const message = `the address holds “${turn}”, which is not a turn of ${pegs} pegs under these rules`;
      throw new address.AddressError(["turns", "next"], message);
    }
    const entry = this.entry(guess);
    this.setAnswer(entry, given);
    return entry;
  }

  /** @param {Entry} entry */
  write(entry) {
    const [answer, { separator }] = [this.answer(entry), this.shape];
    const text = separator || !answer.includes(null) ? answer.join(separator) : "";
    return `${this.set.write(this.colors(entry))}=${text}`;
  }

  /** What keeps the turns from being a position, if anything does. */
  get gap() {
    for (const [index, entry] of this.turns.entries()) {
      if (this.colors(entry).includes(null)) return `Turn ${index + 1} lacks a peg.`;
      if (this.answer(entry).includes(null)) return `Turn ${index + 1} lacks its answer.`;
    }
    return undefined;
  }

  /** The hints whose colors are on the board, in the board's symbols. */
  get hinted() {
    return this.hints.flatMap((look) => this.set.board.symbols[this.set.looks.indexOf(look)] ?? []);
  }

  /** @returns {Position} */
  position() {
    return {
      ...this.ruleset.rules,
      answers: this.answers,
      consistent_only: this.consistentOnly,
      hints: this.hinted,
      turns: this.turns.map((entry) => this.write(entry)),
    };
  }

  /** @param {string} view */
  link(view) {
    const next = this.write(this.next);
    return address.link(view, {
      ...this.ruleset.parameters,
      answers: this.answers !== "black-white" && this.answers,
      "consistent-only": this.consistentOnly && "1",
      hints: this.hinted.join(""),
      next: next !== this.write(this.entry("")) && next,
      turns: this.position().turns.join(";"),
    });
  }
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
export async function readSheet(parameters, signal) {
  const given = Object.fromEntries(parameters);
  const sheet = new Sheet(await Ruleset.read(parameters, signal));
  sheet.answers = address.oneOf(parameters, "answers", [...PAIRS.keys()]) ?? sheet.answers;
  sheet.consistentOnly = "consistent-only" in given;
  sheet.hints = sheet.set.split(given.hints ?? "").map((symbol) => {
    const look = sheet.set.lookOf(symbol);
    if (look) return look;
    const message = `the address has the hint “${symbol}”, which is no color of this board`;
    throw new address.AddressError(["hints"], message);
  });
  sheet.turns = (given.turns?.split(";").filter(Boolean) ?? []).map((turn) => sheet.read(turn));
  if (given.next) sheet.next = sheet.read(given.next);
  return sheet;
}
