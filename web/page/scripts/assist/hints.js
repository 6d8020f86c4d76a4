// The colors that the secret is known to hold, as a game's hints tell them.

import { h } from "../dom.js";
import { button, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { peg } from "../ui/pegs.js";

/**
 * @param {import("./sheet.js").Sheet} sheet
 * @param {() => unknown} onchange
 */
export function hintFields(sheet, onchange) {
  const { set } = sheet;
  const shown = sheet.hints.filter((look) => set.looks.includes(look));
  const given = shown.map((look) => {
    const remove = () => {
      sheet.hints.splice(sheet.hints.indexOf(look), 1);
      onchange();
    };
    const chip = button([peg(look), icon("remove")], remove);
    return Object.assign(chip, { ariaLabel: `Remove the hint ${look.name}` });
  });
  const colors = set.board.symbols.map((_, color) => set.looks[color]);
  const adder = select(
    colors.map(({ name }, color) => [`${color}`, name]),
    "",
    (color) => {
      sheet.hints.push(colors[Number(color)]);
      onchange();
    },
  );
  adder.prepend(h("option", { selected: true, hidden: true, disabled: true }, "Add a hint…"));
  adder.ariaLabel = "Add a hint: a color that the secret holds";
  return [
    shown.length > 0 && h("span", { class: "small" }, "The secret holds"),
    ...given,
    shown.length < set.board.pegs && h("span", { class: "narrow" }, adder),
  ];
}
