// What the assistant says of a position that some code fits.

import { h } from "../dom.js";
import { amount, capital, percent, plural } from "../format.js";
import { badge, card, note, table, wonCard } from "../ui/boxes.js";
import { button } from "../ui/controls.js";
import { peg } from "../ui/pegs.js";

/** @import { Advice, RatedGuess } from "#api" */
/** @import { PegSet } from "../ui/pegs.js" */

/** @typedef {{played: number, propose: (guess: string) => void}} Options `played` counts the turns. */

/** The pegs of the candidates that are shown before the user asks for more. */
const PEGS_AT_FIRST = 48;

/** @param {Advice} advice */
export function candidatesLeft({ candidates, exact }) {
  return capital(`${amount(candidates, exact)} ${candidates === 1 ? "code fits" : "codes fit"}`);
}

/** @param {number} played */
function wonIn(played) {
  return `Won in ${plural(played, "guess", "guesses")}`;
}

/**
 * The advice in one line.
 * @param {PegSet} set
 * @param {Advice} advice
 * @param {Options} options
 */
export function adviceLine(set, { candidates, exact, guesses: [best] }, { played, propose }) {
  if (!best) return h("b", { class: "good" }, `${wonIn(played)}!`);
  const use = button("Use", () => propose(best.guess));
  use.ariaLabel = "Use this guess";
  return [h("span", {}, candidates === 1 && exact ? "Secret" : "Try"), set.code(best.guess), use];
}

/**
 * @param {PegSet} set
 * @param {Advice} advice
 * @param {Options} options
 */
export function adviceCards(set, advice, { played, propose }) {
  const { candidates, exact, examples, guesses } = advice;
  if (guesses.length === 0) return [wonCard(wonIn(played), set.code(examples[0], "large"))];
  if (candidates === 1 && exact) {
    const use = button("Use", () => propose(examples[0]), "primary");
    const line = h("p", { class: "cluster apart" }, set.code(examples[0], "large"), use);
    return [wonCard("Only one code fits", line)];
  }
  return [bestGuess(set, advice, propose), candidateList(set, advice), odds(set, advice)];
}

/**
 * @param {PegSet} set
 * @param {Advice} advice
 * @param {(guess: string) => void} propose
 */
function bestGuess(set, { guesses, best_candidate, proved, explanation }, propose) {
  const [best, ...others] = guesses;
  if (best_candidate && !guesses.some(({ guess }) => guess === best_candidate.guess))
    others.push(best_candidate);
  /** @type {(rated: RatedGuess, look?: string) => HTMLElement} */
  const use = ({ guess }, look) =>
    Object.assign(
      button("Use", () => propose(guess), look),
      { ariaLabel: `Use ${set.inWords(guess)}` },
    );
  /** @param {RatedGuess} rated */
  const length = ({ expected, total }) =>
    total == null ? `about ${expected.toFixed(2)}` : expected.toFixed(3);

  const rows = others.map((rated) =>
    h(
      "li",
      { class: "cluster apart" },
      set.code(rated.guess),
      h(
        "span",
        { class: "cluster small" },
        `${length(rated)}${rated.possible ? "" : ", cannot win"}`,
        use(rated),
      ),
    ),
  );
  const alternatives = h(
    "details",
    { open: Boolean(explanation) },
    h("summary", {}, "Other good guesses"),
    h("ul", { class: "plain divided" }, rows),
  );
  return card(
    ["Best guess", proved ? badge("Proved optimal", "good") : badge("Estimate")],
    h("p", { class: "cluster apart" }, set.code(best.guess, "large"), use(best, "primary")),
    note(explanation ?? `It wins in ${length(best)} guesses on average, this one included.`),
    rows.length > 0 && alternatives,
  );
}

/**
 * @param {PegSet} set
 * @param {Advice} advice
 */
function candidateList(set, advice) {
  const { examples, candidates } = advice;
  const shown = Math.ceil(PEGS_AT_FIRST / set.board.pegs);
  /** @param {string[]} codes */
  const list = (codes) =>
    h(
      "ul",
      { class: "plain codes" },
      codes.map((code) => h("li", {}, set.code(code))),
    );
  const rest = examples.slice(shown);
  const more =
    examples.length === candidates ? `The other ${rest.length}` : `${rest.length} more of them`;
  return card(
    candidatesLeft(advice),
    list(examples.slice(0, shown)),
    rest.length > 0 && h("details", {}, h("summary", {}, more), list(rest)),
  );
}

/**
 * @param {PegSet} set
 * @param {Advice} advice
 */
function odds(set, { odds, odds_exact }) {
  const likeliest = Math.max(...odds.flat(), 0.5);
  const rows = set.looks
    .slice(0, set.board.colors)
    .map((look, color) => [
      h("th", { scope: "row" }, Object.assign(peg(look), { role: "img", ariaLabel: look.name })),
      ...odds.map((shares) =>
        h(
          "td",
          { class: shares[color] === 0 && "never", "--share": shares[color] / likeliest },
          percent(shares[color]),
        ),
      ),
    ]);
  const columns = ["Color", ...odds.map((_, index) => `Peg ${index + 1}`)];
  return card(
    ["Odds for each peg", !odds_exact && badge("From a sample")],
    table("How likely each color is on each peg", columns, rows, "odds"),
  );
}
