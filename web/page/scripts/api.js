// The API, which `api/openapi.json` describes. Every rule of the game lives behind it.

import { NO_REPLY, send } from "./host.js";

/** @import { Catalog, ErrorKind, Game, ReadRules, Refusal, Routes, Start } from "#api" */

/** The kinds of error that may pass, so that the same request is worth sending again. */
const PASSING = ["network", "store", "internal"];
const TOO_MANY_REQUESTS = 429;

/** A request that was refused, or that got no reply. */
export class ApiError extends Error {
  /**
   * @param {Omit<Refusal, "kind"> & {kind: ErrorKind | "network"}} refusal
   * @param {number} [status]
   */
  constructor({ kind, message, field, line, remedies }, status) {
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
 * @param {...ApiError["kind"]} kinds
 */
export function isError(error, ...kinds) {
  return error instanceof ApiError && kinds.includes(error.kind);
}

/**
 * Asks one of the routes, which also settles the types of the request and of the reply.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["request"]} fields
 * @param {AbortSignal} signal
 * @param {string} [id] What stands for the route's `{id}`.
 * @returns {Promise<Routes[Route]["reply"]>}
 */
export async function ask(route, fields, signal, id = "") {
  const [method, pattern] = route.split(" ");
  const path = pattern.replace("{id}", encodeURIComponent(id));
  const sent =
    method === "GET"
      ? send(method, `${path}?${new URLSearchParams(Object.entries(fields))}`, undefined, signal)
      : send(method, path, JSON.stringify(fields), signal);
  const outcome = await sent.catch(() => undefined);
  if (signal.aborted && signal.reason?.name !== "TimeoutError") throw signal.reason;
  if (!outcome) throw new ApiError({ kind: "network", message: NO_REPLY, remedies: [] });
  if (outcome.status >= 400) throw new ApiError(outcome.reply.error, outcome.status);
  return outcome.reply;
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

/** @type {Catalog | undefined} */
let known;

/** @param {AbortSignal} signal */
export async function catalog(signal) {
  return (known ??= await ask("GET catalog", {}, signal));
}

/** The same for a view, which is drawn only once the catalog has come. */
export function knownCatalog() {
  return /** @type {Catalog} */ (known);
}

/**
 * @param {ReadRules} rules
 * @param {AbortSignal} signal
 */
export function notation(rules, signal) {
  return ask("POST notation", rules, soon(signal));
}

/** @param {Start} start */
export function startGame(start) {
  return ask("POST games", start, soon());
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function game(id, signal) {
  return ask("GET games/{id}", {}, soon(signal), id);
}

/**
 * @param {Game} game
 * @param {string} guess
 */
export function guess({ id, turns }, guess) {
  return ask("POST games/{id}/guesses", { turn: turns.length + 1, guess }, soon(), id);
}

/** @param {Game} game */
export function hint({ id, hints }) {
  return ask("POST games/{id}/hints", { hint: hints.length + 1 }, soon(), id);
}

/**
 * @param {Game} game
 * @param {string} guess
 * @param {AbortSignal} signal
 */
export function check({ id }, guess, signal) {
  return ask("GET games/{id}/check", { guess }, soon(signal), id);
}
