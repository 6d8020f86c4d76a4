// Buttons, fields and the boxes that hold them.

import { h } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [look] `primary` or `quiet`.
 */
export function button(label, onclick, look = "") {
  return h("button", { type: "button", class: `button ${look}`, onclick }, label);
}

/**
 * @param {import("./icons.js").Icon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [look]
 */
export function iconButton(name, label, onclick, look = "") {
  const element = button(icon(name), onclick, `square ${look}`);
  return Object.assign(element, { ariaLabel: label, title: label });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", { class: "label" }, label), control);
}

/**
 * A field for a name or a code, which a phone must not correct.
 * @param {string} value
 * @param {string} [placeholder]
 */
export function textInput(value, placeholder) {
  const verbatim = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  return h("input", { type: "text", value, placeholder, ...verbatim });
}

/**
 * A field for pasted text.
 * @param {string} [placeholder]
 */
export function textArea(placeholder) {
  return h("textarea", { rows: 4, spellcheck: "false", autocapitalize: "off", placeholder });
}

/**
 * @template {string} Value
 * @param {[value: Value, label: string][]} options
 * @param {string} chosen
 * @param {(value: Value) => unknown} onchange
 */
export function select(options, chosen, onchange) {
  const element = h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  element.addEventListener("change", () => onchange(/** @type {Value} */ (element.value)));
  return element;
}

/**
 * @param {number} least
 * @param {number} most
 * @param {number} chosen
 * @param {(value: number) => unknown} onchange
 */
export function numberSelect(least, most, chosen, onchange) {
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => `${least + index}`);
  return select(
    numbers.map((number) => [number, number]),
    `${chosen}`,
    (value) => onchange(Number(value)),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 */
export function checkbox(label, checked, onchange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label", { class: "check" }, input, label);
}

/**
 * Radio buttons drawn as cards.
 * @template {string} Value
 * @param {string} legend
 * @param {{value: Value, label: string, detail: string}[]} options
 * @param {string} chosen
 * @param {(value: Value) => unknown} onchange
 */
export function choices(legend, options, chosen, onchange) {
  const cards = options.map(({ value, label, detail }) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange: () => onchange(value),
      }),
      h("b", {}, label),
      h("small", {}, detail),
    ),
  );
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, cards));
}

/**
 * A form that is handled in the page.
 * @param {string} look
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(look, submit, ...children) {
  const element = h("form", { class: look }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}
