// A game's challenge code and its result, for a friend.

import * as address from "../address.js";
import { h } from "../dom.js";
import { card, note } from "../ui/boxes.js";
import { copyButtons } from "../ui/copy.js";

/** @param {string} challenge */
export function shareCard(challenge) {
  const link = address.absolute(address.link("play", { challenge }));
  return card(
    "Challenge a friend",
    h("p", {}, h("code", { class: "challenge-code" }, challenge)),
    copyButtons({ "Copy code": challenge, "Copy link": link }),
    note(
      address.isLocal() &&
        `The link points at ${location.hostname}, so it opens only on this computer. `,
      "The code gives the same secret and hints anywhere, also in ",
      h("code", {}, "mastermind play --challenge"),
      ".",
    ),
  );
}

/**
 * @param {string} result
 * @param {string | null} link Where a friend can play the same game.
 */
export function resultToCopy(result, link) {
  const lines = link && !address.isLocal() ? [result, address.absolute(link)] : [result];
  return [
    h("p", { class: "verbatim" }, result),
    copyButtons({ "Copy result": lines.join("\n") }),
    note("It gives nothing of the secret away."),
  ];
}

/**
 * The challenge code in what a friend sent: the code itself, or a link to it from any host.
 * @param {string} text
 */
export function challengeIn(text) {
  return /[?&]challenge=([\w-]+)/.exec(text)?.[1] ?? text;
}
