// Buttons that put text on the clipboard.

import { fill, h } from "../dom.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @param {Record<string, string>} texts What to copy, by the label of its button. */
export function copyButtons(texts) {
  const outcome = h("span", { class: "small", role: "status" });
  /** @param {string} text */
  const copy = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
      fill(outcome, "Copied.");
    } catch {
      // Browsers keep the clipboard from a page that comes over plain HTTP from another machine.
      const shown = h("code", { class: "verbatim" }, text);
      fill(outcome, "Copy it by hand: ", shown);
      getSelection()?.selectAllChildren(shown);
    }
  };
  const buttons = Object.entries(texts).map(([label, text]) =>
    button([icon("copy"), label], () => copy(text)),
  );
  return h("p", { class: "cluster" }, buttons, outcome);
}
