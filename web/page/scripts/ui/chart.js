// Column charts. A screen reader gets their figures as text.

import { h } from "../dom.js";
import { brief, plural } from "../format.js";

/** Past this many columns, only some are named, and only the tallest shows its value. */
const LABELS = 10;

/**
 * @param {string} description
 * @param {{label: string, value: number, share: number}[]} columns `share` is a height from 0 to 1.
 */
export function chart(description, columns) {
  const step = Math.ceil(columns.length / LABELS);
  const tallest = columns.reduce((best, column) => (column.value > best.value ? column : best));
  const drawn = columns.map((column, index) => {
    const { label, value, share } = column;
    const showsValue = value > 0 && (step === 1 || column === tallest);
    const bar = h("span", { class: value > 0 ? "bar some" : "bar", "--share": share });
    return h(
      "div",
      { title: `${label}: ${brief(value)}` },
      h(
        "span",
        { class: "column" },
        showsValue && h("span", { class: "value" }, brief(value)),
        bar,
      ),
      h("span", { class: "axis" }, index % step === 0 && label),
    );
  });
  const longest = step > 1 ? 0 : Math.max(...columns.map(({ value }) => brief(value).length));
  const sizes = { "--bars": columns.length, "--longest": longest };
  return h("div", { class: "chart", role: "img", "aria-label": description, ...sizes }, drawn);
}

/**
 * How many games were won with each number of guesses.
 * @param {number[]} counts
 * @param {number[][]} [peers] All the histograms that share its axes.
 */
export function histogram(counts, peers = [counts]) {
  const tallest = Math.max(1, ...peers.flat());
  const length = Math.max(...peers.map((peer) => peer.length));
  const columns = Array.from({ length }, (_, index) => {
    const value = counts[index] ?? 0;
    return { label: `${index + 1}`, value, share: value / tallest };
  });
  const words = counts.flatMap((count, index) =>
    count > 0 ? `${count} in ${plural(index + 1, "guess", "guesses")}` : [],
  );
  return chart(`Wins: ${words.join(", ")}`, columns);
}
