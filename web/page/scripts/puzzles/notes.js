// The solver's notes: every color for every peg, to be crossed out until one is left.

import { h } from "../dom.js";
import { peg } from "../ui/pegs.js";

/** @import { Step } from "#api" */
/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {"cross" | "pick"} Tool What a press on a peg of the notes does. */

export class Notes {
  /** @type {Tool} */
  tool = "cross";
  #puzzle;
  #onchange;
  /** What each button strikes through. @type {{button: HTMLElement, isOut: () => boolean}[]} */
  #buttons = [];

  /**
   * @param {Puzzle} puzzle
   * @param {number[][]} crossed For each peg, the colors that are crossed out.
   * @param {() => void} onchange
   */
  constructor(puzzle, crossed, onchange) {
    this.#puzzle = puzzle;
    this.#onchange = onchange;
    this.crossed = puzzle.set.read("").map((_, place) => new Set(crossed[place]));
  }

  /** For each peg its color, if just one is left. */
  get colors() {
    return this.crossed.map((_, place) => {
      const left = this.#left(place);
      return left.length === 1 ? left[0] : null;
    });
  }

  /** A row of pegs for each place. */
  grid() {
    const { colors, set } = this.#puzzle;
    const rows = this.crossed.map((crossed, place) => {
      const name = `Place ${place + 1}`;
      const buttons = colors.map((color) =>
        this.#button(
          color,
          `Cross out ${set.looks[color].name} in place ${place + 1}`,
          () => crossed.has(color),
          () => (this.tool === "pick" ? this.#pick(place, color) : this.#toggle([crossed], color)),
        ),
      );
      const across = colors.length > 6 ? Math.min(Math.ceil(colors.length / 2), 6) : colors.length;
      const pegs = h("div", { class: "note-pegs", "--across": across }, buttons);
      return h("div", { role: "group", "aria-label": name }, h("h3", {}, name), pegs);
    });
    return h("div", { class: "notes" }, rows);
  }

  /**
   * A clue's code, on which a press crosses a color out of every place.
   * @param {string} code
   */
  code(code) {
    const { set } = this.#puzzle;
    const buttons = /** @type {number[]} */ (set.read(code)).map((color) =>
      color === null
        ? peg(undefined)
        : this.#button(
            color,
            `Cross out ${set.looks[color].name} everywhere`,
            () => this.crossed.every((crossed) => crossed.has(color)),
            () => this.#toggle(this.crossed, color),
          ),
    );
    return set.line(buttons, { role: "group", "aria-label": set.inWords(code) });
  }

  /**
   * Crosses out what a step rules out.
   * @param {Step} step
   */
  follow({ colors_left }) {
    const { symbols } = this.#puzzle.set.board;
    for (const [place, crossed] of this.crossed.entries()) {
      for (const [color, symbol] of symbols.entries()) {
        if (!colors_left[place].includes(symbol)) crossed.add(color);
      }
    }
    this.#changed();
  }

  clear() {
    for (const crossed of this.crossed) crossed.clear();
    this.#changed();
  }

  /** @param {number} place */
  #left(place) {
    return this.#puzzle.colors.filter((color) => !this.crossed[place].has(color));
  }

  /**
   * @param {Set<number>[]} places
   * @param {number} color
   */
  #toggle(places, color) {
    const isOut = places.every((crossed) => crossed.has(color));
    for (const crossed of places) crossed[isOut ? "delete" : "add"](color);
    this.#changed();
  }

  /**
   * Crosses out all but one color of a place. A second press takes that back.
   * @param {number} place
   * @param {number} color
   */
  #pick(place, color) {
    const others = this.#puzzle.colors.filter((other) => other !== color);
    const wasPicked = this.colors[place] === color;
    this.crossed[place].clear();
    if (!wasPicked) for (const other of others) this.crossed[place].add(other);
    this.#changed();
  }

  /**
   * @param {number} color
   * @param {string} label
   * @param {() => boolean} isOut
   * @param {() => void} onclick
   */
  #button(color, label, isOut, onclick) {
    const attributes = { type: "button", class: "crossable", "aria-label": label, onclick };
    const button = h("button", attributes, peg(this.#puzzle.set.looks[color]));
    button.ariaPressed = `${isOut()}`;
    this.#buttons.push({ button, isOut });
    return button;
  }

  #changed() {
    for (const { button, isOut } of this.#buttons) button.ariaPressed = `${isOut()}`;
    this.#onchange();
  }
}
