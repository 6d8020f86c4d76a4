// A user's own lists. An address holds a short one whole, and names a long one by a hash of its text.

import { AddressError } from "../address.js";
import { recall, remember } from "../saved.js";

/** @import { Rules } from "#api" */
/** @typedef {Pick<Rules, "secret_list" | "guess_list" | "same_letters"> & {letters?: number}} Lists */
/** @typedef {{title: string, game?: string, lists: Lists}} NamedLists */

/** Older lists without a name go when all hold more characters than this, which leaves storage for the games. */
const ROOM = 1_000_000;
/** The longest list that an address holds, in characters. Longer links get cut on their way. */
const SHORT = 1000;
/** The parameters of the secrets, and of the further guesses: for the text, and for its hash. */
export const PARAMETERS = [
  ["secrets", "secret-list"],
  ["guesses", "guess-list"],
];

/**
 * Keeps a text, and returns its hash.
 * @param {string} text
 */
function keepText(text) {
  // FNV-1a.
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  const name = (hash >>> 0).toString(36);
  const others = (recall("lists") ?? []).filter((list) => list.name !== name);
  // The newest two may be the secrets and the guesses of one game.
  let size = 0;
  const named = namedHashes(({ title }) => !isMadeUp(title));
  const fits = (/** @type {{name: string, text: string}} */ list, /** @type {number} */ index) =>
    (size += list.text.length) <= ROOM || index < 2 || named.includes(list.name);
  remember("lists", [{ name, text }, ...others].filter(fits));
  return name;
}

/** @param {string | undefined} hash */
function keptText(hash) {
  return recall("lists")?.find((list) => list.name === hash)?.text;
}

/** @param {(list: {title: string}) => boolean} [counts] */
function namedHashes(counts = () => true) {
  return (recall("named-lists") ?? []).filter(counts).flatMap(({ hashes }) => hashes);
}

/**
 * Commas read better in an address than line breaks. Swapping the two again gives the text back.
 * @param {string} text
 */
function swapped(text) {
  return text.replace(/[\n,]/g, (character) => (character === "," ? "\n" : ","));
}

/** @param {Lists} lists */
export function listParameters({ secret_list, guess_list }) {
  const entries = [secret_list, guess_list].map((text, list) => {
    const [whole, hashed] = PARAMETERS[list];
    return text && text.length > SHORT ? [hashed, keepText(text)] : [whole, text && swapped(text)];
  });
  return Object.fromEntries(entries);
}

/**
 * The secrets and the further guesses of an address.
 * @param {URLSearchParams} parameters
 */
export function readLists(parameters) {
  return PARAMETERS.map((names) => {
    const [whole, hash] = names.map((name) => parameters.get(name) || undefined);
    const text = whole ? swapped(whole) : keptText(hash);
    if (text || !hash) return text;
    const message =
      "the address names a list that this browser does not hold. Start afresh, paste the same list among the rules, and open the address again";
    throw new AddressError([...parameters.keys()], message);
  });
}

/**
 * What a list is called until the user names it: its first words.
 * @param {string} text
 */
export function firstWords(text) {
  return `${(text.slice(0, 40).match(/[^\s,;"'[\]]+/g) ?? []).slice(0, 3).join(", ")}…`;
}

/**
 * Whether a title is a list's first words, and not the user's own.
 * @param {string} title
 */
export function isMadeUp(title) {
  return title.endsWith("…");
}

/**
 * Every list in this browser: those with a name, the latest first, and then those without.
 * @returns {NamedLists[]}
 */
export function keptLists() {
  const named = (recall("named-lists") ?? []).map(({ title, game, hashes, ...rest }) => {
    const [secret_list, guess_list] = hashes.map(keptText);
    return { title, game, lists: { secret_list, guess_list, ...rest } };
  });
  const hashes = namedHashes();
  const others = (recall("lists") ?? [])
    .filter(({ name }) => !hashes.includes(name))
    .map(({ text }) => ({ title: firstWords(text), lists: { secret_list: text } }));
  return [...named, ...others].filter(({ lists }) => lists.secret_list);
}

/**
 * Keeps lists under their name, in place of any that had it in the same game.
 * @param {NamedLists} named
 */
export function keepLists({ title, game, lists: { secret_list, guess_list, ...rest } }) {
  const hashes = [secret_list, guess_list].flatMap((text) => (text ? keepText(text) : []));
  const isReplaced = (/** @type {{title: string, game?: string, hashes: string[]}} */ other) =>
    other.game === game && (other.title === title || other.hashes.join() === hashes.join());
  const others = (recall("named-lists") ?? []).filter((other) => !isReplaced(other));
  remember("named-lists", [{ title, game, hashes, ...rest }, ...others]);
}

/** @param {NamedLists} named */
export function forgetLists({ title, game, lists }) {
  remember(
    "named-lists",
    recall("named-lists")?.filter((other) => other.title !== title || other.game !== game),
  );
  const [texts, needed] = [[lists.secret_list, lists.guess_list], namedHashes()];
  remember(
    "lists",
    recall("lists")?.filter(({ name, text }) => needed.includes(name) || !texts.includes(text)),
  );
}
