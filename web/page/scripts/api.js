// The API, which `api/openapi.json` describes. Every rule of the game lives behind it.

import { NO_REPLY, send } from "./host.js";

/** @import * as T from "./types.js" */

/** The kinds of error that may pass, so that the same request is worth sending again. */
const PASSING = ["network", "store", "internal"];
const TOO_MANY_REQUESTS = 429;

/** A request that was refused, or that got no reply. */
export class ApiError extends Error {
  /**
   * @param {T.Refusal} refusal
   * @param {number} [status]
   */
  constructor({ kind, message, field, line, remedies = [] }, status) {
    super(message);
    this.kind = kind;
    this.field = field;
    this.line = line;
    this.remedies = remedies;
    this.mayPass = PASSING.includes(kind) || status === TOO_MANY_REQUESTS;
  }
}

/**
 * @param {unknown} error
 * @param {string} kind
 */
export function isError(error, kind) {
  return error instanceof ApiError && error.kind === kind;
}

/** @param {Parameters<typeof send>} parts */
async function request(...parts) {
  const outcome = await send(...parts).catch(() => undefined);
  const signal = parts[3];
  if (signal.aborted && signal.reason?.name !== "TimeoutError") throw signal.reason;
  if (!outcome) throw new ApiError({ kind: "network", message: NO_REPLY });
  if (outcome.status >= 400) throw new ApiError(outcome.reply.error, outcome.status);
  return outcome.reply;
}

/**
 * @param {string} path
 * @param {Record<string, string | undefined>} query Those that are empty are left out.
 * @param {AbortSignal} signal
 */
function get(path, query, signal) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return request("GET", `${path}?${new URLSearchParams(given)}`, undefined, signal);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 */
function post(path, body, signal) {
  return request("POST", path, JSON.stringify(body), signal);
}

/**
 * Gives up on a request that needs no search, once its reply is long overdue. A move is not dropped
 * when its view is left, and since it carries its number, it is safe to send again.
 * @param {...AbortSignal} signals
 */
function soon(...signals) {
  const overdue = new AbortController();
  setTimeout(() => overdue.abort(new DOMException("", "TimeoutError")), 20_000);
  return AbortSignal.any([overdue.signal, ...signals]);
}

/** @type {T.Catalog | undefined} */
let knownCatalog;

/** @type {(signal: AbortSignal) => Promise<T.Catalog>} */
export const catalog = async (signal) => (knownCatalog ??= await get("catalog", {}, signal));

/** @type {(rules: T.Rules, signal: AbortSignal) => Promise<T.Notation>} */
export const notation = (rules, signal) => post("notation", rules, soon(signal));

/** @type {(start: T.Start) => Promise<T.Game>} */
export const startGame = (start) => post("games", start, soon());

/** @type {(id: string, signal: AbortSignal) => Promise<T.Game>} */
export const game = (id, signal) => get(`games/${encodeURIComponent(id)}`, {}, soon(signal));

/** @type {(game: T.Game, guess: string) => Promise<T.Game>} */
export const guess = ({ id, turns }, guess) =>
  post(`games/${id}/guesses`, { turn: turns.length + 1, guess }, soon());

/** @type {(game: T.Game) => Promise<T.Game>} */
export const hint = ({ id, hints }) =>
  post(`games/${id}/hints`, { hint: hints.length + 1 }, soon());

/** @type {(game: T.Game, guess: string, signal: AbortSignal) => Promise<T.Check>} */
export const check = ({ id }, guess, signal) => get(`games/${id}/check`, { guess }, soon(signal));

/** @type {(notes: T.Notes, signal: AbortSignal) => Promise<T.Transcript>} */
export const transcript = (notes, signal) => post("transcript", notes, signal);

/** @type {(position: T.Position, signal: AbortSignal) => Promise<T.Advice>} */
export const advice = (position, signal) => post("advice", position, signal);

/** @type {(position: T.Position, signal: AbortSignal) => Promise<T.Review>} */
export const review = (position, signal) => post("review", position, signal);

/** @type {(position: T.Position, signal: AbortSignal) => Promise<T.Explanation>} */
export const explanation = (position, signal) => post("explanation", position, signal);

/** @type {(wish: {board: string, level?: string, day?: string}, signal: AbortSignal) => Promise<{puzzles: T.Explanation[]}>} */
export const puzzles = (wish, signal) => post("puzzles", wish, signal);

/** @type {(strategy: string, rules: T.Rules, path: string[], signal: AbortSignal) => Promise<T.TreeNode>} */
export const tree = (strategy, rules, path, signal) =>
  post("tree", { ...rules, strategy, path: path.join(";") }, signal);

/** @type {(signal: AbortSignal) => Promise<T.Statistics>} */
export const statistics = (signal) => get("statistics", {}, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<T.StoredGame>} */
export const result = (id, signal) => get(`results/${encodeURIComponent(id)}`, {}, signal);
