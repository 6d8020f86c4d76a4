// Writing colors as symbols, and reading them back.

/** @typedef {(number | null)[]} Colors A code in the making: `null` is an empty hole. */

const characters = new Intl.Segmenter();

/** @param {string} text */
function charactersOf(text) {
  return Array.from(characters.segment(text), ({ segment }) => segment);
}

export class Alphabet {
  #symbols;
  #hole;
  #separator;

  /**
   * @param {string[]} symbols The symbol of each color.
   * @param {boolean} [blanks] Whether a blank follows the colors, to be written like one.
   */
  constructor(symbols, blanks = false) {
    this.#symbols = blanks ? [...symbols, "_"] : symbols;
    this.#hole = blanks ? "." : "_";
    this.#separator = symbols.some((symbol) => charactersOf(symbol).length > 1) ? "," : "";
  }

  /**
   * The symbols of a code.
   * @param {string} code
   */
  split(code) {
    return this.#separator && code ? code.split(this.#separator) : charactersOf(code);
  }

  /** @param {string} symbol */
  colorOf(symbol) {
    const color = this.#symbols.findIndex((other) => other.toLowerCase() === symbol.toLowerCase());
    return color < 0 ? null : color;
  }

  /**
   * @param {string} code
   * @returns {Colors}
   */
  read(code) {
    return this.split(code).map((symbol) => this.colorOf(symbol));
  }

  /** @param {Colors} colors */
  write(colors) {
    const symbols = colors.map((color) => (color === null ? this.#hole : this.#symbols[color]));
    return symbols.join(this.#separator);
  }
}
