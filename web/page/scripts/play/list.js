// The list of a player's games.

import { h } from "../dom.js";
import { boardTitle, plural } from "../format.js";
import { badge, card } from "../ui/boxes.js";
import { gameFacts, gameLink, gameTitle } from "./frame.js";
import { listedGames } from "./games.js";

/** @import { Listed } from "../saved.js" */

/** The games that are shown before the user asks for more, and after. */
const [AT_FIRST, AT_MOST] = [5, 100];

/** @param {string} [shown] The game on the board, which is left out. */
export function gamesCard(shown) {
  const games = listedGames().filter(({ id }) => id !== shown);
  if (games.length === 0) return undefined;
  const running = games.filter(({ state }) => state === "running");
  const finished = games.filter(({ state }) => state !== "running");
  const items = [...running, ...finished.slice(0, AT_MOST)].map(item);
  const rest = items.splice(AT_FIRST);
  const title = shown ? "Your other games" : "Your games";
  return card(
    title,
    h("ul", { class: "plain divided", "aria-label": title }, items),
    rest.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, plural(rest.length, "more game")),
        h("ul", { class: "plain divided" }, rest),
      ),
  );
}

/** @param {Listed} game */
function item(game) {
  const { id, mode, state, attempts_used, attempts_total } = game;
  const standing = {
    running: () => badge(`Guess ${attempts_used + 1} of ${attempts_total}`, "warn"),
    won: () => badge(`Won in ${attempts_used}`, "good"),
    lost: () => badge("Lost"),
  };
  return h(
    "li",
    {},
    h(
      "a",
      { class: "listed-game", href: gameLink(id) },
      h("b", {}, gameTitle(mode, Boolean(game.title))),
      standing[state](),
      h("span", { class: "small" }, gameFacts(game, game.title ?? boardTitle(game.board))),
    ),
  );
}
