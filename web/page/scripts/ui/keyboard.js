// Where the keys of a word game lie: as on the keyboard that its players know.

/** The rows of each keyboard. Digits and signs are a calculator's. */
const ROWS = [
  ...["1234567890", "+-*/="],
  ...["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ...["йцукенгшщзхъї", "фыівапролджэє", "ячсмитьбюё"],
  ...["ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"],
  ...["קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"],
  ...["ضصثقفغعهخحجد", "شسيبلاتنمكطذ", "ئءؤرىةوزظ"],
];
/** The keys in a row of those that no keyboard above has, such as letters with accents. */
const ACROSS = 10;

/**
 * The colors in each row of keys.
 * @param {import("./paints.js").Look[]} looks
 */
export function keyboardRows(looks) {
  const labels = looks.map(({ label }) => label.toLowerCase());
  const rows = ROWS.map((row) =>
    [...row].map((key) => labels.indexOf(key)).filter((color) => color >= 0),
  );
  const others = [...labels.keys()].filter((color) => !rows.some((row) => row.includes(color)));
  while (others.length > 0) rows.push(others.splice(0, ACROSS));
  return looks.length <= ACROSS ? [rows.flat()] : rows.filter((row) => row.length > 0);
}
