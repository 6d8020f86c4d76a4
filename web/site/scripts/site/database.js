// The games kept in this browser, in IndexedDB. Those that it will not take are held in memory.

/** @typedef {{id: string, game: string, updated: string}} KeptGame As the engine writes it. */
/**
 * @template Result
 * @typedef {(games: KeptGame[], unsaved?: string) => Result & {changed: KeptGame[]}} Work
 */

const VERSION = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @type {Map<string, KeptGame>} */
const unsaved = new Map();

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("mastermind", VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "id" });
  const database = await result(request);
  // A later release in another tab cannot migrate while this connection is open.
  database.onversionchange = () => database.close();
  return database;
}

/** @param {KeptGame[]} stored */
function withUnsaved(stored) {
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()];
}

/**
 * Reads, works and writes in one transaction, so that two tabs cannot both make the same move.
 * @template Result
 * @param {string | undefined} id The one game that `work` needs, or else it gets them all.
 * @param {Work<Result>} work
 */
export async function withGames(id, work) {
  /** @type {KeptGame[]} */
  let stored = [];
  try {
    const database = await (opened ??= open());
    const transaction = database.transaction("games", "readwrite", { durability: "strict" });
    const games = transaction.objectStore("games");
    stored = await result(games.getAll(id));
    const done = work(withUnsaved(stored));
    for (const game of [...unsaved.values(), ...done.changed]) games.put(game);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    unsaved.clear();
    return done;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    opened = undefined;
    const reason =
      error.name === "QuotaExceededError"
        ? "this browser's storage is full"
        : "this browser lets the page store nothing";
    const done = work(withUnsaved(stored), reason);
    for (const game of done.changed) unsaved.set(game.id, game);
    return done;
  }
}
