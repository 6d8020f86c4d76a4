// Telling the assistant which game is being played: its rules, and how its answers are written.

import { fill, h } from "../dom.js";
import { RulesForm } from "../ruleset/form.js";
import { PAIRS, SCORINGS } from "../ruleset/scorings.js";
import { checkbox, field, select } from "../ui/controls.js";
import { ATTEMPTS } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

export class Settings {
  #sheet;
  #onchange;
  #rules;
  #summary = h("span", { class: "small" });
  #order;
  #orderField;
  #attempts;

  /**
   * @param {import("../context.js").Context} context
   * @param {Sheet} sheet
   * @param {() => unknown} onchange Called when the sheet has changed.
   */
  constructor(context, sheet, onchange) {
    this.#sheet = sheet;
    this.#onchange = onchange;
    this.#rules = new RulesForm(context, sheet.ruleset, {
      symbolsInUse: () => sheet.symbolsInUse(),
      onchange: (ruleset) => {
        sheet.adopt(ruleset);
        this.#change({});
      },
    });
    this.#order = select(
      [...PAIRS].map(([value, [one, other]]) => [value, `${one}, then ${other.toLowerCase()}`]),
      sheet.answers,
      (answers) => this.#change({ answers }),
    );
    this.#orderField = field("Answers are", this.#order);
    this.#attempts = select(
      ["", ...ATTEMPTS].map((count) => [count, count]),
      "",
      (count) => this.#change({ attempts: Number(count) || undefined }),
    );
    const attempts = field("Attempts", this.#attempts);
    const consistent = checkbox(
      "Suggest only guesses that could win",
      sheet.consistentOnly,
      (consistentOnly) => this.#change({ consistentOnly }),
    );
    this.element = h(
      "details",
      {},
      h("summary", {}, "Board, colors and rules ", this.#summary),
      h("div", { class: "stack" }, this.#rules.element, this.#orderField, attempts, consistent),
    );
    this.#draw();
  }

  /** Shows the sheet's settings, after something else has changed them. */
  follow() {
    this.#rules.show(this.#sheet.ruleset);
    this.#draw();
  }

  /**
   * Takes the API's remedy, which names a field of the request.
   * @param {import("#api").Remedy} remedy
   */
  async take(remedy) {
    const answers = [...PAIRS.keys()].find((order) => order === remedy.value);
    if (remedy.field === "answers") return this.#change({ answers });
    if (remedy.field === "hints") return this.#change({ hints: [] });
    if (await this.#rules.take(remedy)) return;
    this.element.open = true;
    await this.#rules.settled();
  }

  #draw() {
    const { ruleset, answers, attempts } = this.#sheet;
    const own = ruleset.rules.game && ruleset.game?.attempts;
    fill(this.#attempts.options[0], own ? `The game’s ${own}` : "No limit");
    this.#attempts.value = attempts?.toString() ?? "";
    fill(this.#summary, ruleset.title);
    if (ruleset.awaiting) this.element.open = true;
    this.#order.value = answers;
    this.#orderField.hidden = SCORINGS[ruleset.scoring].shape !== "pair";
  }

  /** @param {Partial<Sheet>} change */
  #change(change) {
    Object.assign(this.#sheet, change);
    this.#draw();
    this.#onchange();
  }
}
