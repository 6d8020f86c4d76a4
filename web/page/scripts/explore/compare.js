// The strategies side by side, as histograms on the same axes.

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { amount, sentence, title } from "../format.js";
import { card, note } from "../ui/boxes.js";
import { histogram } from "../ui/chart.js";
import { explain } from "../ui/loading.js";

/** @import { Catalog, Summary } from "#api" */

/**
 * @param {Catalog["strategies"]} strategies
 * @param {import("#api").Rules} rules
 * @param {AbortSignal} signal
 */
export function comparison(strategies, rules, signal) {
  const list = h("ul", { class: "plain divided", "aria-label": "Strategies" });
  /** Each strategy's summary, or why there is none. @type {(Summary | string)[]} */
  const results = [];

  const draw = () => {
    const peers = results.flatMap((result) =>
      typeof result === "string" ? [] : [result.histogram],
    );
    const items = strategies.map(({ name, description }, index) => {
      const result = results[index];
      const about = [h("h3", {}, title(name)), note(sentence(description))];
      if (typeof result !== "object") {
        const state = result
          ? h("p", { class: "notice" }, result)
          : h("p", { class: "waiting" }, "Working…");
        return h("li", { class: "strategy" }, h("div", {}, about), state);
      }
      const { average, total, worst } = result;
      const score = h("p", {}, h("b", {}, average?.toFixed(3)), " on average");
      const facts = h("div", {}, about, score, note(`Total ${amount(total)}, worst ${worst}`));
      // Longer counts need the whole width for their labels.
      const look = Math.max(...peers.flat()) < 1000 ? "strategy" : "strategy wide";
      return h("li", { class: look }, facts, histogram(result.histogram, peers));
    });
    fill(list, items);
  };

  // One at a time, so that walking the tree never queues behind all of them.
  const work = async () => {
    for (const { name } of strategies) {
      if (signal.aborted) return;
      draw();
      const result = await api
        .ask("POST tree", { ...rules, strategy: name }, signal)
        .catch((error) => error);
      if (result instanceof Error && results.length === 0)
        return fill(list, h("li", {}, note(explain(result))));
      results.push(result.summary ?? explain(result));
    }
    draw();
  };
  work();
  return card(
    "Compare",
    note("How many secrets each strategy breaks with one guess, with two, and so on."),
    list,
  );
}
