// A finished game: the secret, the result and the review.

import * as address from "../address.js";
import { announce, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { positionOf, reviewPanel } from "../review/report.js";
import { card } from "../ui/boxes.js";
import { finishedTray, PegSet } from "../ui/pegs.js";
import { dailyFigures, dailyGame, sharedResult } from "./daily.js";
import { gameHeading, newGameLink } from "./frame.js";
import { gamesCard } from "./list.js";
import { resultToCopy, shareCard } from "./share.js";

/**
 * @param {import("../context.js").Context} context
 * @param {import("#api").Game} game
 */
export function showEnding({ root, signal }, game) {
  const set = PegSet.of(game);
  const guesses = plural(game.turns.length, "guess", "guesses");
  const hints = game.hints.length > 0 ? ` and ${plural(game.hints.length, "hint")}` : "";
  const [verdict, story] =
    game.state === "won"
      ? [
          set.codeNoun === "word" ? "You found the word!" : "You broke the code!",
          `It took you ${guesses}${hints}.`,
        ]
      : ["Out of attempts", `The ${set.codeNoun} held against ${guesses}${hints}.`];
  const again = newGameLink(game, "Play again", "primary");
  const result = card(
    verdict,
    h("div", { class: "cluster apart" }, h("p", { class: "muted" }, story), again),
  );
  result.classList.add("result", game.state);
  result.tabIndex = -1;

  const daily = game.day ? dailyGame(game.rules.game ?? game.board.name, game.day) : undefined;
  const link = game.challenge ? address.link("play", { challenge: game.challenge }) : null;
  const toShare = daily?.day
    ? card("Your result", dailyFigures(signal, { day: daily.day }), sharedResult(daily))
    : game.grid && card("Your result", resultToCopy(game.grid, link));
  const tray = finishedTray(set, game);
  fill(
    root,
    gameHeading(game),
    h(
      "div",
      { class: "columns of-three" },
      h("div", { class: "stack" }, result, set.areTiles ? [tray, toShare] : [toShare, tray]),
      reviewPanel(set, positionOf(game), signal),
      h("div", { class: "stack" }, game.challenge && shareCard(game.challenge), gamesCard(game.id)),
    ),
  );
  scrollTo(0, 0);
  result.focus({ preventScroll: true });
  announce(`${verdict} ${story} The secret was ${set.inWords(game.secret ?? "")}.`);
}
