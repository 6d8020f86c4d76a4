// What a game is called.

import { knownCatalog } from "../api.js";
import { amount, boardTitle } from "../format.js";
import { areLetters } from "../ui/paints.js";
import { SCORINGS } from "./scorings.js";

/** @import { Board, Rules } from "#api" */

/** @param {string | null | undefined} name */
export function gameNamed(name) {
  return knownCatalog().games.find((game) => game.name === name);
}

/**
 * The named game that is played on a list: the one whose list is built in, or else the one that a
 * user's own list is most like.
 * @param {Board} board
 * @param {Rules} rules
 * @param {number | null} [listed] How many secrets the list has.
 */
export function listedGame({ symbols, pegs }, { game, scoring }, listed) {
  if (game || !listed) return gameNamed(game);
  return knownCatalog().games.find(({ rules, needs_list }) => {
    if (!(rules.game || needs_list) || rules.scoring !== scoring) return false;
    const own = rules.symbols?.split(",") ?? [];
    if (areLetters(own)) return areLetters(symbols);
    return rules.board?.startsWith(`${pegs}x`) && symbols.every((symbol) => own.includes(symbol));
  });
}

/**
 * The game with holes, if this is its board, on which the hole is the last color.
 * @param {Board} board
 */
export function holesGame({ name, symbols }) {
  const game = gameNamed("holes");
  return symbols.at(-1) === "_" && name === game?.rules.board ? game : undefined;
}

/**
 * What stands in place of any advice until a game has its list.
 * @param {import("#api").DescribedGame} game
 */
export function askForList({ title }) {
  return `${title} needs its words first. Paste them among the rules.`;
}

/**
 * The rules in a few words: the game, the list or the board, and each rule that sets them apart.
 * @param {Board} board
 * @param {Rules} rules
 * @param {number | null} [listed] How many secrets the list has.
 */
export function rulesTitle(board, rules, listed) {
  const { scoring, blanks, no_leading_zero, hard } = rules;
  const game = listedGame(board, rules, listed) ?? holesGame(board);
  const isAlphabet = board.symbols.join() === gameNamed("wordle")?.rules.symbols;
  const parts = [
    game?.title,
    listed && !rules.game && `${amount(listed)} listed`,
    !listed && !game && (isAlphabet ? `Any ${board.pegs} letters` : boardTitle(board.name)),
    scoring &&
      scoring !== (game?.rules.scoring ?? "standard") &&
      SCORINGS[scoring].label.toLowerCase(),
    blanks && "blanks",
    no_leading_zero && "no leading zero",
    hard && "hard mode",
  ];
  return parts.filter(Boolean).join(", ");
}
