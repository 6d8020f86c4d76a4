// Deductions in words, for a puzzle's hints and for the assistant's "Why?".

import * as api from "../api.js";
import { h } from "../dom.js";
import { Panel } from "../ui/loading.js";

/** @import { Assist, Step } from "#api" */

/**
 * @param {string} label
 * @param {Step[]} steps
 */
export function stepList(label, steps) {
  /** @param {Step} step */
  const lines = (step) => step.lines.map(({ depth, text }) => h("p", { "--depth": depth }, text));
  const items = steps.map((step) => h("li", {}, lines(step)));
  return h("ol", { class: "steps", "aria-label": label }, items);
}

/** Whoever has asked why wants to know after the next turn too. */
let isWhyOpen = false;

/**
 * A card that explains a position once it is opened.
 * @param {Assist} position
 * @param {AbortSignal} signal
 */
export function whyCard(position, signal) {
  const panel = new Panel(signal, "Thinking…");
  const details = h("details", { open: isWhyOpen }, h("summary", {}, "Why?"), panel.element);
  details.addEventListener("toggle", () => {
    isWhyOpen = details.open;
    if (!details.open || details.querySelector(".steps")) return;
    panel.load(async (signal) =>
      stepList("Deductions", (await api.ask("POST explanation", position, signal)).steps),
    );
  });
  return h("div", { class: "card slim" }, details);
}
