// Sends a player's guesses in order, and keeps each until it has been judged.

import { call, isProblem, sharePath } from "./api.js";
import { t } from "./locale.js";
import { explain } from "./problems.js";

/** @typedef {{word: string, path?: import("./selection.js").Cell[]}} Guess */
/** @typedef {{text: string, tone?: "good" | "bad"}} Verdict */

export class Guesses {
  #waiting;
  #token;
  #shared;
  #progress;

  /**
   * @param {string} token
   * @param {any} shared The answer of GET /shares/{token}.
   * @param {import("./progress.js").Progress} progress
   */
  constructor(token, shared, progress) {
    this.#token = token;
    this.#shared = shared;
    this.#progress = progress;
    this.#waiting = progress.unjudged;
  }

  /** @param {Guess} guess */
  add(guess) {
    this.#waiting.push(guess);
    this.#progress.setUnjudged(guess, true);
  }

  get areWaiting() {
    return this.#waiting.length > 0;
  }

  /**
   * If the service fails, the guess stays, and goes again with the next or after a reload.
   * @param {(verdict: Verdict) => void} say
   */
  async send(say) {
    while (this.#waiting.length) {
      const verdict = await this.#judge(this.#waiting[0]).catch((error) => {
        if (!isProblem(error, "invalid_request", "too_hard", "unknown_dictionary")) throw error;
        return /** @type {Verdict} */ ({ text: explain(error).text, tone: "bad" });
      });
      this.#progress.setUnjudged(this.#waiting[0], false);
      this.#waiting.shift();
      say(verdict);
    }
  }

  /**
   * @param {Guess} guess
   * @returns {Promise<Verdict>}
   */
  async #judge(guess) {
    const result = await this.#fromEitherEnd(guess);
    const { word, points, common } = result;
    if (!result.found) {
      if (result.bonus) return { text: t("bonus", { word }) };
      const text = t(result.reason, { word, least: this.#shared.min_length });
      return { text: text === result.reason ? result.detail : text, tone: "bad" };
    }
    if (this.#progress.has(word)) return { text: t("repeated", { word }), tone: "bad" };
    const [{ path }] = result.matches;
    const listedAt = result.listed_at;
    this.#progress.add({ word, points, path, listedAt, common, time: Date.now() });
    return { text: t(listedAt === null ? "scored" : "found", { word, points }), tone: "good" };
  }

  /**
   * A straight word may be marked from its last letter.
   * @param {Guess} guess
   */
  async #fromEitherEnd(guess) {
    const search = `${sharePath(this.#token)}/search`;
    const forward = await call("POST", search, guess);
    const isNew = forward.found && !this.#progress.has(forward.word);
    if (isNew || !guess.path || this.#shared.mode === "adjacency") return forward;
    const path = guess.path.toReversed();
    const word = path.map(({ row, col }) => this.#shared.rows[row][col]).join("");
    const backward = await call("POST", search, { word, path });
    return backward.found || forward.reason === "illegal_path" ? backward : forward;
  }
}
