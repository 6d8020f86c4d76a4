// One node of a tree: the way to it, its guess, and the answers that lead on.

import { announce, h } from "../dom.js";
import { amount, plural } from "../format.js";
import { card, figures, note, wonCard } from "../ui/boxes.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { row } from "../ui/pegs.js";

/** @import { TreeNode } from "#api" */
/** @import { PegSet } from "../ui/pegs.js" */

/**
 * @param {PegSet} set
 * @param {import("./trail.js").Place} place
 * @param {(path: string[]) => void} go Moves to where these answers lead.
 */
export function step(set, { node, path, win, stray }, go) {
  const { turns, guess, summary, branches } = node;
  // With one secret left, the guess can only win.
  const won = win ?? (branches.length === 1 && !branches[0].guess ? branches[0] : undefined);
  const rows = [
    ...turns.map((turn, index) => set.turn(turn, index)),
    row(turns.length, "current", won ? set.answered({ ...won, guess }) : set.code(guess)),
  ];
  const back = (win || turns.length > 0) && [
    button([icon("back"), "Back"], () => go(win ? path : path.slice(0, -1))),
    button("To the start", () => go([])),
  ];
  const tray = h(
    "div",
    { class: set.tray },
    set.rows("The way here", rows),
    back && h("div", { class: "tray-foot" }, h("p", { class: "cluster" }, back)),
  );

  const verdict = `Won in ${plural(rows.length, "guess", "guesses")}`;
  const standing = won ? verdict : `${plural(summary.secrets, "secret")} left`;
  announce(`Guess ${rows.length}: ${set.inWords(guess)}. ${standing}.`);
  return [
    stray !== undefined &&
      h(
        "p",
        { class: "notice", role: "alert" },
        `The address has the answer “${stray}”, which guess ${rows.length} cannot get.`,
      ),
    tray,
    won
      ? wonCard(verdict, note("The last guess is the secret."))
      : answersCard(set, node, (answer) => go([...path, answer])),
  ];
}

/**
 * @param {PegSet} set
 * @param {TreeNode} node
 * @param {(answer: string) => void} choose
 */
function answersCard(set, { turns, summary, branches }, choose) {
  const largest = Math.max(...branches.map(({ secrets }) => secrets));
  const items = branches.map((branch) => {
    const size = h(
      "span",
      {},
      plural(branch.secrets, "secret"),
      h("span", { class: "meter", "--share": branch.secrets / largest }),
    );
    const next = branch.guess ? set.code(branch.guess) : h("b", {}, "Won");
    const onclick = () => choose(branch.answer);
    return h(
      "li",
      {},
      h("button", { type: "button", class: "branch", onclick }, set.marks(branch), size, next),
    );
  });
  return card(
    `Guess ${turns.length + 1}`,
    figures({
      "Secrets left": amount(summary.secrets),
      "Guesses to go": (summary.average ?? 0).toFixed(3),
      "At worst": summary.worst,
    }),
    note("Choose an answer to walk on to the guess that follows it."),
    h("ul", { class: "plain", "aria-label": "Answers" }, items),
  );
}
