// Assist: the turns of a game played elsewhere, and what follows from them.

import * as address from "../address.js";
import * as api from "../api.js";
import { announce, fill, h, refill } from "../dom.js";
import { plural, sentence } from "../format.js";
import { whyCard } from "../puzzles/steps.js";
import { askForList } from "../ruleset/title.js";
import { remember } from "../saved.js";
import { heading } from "../ui/boxes.js";
import { button } from "../ui/controls.js";
import { Latest, Panel } from "../ui/loading.js";
import { adviceCards, adviceLine, candidatesLeft } from "./advice.js";
import { conflictCard } from "./conflict.js";
import { hintFields } from "./hints.js";
import { Paste } from "./paste.js";
import { secretField } from "./secret.js";
import { Settings } from "./settings.js";
import { readSheet } from "./sheet.js";
import { TurnTray } from "./turns.js";

/** @import { Child } from "../dom.js" */
/** @import { Advice, Repair } from "#api" */
/** @import { Context } from "../context.js" */
/** @import { Sheet } from "./sheet.js" */

/** How many candidates and how many of the best guesses the advice shows. */
const SHOWN = { examples: 120, top: 4 };

/** The seconds for a word game's advice. If a proof would take longer, an estimate is nearly as good. */
const WORD_TIME = 0.9;

/** The sheet last shown, which may hold more than its address does. @type {Sheet | undefined} */
let last;

/** @param {Context} context */
export async function assist(context) {
  if (last?.link("assist") !== location.hash) {
    last = await readSheet(context.parameters, context.signal);
  }
  new Assistant(context, last);
}

class Assistant {
  #signal;
  #sheet;
  #advice;
  #settings;
  #paste;
  /** @type {TurnTray | undefined} */
  #tray;
  #trayLife;
  #trayPlace = h("div");
  /** The gist of the advice, above the keys, for screens on which the rest is out of sight. */
  #gist = h("div", { class: "tray-bar gist" });
  #foot = h("div", { class: "stack" });

