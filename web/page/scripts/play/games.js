// The games that this browser has played. Each is kept behind the API; this is the way back to it.

import * as api from "../api.js";
import { holesGame, rulesTitle } from "../ruleset/title.js";
import { recall, remember } from "../saved.js";

/** @import { Game } from "#api" */
/** @import { Draft, Listed } from "../saved.js" */

/** The finished games that stay listed, beside daily puzzles, of which a streak is made. */
const FINISHED = 20;

/** The games, the one last played first. */
export function listedGames() {
  const games = recall("games");
  return Array.isArray(games) ? games : [];
}

/**
 * Puts a game at the head of the list, as it now stands.
 * @param {Game} game
 * @param {Draft} [draft] The row in the making, if it is not the one already remembered.
 */
export function listGame(game, draft = draftOf(game)) {
  const { id, mode, name, difficulty, day, state, attempts_total, board, rules, listed_secrets } =
    game;
  // A window that has fallen behind must not undo what another has listed.
  const known = listedGames().find((other) => other.id === id);
  if (known && known.attempts_used > game.turns.length) return;
  /** @type {Listed} */
  const listed = {
    ...{ id, mode, name, difficulty, day, state, attempts_total },
    board: board.name,
    game: rules.game ?? undefined,
    title:
      listed_secrets || holesGame(board) ? rulesTitle(board, rules, listed_secrets) : undefined,
    grid: (day && game.grid) || undefined,
    attempts_used: game.turns.length,
    hints_used: game.hints.length,
    draft,
  };
  let finished = 0;
  const games = [listed, ...listedGames().filter((other) => other.id !== id)];
  remember(
    "games",
    games.filter(({ state, day }) => state === "running" || day || ++finished <= FINISHED),
  );
}

/**
 * Drops a game that no longer exists. The result of a daily puzzle stays, for the streak.
 * @param {string} id
 */
export function forgetGame(id) {
  if (recall("game") === id) remember("game", undefined);
  remember(
    "games",
    listedGames().filter((game) => game.id !== id || (game.day && game.state !== "running")),
  );
}

/**
 * The row that was being filled for the game's next turn.
 * @param {Game} game
 */
export function draftOf({ id, turns }) {
  return [listedGames().find((game) => game.id === id)?.draft, recall("draft")].find(
    (draft) => draft?.game === id && draft.turn === turns.length,
  );
}

/**
 * Lists the game last opened, which is all that a release without the list remembered.
 * @param {AbortSignal} signal
 */
export async function listLastGame(signal) {
  const id = recall("game");
  if (!id || listedGames().some((game) => game.id === id)) return;
  await api.game(id, signal).then(listGame, (error) => {
    if (api.isError(error, "not-found")) forgetGame(id);
  });
}
