// Choosing the rules of a game: by its name, or one by one.

import { fill, h, refill } from "../dom.js";
import { sentence } from "../format.js";
import { boardName, sizeFields } from "../ui/board-picker.js";
import { note } from "../ui/boxes.js";
import { checkbox, field, form, select, textInput } from "../ui/controls.js";
import { failure, Latest } from "../ui/loading.js";
import { defaultLooks, ownLooks } from "../ui/paints.js";
import { inList, ListFields } from "./list-fields.js";
import { keepLists, keptLists } from "./lists.js";
import { resized, swatches } from "./palette.js";
import { Ruleset } from "./ruleset.js";
import { SCORING_NAMES, SCORINGS } from "./scorings.js";
import { gameNamed } from "./title.js";

/** @import { DescribedGame, Remedy, Rules } from "#api" */
/** @import { Context } from "../context.js" */
/** @import { Size } from "../ui/board-picker.js" */
/**
 * @typedef {Rules & Size & {letters?: number}} Wanted Rules with the size in place of the board, so that
 * each field has its own. `letters` picks the words of one length from a list.
 */

export class RulesForm {
  #catalog;
  #options;
  #request;
  /** The last rules that were legal. */
  #ruleset;
  /**
   * The rules that the fields show. They take effect once the API has found them legal, and each
   * change builds on the one before it, however slow the replies.
   * @type {Wanted}
   */
  #wanted;
  /** Whether they are legal. */
  #checked = Promise.resolve(true);
  /** @type {DescribedGame | undefined} */
  #named;
  /** The symbols that a smaller number of colors took away. @type {string[]} */
  #spare = [];
  #fields = h("div", { class: "stack" });
  #lists = new ListFields((named) => this.#useLists(named));
  #problem = h("div", { class: "stack" });
  element = h("div", { class: "stack" }, this.#fields, this.#lists.element, this.#problem);

  /**
   * @param {Context} context
   * @param {Ruleset} ruleset
   * @param {object} [options]
   * @param {(ruleset: Ruleset) => unknown} [options.onchange]
   * @param {() => string[]} [options.symbolsInUse] With it, users can name their own colors.
   */
  constructor({ catalog, signal }, ruleset, options = {}) {
    this.#catalog = catalog;
    this.#options = options;
    this.#request = new Latest(signal);
    this.#ruleset = ruleset;
    this.#wanted = wantedOf(ruleset);
    this.show(ruleset);
  }

  /**
   * Shows rules that are in effect.
   * @param {Ruleset} ruleset
   */
  show(ruleset) {
    this.#request.next();
    this.#checked = Promise.resolve(true);
    this.#ruleset = ruleset;
    this.#wanted = wantedOf(ruleset);
    fill(this.#problem);
    this.#lists.show(ruleset);
    if (ruleset.awaiting) this.#lists.element.open = true;
    this.#draw();
  }

  /** The rules that the fields show, or nothing if they will not do, which the form then says. */
  async settled() {
    if (this.#lists.isEdited) this.#lists.use();
    if ((await this.#checked) && !this.#lacksList) return this.#ruleset;
    (this.#lacksList ? this.#lists.element : this.#problem).scrollIntoView({ block: "center" });
    return undefined;
  }

  /**
   * Changes one field of the rules in effect, and says whether they are then legal.
   * @param {Remedy} remedy
   */
  take({ field, value }) {
    const { board, rules, lists } = this.#ruleset;
    this.show(this.#ruleset);
    if (field === "symbols") {
      // The API adds plain symbols, where the form can add paints like those that the user has.
      this.#change({ colors: String(value).split(",").length });
      return this.#checked;
    }
    // Without its list, a game keeps the list's letters.
    const letters = lists.secrets && { board: board.name, symbols: board.symbols.join(",") };
    const game = field === "secret_list" ? undefined : rules.game;
    const hard = rules.hard && field !== "scoring";
    return this.#ask({ ...rules, ...letters, game, hard, [field]: value });
  }

  /** @param {Partial<Wanted>} change */
  #change(change) {
    const before = this.#wanted.symbols?.split(",");
    if (before && change.colors && change.colors !== before.length && !change.symbols) {
      const symbols = resized(ownLooks(before), before, change.colors, {
        used: new Set(this.#options.symbolsInUse?.()),
        spare: this.#spare,
        plain: this.#catalog.largest.symbols,
      });
      this.#spare.unshift(...before.filter((symbol) => !symbols.includes(symbol)));
      change = { ...change, symbols: symbols.join(",") };
    }
    const wanted = Object.assign(this.#wanted, change);
    this.#draw();
    if (wanted.colors >= this.#catalog.smallest.colors) return void this.#ask({ ...wanted });
    this.#request.next();
    fill(this.#problem, h("p", { class: "notice" }, "Pick more colors."));
    this.#checked = Promise.resolve(false);
  }

  get #lacksList() {
    return Boolean(this.#named?.needs_list && !this.#wanted.secret_list);
  }

  /**
   * Puts rules into effect if they are legal, and says whether they were.
   * @param {Rules & {letters?: number}} asked
   */
  #ask({ letters, ...rules }) {
    if (rules.secret_list) rules.pegs = letters;
    const signal = this.#request.next();
    return (this.#checked = Ruleset.of(rules, signal).then(
      (ruleset) => {
        // Fields that already show these rules stay, as a finger may be on one.
        const isShown = areSame(wantedOf(ruleset), this.#wanted);
        if (!isShown || ruleset.game !== this.#ruleset.game) this.show(ruleset);
        this.#ruleset = ruleset;
        this.#lists.show(ruleset);
        fill(this.#problem);
        this.#options.onchange?.(ruleset);
        return true;
      },
      (error) => {
        if (!signal.aborted) fill(this.#problem, failure(inList(error)));
        return false;
      },
    ));
  }

  /**
   * A game starts on its own words: those built in, or else the last that the user gave it.
   * @param {DescribedGame | undefined} game
   * @param {import("./lists.js").Lists} [lists]
   */
  async #choose(game, lists) {
    if (!game) return;
    if (game.needs_list) lists ??= keptLists().find((named) => named.game === game.name)?.lists;
    const hard = this.#wanted.hard && game.rules.scoring === "positional";
    this.#named = game;
    if (await this.#ask({ ...game.rules, hard, ...lists })) this.#draw();
  }

  /**
   * Plays on a user's lists, in the game that they are kept for, or else in the present one.
   * @param {import("./lists.js").NamedLists} named
   */
  async #useLists({ title, game, lists }) {
    if (game) return this.#choose(gameNamed(game), lists);
    if (!lists.secret_list && this.#ruleset.game) return this.#choose(this.#ruleset.game, {});
    const none = { secret_list: undefined, guess_list: undefined, same_letters: undefined };
    this.#change({ ...none, letters: undefined, ...lists });
    if (!lists.secret_list || !(await this.#checked)) return;
    keepLists({ title, game: this.#ruleset.game?.name, lists });
    this.#lists.show(this.#ruleset);
  }

  /**
   * Whether the fields show a game's rules, whatever the colors are called.
   * @param {DescribedGame} game
   */
  #shows(game) {
    const [{ rules }, wanted] = [game, this.#wanted];
    if (wanted.secret_list || wanted.game) return game === this.#ruleset.game;
    // Seven colors are the game with holes only if one of them is the hole.
    const hasHole = (/** @type {Rules} */ { symbols }) => Boolean(symbols?.endsWith("_"));
    return (
      !rules.game &&
      rules.board === boardName(wanted) &&
      hasHole(rules) === hasHole(wanted) &&
      (!game.needs_list || rules.symbols === wanted.symbols) &&
      (rules.scoring ?? "standard") === wanted.scoring &&
      Boolean(rules.blanks) === wanted.blanks &&
      Boolean(rules.no_leading_zero) === wanted.no_leading_zero
    );
  }

  #draw() {
    const wanted = this.#wanted;
    const { games } = this.#catalog;
    const named = [this.#named, ...games].find((game) => game && this.#shows(game));
    this.#named = named;
    const game = select(
      games.map(({ name, title }) => [name, title]),
      named?.name ?? "",
      (name) => this.#choose(games.find((game) => game.name === name)),
    );
    if (!named) game.prepend(h("option", { selected: true, disabled: true }, "Your own rules"));
    const scoring = select(
      SCORING_NAMES.map((name) => [name, SCORINGS[name].label]),
      wanted.scoring ?? "",
      (scoring) => this.#change({ scoring, hard: false }),
    );
    /** @type {(label: string, name: "blanks" | "no_leading_zero" | "hard" | "rare_secrets") => HTMLElement} */
    const rule = (label, name) =>
      checkbox(label, Boolean(wanted[name]), (checked) => this.#change({ [name]: checked }));
    const isBuiltIn = Boolean(wanted.game);
    refill(
      this.#fields,
      h(
        "div",
        { class: "fields wide" },
        field("Rules of", game),
        !isBuiltIn && field("Scoring", scoring),
      ),
      named && note(sentence(named.description)),
      this.#lacksList &&
        h("p", { class: "notice" }, "Paste this game’s words below. None is built in."),
      !wanted.secret_list &&
        !isBuiltIn &&
        !this.#lacksList && [
          sizeFields(this.#catalog, wanted, ({ pegs, colors, repeats }) =>
            this.#change({ pegs, colors, repeats }),
          ),
          ...(this.#options.symbolsInUse ? this.#colorFields() : []),
        ],
      h(
        "div",
        { class: "fields" },
        wanted.scoring === "positional" && rule("Hard mode", "hard"),
        Boolean(wanted.guess_list) && rule("A further guess may be the secret", "rare_secrets"),
        !isBuiltIn &&
          !this.#lacksList && [
            rule("A guess may have blanks", "blanks"),
            rule("No leading zero", "no_leading_zero"),
          ],
      ),
    );
  }

  #colorFields() {
    const wanted = this.#wanted;
    const plain = this.#catalog.largest.symbols.slice(0, wanted.colors);
    const looks = wanted.symbols ? ownLooks(wanted.symbols.split(",")) : defaultLooks(plain);
    const typed = textInput(wanted.symbols ?? "", "0123456789");
    const apply = () => this.#ask({ ...wanted, symbols: typed.value.trim() || undefined });
    return [
      swatches(looks, (symbols) =>
        this.#change({ symbols: symbols.join(","), colors: symbols.length }),
      ),
      form(
        "fields",
        apply,
        field("Or type its symbols", typed),
        h("button", { class: "button" }, "Apply"),
      ),
    ];
  }
}

/**
 * @param {Ruleset} ruleset
 * @returns {Wanted}
 */
function wantedOf({ board: { pegs, colors, repeats }, rules }) {
  return {
    ...rules,
    board: undefined,
    letters: rules.pegs ?? undefined,
    pegs,
    colors,
    repeats,
  };
}

/**
 * @param {Wanted} one
 * @param {Wanted} other
 */
function areSame(one, other) {
  const fields = /** @type {(keyof Wanted)[]} */ (Object.keys({ ...one, ...other }));
  return fields.every((field) => one[field] === other[field]);
}
