// Choosing a board.

import { h } from "../dom.js";
import { title } from "../format.js";
import { checkbox, choices, field, numberSelect } from "./controls.js";

/** @import { Catalog } from "#api" */
/** @typedef {{pegs: number, colors: number, repeats: boolean}} Size */

/** @param {Size} size */
export function boardName({ pegs, colors, repeats }) {
  return `${pegs}x${colors}${repeats ? "" : " no repeats"}`;
}

/**
 * Fields for any board. Whether it is a legal one is for the server to say.
 * @param {Catalog} catalog
 * @param {Size} initial
 * @param {(size: Size) => unknown} onchange
 */
export function sizeFields({ smallest, largest }, initial, onchange) {
  let size = initial;
  /** @param {Partial<Size>} change */
  const update = (change) => onchange((size = { ...size, ...change }));
  return h(
    "div",
    { class: "fields" },
    field(
      "Pegs",
      numberSelect(smallest.pegs, largest.pegs, size.pegs, (pegs) => update({ pegs })),
    ),
    field(
      "Colors",
      numberSelect(smallest.colors, largest.colors, size.colors, (colors) => update({ colors })),
    ),
    checkbox("Colors may repeat", size.repeats, (repeats) => update({ repeats })),
  );
}

/**
 * The well-known boards, and fields for any other.
 * @param {Catalog} catalog
 * @param {import("#api").Board} initial
 * @param {(board: string) => unknown} onchange
 */
export function boardPicker(catalog, initial, onchange) {
  const presets = catalog.presets.map(({ name, board }) => ({
    value: board.name,
    label: title(name),
    detail: `${board.pegs} pegs, ${board.colors} colors${board.repeats ? "" : ", no repeats"}`,
  }));
  const other = { value: "other", label: "Other", detail: "Any size" };
  const isPreset = presets.some(({ value }) => value === initial.name);

  let custom = initial.name;
  const fields = sizeFields(catalog, initial, (size) => onchange((custom = boardName(size))));
  fields.hidden = isPreset;
  const cards = choices(
    "Board",
    [...presets, other],
    isPreset ? initial.name : other.value,
    (value) => {
      fields.hidden = value !== other.value;
      onchange(fields.hidden ? value : custom);
    },
  );
  return h("div", { class: "stack board-picker" }, cards, fields);
}
