// All that depends on where the API runs. Here that is the server which sent the page.

/** What to say of a request that got no reply. */
export const NO_REPLY = "the server does not answer. Is it still running?";

/** Which games the statistics count. */
export const RESULTS = "Ranked games, played here or at the terminal.";

/**
 * What the statistics offer for looking after the stored games. A server looks after its own.
 * @returns {HTMLElement | false}
 */
export const storageCard = () => false;

/**
 * The one call that leaves the page.
 * @param {string} method
 * @param {string} path What follows `api/v1/`.
 * @param {string | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, reply: any}>}
 */
export async function send(method, path, body, signal) {
  const headers = body ? { "content-type": "application/json" } : undefined;
  const response = await fetch(`api/v1/${path}`, { method, headers, body, signal });
  return { status: response.status, reply: await response.json() };
}
