// Answers one request at a time, by the engine and the games in this browser.

import { withGames } from "./database.js";
import init, { answer } from "./engine.js";

/** @import { Reply, Request } from "./workers.js" */

/** @type {(request: Request) => Promise<Reply>} */
async function reply({ method, path, body = "" }) {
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
    await init({ module_or_path: module });
    postMessage(await reply(request));
  } catch (cause) {
    const message = `the engine failed, perhaps for lack of memory (${cause})`;
    postMessage({ status: 500, reply: { error: { kind: "internal", message } } });
  }
});
