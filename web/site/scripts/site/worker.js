// Answers one request at a time, by the engine and the games in this browser.

import { withGames } from "./database.js";
import * as firstEngine from "./engine.js";

/** @import { Reply, Request } from "./workers.js" */

/** The engine in use, or none after a failure. @type {typeof firstEngine | undefined} */
let engine = firstEngine;
let failures = 0;

/** @type {(request: Request, answer: typeof firstEngine.answer) => Promise<Reply>} */
async function reply({ method, path, body = "" }, answer) {
  /** @type {import("./database.js").Work<Reply>} */
  const work = (games, unsaved) => {
    const now = new Date().toISOString();
    return JSON.parse(answer(method, path, body, JSON.stringify({ games, now, unsaved })));
  };
  const [route, id = ""] = path.split(/[/?]/);
  if (route === "games") return withGames(id, work);
  if (["statistics", "results", "status", "backup"].includes(route))
    return withGames(undefined, work);
  return work([]);
}

addEventListener("message", async ({ data: { module, request } }) => {
  try {
    // Each copy of the script holds one instance, and only a new address gives a new copy.
    engine ??= /** @type {typeof firstEngine} */ (await import(`./engine.js?${failures}`));
    await engine.default({ module_or_path: module });
    postMessage(await reply(request, engine.answer));
  } catch (cause) {
    // Its memory is not to be trusted now. The worker goes on, as it may hold unsaved games.
    engine = undefined;
    failures++;
    const message =
      cause instanceof Error && cause.name === "Error"
        ? `the engine failed: ${cause.message}`
        : `the engine failed, perhaps for lack of memory (${cause})`;
    postMessage({ status: 500, reply: { error: { kind: "internal", message } } });
  }
});
