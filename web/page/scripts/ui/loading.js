// Parts of a view that wait for the server.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { sentence } from "../format.js";
import { button } from "./controls.js";

/** @import { Child } from "../dom.js" */

/** A wait shorter than this many milliseconds is not worth a word. */
const MOMENT = 300;

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error */
export function failure(error) {
  return h("p", { class: "notice bad", role: "alert" }, explain(error));
}

/**
 * A button that tries again, if that can help.
 * @param {unknown} error
 * @param {() => unknown} again
 */
export function retry(error, again) {
  return error instanceof ApiError && error.mayPass && button("Try again", again);
}

/**
 * Waits for some work, and calls `onslow` if it takes more than a moment.
 * @template Result
 * @param {Promise<Result>} work
 * @param {() => unknown} onslow
 */
export function patiently(work, onslow) {
  const timer = setTimeout(onslow, MOMENT);
  return work.finally(() => clearTimeout(timer));
}

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();
  #life;

  /** @param {AbortSignal} [life] Ends all of it. */
  constructor(life = new AbortController().signal) {
    this.#life = life;
  }

  /** Aborts the work before, and returns the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return AbortSignal.any([this.#life, this.#controller.signal]);
  }
}

/** A form's error, which is shown beside its cause. */
export class Problem {
  /** @type {HTMLElement | undefined} */
  #shown;

  /**
   * @param {unknown} error
   * @param {HTMLElement} cause
   */
  show(error, cause) {
    this.clear();
    cause.after((this.#shown = failure(error)));
    /** @type {HTMLElement | null} */
    const input = cause.querySelector("input[type=text]");
    input?.focus({ preventScroll: true });
    for (const element of [cause, this.#shown]) element.scrollIntoView({ block: "nearest" });
  }

  clear() {
    this.#shown?.remove();
  }
}

/** A place for the result of a request. A newer request cancels the one before it. */
export class Panel {
  #content = h("div", { class: "stack" });
  element = h("div", { class: "stack panel", tabindex: -1 }, this.#content);
  #request;
  #waiting;

  /**
   * @param {AbortSignal} signal Ends the panel's life.
   * @param {string} waiting What to say until there is something to show.
   */
  constructor(signal, waiting) {
    this.#request = new Latest(signal);
    this.#waiting = h("p", { class: "waiting" }, waiting);
  }

  /**
   * Shows what `make` makes, and says whether that was still wanted. Until then the old content
   * stays, but cannot be used.
   * @param {(signal: AbortSignal) => Promise<Child>} make
   * @returns {Promise<boolean>}
   */
  async load(make) {
    const signal = this.#request.next();
    this.#keepFocus();
    this.#content.inert = true;
    this.element.ariaBusy = "true";
    const wait = () => signal.aborted || this.element.prepend(this.#waiting);
    if (!this.#content.hasChildNodes()) wait();
    const content = await patiently(make(signal), wait).catch((error) => {
      const again = retry(error, () => this.load(make));
      return [failure(error), again && h("p", {}, again)];
    });
    if (signal.aborted) return false;
    this.show(content);
    return true;
  }

  /** @param {Child} content */
  show(content) {
    this.#request.next();
    this.#keepFocus();
    this.#waiting.remove();
    fill(this.#content, content);
    this.#content.inert = false;
    this.element.ariaBusy = null;
  }

  #keepFocus() {
    if (this.#content.contains(document.activeElement)) this.element.focus({ preventScroll: true });
  }
}
