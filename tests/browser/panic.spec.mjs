// A fault in the static site's engine.

import { answers, button, GAMES, guess, place, reason, startChallenge } from "./actions.mjs";
import { expect, test } from "./fixtures.mjs";

/**
 * Runs in a worker, whose next request then hands the engine a number where it insists on a time.
 * @param {number} number
 */
function spoilNextTime(number) {
  const { toISOString } = Date.prototype;
  Date.prototype.toISOString = () => {
    Date.prototype.toISOString = toISOString;
    return number;
  };
}

test("each panic shows its own message, and loses no game @site", async ({ page, server }) => {
  // With storage refused, the game lives only in the worker whose engine fails.
  const refusal = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };';
  server.edits["scripts/site/worker.js"] = (text) => text + refusal;
  await startChallenge(page, GAMES.classic);

  for (const [played, code] of ["1122", "3344", "5566"].entries()) {
    await place(page, code);
    await expect(button(page, "Guess")).toHaveAttribute("aria-disabled", "false");
    await expect(reason(page)).not.toContainText("Checking");
    for (const worker of page.workers()) await worker.evaluate(spoilNextTime, Number(code));
    await button(page, "Guess").click();
    await expect(reason(page)).toContainText(new RegExp(`crates/wasm/src/.*${code}`, "s"));
    await expect(answers(page)).toHaveCount(played);
    await guess(page, "");
  }
});
