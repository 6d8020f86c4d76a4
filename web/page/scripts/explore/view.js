// Explore: walk a strategy's tree, beside a comparison of the strategies.

import * as address from "../address.js";
import { fill, h } from "../dom.js";
import { title } from "../format.js";
import { RulesForm } from "../ruleset/form.js";
import { Ruleset } from "../ruleset/ruleset.js";
import { askForList } from "../ruleset/title.js";
import { heading } from "../ui/boxes.js";
import { field, select } from "../ui/controls.js";
import { Latest, Panel } from "../ui/loading.js";
import { comparison } from "./compare.js";
import { Trail } from "./trail.js";
import { step } from "./walk.js";

/** @param {import("../context.js").Context} context */
export async function explore(context) {
  const { root, parameters, signal, catalog } = context;
  const names = catalog.strategies.map(({ name }) => name);
  let ruleset = await Ruleset.read(parameters, signal);
  let strategy = address.oneOf(parameters, "strategy", names) ?? "knuth";
  let trail = new Trail(strategy, ruleset.rules);
  const walk = new Panel(signal, "Building the tree…");
  const compare = h("div", { class: "stack" });
  const comparing = new Latest(signal);

  /** @param {string[]} path */
  const link = (path) =>
    address.link("explore", { ...ruleset.parameters, strategy, path: path.join(";") });
  /** @param {string[]} path */
  const show = (path) =>
    ruleset.awaiting
      ? walk.show(h("p", { class: "notice" }, askForList(ruleset.awaiting)))
      : walk.load(async (signal) => step(ruleset.set, await trail.follow(path, signal), go));
  /** @param {string[]} path */
  const go = async (path) => {
    address.record(link(path));
    if (await show(path)) reveal();
  };
  const reveal = () => {
    // The answers come into view as far as the guess that they belong to stays in it.
    for (const selector of [".card", ".row.current"]) {
      walk.element.querySelector(selector)?.scrollIntoView({ block: "nearest" });
    }
  };
  const changeTree = () => {
    trail = new Trail(strategy, ruleset.rules);
    address.record(link([]));
    walk.show([]);
    show([]);
  };
  const compareAll = () => {
    const signal = comparing.next();
    fill(compare, !ruleset.awaiting && comparison(catalog.strategies, ruleset.rules, signal));
  };

  const strategies = select(
    names.map((name) => [name, title(name)]),
    strategy,
    (name) => {
      strategy = name;
      changeTree();
    },
  );
  const summary = h("span", { class: "small" }, ruleset.title);
  const rules = new RulesForm(context, ruleset, {
    onchange: (chosen) => {
      ruleset = chosen;
      fill(summary, ruleset.title);
      changeTree();
      compareAll();
    },
  });
  const settings = h(
    "details",
    { open: Boolean(ruleset.awaiting) },
    h("summary", {}, "Board and rules ", summary),
    rules.element,
  );
  fill(
    root,
    heading(
      "Explore",
      "A strategy is a tree: a guess, and a next guess for each answer. Walk one, or compare them all.",
    ),
    h("div", { class: "card" }, field("Strategy", strategies), settings),
    h("div", { class: "columns" }, walk.element, compare),
  );
  address.pointTab(location.hash);
  show(parameters.get("path")?.split(";").filter(Boolean) ?? []);
  compareAll();
}
