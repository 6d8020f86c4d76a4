// Headings, cards and other pieces that only show things.

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * The heading of a view.
 * @param {string} title
 * @param {Child} lead
 */
export function heading(title, lead) {
  const lines = [h("h1", { tabindex: -1 }, title), h("p", { class: "muted lead" }, lead)];
  return h("div", { class: "stack tight" }, lines);
}

/**
 * @param {Child} title The heading, or a list of it and a badge to stand beside it.
 * @param {...Child} children
 */
export function card(title, ...children) {
  const [text, ...beside] = [title].flat();
  const head = h("div", { class: "cluster apart" }, h("h2", {}, text), beside);
  return h("section", { class: "card" }, head, ...children);
}

/**
 * A card that tells of a win.
 * @param {string} title
 * @param {...Child} children
 */
export function wonCard(title, ...children) {
  const element = card(title, ...children);
  element.classList.add("result", "won", "roomy");
  return element;
}

/**
 * @param {string} text
 * @param {"good" | "warn" | "bad" | ""} [tone]
 */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/** @param {...Child} text */
export function note(...text) {
  return h("p", { class: "small" }, ...text);
}

/**
 * Headline figures, by their names.
 * @param {Record<string, string | number>} values
 */
export function figures(values) {
  const pairs = Object.entries(values).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "figures" }, pairs);
}

/**
 * A table that scrolls sideways if it must, by keyboard too.
 * @param {string} label
 * @param {string[]} columns
 * @param {HTMLElement[][]} rows
 * @param {string} [look]
 */
export function table(label, columns, rows, look) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      columns.map((name) => h("th", { scope: "col" }, name)),
    ),
  );
  const body = h(
    "tbody",
    {},
    rows.map((cells) => h("tr", {}, cells)),
  );
  return h(
    "div",
    { class: "scroller", role: "group", "aria-label": label, tabindex: 0 },
    h("table", { class: look }, head, body),
  );
}
