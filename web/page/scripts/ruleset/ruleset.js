// The rules of a game, once the API has found them legal, and their place in an address.

import * as address from "../address.js";
import { Alphabet } from "../alphabet.js";
import * as api from "../api.js";
import { PegSet } from "../ui/pegs.js";
import { listParameters, PARAMETERS, readLists } from "./lists.js";
import { SCORING_NAMES } from "./scorings.js";
import { gameNamed, listedGame, rulesTitle } from "./title.js";

/** @import { Notation, Rules } from "#api" */

export class Ruleset {
  /**
   * @param {Rules} asked
   * @param {Notation} notation What the API made of them.
   * @param {string[]} defaults The symbols that colors have unless they are given others.
   */
  constructor(asked, { board, symbols, secrets, guesses, skipped, notes }, defaults) {
    const { blanks = false, no_leading_zero = false, hard = false, secret_list } = asked;
    const { game, guess_list, rare_secrets, pegs, same_letters } = asked;
    const areListed = Boolean(secrets);
    this.board = board;
    /** The user's own symbols, which a list's letters are not. */
    this.symbols = areListed ? undefined : symbols;
    /** What was read of the lists. */
    this.lists = { secrets, guesses, skipped, notes };
    this.scoring = asked.scoring ?? "standard";
    this.rules = withOneSource({
      board: board.name,
      symbols: this.symbols?.join(","),
      scoring: this.scoring,
      ...{ blanks, no_leading_zero, hard },
      ...(areListed && { game, secret_list, guess_list, rare_secrets, pegs, same_letters }),
    });
    /** The named game, if this is played on a list. */
    this.game = listedGame(board, this.rules, secrets);
    /** The named game, if these are its rules and it cannot be played until it is given a list. */
    this.awaiting = api
      .knownCatalog()
      .games.find((named) => named.needs_list && !areListed && areAlike(named.rules, this.rules));
    this.parameters = ruleParameters({ game: this.awaiting?.name, ...this.rules });

    const addressed = areListed ? board.symbols : defaults.slice(0, board.colors);
    /** An address writes codes in a list's letters, and else in the default symbols. */
    this.inAddress = new Alphabet(addressed, blanks);
    const areNamed = addressed.join() !== board.symbols.join();
    this.set = new PegSet(board, { areNamed, areListed, blanks, scoring: this.scoring });
    this.title = this.awaiting?.title ?? rulesTitle(board, this.rules, secrets);
  }

  /**
   * @param {Rules} rules
   * @param {AbortSignal} signal
   */
  static async of(rules, signal) {
    const { largest } = await api.catalog(signal);
    return new Ruleset(rules, await api.notation(withOneSource(rules), signal), largest.symbols);
  }

  /**
   * The rules that an address names.
   * @param {URLSearchParams} parameters
   * @param {AbortSignal} signal
   */
  static read(parameters, signal) {
    const [secret_list, guess_list] = readLists(parameters);
    const games = api.knownCatalog().games.map(({ name }) => name);
    const named = gameNamed(address.oneOf(parameters, "game", games))?.rules;
    const rules = {
      game: named?.game,
      board: parameters.get("board") || named?.board,
      symbols: parameters.get("symbols") || named?.symbols,
      scoring: address.oneOf(parameters, "scoring", SCORING_NAMES) ?? named?.scoring,
      blanks: parameters.has("blanks") || named?.blanks,
      no_leading_zero: parameters.has("no-leading-zero") || named?.no_leading_zero,
      hard: parameters.has("hard"),
      rare_secrets: parameters.has("rare-secrets"),
      secret_list,
      guess_list,
      pegs: (secret_list && Number(parameters.get("letters"))) || undefined,
      same_letters: parameters.get("same-letters") || undefined,
    };
    const names = [
      "board",
      "symbols",
      "blanks",
      "no-leading-zero",
      "letters",
      "same-letters",
      "hard",
      ...PARAMETERS.flat(),
    ];
    return address.about(names, Ruleset.of(rules, signal));
  }
}

/**
 * @param {Rules} one
 * @param {Rules} other
 */
function areAlike(one, other) {
  return (
    one.board === other.board && one.symbols === other.symbols && one.scoring === other.scoring
  );
}

/**
 * The rules with just one of a user's lists, a built-in list and a board, since each gives a board.
 * @param {Rules} rules
 * @returns {Rules}
 */
function withOneSource({ game, secret_list, guess_list, rare_secrets, same_letters, ...rest }) {
  const { scoring, blanks, no_leading_zero, hard, pegs } = rest;
  const common = { scoring, blanks, no_leading_zero, hard };
  const lists = { secret_list, guess_list, rare_secrets, pegs, same_letters };
  return secret_list ? { ...common, ...lists } : game ? { ...common, game } : rest;
}

/**
 * @param {Rules} rules
 * @returns {address.Parameters}
 */
export function ruleParameters(rules) {
  const { game, board, symbols, scoring, blanks, no_leading_zero, hard, secret_list } = rules;
  return {
    ...(game ? { game } : { board, symbols }),
    scoring: scoring !== (gameNamed(game)?.rules.scoring ?? "standard") && scoring,
    blanks: blanks && "1",
    "no-leading-zero": no_leading_zero && "1",
    hard: hard && "1",
    ...listParameters(rules),
    "rare-secrets": secret_list && rules.rare_secrets && "1",
    letters: secret_list && rules.pegs?.toString(),
    "same-letters": rules.same_letters,
  };
}
