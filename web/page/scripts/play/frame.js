// What a running game, a finished one and the list of games all show.

import * as address from "../address.js";
import { h } from "../dom.js";
import { sentence, title } from "../format.js";
import { ruleParameters, rulesTitle } from "../ruleset/ruleset.js";
import { badge } from "../ui/boxes.js";

/** @import { Game } from "#api" */

/** @param {string} id */
export function gameLink(id) {
  return address.link("play", { game: id });
}

/** @param {string} mode */
export function gameTitle(mode) {
  return mode === "daily" ? "Daily puzzle" : mode === "ranked" ? "Codebreaker" : title(mode);
}

/**
 * @param {Pick<Game, "name" | "difficulty" | "day">} game
 * @param {string} rules
 */
export function gameFacts({ name, difficulty, day }, rules) {
  const facts = [name && h("bdi", {}, name), difficulty && title(difficulty), day, rules];
  return facts.filter(Boolean).flatMap((fact, index) => (index > 0 ? [" · ", fact] : [fact]));
}

/** @param {Game} game */
export function gameHeading(game) {
  const { board, rules, listed_secrets, mode, warning } = game;
  const heading = h(
    "div",
    { class: "game-heading" },
    h("h1", {}, gameTitle(mode)),
    h(
      "p",
      { class: "small" },
      gameFacts(game, rulesTitle(board, rules, listed_secrets)),
      " ",
      mode === "ranked" && !warning ? badge("Ranked", "good") : badge("Not ranked"),
    ),
    newGameLink(game, "New game"),
  );
  return [heading, warning && h("p", { class: "notice" }, sentence(warning))];
}

/**
 * A link to the form, filled in for a game of the same kind.
 * @param {Game} game
 * @param {string} label
 * @param {string} [look]
 */
export function newGameLink(game, label, look = "") {
  const { mode, rules, difficulty, attempts_total, hints_total } = game;
  const href = address.link("play", {
    mode,
    ...ruleParameters(rules),
    difficulty,
    ...(mode === "practice" && { attempts: `${attempts_total}`, hints: `${hints_total}` }),
  });
  return h("a", { class: `button ${look}`, href }, label);
}
