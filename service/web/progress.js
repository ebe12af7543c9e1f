// What a player has done on one shared board. Every tab on that board has the same progress.

import { follow, load, loadAll, removeAll, save } from "./saved.js";

/**
 * @typedef {object} Find
 * @property {string} word
 * @property {number} points
 * @property {import("./selection.js").Cell[]} path
 * @property {number | null} listedAt Its place in a puzzle's list.
 * @property {boolean | null} common
 * @property {number} time
 */

export class Progress {
  #start;

  /** @param {string} token */
  constructor(token) {
    this.#start = `game:${token}:`;
    // Release 1.1 saved all of a board's finds as one item.
    for (const [time, find] of (load(`found:${token}`) ?? []).entries())
      this.add({ ...find, time });
    save(`found:${token}`, null);
  }

  /** @returns {Find[]} The earliest is first. */
  get found() {
    return loadAll(`${this.#start}found:`).sort((one, other) => one.time - other.time);
  }

  /** @returns {import("./guesses.js").Guess[]} */
  get unjudged() {
    return loadAll(`${this.#start}guess:`).sort((one, other) => one.time - other.time);
  }

  /**
   * @param {import("./guesses.js").Guess} guess
   * @param {boolean} isUnjudged
   */
  setUnjudged(guess, isUnjudged) {
    save(`${this.#start}guess:${guess.word}${guess.time ?? ""}`, isUnjudged ? guess : null);
  }

  get isFinished() {
    return load(`${this.#start}finished`) === true;
  }

  /** @param {string} word */
  has(word) {
    return load(`${this.#start}found:${word}`) !== null;
  }

  /** @param {Find} find */
  add(find) {
    save(`${this.#start}found:${find.word}`, find);
  }

  finish() {
    save(`${this.#start}finished`, true);
  }

  clear() {
    removeAll(this.#start);
  }

  /** @param {() => void} listener */
  follow(listener) {
    follow(this.#start, listener);
  }
}
