// The rules of a game, once the API has found them legal, and their place in an address.

import * as address from "../address.js";
import { Alphabet } from "../alphabet.js";
import * as api from "../api.js";
import { amount, boardTitle } from "../format.js";
import { PegSet } from "../ui/pegs.js";
import { keepList, keptList } from "./lists.js";
import { SCORING_NAMES, SCORINGS } from "./scorings.js";

/** @import { Board, Notation, Rules } from "#api" */

const LISTS = ["secret-list", "guess-list"];

export class Ruleset {
  /**
   * @param {Rules} asked
   * @param {Notation} notation What the API made of them.
   * @param {string[]} defaults The symbols that colors have unless they are given others.
   */
  constructor(asked, { board, symbols, secrets, guesses, skipped, notes }, defaults) {
    const {
      blanks = false,
      no_leading_zero = false,
      secret_list,
      guess_list,
      pegs,
      same_letters,
    } = asked;
    this.board = board;
    /** The user's own symbols, which a list's letters are not. */
    this.symbols = secret_list ? undefined : symbols;
    /** What was read of the lists. */
    this.lists = { secrets, guesses, skipped, notes };
    this.scoring = asked.scoring ?? "standard";
    this.rules = withOneSource({
      board: board.name,
      symbols: this.symbols?.join(","),
      scoring: this.scoring,
      ...{ blanks, no_leading_zero, secret_list, guess_list },
      ...(secret_list && { pegs, same_letters }),
    });
    this.parameters = ruleParameters(this.rules);

    const addressed = secret_list ? board.symbols : defaults.slice(0, board.colors);
    /** An address writes codes in a list's letters, and else in the default symbols. */
    this.inAddress = new Alphabet(addressed, blanks);
    this.set = new PegSet(board, { areNamed: addressed.join() !== board.symbols.join(), blanks });
    this.title = rulesTitle(board, this.rules, secrets);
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
    const [secret_list, guess_list] = LISTS.map((name) => readList(parameters, name));
    const rules = {
      board: parameters.get("board") || undefined,
      symbols: parameters.get("symbols") || undefined,
      scoring: address.oneOf(parameters, "scoring", SCORING_NAMES),
      blanks: parameters.has("blanks"),
      no_leading_zero: parameters.has("no-leading-zero"),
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
      ...LISTS,
    ];
    return address.about(names, Ruleset.of(rules, signal));
  }
}

/**
 * The rules with either their lists or their board, since a secret list gives a board of its own.
 * @param {Rules} rules
 * @returns {Rules}
 */
function withOneSource({ secret_list, guess_list, same_letters, ...rest }) {
  const { scoring, blanks, no_leading_zero, pegs } = rest;
  const lists = { secret_list, guess_list, pegs, same_letters };
  return secret_list ? { scoring, blanks, no_leading_zero, ...lists } : rest;
}

/**
 * The rules in a few words: the board or the list, and each rule that the classic game lacks.
 * @param {Board} board
 * @param {Rules} rules
 * @param {number | null} [listed] How many secrets the list has.
 */
export function rulesTitle(board, { scoring, blanks, no_leading_zero }, listed) {
  const parts = [
    listed ? `${amount(listed)} listed` : boardTitle(board.name),
    scoring && scoring !== "standard" && SCORINGS[scoring].label.toLowerCase(),
    blanks && "blanks",
    no_leading_zero && "no leading zero",
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {Rules} rules
 * @returns {address.Parameters}
 */
export function ruleParameters(rules) {
  const { board, symbols, scoring, blanks, no_leading_zero, secret_list, guess_list } = rules;
  return {
    board,
    symbols,
    scoring: scoring !== "standard" && scoring,
    blanks: blanks && "1",
    "no-leading-zero": no_leading_zero && "1",
    "secret-list": secret_list && keepList(secret_list),
    "guess-list": guess_list && keepList(guess_list),
    letters: secret_list && rules.pegs?.toString(),
    "same-letters": rules.same_letters,
  };
}

/**
 * @param {URLSearchParams} parameters
 * @param {string} name
 */
function readList(parameters, name) {
  const given = parameters.get(name);
  const text = given ? keptList(given) : undefined;
  if (!given || text) return text;
  const message =
    "the address names a list that this browser does not hold. Start afresh, paste the same list among the rules, and open the address again";
  throw new address.AddressError([...parameters.keys()], message);
}
