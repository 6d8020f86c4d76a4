// Word lists for tests. Some faults show only with thousands of words, and a real list has an owner.

/** Each letter about as often as English words have it, so that answers split the list unevenly. */
const LETTERS = "eeeeeeeeaaaaaaarrrrrroooootttttlllliiiiissssnnnncccuuuyydddhhppmmggbbffkwvzxqj";

/**
 * Different words, the same ones for the same seed.
 * @param {{seed: number, count: number, length: number}} wish
 */
export function words({ seed, count, length }) {
  let state = seed;
  const letter = () => {
    // A linear congruential generator, of which only the high bits are used.
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return LETTERS[Math.floor((state / 2 ** 32) * LETTERS.length)];
  };
  const found = new Set();
  while (found.size < count) found.add(Array.from({ length }, letter).join(""));
  return [...found];
}
