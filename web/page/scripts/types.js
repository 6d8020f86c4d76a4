// The parts of the API's replies that the page uses. `api/openapi.json` explains each field.

/**
 * What a view is given.
 * @typedef {object} Context
 * @property {HTMLElement} root Its place on the page.
 * @property {URLSearchParams} parameters
 * @property {AbortSignal} signal Fires when the user leaves it.
 * @property {Catalog} catalog
 */

/** @typedef {{name: string, pegs: number, colors: number, repeats: boolean, symbols: string[]}} Board */
/** @typedef {{board: Board, symbols: string[] | null, secrets: number | null, guesses: number | null, skipped: number[][]}} Notation */
/** @typedef {{answer: string, black: number | null, white: number | null}} Answer */
/** @typedef {Answer & {guess: string}} Turn */
/** @typedef {{board: Board, secret: string, turns: Turn[]}} Example */
/** @typedef {{hints: string[], hints_after: number[]}} Hints Each came after so many turns. */
/** @typedef {Example & Hints & {name: string, difficulty: string, finished_at: string}} StoredGame */

/** @typedef {{field: string, value: unknown, description: string}} Remedy */
/** @typedef {{kind: string, message: string, field?: string | null, line?: number | null, remedies?: Remedy[]}} Refusal */

/**
 * @typedef {object} Rules
 * @property {string} [board]
 * @property {string} [symbols]
 * @property {string} [scoring]
 * @property {boolean} [blanks]
 * @property {boolean} [no_leading_zero]
 * @property {string} [secret_list]
 * @property {string} [guess_list]
 */

/** @typedef {{name: string, title: string, description: string, rules: Rules, needs_list: boolean}} NamedGame */

/**
 * @typedef {object} Catalog
 * @property {{name: string, board: Board}[]} presets
 * @property {Board} smallest
 * @property {Board} largest
 * @property {{name: string, attempts: number, hints: number}[]} difficulties
 * @property {{name: string, description: string}[]} strategies
 * @property {NamedGame[]} games
 * @property {{name: string, description: string}[]} scorings
 * @property {Example} example
 */

/** @typedef {Rules & {mode: string, name?: string, difficulty?: string, attempts?: number, hints?: number, challenge?: string}} Start */
/** @typedef {{problem: string | null, ruled_out_by: number | null, ruled_out_by_hint: string | null}} Check */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} mode
 * @property {string | null} name
 * @property {string | null} difficulty
 * @property {string | null} day
 * @property {Board} board
 * @property {Rules} rules
 * @property {string[] | null} symbols
 * @property {"running" | "won" | "lost"} state
 * @property {Turn[]} turns
 * @property {number} attempts_total
 * @property {number} attempts_left
 * @property {string[]} hints
 * @property {number[]} hints_after
 * @property {number} hints_total
 * @property {number} hints_left
 * @property {string | null} secret
 * @property {string | null} challenge
 * @property {string | null} warning
 */

/**
 * @typedef {Rules & {
 *   turns: string[],
 *   hints?: (string | {color: string, after: number})[],
 *   answers?: string,
 *   consistent_only?: boolean,
 * }} Position
 */

/** @typedef {Rules & {text: string, answers: string, words?: string}} Notes */
/** @typedef {{board: Board, symbols: string[] | null, scoring: string, written: string[], hints: string[], skipped: number[]}} Transcript */
/** @typedef {{text: string, turns: number[], colors_left: string[][], lines: {depth: number, text: string}[]}} Step */
/** @typedef {{turns: (Turn & {answer: string})[], sentences: (string | null)[], secret: string | null, level: string, steps: Step[]}} Explanation */
/** @typedef {{guess: string, possible: boolean, expected: number, total: number | null}} RatedGuess */
/** @typedef {Answer & {turn: number, pair: number[], candidates: number}} Repair */
/** @typedef {{description: string, candidates: number, remedy: Remedy}} Reading */
/** @typedef {{conflict: number[], message: string, repairs: Repair[], readings: Reading[], timed_out: boolean}} Diagnosis */

/**
 * @typedef {object} Advice
 * @property {number} candidates
 * @property {boolean} exact
 * @property {string[]} examples
 * @property {number[][]} odds
 * @property {boolean} odds_exact
 * @property {RatedGuess[]} guesses
 * @property {RatedGuess | null} best_candidate
 * @property {boolean} proved
 * @property {string | null} explanation
 * @property {Diagnosis | null} diagnosis
 */

/**
 * @typedef {object} Verdict
 * @property {number} candidates_before
 * @property {number} candidates_after
 * @property {boolean} exact
 * @property {boolean} possible
 * @property {number | null} ruled_out_by
 * @property {string | null} ruled_out_by_hint
 * @property {string | null} best_guess
 * @property {number} cost
 * @property {boolean} proved
 */

/** @typedef {{turns: (Turn & Verdict)[], par: number, cost: number, luck: number, saved_by_hints?: number, proved: boolean}} Review */

/** @typedef {{secrets: number, total: number, worst: number, histogram: number[], average: number}} Summary */
/** @typedef {Answer & {secrets: number, guess: string | null}} Branch */
/** @typedef {{board: Board, turns: Turn[], guess: string, summary: Summary, branches: Branch[]}} TreeNode */

/**
 * @typedef {object} Win
 * @property {number} id
 * @property {string} name
 * @property {string} difficulty
 * @property {number} attempts_total
 * @property {number} attempts_used
 * @property {number} hints_total
 * @property {number} hints_used
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number} win_rate
 * @property {number} streak
 * @property {number} best_streak
 * @property {number[]} histogram
 */

/** @typedef {{board: Board, wins: Win[], wins_total: number, players: Player[], players_total: number}} Standings */
/** @typedef {{boards: Standings[]}} Statistics */

export {};