  /**
   * @param {Context} context
   * @param {Sheet} sheet
   */
  constructor(context, sheet) {
    this.#signal = context.signal;
    this.#sheet = sheet;
    this.#advice = new Panel(context.signal, "Thinking…");
    this.#trayLife = new Latest(context.signal);
    this.#settings = new Settings(context, sheet, () => {
      // The rules are now the user's own, and so hold for the next pasted game.
      remember("pasted", undefined);
      this.#redraw();
    });
    this.#paste = new Paste(context, sheet, () => {
      this.#settings.follow();
      this.#redraw();
    });
    const setup = h("div", { class: "card slim" }, this.#settings.element, this.#paste.element);
    const entry = h("div", { class: "stack" }, setup, this.#trayPlace, this.#foot);
    fill(
      context.root,
      heading("Assist", "Enter the turns of a game in progress."),
      h("div", { class: "columns" }, entry, this.#advice.element),
    );
    this.#drawTray();
    this.#advise();
    if (context.parameters.size > 0) this.#keep(address.replace);
    this.#tray?.focus();
  }

  #drawTray() {
    this.#tray = new TurnTray(this.#sheet, {
      onchange: () => this.#changed(),
      ondraft: () => this.#keep(address.replace),
      bar: this.#gist,
      signal: this.#trayLife.next(),
    });
    fill(this.#trayPlace, this.#tray.element);
  }

  /** @param {(address: string) => void} put */
  #keep(put) {
    put(this.#sheet.link("assist"));
    remember("sheet", this.#sheet.link("assist"));
  }

  #changed() {
    this.#keep(address.record);
    this.#advise();
  }

  #redraw() {
    this.#drawTray();
    this.#changed();
  }

  #advise() {
    const sheet = this.#sheet;
    this.#drawFoot();
    this.#paste.follow();
    this.#tray?.mark([]);
    const { awaiting } = sheet.ruleset;
    this.#trayPlace.hidden = this.#foot.hidden = Boolean(awaiting);
    if (awaiting) return this.#advice.show(h("p", { class: "notice" }, askForList(awaiting)));
    if (sheet.gap) {
      fill(this.#gist, h("span", { class: "warn" }, sheet.gap));
      const text = `${sheet.gap} Fill it in, or remove the turn.`;
      return this.#advice.show(h("p", { class: "notice" }, text));
    }
    return this.#advice.load(async (signal) => {
      fill(this.#gist, h("span", { class: "waiting" }, "Thinking…"));
      const { game, scoring } = sheet.ruleset.rules;
      const time = game && scoring === "positional" ? { move_time: WORD_TIME } : {};
      const request = { ...sheet.position(), ...SHOWN, ...time };
      const advice = await api.ask("POST advice", request, signal).catch((error) => {
        if (!signal.aborted) fill(this.#gist, this.#trouble("There is no advice.", "See why"));
        throw error;
      });
      return advice.conflict ? this.#conflict(advice) : this.#cards(advice);
    });
  }

  #drawFoot() {
    const { turns, aside, hints } = this.#sheet;
    const startOver = () => {
      this.#sheet.clear();
      this.#paste.clear();
      this.#redraw();
      this.#tray?.focus();
    };
    const lengths = [...new Set(aside.map(({ pegs }) => pegs.length))].join(" or ");
    const waiting = `Set aside until the board has ${lengths} pegs again: ${plural(aside.length, "turn")}.`;
    const isUsed = turns.length + aside.length + hints.length > 0;
    refill(
      this.#foot,
      aside.length > 0 && h("p", { class: "notice" }, waiting),
      h(
        "div",
        { class: "cluster" },
        hintFields(this.#sheet, () => this.#changed()),
        isUsed && button("Start over", startOver, "quiet"),
      ),
      turns.length > 0 && this.#sheet.shape.name === "marks" && secretField(this.#sheet),
    );
  }

  /**
   * @param {string} text
   * @param {string} label Of the button that scrolls to the details.
   * @returns {Child}
   */
  #trouble(text, label) {
    const reveal = () => this.#advice.element.scrollIntoView();
    return [h("span", { class: "bad" }, text), button(label, reveal)];
  }

  /** @param {Advice} advice */
  #cards(advice) {
    const sheet = this.#sheet;
    const options = {
      played: sheet.turns.length,
      propose: (/** @type {string} */ guess) => this.#tray?.propose(guess),
    };
    announce(`${candidatesLeft(sheet.set, advice)}.`);
    fill(this.#gist, adviceLine(sheet.set, advice, options));
    const review = h("a", { class: "button", href: sheet.link("review") }, "Review these turns");
    const [first, ...rest] = adviceCards(sheet.set, advice, options);
    return [
      first,
      sheet.turns.length > 0 && whyCard(sheet.position(), this.#signal),
      ...rest,
      sheet.turns.length > 0 && h("p", {}, review),
    ];
  }

  /** @param {Advice} advice */
  #conflict(advice) {
    const { conflict = [], message = "" } = advice;
    const waysOut = conflictCard(this.#sheet.set, advice, {
      repair: (fix) => this.#repair(fix),
      reread: ({ remedy }) => this.#settings.take(remedy),
    });
    // Tiles start gray, so a new turn that cannot be all gray is more likely unfinished than wrong.
    const { turns } = this.#sheet;
    if (conflict.includes(turns.length) && this.#sheet.isGray(turns[turns.length - 1])) {
      const text = `Tap the tiles of turn ${turns.length} to color them.`;
      announce(text);
      fill(this.#gist, h("span", {}, text));
      return [
        h("p", { class: "notice" }, text),
        h("details", {}, h("summary", {}, "They really are all gray"), waysOut),
      ];
    }
    this.#tray?.mark(conflict);
    announce(sentence(message));
    fill(this.#gist, this.#trouble(sentence(message), "Ways out"));
    return waysOut;
  }

  /** @param {Repair} repair */
  #repair({ turn, pair, answer }) {
    const sheet = this.#sheet;
    sheet.setAnswer(sheet.turns[turn - 1], pair.length > 0 ? pair.map(String) : answer);
    this.#redraw();
  }
}
