// The fields in which a turn's answer is set. None has a value until the user gives it one.

import { fill, h } from "../dom.js";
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
  if (name === "marks") return [markButtons(sheet, entry, turn, onchange)];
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
 * A button under each peg, which steps through the marks. The first press makes the others gray.
 * @param {Sheet} sheet
 * @param {Entry} entry
 * @param {string} turn
 * @param {(byPointer: boolean) => unknown} onchange
 */
function markButtons(sheet, entry, turn, onchange) {
  const { values } = sheet.shape;
  const buttons = sheet.answer(entry).map((_, place) => {
    const onclick = (/** @type {MouseEvent} */ { detail }) => {
      const marks = sheet.answer(entry).map((mark) => mark ?? values[0]);
      const next = values[(values.indexOf(marks[place]) + 1) % values.length];
      sheet.setAnswer(entry, marks.with(place, next));
      draw();
      onchange(detail > 0);
    };
    return h("button", { type: "button", onclick });
  });
  const draw = () =>
    sheet.answer(entry).forEach((mark, place) => {
      const kind = MARKS.get(mark ?? "");
      buttons[place].ariaLabel = `Mark ${place + 1} of ${turn}: ${kind ?? "not set"}`;
      fill(buttons[place], h("span", { class: `mark ${kind ?? "unset"}` }, !kind && "?"));
    });
  draw();
  return sheet.set.line(buttons, { class: "code placed" });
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
  return (shape.name === "pair" && PAIRS.get(answers)) || [title(ruleset.scoring)];
}
