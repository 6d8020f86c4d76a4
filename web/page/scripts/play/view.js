// Play: the game that the address names, or else the last one, or else the form that starts one.

import * as address from "../address.js";
import * as api from "../api.js";
import { gameNamed } from "../ruleset/title.js";
import { recall, remember } from "../saved.js";
import { showEnding } from "./ending.js";
import { gameLink } from "./frame.js";
import { forgetGame, listGame, listLastGame } from "./games.js";
import { RunningGame } from "./running.js";
import { showSetup } from "./setup.js";

/** @import { Game } from "#api" */
/** @import { Context } from "../context.js" */

/** @param {Context} context */
export async function play(context) {
  const { parameters, signal } = context;

  /** @param {Game} game */
  const open = (game) => {
    listGame(game);
    remember("game", game.id);
    if (game.state === "running") new RunningGame(context, game, open);
    else showEnding(context, game);
  };

  // `game` holds the ID of a game that was begun, or the name of one to begin.
  const asked = parameters.size > 0 ? parameters.get("game") : recall("game");
  const id = gameNamed(asked) ? undefined : asked;
  if (id !== recall("game")) await listLastGame(signal);
  if (!id) return showSetup(context);
  try {
    const game = await api.game(id, signal);
    address.replace(gameLink(id));
    open(game);
  } catch (error) {
    if (!api.isError(error, "not-found", "store")) throw error;
    if (api.isError(error, "not-found")) forgetGame(id);
    await showSetup(context, error);
  }
}
