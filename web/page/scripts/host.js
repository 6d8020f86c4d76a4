// The way to the API, which here is the server that sent the page. The static site replaces this file.

/** What to say of a request that got no reply. */
export const NO_REPLY = "the server does not answer. Is it still running?";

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
