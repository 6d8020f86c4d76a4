// The fields in which a turn's answer is set. A number has no value until the user gives it one.

import { h } from "../dom.js";
import { title } from "../format.js";
import { MARKS, PAIRS } from "../ruleset/scorings.js";
import { select } from "../ui/controls.js";

/** @import { Entry, Sheet } from "./sheet.js" */

/**
 * @param {Sheet} sheet
 * @param {Entry} entry
 * @param {string} turn What the turn is called.
 * @param {(byPointer: boolean) => unknown} onchange
 */
export function answerFields(sheet, entry, turn, onchange) {
  const { name, values } = sheet.shape;
  if (name === "marks") return [];
  return countNames(sheet).map((name, place) => {
    let byPointer = false;
    const field = select(
      values.map((value) => [value, value]),
      "",
      (value) => {
        sheet.setAnswer(entry, sheet.answer(entry).with(place, value));
        onchange(byPointer);
      },
    );
    field.prepend(h("option", { value: "", hidden: true, disabled: true }, "?"));
    field.value = sheet.answer(entry)[place] ?? "";
    field.ariaLabel = `${name} of ${turn}`;
    field.addEventListener("pointerdown", () => (byPointer = true));
    field.addEventListener("keydown", () => (byPointer = false));
    return h("label", { class: name.toLowerCase() }, name, field);
  });
}

/**
 * The marks of a turn's pegs, where each has its own. They go from gray to yellow to green.
 * @param {Sheet} sheet
 * @param {Entry} entry
 * @param {(byPointer: boolean) => unknown} onchange
 * @returns {import("../ui/guess-editor.js").Marks | undefined}
 */
export function pegMarks(sheet, entry, onchange) {
  const { name, values } = sheet.shape;
  if (name !== "marks") return undefined;
  return {
    at: (place) => MARKS.get(sheet.answer(entry)[place] ?? ""),
    step: (place, byPointer) => {
      const marks = sheet.answer(entry);
      const next = values[(values.indexOf(marks[place] ?? "") + 1) % values.length];
      sheet.setAnswer(entry, marks.with(place, next));
      onchange(byPointer);
    },
  };
}

/**
 * A turn's answer in words.
 * @param {Sheet} sheet
 * @param {Entry} entry
 */
export function answerText(sheet, entry) {
  const parts = sheet.answer(entry);
  const words =
    sheet.shape.name === "marks"
      ? parts.map((mark) => MARKS.get(mark ?? ""))
      : countNames(sheet).map((name, place) => `${name.toLowerCase()} ${parts[place]}`);
  return words.join(", ");
}

/**
 * What the numbers of an answer are called.
 * @param {Sheet} sheet
 */
function countNames({ shape, answers, ruleset }) {
  if (ruleset.game?.name === "fallout") return ["Likeness"];
  return (shape.name === "pair" && PAIRS.get(answers)) || [title(ruleset.scoring)];
}
