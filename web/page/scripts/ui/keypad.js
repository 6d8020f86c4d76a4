// The colors and actions under a tray, and the keys that do the same.

import { fill, h } from "../dom.js";
import { plural } from "../format.js";
import { MARKS } from "../ruleset/scorings.js";
import { button, iconButton } from "./controls.js";
import { DRAGGED } from "./guess-editor.js";
import { InputQueue } from "./input-queue.js";
import { keyboardRows } from "./keyboard.js";
import { peg } from "./pegs.js";

/** @import { GuessEditor } from "./guess-editor.js" */
/** @import { PegSet } from "./pegs.js" */

/** The most keys that fit side by side on a phone. */
const ACROSS = 9;
/** The keys that go on acting while they are held down. Any other could spend a move. */
const REPEATING = ["Backspace", "Delete", "ArrowLeft", "ArrowRight"];

/** @param {GuessEditor} editor */
export function missingPegs(editor) {
  const more = editor.missing < editor.colors.length ? "more " : "";
  return `Choose ${plural(editor.missing, `${more}${editor.noun}`)}.`;
}

export class Keypad {
  #set;
  #editor;
  /** The key of each color. */
  #buttons;
  #queue = new InputQueue();
  /** What has the focus only because it was clicked. @type {Element | null} */
  #clicked = null;
  /** @type {Record<string, () => unknown>} */
  #shortcuts;
  #reason = h("p", { class: "reason", id: "reason", role: "status" });

  /**
   * @param {PegSet} set
   * @param {object} options
   * @param {() => GuessEditor} options.editor The row being edited.
   * @param {() => unknown} options.submit
   * @param {AbortSignal} options.signal Ends the listening for keys.
   * @param {HTMLElement} [options.bar] Stands above the keys.
   * @param {HTMLElement[]} [options.actions]
   * @param {Record<string, () => unknown>} [options.shortcuts] More keys, by `KeyboardEvent.key`.
   */
  constructor(set, { editor, submit, signal, bar, actions = [], shortcuts = {} }) {
    this.#set = set;
    this.#editor = editor;
    this.#buttons = set.looks.map((_, color) => this.#key(color));
    this.showMarks([]);
    this.#shortcuts = {
      Enter: submit,
      Backspace: () => editor().erase(),
      Delete: () => editor().erase(),
      ArrowLeft: () => editor().move(-1),
      ArrowRight: () => editor().move(1),
      ...shortcuts,
    };
    this.submit = button("", () => this.press("Enter"), "primary");
    this.submit.setAttribute("aria-describedby", "reason");
    const erase = iconButton("erase", "Erase a peg", () => this.press("Backspace"), "repeats");
    const controls = [this.#keys(), h("div", { class: "actions" }, actions, erase, this.submit)];
    this.element = h("div", { class: "keypad" }, bar, this.#reason, controls);
    for (const group of controls) {
      group.addEventListener("click", (event) => event.detail > 0 && editor().focus());
    }
    document.addEventListener(
      "click",
      (event) => (this.#clicked = event.detail > 0 ? document.activeElement : null),
      { signal },
    );
    document.addEventListener("keydown", (event) => this.#type(event), { signal });

    // Rows scroll clear of the keypad, which sticks to the foot of the screen.
    const sizes = new ResizeObserver(() => this.#measure());
    sizes.observe(this.element);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  /**
   * Says what stands in the way of sending the row, or that nothing does.
   * @param {string} text
   * @param {"warn" | "bad" | ""} [tone]
   */
  say(text, tone = "") {
    this.#reason.className = `reason ${tone}`;
    if (this.#reason.textContent !== text) this.#reason.textContent = text;
  }

  /**
   * Gives each letter's key the best mark that the letter has had, so a gray one is ruled out.
   * @param {{guess: string, answer: string}[]} turns
   */
  showMarks(turns) {
    const told = (this.#set.areTiles ? turns : []).flatMap(({ guess, answer }) =>
      this.#set.read(guess).map((color, place) => ({ color, mark: answer[place] })),
    );
    this.#set.looks.forEach((look, color) => {
      const [, best] =
        [...MARKS].findLast(([mark]) =>
          told.some((it) => it.color === color && it.mark === mark),
        ) ?? [];
      this.#buttons[color].ariaLabel = best ? `${look.name}, ${best}` : look.name;
      fill(this.#buttons[color], Object.assign(peg(look, best), { draggable: true }));
    });
  }

  /**
   * Does what a shortcut does.
   * @param {string} key
   */
  press(key) {
    this.#queue.run(this.#shortcuts[key]);
  }

  /** Brings the row being edited into view, and gives it the focus. */
  focus() {
    this.#measure();
    this.#editor().focus();
  }

  #measure() {
    this.element.parentElement?.style.setProperty("--keypad", `${this.element.offsetHeight}px`);
  }

  /** @param {number} color */
  #key(color) {
    return h("button", {
      type: "button",
      onclick: () => this.#place(color),
      ondragstart: (event) => event.dataTransfer?.setData(DRAGGED, `${color}`),
    });
  }

  #keys() {
    const [{ looks, areTiles }, keys] = [this.#set, this.#buttons];
    if (areTiles) {
      const rows = keyboardRows(looks).map((row) => row.map((color) => keys[color]));
      const across = Math.max(...rows.map((row) => row.length));
      return h(
        "div",
        { role: "group", "aria-label": "Keyboard", class: "keyboard", "--across": across },
        rows.map((row) => h("div", {}, row)),
      );
    }
    const lines = Math.ceil(looks.length / ACROSS);
    const layout = {
      class: lines > 2 ? "keys many" : "keys",
      "--across": Math.ceil(looks.length / lines),
    };
    return h("div", { role: "group", "aria-label": "Colors", ...layout }, keys);
  }

  /** @param {number} color */
  #place(color) {
    const way = this.#set.areTiles ? "Erase to change it." : "Select a peg to change it.";
    this.#queue.run(() => {
      if (!this.#editor().place(color)) this.say(`The row is full. ${way}`, "warn");
    });
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { key } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (key === "Tab") this.#clicked = null;
    if (this.#ownsKey(target, key) || event.ctrlKey || event.metaKey || event.altKey) return;

    const color = this.#set.looks.findIndex(
      ({ label }) => label.toLowerCase() === key.toLowerCase(),
    );
    if (color < 0 && !(key in this.#shortcuts) && !/^[\p{L}\p{N}]$/u.test(key)) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.includes(key)) return;
    if (color >= 0) this.#place(color);
    else if (key in this.#shortcuts) this.press(key);
    else
      this.say(
        this.#set.areTiles ? `This game has no ${key}.` : `No color here has the symbol ${key}.`,
        "warn",
      );
    this.#editor().focus();
  }

  /**
   * Whether a key is meant for the element that has the focus. After a click on a button, Enter
   * sends the row, and does not press that button again.
   * @param {HTMLElement} target
   * @param {string} key
   */
  #ownsKey(target, key) {
    if (target.matches("textarea, input:not([type=checkbox])")) return true;
    if (target.matches("select")) return key !== "Enter" || !target.closest(".tray");
    if (key.startsWith("Arrow") && target.closest(".panel")) return true;
    const isPressable = target.matches("a, summary, button:not(.slot)");
    return key === "Enter" && isPressable && target !== this.#clicked;
  }
}
