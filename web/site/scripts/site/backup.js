// Export and import of the games kept in this browser.

import { h } from "../dom.js";
import { plural } from "../format.js";
import { listGame } from "../play/games.js";
import { card, note } from "../ui/boxes.js";
import { button } from "../ui/controls.js";
import { send } from "./workers.js";

const MAX_FILE_BYTES = 50 << 20;

/** What the last import did, to be shown once the statistics have been drawn anew. */
let imported = "";

/** @type {(method: string, path: string, body?: string) => Promise<any>} */
async function request(method, path, body) {
  const { status, reply } = await send(method, path, body, new AbortController().signal);
  if (status >= 400) throw new Error(reply.error.message);
  return reply;
}

async function exportGames() {
  const file = await request("GET", "backup");
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  h("a", { href, download: "mastermind-games.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Exported ${plural(file.games.length, "game")}.`;
}

/** @param {File} file */
async function importGames(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error("this file is over 50 MiB");
  const { added, warning } = await request("POST", "backup", await file.text());
  for (const id of added) listGame(await request("GET", `games/${id}`));
  imported = `Imported ${plural(added.length, "game")} that this browser did not have.`;
  if (warning) imported += ` They last until the page is closed: ${warning}.`;
  dispatchEvent(new HashChangeEvent("hashchange"));
  return imported;
}

export function backupCard() {
  const status = h("p", { role: "status" }, imported);
  imported = "";
  /** @param {Promise<string>} outcome */
  const tell = async (outcome) =>
    (status.textContent = await outcome.catch((error) => `That failed: ${error.message}.`));
  const picker = h("input", { type: "file", accept: ".json", hidden: true });
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) tell(importGames(file));
    picker.value = "";
  });
  return card(
    "Your games",
    note(
      "They are kept in this browser alone, which may clear them. Export them to keep a copy or ",
      "to move to another device. An import adds games, and removes none.",
    ),
    h(
      "p",
      { class: "cluster" },
      button("Export", () => tell(exportGames())),
      button("Import", () => picker.click()),
      picker,
    ),
    status,
  );
}
