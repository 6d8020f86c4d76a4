// How to read a tray.

import { h } from "../dom.js";
import { SCORINGS } from "../ruleset/scorings.js";
import { PegSet, secretRow } from "./pegs.js";

/** @param {import("#api").Catalog} catalog */
export function exampleTray({ example }) {
  const set = new PegSet(example.board);
  const rows = set.rows(
    "An example game",
    example.turns.map((turn, index) => set.turn(turn, index)),
  );
  return h(
    "div",
    { class: "tray" },
    secretRow(set, example.secret),
    rows,
    h("div", { class: "tray-foot" }, legend()),
  );
}

/**
 * What the marks of an answer mean.
 * @param {import("#api").Rules["scoring"]} [scoring]
 * @param {(text: string) => string} [inTerms] Puts a sentence in the words of the game.
 */
export function legend(scoring, inTerms = (text) => text) {
  const items = Object.entries(SCORINGS[scoring ?? "standard"].legend).map(([kind, meaning]) =>
    h(
      "li",
      { class: "legend" },
      h("span", { class: "marks", "--across": 1 }, h("span", { class: `mark ${kind}` })),
      inTerms(meaning),
    ),
  );
  return h("ul", { class: "plain stack tight" }, items);
}
