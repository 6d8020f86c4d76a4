// The fields into which a game's lists are pasted.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { listed, plural } from "../format.js";
import { note } from "../ui/boxes.js";
import { button, field, select, textArea, textInput } from "../ui/controls.js";

/** @typedef {Pick<import("#api").Rules, "secret_list" | "guess_list" | "same_letters"> & {letters?: number}} Lists */

/** What each list is called, by its field. */
const NAMES = new Map([
  ["secret_list", "the secrets"],
  ["guess_list", "the further guesses"],
]);
/** The skipped lines that are named. */
const SKIPPED = 5;
/** The lengths of word that can be picked from a dictionary. */
const LENGTHS = Array.from({ length: 15 }, (_, index) => `${index + 2}`);

/**
 * An error that says which list it is about, if it is about one.
 * @param {unknown} error
 */
export function inList(error) {
  const name = error instanceof ApiError && NAMES.get(error.field ?? "");
  if (!name) return error;
  const hasLength = error.remedies.some(({ field }) => field === "pegs");
  const way = hasLength ? ". To use one length, choose it under “Letters in a word”" : "";
  return `in ${name}: ${error.message}${way}`;
}

export class ListFields {
  #secrets = textArea("crane\nslate\ntrace");
  #guesses = textArea();
  #length = select(
    [["", "As in the list"], ...LENGTHS.map((it) => /** @type {[string, string]} */ ([it, it]))],
    "",
    () => (this.isEdited = true),
  );
  #same = textInput("", "ё=е");
  #state = h("p", { class: "small", role: "status" });
  #drop;
  #onchange;
  /** Whether the fields hold text that has not been put to use. */
  isEdited = false;

  /** @param {(lists: Lists) => unknown} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
    for (const area of [this.#secrets, this.#guesses, this.#same]) {
      area.addEventListener("input", () => (this.isEdited = true));
    }
    this.#drop = button("Use no list", () => onchange({ secret_list: undefined }), "quiet");
    this.element = h(
      "details",
      {},
      h("summary", {}, "A list of words or codes"),
      h(
        "div",
        { class: "stack" },
        field("The possible secrets, one a line", this.#secrets),
        field("Further legal guesses, if any", this.#guesses),
        field("Letters in a word", this.#length),
        field("Letters that count as others, if any", this.#same),
        h(
          "p",
          { class: "cluster" },
          button("Use the list", () => this.use()),
          this.#drop,
        ),
        this.#state,
        note(
          "A list may also be a table, JSON or a dictionary. The lists give the pegs and the keys, so a guess with any other letter belongs in the second. This browser keeps them.",
        ),
      ),
    );
  }

  use() {
    const [secret_list, guess_list] = [this.#secrets, this.#guesses].map(({ value }) =>
      value.trim() ? value : undefined,
    );
    this.isEdited = false;
    const letters = Number(this.#length.value) || undefined;
    this.#onchange({
      secret_list,
      guess_list,
      letters,
      same_letters: this.#same.value.trim() || undefined,
    });
  }

  /**
   * The lists' text stays when they go out of use.
   * @param {import("./ruleset.js").Ruleset} ruleset
   */
  show({ rules, lists: { secrets, guesses, skipped, notes } }) {
    this.#secrets.value ||= rules.secret_list ?? "";
    this.#guesses.value ||= rules.guess_list ?? "";
    this.#length.value ||= rules.pegs?.toString() ?? "";
    this.#same.value ||= rules.same_letters ?? "";
    this.#drop.hidden = !secrets;
    const sizes = [
      secrets && plural(secrets, "secret"),
      guesses && plural(guesses, "further guess", "further guesses"),
    ];
    const left = [...NAMES.values()].flatMap((name, list) => {
      const lines = skipped[list];
      const named = lines.length > SKIPPED ? [...lines.slice(0, SKIPPED), "others"] : lines;
      return [
        lines.length > 0 &&
          ` Skipped in ${name}: ${lines.length > 1 ? "lines" : "line"} ${listed(named)}.`,
        ...notes[list].map((text) => ` In ${name}, ${text}.`),
      ];
    });
    fill(
      this.#state,
      secrets ? `In use: ${sizes.filter(Boolean).join(" and ")}.` : "No list is in use.",
      left,
    );
  }
}
