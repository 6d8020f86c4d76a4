// The daily puzzle: a player's result, their streak, and the time to the next.

import * as address from "../address.js";
import { fill, h } from "../dom.js";
import { boardTitle, plural } from "../format.js";
import { figures, note } from "../ui/boxes.js";
import { copyButtons } from "../ui/copy.js";
import { listedGames } from "./games.js";

/** @import { Listed } from "../saved.js" */

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** Days are named as the API names them: by their date in UTC. */
const dayOf = (/** @type {number} */ time) => new Date(time).toISOString().slice(0, 10);

/**
 * The player's game of a daily puzzle, if they have begun it.
 * @param {string} board
 * @param {string} [day]
 */
export function dailyGame(board, day = dayOf(Date.now())) {
  return listedGames().find((game) => game.day === day && game.board === board);
}

/** The days in a row with a puzzle won. Today counts against it only once it is lost. */
function streak() {
  /** @param {Listed["state"]} state */
  const days = (state) =>
    new Set(listedGames().flatMap((game) => (game.state === state && game.day) || []));
  const [won, now] = [days("won"), Date.now()];
  const last = won.has(dayOf(now)) || days("lost").has(dayOf(now)) ? now : now - DAY;
  let length = 0;
  while (won.has(dayOf(last - length * DAY))) length++;
  return length;
}

/**
 * The streak, and the time until the puzzle after that of `day`, both kept up to date.
 * @param {AbortSignal} signal
 * @param {object} options
 * @param {string} [options.day] By default whichever day it is.
 * @param {() => unknown} [options.onturn] Called at each turn of the day.
 */
export function dailyFigures(signal, { day, onturn }) {
  const element = h("div");
  let today = dayOf(Date.now());
  const draw = () => {
    const minutes = Math.ceil((Date.parse(day ?? today) + DAY - Date.now()) / MINUTE);
    const [name, next] =
      minutes > 0
        ? ["To the next puzzle", `${Math.floor(minutes / 60)} h ${minutes % 60} min`]
        : ["The next puzzle", "Ready"];
    fill(element, figures({ Streak: plural(streak(), "day"), [name]: next }));
  };
  // A timer set for midnight would be late after the device has slept.
  const timer = setInterval(() => {
    const before = today;
    today = dayOf(Date.now());
    draw();
    if (today !== before) onturn?.();
  }, 5000);
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
  return element;
}

/**
 * A result to share. It holds no guess and no answer, either of which would help a friend.
 * @param {Listed} game
 */
export function sharedResult({ day, board, state, attempts_used, attempts_total, hints_used }) {
  const isWon = state === "won";
  const hints = hints_used > 0 ? `, ${plural(hints_used, "hint")}` : "";
  const lines = [
    `Mastermind ${day} (${boardTitle(board)}): ${isWon ? attempts_used : "X"}/${attempts_total}${hints}`,
    "🟪".repeat(attempts_used - 1) + (isWon ? "🟩" : "🟥"),
  ];
  const link = address.absolute(address.link("play", { mode: "daily", board }));
  const text = [...lines, ...(address.isLocal() ? [] : [link])].join("\n");
  return [
    h("p", { class: "verbatim" }, lines.join("\n")),
    copyButtons({ "Copy result": text }),
    note("It gives nothing of the secret away."),
  ];
}
