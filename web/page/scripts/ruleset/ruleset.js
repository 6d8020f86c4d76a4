// The rules of a game, once the API has found them legal, and their place in an address.

import * as address from "../address.js";
import * as api from "../api.js";
import { amount, boardTitle } from "../format.js";
import { PegSet } from "../ui/pegs.js";
import { keepList, keptList } from "./lists.js";
import { SCORINGS } from "./scorings.js";

/** @import { Notation, Rules } from "../types.js" */

const LISTS = ["secret-list", "guess-list"];

export class Ruleset {
  /**
   * @param {Rules} rules
   * @param {Notation} notation What the API made of them.
   */
  constructor(rules, { board, symbols, secrets, guesses, skipped }) {
    this.board = board;
    /** The user's own symbols. A list's letters are the board's. */
    this.symbols = rules.secret_list ? null : symbols;
    /** What was read of the lists. */
    this.lists = { secrets, guesses, skipped };
    this.scoring = rules.scoring ?? "standard";
    this.rules = request({
      ...rules,
      board: board.name,
      symbols: this.symbols?.join(","),
      scoring: this.scoring,
    });
    this.set = PegSet.named(board, symbols, rules.blanks);
    this.parameters = ruleParameters(this.rules);
  }

  /**
   * @param {Rules} rules
   * @param {AbortSignal} signal
   */
  static async of(rules, signal) {
    return new Ruleset(rules, await api.notation(request(rules), signal));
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
      scoring: address.oneOf(parameters, "scoring", Object.keys(SCORINGS)),
      blanks: parameters.has("blanks"),
      no_leading_zero: parameters.has("no-leading-zero"),
      secret_list,
      guess_list,
    };
    const names = ["board", "symbols", "blanks", "no-leading-zero", ...LISTS];
    return address.about(names, Ruleset.of(rules, signal));
  }

  get title() {
    const { secrets } = this.lists;
    const size = secrets ? `${amount(secrets)} listed` : boardTitle(this.board.name);
    return [size, ...unusualRules(this.rules)].join(", ");
  }
}

/**
 * The rules as a request takes them. A secret list gives the board and its symbols.
 * @param {Rules} rules
 * @returns {Rules}
 */
function request({ board, symbols, scoring, blanks, no_leading_zero, secret_list, guess_list }) {
  const codes = secret_list
    ? { secret_list, guess_list: guess_list || undefined }
    : { board, symbols };
  return { ...codes, scoring, blanks: Boolean(blanks), no_leading_zero: Boolean(no_leading_zero) };
}

/**
 * In a few words, each rule that the classic game does not have.
 * @param {Rules} rules
 */
export function unusualRules({ scoring, blanks, no_leading_zero }) {
  return [
    ...(scoring && scoring !== "standard" ? [SCORINGS[scoring].label.toLowerCase()] : []),
    ...(blanks ? ["blanks"] : []),
    ...(no_leading_zero ? ["no leading zero"] : []),
  ];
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
