// What stands beside a running game: how to read it, and how to play it.

import { h } from "../dom.js";
import { recall, remember } from "../saved.js";
import { card, note } from "../ui/boxes.js";
import { checkbox } from "../ui/controls.js";
import { legend } from "../ui/example.js";

/**
 * @param {import("../ui/pegs.js").PegSet} set
 * @param {import("#api").Rules} rules
 * @param {() => unknown} onchange Called when the warning is turned on or off.
 */
export function helpCards({ board, looks, areTiles, noun }, rules, onchange) {
  const inTerms = (/** @type {string} */ text) =>
    areTiles ? text.replace(/peg|color/g, noun) : text;
  const warning = checkbox(
    "Warn me when a guess contradicts an answer or a hint",
    recall("warn") ?? false,
    (checked) => {
      remember("warn", checked);
      onchange();
    },
  );
  /** @type {[string[], string][]} */
  const shortcuts = [
    [[`${looks[0].label} … ${looks[board.colors - 1].label}`], "Place a peg"],
    [["Enter"], "Send the guess"],
    [["Backspace"], "Erase a peg"],
    [["←", "→"], "Select a peg"],
    [["↑"], "Reuse the last guess"],
    [["."], "Hold a peg"],
    [["?"], "Take a hint"],
  ];
  const pairs = shortcuts
    .filter(([[key]]) => key !== "." || !areTiles)
    .flatMap(([keys, action]) => [
      h(
        "dt",
        { class: "cluster" },
        keys.map((key) => h("kbd", {}, key)),
      ),
      h("dd", {}, inTerms(action)),
    ]);
  const keyboard = card("Keyboard", h("dl", { class: "shortcuts" }, pairs));
  keyboard.classList.add("for-keyboards");
  return [
    card(
      "Reading an answer",
      legend(rules.scoring, inTerms),
      rules.blanks && note("A blank, typed as _, matches nothing."),
      rules.hard &&
        note("Hard mode: each green stays in its place, and each yellow is played again."),
      !areTiles && note("The lock under a peg holds it in place for your next guess."),
      warning,
    ),
    keyboard,
  ];
}
