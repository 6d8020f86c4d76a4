// Puzzles: clues that lead to exactly one code.

import * as address from "../address.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { recall } from "../saved.js";
import { card, heading, note } from "../ui/boxes.js";
import { button, field, select } from "../ui/controls.js";
import { copyButtons } from "../ui/copy.js";
import { Puzzle } from "./puzzle.js";
import { printedSheet } from "./sheet.js";
import { Solving } from "./solving.js";

/** @import { Context } from "../context.js" */
/** @import { Source } from "./puzzle.js" */

const LOCK = "3x10";

/** @type {[string, string][]} */
const BOARDS = [
  [LOCK, "3 digits"],
  ["3x10 no repeats", "3, no repeats"],
  ["4x10", "4 digits"],
  ["4x10 no repeats", "4, no repeats"],
  ["5x10", "5 digits"],
  ["4x6", "Pegs, 4×6"],
  ["5x8", "Pegs, 5×8"],
];

/** @type {[import("#api").Level, string][]} */
const LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @param {Context} context */
export async function puzzles({ root, parameters, signal }) {
  const puzzle = await Puzzle.open(await source(parameters, signal), signal);
  signal.throwIfAborted();
  address.replace(puzzle.link);
  const { clueCard, notesCard } = new Solving(puzzle);
  const cards = [clueCard, notesCard, h("div", { class: "stack" }, another(puzzle), share(puzzle))];
  fill(
    root,
    h(
      "div",
      { class: "stack on-screen" },
      heading("Puzzles", "Exactly one code fits all the clues."),
      h("div", { class: "columns of-three" }, cards),
    ),
    printedSheet(puzzle),
  );
}

/**
 * The puzzle that an address holds, or asks to have made. A bare one means the puzzle in hand.
 * @param {URLSearchParams} given
 * @param {AbortSignal} signal
 * @returns {Promise<Source>}
 */
async function source(given, signal) {
  const last = recall("puzzles")?.[0]?.link.split("?")[1];
  const parameters = given.size > 0 ? given : new URLSearchParams(last ?? "level=easy");
  const board = parameters.get("board") ?? LOCK;
  const clues = parameters.get("clues");
  // Like the daily game, the daily puzzle changes at midnight UTC.
  const today = new Date().toISOString().slice(0, 10);
  const day = parameters.get("day")?.replace("today", today);
  if (clues) return { board, clues, day };
  const level = address.oneOf(
    parameters,
    "level",
    LEVELS.map(([name]) => name),
  );
  const [{ turns }] = (await api.ask("POST puzzles", { board, level, day }, signal)).puzzles;
  return {
    board,
    clues: turns.map(({ guess, answer }) => `${guess}=${answer}`).join(";"),
    day,
  };
}

/** @param {Puzzle} puzzle */
function another(puzzle) {
  const wish = { level: puzzle.level, board: puzzle.set.board.name };
  const isUsual = BOARDS.some(([board]) => board === wish.board);
  /** @type {[string, string][]} */
  const boards = isUsual ? BOARDS : [...BOARDS, [wish.board, wish.board]];
  /** @param {string} [day] */
  const open = (day) => (location.hash = address.link("puzzles", { ...wish, day }));
  return card(
    "Another puzzle",
    h(
      "div",
      { class: "fields" },
      field(
        "Level",
        select(LEVELS, wish.level, (level) => (wish.level = level)),
      ),
      field(
        "Code",
        select(boards, wish.board, (board) => (wish.board = board)),
      ),
    ),
    h(
      "p",
      { class: "cluster" },
      button("New puzzle", () => open(), "primary"),
      button("Today's puzzle", () => open("today")),
    ),
    note("Easy takes one clue at a time. Medium compares clues. Hard needs a “suppose that”."),
  );
}

/** @param {Puzzle} puzzle */
function share(puzzle) {
  const link = address.absolute(puzzle.link);
  const actions = copyButtons({ "Copy link": link });
  actions.prepend(button("Print", () => print()));
  return card(
    "Share it",
    actions,
    note(
      address.isLocal() &&
        `The link points at ${location.hostname}, so it opens only on this computer. `,
      "The printed sheet has its solution on a second page.",
    ),
  );
}
