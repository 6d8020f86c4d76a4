// Drawing an answer, under any scoring.

import { h } from "../dom.js";
import { MARKS } from "../ruleset/scorings.js";

/** @import { Answer } from "#api" */

/** The most marks that are drawn one by one. */
const DRAWN = 6;

/**
 * The mark of each peg, if the answer has them.
 * @param {Answer} answer
 */
export function placed({ answer }) {
  return MARKS.has(answer[0]) ? [...answer].map((mark) => MARKS.get(mark)) : undefined;
}

/**
 * How many marks of each kind an answer tells.
 * @param {Answer} answer
 * @returns {[kind: string, count: number][]}
 */
function counts({ answer, black, white }) {
  if (black == null) return [["total", Number(answer)]];
  return white == null
    ? [["black", black]]
    : [
        ["black", black],
        ["white", white],
      ];
}

/** @param {Answer} answer */
export function answerInWords(answer) {
  if (answer.answer === "won") return "won";
  const words = ([kind, count] = ["", 0]) => `${count} ${kind === "total" ? "in common" : kind}`;
  return (placed(answer) ?? counts(answer).map(words)).join(", ");
}

/**
 * @param {Answer} answer
 * @param {number} pegs
 * @param {number} across The pegs on one line of a code.
 */
export function marks(answer, pegs, across) {
  const image = { role: "img", "aria-label": answerInWords(answer) };
  const mark = (kind = "") => h("span", { class: `mark ${kind}` });
  const each = placed(answer);
  if (each) return h("span", { class: "placed", "--across": across, ...image }, each.map(mark));

  const told = counts(answer.answer === "won" ? { ...answer, black: pegs, white: null } : answer);
  if (pegs > DRAWN) {
    const cells = told.flatMap(([kind, count]) => [mark(kind), h("span", {}, count)]);
    return h("span", { class: "marks counted", ...image }, cells);
  }
  const kinds = told.flatMap(([kind, count]) => Array(count).fill(kind));
  return h(
    "span",
    { class: "marks", "--across": pegs > 3 ? Math.ceil(pegs / 2) : pegs, ...image },
    Array.from({ length: pegs }, (_, index) => mark(kinds[index])),
  );
}
