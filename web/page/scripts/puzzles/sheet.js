// A puzzle on paper. The solution has a page to itself, so that it can be kept back.

import { h } from "../dom.js";
import { capital } from "../format.js";
import { stepList } from "./steps.js";

/** @param {import("./puzzle.js").Puzzle} puzzle */
export function printedSheet(puzzle) {
  const { set, colors, secret, steps } = puzzle;
  const level = [capital(puzzle.level), puzzle.source.day].filter(Boolean).join(", ");
  const box = () =>
    h(
      "div",
      {},
      h("div", { class: "answer-box" }),
      h("p", {}, colors.map((color) => set.looks[color].label).join(" ")),
    );
  const front = h(
    "section",
    {},
    h("h1", {}, "Crack the code"),
    h("p", {}, `${puzzle.task} (${level})`),
    puzzle.clueList((code) => set.code(code)),
    h("div", { class: "answer-boxes" }, set.read("").map(box)),
  );
  const back = h(
    "section",
    { class: "printed-solution" },
    h("h1", {}, "Solution"),
    h("p", {}, `For the clues ${puzzle.turns.map((turn) => turn.guess).join(", ")}.`),
    h("p", {}, set.code(secret)),
    stepList("Solution", steps),
  );
  return h("div", { class: "printed" }, front, back);
}
