// How each scoring's answers are named, entered and explained. The API works them out.

/** @import { PairOrder, Scoring } from "#api" */

/**
 * @typedef {object} Presentation
 * @property {string} label
 * @property {"pair" | "count" | "marks"} shape What an answer is made of.
 * @property {Record<string, string>} legend What each kind of mark means.
 */

const BLACK = "Black: right color, right place";

/** @type {Record<Scoring, Presentation>} */
export const SCORINGS = {
  standard: {
    label: "Black and white",
    shape: "pair",
    legend: { black: BLACK, white: "White: right color, wrong place" },
  },
  "per-peg": {
    label: "Each peg on its own",
    shape: "pair",
    legend: { black: BLACK, white: "White: any other peg whose color the secret holds" },
  },
  black: { label: "Black only", shape: "count", legend: { black: BLACK } },
  total: {
    label: "The total only",
    shape: "count",
    legend: { total: "In common: right color, in any place" },
  },
  positional: {
    label: "A mark for each peg",
    shape: "marks",
    legend: {
      green: "Green: this peg is in its place",
      yellow: "Yellow: this peg belongs elsewhere",
      gray: "Gray: neither",
    },
  },
};

export const SCORING_NAMES = /** @type {Scoring[]} */ (Object.keys(SCORINGS));

/** The marks of the positional scoring, by the characters that stand for them. */
export const MARKS = new Map([
  ["-", "gray"],
  ["Y", "yellow"],
  ["G", "green"],
]);

/**
 * What the two numbers of an answer are called, under each value of `answers`.
 * @type {Map<PairOrder, string[]>}
 */
export const PAIRS = new Map([
  ["black-white", ["Black", "White"]],
  ["white-black", ["White", "Black"]],
  ["black-total", ["Black", "Total"]],
  ["total-black", ["Total", "Black"]],
]);
