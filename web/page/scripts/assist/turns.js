// The assistant's tray: every turn can be edited, and the last row takes a new one.

import { announce, fill, h } from "../dom.js";
import { iconButton } from "../ui/controls.js";
import { GuessEditor } from "../ui/guess-editor.js";
import { Keypad, missingPegs } from "../ui/keypad.js";
import { row } from "../ui/pegs.js";
import { answerFields, pegMarks } from "./answer.js";

/** @import { Entry, Sheet } from "./sheet.js" */
/** @typedef {{entry: Entry, editor: GuessEditor, element: HTMLElement, remark: HTMLElement}} Row */

export class TurnTray {
  #sheet;
  #options;
  #list;
  #keypad;
  /** One for each turn, and the new one. @type {Row[]} */
  #rows = [];
  #active = 0;

  /**
   * @param {Sheet} sheet
   * @param {object} options
   * @param {() => unknown} options.onchange Called when the sheet's turns have changed.
   * @param {() => unknown} options.ondraft Called when only the turn being entered has.
   * @param {HTMLElement} options.bar Stands above the keys.
   * @param {AbortSignal} options.signal
   */
  constructor(sheet, options) {
    this.#sheet = sheet;
    this.#options = options;
    this.#list = sheet.set.rows("Turns");
    this.#keypad = new Keypad(sheet.set, {
      editor: () => this.#rows[this.#active].editor,
      submit: () => this.#submit(),
      signal: options.signal,
      bar: options.bar,
      shortcuts: {
        ArrowUp: () => this.#activate(this.#active - 1),
        ArrowDown: () => this.#activate(this.#active + 1),
      },
    });
    this.element = h("div", { class: "tray" }, this.#list, this.#keypad.element);
    this.#draw();
  }

  /**
   * Puts a guess in the new row.
   * @param {string} guess
   */
  propose(guess) {
    this.#sheet.next = this.#sheet.entry(this.#sheet.set.read(guess));
    this.#draw();
    this.#options.ondraft();
    this.focus();
  }

  /** Brings the row being edited into view, and gives it the focus. */
  focus() {
    this.#keypad.focus();
  }

  /** @param {number[]} conflict The turns to mark, counted from 1. */
  mark(conflict) {
    this.#rows.forEach(({ element, remark }, index) => {
      remark.hidden = !element.classList.toggle("flagged", conflict.includes(index + 1));
    });
  }

  get #isNew() {
    return this.#active === this.#sheet.turns.length;
  }

  #draw() {
    const { turns, next } = this.#sheet;
    this.#rows = [...turns, next].map((entry, index) => this.#row(entry, index));
    fill(
      this.#list,
      this.#rows.map(({ element }) => element),
    );
    this.#activate(turns.length);
    this.#keypad.showMarks(this.#sheet.played);
  }

  #changed() {
    this.#keypad.showMarks(this.#sheet.played);
    this.#options.onchange();
  }

  /**
   * @param {Entry} entry
   * @param {number} index
   * @returns {Row}
   */
  #row(entry, index) {
    const sheet = this.#sheet;
    const isNew = index === sheet.turns.length;
    const turn = isNew ? "the new turn" : `turn ${index + 1}`;
    const changed = isNew ? this.#options.ondraft : () => this.#changed();
    // Whichever answer was set, the colors that follow belong to the new turn.
    const answered = (/** @type {boolean} */ byPointer) => {
      this.#activate(sheet.turns.length);
      if (byPointer && !isNew) this.#rows[this.#active].editor.focus({ scroll: false });
      changed();
    };
    const marks = pegMarks(sheet, entry, (byPointer) => (byPointer ? answered(true) : changed()));
    const editor = new GuessEditor(sheet.set, {
      label: `Guess of ${turn}`,
      marks,
      onchange: () => {
        sheet.setColors(entry, editor.colors);
        this.#activate(index);
        changed();
      },
    });
    editor.load(sheet.colors(entry));
    editor.element.addEventListener("focusin", () => this.#activate(index));

    // A press on a peg changes its mark, so another way must lead to its letter.
    const edit = marks && iconButton("edit", `Edit ${turn}`, () => editor.focus(), "quiet edit");
    const remove = iconButton("remove", `Remove ${turn}`, () => this.#remove(index), "quiet");
    remove.disabled = isNew;
    const remark = h("p", { class: "row-note", hidden: true }, "In conflict");
    const answer = answerFields(sheet, entry, turn, answered);
    const pair = h("span", { class: "pair" }, answer, !isNew && edit, remove);
    const element = row(
      index,
      marks ? "editable marking" : "editable",
      editor.element,
      pair,
      remark,
    );
    return { entry, editor, remark, element };
  }

  /** @param {number} index */
  #activate(index) {
    if (!(index in this.#rows)) return;
    this.#active = index;
    this.#rows.forEach(({ element }, other) =>
      element.classList.toggle("current", other === index),
    );
    const toAdd = this.#sheet.shape.name === "marks" ? "Tap a tile to color it." : "Ready to add.";
    const ready = this.#isNew ? toAdd : `Editing turn ${index + 1}.`;
    this.#keypad.say(this.#lack() ?? ready);
    this.#keypad.submit.ariaDisabled = String(Boolean(this.#lack()));
    fill(this.#keypad.submit, this.#isNew ? "Add turn" : "Done");
  }

  /** What the row being edited still needs. */
  #lack() {
    const { editor, entry } = this.#rows[this.#active];
    if (editor.missing > 0) return missingPegs(editor);
    return this.#sheet.answer(entry).includes(null) ? "Set the answer that it got." : undefined;
  }

  #submit() {
    const lack = this.#lack();
    if (lack) return this.#keypad.say(lack, "bad");
    if (this.#isNew) {
      this.#sheet.add();
      this.#draw();
      this.#options.onchange();
    }
    this.#activate(this.#sheet.turns.length);
    this.focus();
  }

  /** @param {number} index */
  #remove(index) {
    this.#sheet.turns.splice(index, 1);
    this.#draw();
    this.#options.onchange();
    this.focus();
    announce(`Turn ${index + 1} removed.`);
  }
}
