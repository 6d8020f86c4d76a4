// A game's own words: asking what they mean, and keeping the answers.

import { h } from "../dom.js";
import { plural } from "../format.js";
import { SCORINGS } from "../ruleset/scorings.js";
import { recall, remember } from "../saved.js";
import { button, field, iconButton, numberSelect, select } from "../ui/controls.js";

/** @import { Scoring } from "#api" */

/** What a word can mean, apart from a number or a whole answer. */
const MEANINGS = new Map([
  ["black", "Right color, right place"],
  ["white", "Right color, wrong place"],
  ["total", "Right color, any place"],
  ["none", "No peg is right"],
  ["won", "The game is won"],
  ["invalid", "The guess was not accepted"],
  ["ignore", "Ignore it"],
]);

/** Whether the list of taught words is open. It is drawn anew after each change. */
let isOpen = false;

const taught = () => new Map(recall("words"));

/**
 * @param {string} phrase
 * @param {string | undefined} meaning As a request's `words` takes it. Without one it is forgotten.
 */
function teach(phrase, meaning) {
  const words = taught();
  if (meaning) words.set(phrase, meaning);
  else words.delete(phrase);
  remember("words", [...words]);
}

/** The words that were taught, as a request takes them. */
export function taughtWords() {
  return [...taught()].map((entry) => entry.join("=")).join(",") || undefined;
}

/**
 * @param {string} phrase
 * @param {...import("../dom.js").Child} answers
 */
function question(phrase, ...answers) {
  const legend = h("legend", {}, "What does “", h("bdi", {}, phrase), "” mean?");
  return h("fieldset", { class: "stack tight" }, legend, ...answers);
}

/**
 * @param {string} word
 * @param {Scoring} scoring
 * @param {number} pegs
 * @param {() => unknown} ontaught
 */
export function wordQuestion(word, scoring, pegs, ontaught) {
  /** @type {(meaning: string, label: string) => HTMLElement} */
  const answer = (meaning, label) =>
    button(label, () => {
      teach(word, meaning);
      ontaught();
    });
  const meanings = [...MEANINGS].map(([meaning, label]) => answer(meaning, label));
  const numbers = Array.from({ length: pegs + 1 }, (_, count) => answer(`${count}`, `${count}`));
  return question(
    word,
    h("div", { class: "cluster" }, meanings),
    scoring !== "positional" && h("div", { class: "cluster" }, "The number", numbers),
  );
}

/**
 * Asks for the answer that a whole sentence gives, which is quicker than each of its words. A
 * phrase with digits differs from turn to turn, so there the words are asked instead.
 * @param {string} phrase
 * @param {Scoring} scoring
 * @param {number} pegs
 * @param {() => unknown} ontaught
 */
export function phraseQuestion(phrase, scoring, pegs, ontaught) {
  const { shape } = SCORINGS[scoring];
  if (shape === "marks" || /\d/.test(phrase) || !/\s|\p{Script=Han}/u.test(phrase))
    return undefined;
  const [black, white] = [0, 0].map(() => numberSelect(0, pegs, 0, () => {}));
  const use = () => {
    teach(phrase, shape === "pair" ? `${black.value}b${white.value}w` : black.value);
    ontaught();
  };
  const counts =
    shape === "pair"
      ? [field("Right place", black), field("Wrong place", white)]
      : field("Right", black);
  return question(
    phrase,
    h("div", { class: "cluster" }, counts, button("That is its answer", use, "primary")),
  );
}

/** @param {string} meaning */
function inWords(meaning) {
  const pair = meaning.replace(/^(\d+)b(\d+)w$/, "Black $1, white $2");
  return MEANINGS.get(meaning) ?? (pair === meaning ? `The number ${meaning}` : pair);
}

/**
 * The words that were taught. One that is forgotten is asked about again when a text needs it.
 * @param {() => unknown} onchange
 */
export function taughtList(onchange) {
  const items = [...taught()].map(([phrase, meaning]) => {
    const change = (/** @type {string | undefined} */ meaning) => {
      teach(phrase, meaning);
      onchange();
    };
    const options = new Map([[meaning, inWords(meaning)], ...MEANINGS]);
    return h(
      "li",
      { class: "taught" },
      field(`“${phrase}”`, select([...options], meaning, change)),
      iconButton("remove", `Forget “${phrase}”`, () => change(undefined), "quiet"),
    );
  });
  const summary = h(
    "summary",
    {},
    `${plural(items.length, "word or phrase", "words and phrases")} that you explained`,
  );
  const list = h(
    "details",
    { open: isOpen },
    summary,
    h("ul", { class: "plain stack tight" }, items),
  );
  list.addEventListener("toggle", () => (isOpen = list.open));
  return items.length > 0 && list;
}
