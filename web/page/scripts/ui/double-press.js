// One press of a button does one thing, though the press was a double click or a key was held.

/** Buttons whose second press would be another move, or would land on whatever took their place. */
const ONCE = ".button:not(.repeats), .branch";
/** Two taps are a double tap within this time, in milliseconds, and this distance, in pixels. */
const [TIME, DISTANCE] = [300, 24];

export function ignoreDoublePresses() {
  /** The last click, if it was on such a button. @type {MouseEvent | undefined} */
  let last;

  /** @param {MouseEvent} click */
  const guard = (click) => {
    if (last && repeats(click, last)) {
      click.preventDefault();
      click.stopPropagation();
      last = click;
    } else {
      last = click.target instanceof Element && click.target.closest(ONCE) ? click : undefined;
    }
  };
  addEventListener("click", guard, { capture: true });
  addEventListener("keydown", (event) => {
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.repeat && event.key === "Enter" && onButton) event.preventDefault();
  });
}

/**
 * @param {MouseEvent} click
 * @param {MouseEvent} last
 */
function repeats(click, last) {
  // Keys make clicks with a count of 0. Not every touch screen counts its taps.
  if (click.detail !== 1) return click.detail > 1;
  return (
    matchMedia("(pointer: coarse)").matches &&
    click.timeStamp - last.timeStamp < TIME &&
    Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DISTANCE
  );
}
