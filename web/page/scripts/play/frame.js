// What a running game, a finished one and the list of games all show.

import * as address from "../address.js";
import { h } from "../dom.js";
import { sentence, title } from "../format.js";
import { ruleParameters } from "../ruleset/ruleset.js";
import { listedGame, rulesTitle } from "../ruleset/title.js";
import { badge } from "../ui/boxes.js";

/** @import { Game } from "#api" */

/** @param {string} id */
export function gameLink(id) {
  return address.link("play", { game: id });
}

/**
 * @param {string} mode
 * @param {boolean} [isListed] Whether the game is played on a list.
 */
export function gameTitle(mode, isListed) {
  if (mode === "daily") return isListed ? "Daily word" : "Daily puzzle";
  return mode === "ranked" ? "Codebreaker" : title(mode);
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
  const [kind, name] = [
    gameTitle(mode, Boolean(listed_secrets)),
    listedGame(board, rules, listed_secrets)?.title,
  ];
  // A word game goes by its name, and the kind of game takes the name's place among the facts.
  const facts = rulesTitle(board, rules, listed_secrets);
  const heading = h(
    "div",
    { class: "game-heading" },
    h("h1", {}, name ?? kind),
    h(
      "p",
      { class: "small" },
      gameFacts(game, name ? facts.replace(name, kind) : facts),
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
  const { rules, difficulty, attempts_total, hints_total, over } = game;
  // The day has only one word, and a friend sent only one.
  const mode = rules.game && over ? "practice" : game.mode;
  const href = address.link("play", {
    mode,
    ...ruleParameters(rules),
    difficulty,
    ...(mode === "practice" && { attempts: `${attempts_total}`, hints: `${hints_total}` }),
  });
  return h("a", { class: `button ${look}`, href }, label);
}
