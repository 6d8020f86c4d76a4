// Pasted lists. They are too long for an address, which names each by a hash of its text.

import { recall, remember } from "../saved.js";

/** Older lists go when all hold more characters than this, which leaves storage for the games. */
const ROOM = 1_000_000;

/**
 * Keeps a list, and returns its name.
 * @param {string} text
 */
export function keepList(text) {
  // FNV-1a.
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  const name = (hash >>> 0).toString(36);
  const others = (recall("lists") ?? []).filter((list) => list.name !== name);
  // The newest two may be the secrets and the guesses of one game.
  let size = 0;
  const fits = (/** @type {{text: string}} */ list, /** @type {number} */ index) =>
    (size += list.text.length) <= ROOM || index < 2;
  remember("lists", [{ name, text }, ...others].filter(fits));
  return name;
}

/** @param {string} name */
export function keptList(name) {
  return recall("lists")?.find((list) => list.name === name)?.text;
}
