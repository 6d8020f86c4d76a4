// Reviewing a finished game from its guesses and its secret, so that no tile needs coloring.

import * as address from "../address.js";
import { h } from "../dom.js";
import { field, form, textInput } from "../ui/controls.js";

/** @param {import("./sheet.js").Sheet} sheet */
export function secretField(sheet) {
  const secret = Object.assign(textInput(""), { required: true });
  const review = () => address.go(sheet.link("review", { secret: secret.value.trim() }));
  return h(
    "details",
    {},
    h("summary", { class: "small" }, "Know the secret? Review without coloring"),
    form("fields", review, field("The secret", secret), h("button", { class: "button" }, "Review")),
  );
}
