// The colors of a user's game, as a list of symbols that grows and shrinks.

import { h } from "../dom.js";
import { NAMED } from "../ui/paints.js";
import { peg } from "../ui/pegs.js";

/** @import { Look } from "../ui/paints.js" */

/**
 * The named paints, to be switched on and off. The other colors keep their paints, by their names.
 * @param {Look[]} looks
 * @param {(symbols: string[]) => unknown} onchange
 */
export function swatches(looks, onchange) {
  const paints = looks.map((look) => NAMED.find(({ fill }) => fill === look.fill)?.name);
  // A color that the user has named, in whatever language, keeps that name.
  const chosen = looks.map((look, color) =>
    paints[color] && paints[color] !== look.symbol ? paints[color] : look.name,
  );
  const buttons = NAMED.map((paint) => {
    const { name } = paint;
    const isOn = paints.includes(name);
    const onclick = () =>
      onchange(isOn ? chosen.filter((_, color) => paints[color] !== name) : [...chosen, name]);
    return h(
      "button",
      { type: "button", "aria-label": name, title: name, "aria-pressed": String(isOn), onclick },
      peg(paint),
    );
  });
  return h(
    "fieldset",
    {},
    h("legend", {}, "Pick your game’s colors"),
    h("div", { class: "swatches" }, buttons),
  );
}

/**
 * Adds symbols of the same sort, or takes some away, until there are `count`.
 * @param {Look[]} looks
 * @param {string[]} symbols The symbol of each look, as the user wrote it.
 * @param {number} count
 * @param {object} options
 * @param {Set<string>} options.used The `symbol` of each look that is on a peg. These go last.
 * @param {string[]} options.spare Symbols to add before any other.
 * @param {string[]} options.plain Symbols to add when those of the same sort run out.
 */
export function resized(looks, symbols, count, { used, spare, plain }) {
  const kept = symbols
    .map((_, color) => color)
    .sort((a, b) => Number(used.has(looks[b].symbol)) - Number(used.has(looks[a].symbol)))
    .slice(0, count);
  const result = symbols.filter((_, color) => kept.includes(color));

  const arePaints = looks.every((look) => NAMED.some(({ name }) => name === look.symbol));
  const areLetters = symbols.every((symbol) => symbol.length === 1);
  const unused = NAMED.filter(({ name }) => !looks.some(({ symbol }) => symbol === name));
  const paints = arePaints ? unused.map(({ name, label }) => (areLetters ? label : name)) : [];
  const letters = symbols.some((symbol) => /\d/.test(symbol)) ? [] : plain.filter(isLetter);
  for (const symbol of [...spare, ...paints, ...letters, ...plain]) {
    const isTaken = result.some((other) => other.toLowerCase() === symbol.toLowerCase());
    if (result.length < count && !isTaken) result.push(symbol);
  }
  return result;
}

/** @param {string} symbol */
function isLetter(symbol) {
  return /\D/.test(symbol);
}
