// Entering a whole game as text.

import { Alphabet } from "../alphabet.js";
import * as api from "../api.js";
import { h } from "../dom.js";
import { capital, plural } from "../format.js";
import { Ruleset } from "../ruleset/ruleset.js";
import { note } from "../ui/boxes.js";
import { button, field, form, textArea } from "../ui/controls.js";
import { failure, Panel } from "../ui/loading.js";
import { answerText } from "./answer.js";
import { Sheet } from "./sheet.js";

/** @import { Leaf } from "../dom.js" */
/** @import { Remedy, Transcribe } from "#api" */

/** What a game's own word can mean. */
const MEANINGS = {
  black: "Right color, right place",
  white: "Right color, wrong place",
  total: "Right color, any place",
  none: "Nothing is right",
};
/** The skipped lines that are shown. */
const SKIPPED = 20;

export class Paste {
  #sheet;
  #onchange;
  #text = textArea("1122 1 0\n1344: 0A1B\n3526 one is correct and well placed");
  #outcome;
  /** The name of the board that a sheet has until the user chooses one. */
  #unchosen;
  /** The meaning of each word that the user has explained. @type {Map<string, string>} */
  #words = new Map();
  /** The remedies taken for this text. @type {Transcribe} */
  #remedies = {};

  /**
   * @param {import("../context.js").Context} context
   * @param {Sheet} sheet
   * @param {() => unknown} onchange Called when the sheet has changed.
   */
  constructor({ catalog, signal }, sheet, onchange) {
    this.#unchosen = catalog.presets[0].board.name;
    this.#sheet = sheet;
    this.#onchange = onchange;
    this.#outcome = new Panel(signal, "Reading…");
    this.#text.required = true;
    this.#text.addEventListener("input", () => this.#outcome.show([]));
    const start = () => {
      this.#remedies = {};
      this.#read();
    };
    const fields = form(
      "stack",
      start,
      field("One turn on each line", this.#text),
      h("button", { class: "button" }, "Read the turns"),
      this.#outcome.element,
    );
    this.element = h("details", {}, h("summary", {}, "Paste a game as text"), fields);
  }

  async #read() {
    const isShown = await this.#outcome.load(async (signal) => {
      try {
        return [...(await this.#result(signal)), this.#explained()];
      } catch (error) {
        if (!(error instanceof api.ApiError) || error.mayPass) throw error;
        return [
          failure(error),
          ...error.remedies.map((remedy) => this.#way(remedy)),
          this.#explained(),
        ];
      }
    });
    if (isShown) this.#outcome.element.scrollIntoView({ block: "nearest" });
  }

  /** The request, with the board left for the text to settle if the user has chosen none. */
  #notes() {
    const { ruleset, answers } = this.#sheet;
    const words = [...this.#words].map(([word, meaning]) => `${word}=${meaning}`).join(",");
    const notes = { ...ruleset.rules, answers, text: this.#text.value, words: words || undefined };
    const isChosen = ruleset.symbols || ruleset.board.name !== this.#unchosen;
    return { ...notes, board: isChosen ? notes.board : undefined, ...this.#remedies };
  }

  /**
   * Reads the text in the colors' names, or else in the letters that stand for them on the pegs.
   * @param {AbortSignal} signal
   */
  async #transcript(signal) {
    const notes = this.#notes();
    const { symbols, set } = this.#sheet.ruleset;
    const letters = symbols?.map((_, color) => set.looks[color].label).join(",");
    const transcribe = (/** @type {Transcribe} */ notes) =>
      api.ask("POST transcript", notes, signal);
    try {
      return await transcribe(notes);
    } catch (error) {
      const hasLetters = letters && letters !== notes.symbols && !this.#remedies.symbols;
      if (!hasLetters || !(error instanceof api.ApiError) || error.kind !== "input") throw error;
      const read = await transcribe({ ...notes, symbols: letters }).catch((other) => {
        // The error to show is that of the symbols in which more could be read.
        const gain =
          progress(other) - progress(error) || symbolsNeeded(error) - symbolsNeeded(other);
        throw gain > 0 ? other : error;
      });
      return { ...read, symbols };
    }
  }

  /**
   * What was read. It goes onto an empty sheet at once, and else when the user says how.
   * @param {AbortSignal} signal
   * @returns {Promise<Leaf[]>}
   */
  async #result(signal) {
    const sheet = this.#sheet;
    const { board, symbols, scoring, written, hints, skipped } = await this.#transcript(signal);
    const lines = this.#skipped(skipped);
    if (written.length === 0) return [failure("no turn was found in this text"), lines];

    const blanks = sheet.ruleset.rules.blanks || written.some((turn) => turn.includes("_"));
    const rules = {
      ...sheet.ruleset.rules,
      board: board.name,
      symbols: symbols?.join(","),
      scoring,
      blanks,
    };
    const pasted = new Sheet(await Ruleset.of(rules, signal));
    pasted.answers = this.#remedies.answers ?? sheet.answers;
    // The reply is in the symbols in which the text was read, which may be the pegs' letters.
    const alphabet = new Alphabet(board.symbols, blanks);
    pasted.turns = written.map((turn) => pasted.read(turn, alphabet));
    pasted.hints = hints.flatMap((symbol) => pasted.set.look(alphabet.colorOf(symbol)) ?? []);
    const count = `Read ${plural(written.length, "turn")} (${pasted.ruleset.title})`;

    const present = sheet.turns.length + sheet.aside.length;

    /** @param {boolean} replaces */
    const take = (replaces) => {
      if (replaces) [sheet.turns, sheet.aside] = [[], []];
      sheet.adopt(pasted.ruleset);
      sheet.answers = pasted.answers;
      sheet.turns.push(...pasted.turns);
      // Hints that were entered before the first turn belong to the game that is pasted.
      if (pasted.hints.length > 0 || (replaces && present > 0)) sheet.hints = pasted.hints;
      this.#onchange();
      return [h("p", { role: "status" }, `${count}. They are on the board below.`), lines];
    };
    signal.throwIfAborted();
    if (present === 0) return take(true);

    /** @type {(label: string, replaces: boolean, look?: string) => HTMLElement} */
    const choice = (label, replaces, look) =>
      button(label, () => this.#outcome.show(take(replaces)), look);
    const isSameGame =
      pasted.ruleset.title === sheet.ruleset.title && pasted.answers === sheet.answers;
    const choices = [
      choice(`Replace your ${plural(present, "turn")}`, true, "primary"),
      isSameGame && choice("Add after them", false),
      button("Cancel", () => this.#outcome.show([]), "quiet"),
    ];
    return [
      h("p", { role: "status" }, `${count}:`),
      preview(pasted),
      lines,
      h("p", { class: "cluster" }, choices),
    ];
  }

  /** @param {number[]} numbers */
  #skipped(numbers) {
    if (numbers.length === 0) return undefined;
    const lines = this.#text.value.split("\n");
    const items = numbers
      .slice(0, SKIPPED)
      .map((number) => h("li", { value: number }, lines[number - 1]));
    return h(
      "div",
      { class: "stack tight" },
      h("strong", {}, `Skipped ${plural(numbers.length, "line")} without a turn`),
      h("ol", { class: "small verbatim", "aria-label": "Skipped lines" }, items),
    );
  }

  /** @param {Remedy} remedy */
  #way({ field, value, description }) {
    if (field !== "words") {
      const take = () => {
        this.#remedies = { ...this.#remedies, [field]: value };
        this.#read();
      };
      return button(capital(description), take, "remedy");
    }
    const answers = Object.entries(MEANINGS).map(([meaning, label]) =>
      button(label, () => {
        this.#words.set(String(value), meaning);
        this.#read();
      }),
    );
    const question = h("legend", {}, "What does “", h("bdi", {}, String(value)), "” mean?");
    return h("fieldset", {}, question, h("div", { class: "cluster" }, answers));
  }

  #explained() {
    if (this.#words.size === 0) return undefined;
    const meanings = new Map(Object.entries(MEANINGS));
    const words = [...this.#words].map(
      ([word, meaning]) => `“${word}”: ${meanings.get(meaning)?.toLowerCase()}. `,
    );
    const forget = () => {
      this.#words.clear();
      this.#read();
    };
    return h(
      "div",
      { class: "cluster apart" },
      note(words),
      button("Forget these words", forget, "quiet"),
    );
  }
}

/**
 * How far a reading came: to which line, and whether past that line's code to an unknown word.
 * @param {api.ApiError} error
 */
function progress({ line, remedies }) {
  return 2 * (line ?? 0) + Number(remedies.some(({ field }) => field === "words"));
}

/**
 * How many symbols the text would need, or NaN if more of them would not help.
 * @param {api.ApiError} error
 */
function symbolsNeeded({ remedies }) {
  const remedy = remedies.find(({ field }) => field === "symbols");
  return remedy ? String(remedy.value).split(",").length : NaN;
}

/** @param {Sheet} sheet */
function preview(sheet) {
  const items = sheet.turns.map((entry) => {
    const guess = sheet.set.write(sheet.colors(entry));
    return h("li", { class: "cluster" }, sheet.set.code(guess), answerText(sheet, entry));
  });
  return h("ol", { class: "plain stack tight", "aria-label": "The turns read" }, items);
}
