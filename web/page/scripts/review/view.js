// Review: a game from the statistics, or the turns entered in the assistant.

import * as address from "../address.js";
import * as api from "../api.js";
import { readSheet } from "../assist/sheet.js";
import { fill, h } from "../dom.js";
import { boardTitle } from "../format.js";
import { gameFacts } from "../play/frame.js";
import { askForList, gameNamed } from "../ruleset/title.js";
import { heading } from "../ui/boxes.js";
import { finishedTray, PegSet } from "../ui/pegs.js";
import { positionOf, reviewPanel } from "./report.js";

/** @import { Context } from "../context.js" */

/** @param {Context} context */
export async function review(context) {
  const id = context.parameters.get("game");
  return id && !gameNamed(id) ? storedGame(context, id) : enteredGame(context);
}

/**
 * @param {Context} context
 * @param {string} id
 */
async function storedGame({ root, signal }, id) {
  const game = await api.ask("GET results/{id}", {}, signal, id).catch((error) => {
    if (!api.isError(error, "input", "not-found")) throw error;
  });
  const href = address.link("statistics", { board: game?.board.name });
  const back = h("a", { href }, "Back to the statistics");
  if (!game) {
    const text = `The statistics hold no game with the number “${id}”.`;
    return fill(
      root,
      h("h1", {}, "Review"),
      h("p", { class: "notice bad", role: "alert" }, text),
      back,
    );
  }
  const set = PegSet.of(game);
  const facts = gameFacts(
    { ...game, day: game.finished_at.slice(0, 10) },
    boardTitle(game.board.name),
  );
  fill(
    root,
    heading(`Game ${id}`, facts),
    back,
    h(
      "div",
      { class: "columns" },
      finishedTray(set, game),
      reviewPanel(set, positionOf(game), signal),
    ),
  );
}

/** @param {Context} context */
async function enteredGame({ root, parameters, signal }) {
  const sheet = await readSheet(parameters, signal);
  const back = h("a", { href: sheet.link("assist") }, "Back to the assistant");
  const { awaiting } = sheet.ruleset;
  const gap = sheet.turns.length === 0 ? "There are no turns to review." : sheet.gap;
  const lack = awaiting ? askForList(awaiting) : gap;
  const secret = parameters.get("secret");
  const answered = secret && { secret, turns: sheet.played.map(({ guess }) => guess) };
  const position = { ...sheet.position(), ...answered };
  const report = lack ? h("p", {}, lack) : reviewPanel(sheet.set, position, signal);
  fill(
    root,
    heading("Your game", sheet.ruleset.title),
    back,
    h("div", { class: "columns uneven" }, report),
  );
}
