// Sends a player's guesses in order. Each is saved until it is judged, so any tab can send it.

import { call, isProblem, sharePath } from "./api.js";
import { t } from "./locale.js";
import { explain } from "./problems.js";

/** @typedef {{word: string, path?: import("./selection.js").Cell[], tiles?: string[], time?: number}} Guess */
/** @typedef {{text: string, tone?: "good" | "bad"}} Verdict */

const MOST_SPELLINGS = 16;

export class Guesses {
  #token;
  #shared;
  #progress;
  #lastTime = 0;

  /**
   * @param {string} token
   * @param {any} shared The answer of GET /shares/{token}.
   * @param {import("./progress.js").Progress} progress
   */
  constructor(token, shared, progress) {
    this.#token = token;
    this.#shared = shared;
    this.#progress = progress;
  }

  /** @param {Guess} guess */
  add(guess) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    this.#progress.setUnjudged({ ...guess, time: this.#lastTime }, true);
  }

  /**
   * If the service fails, the guess stays, and goes again with the next or after a reload.
   * @param {(verdict: Verdict) => void} say
   */
  async send(say) {
    while (this.#progress.unjudged.length) {
      const [guess] = this.#progress.unjudged;
      const verdict = await this.#judge(guess).catch((error) => {
        if (!isProblem(error, "invalid_request", "too_hard", "unknown_dictionary")) throw error;
        return /** @type {Verdict} */ ({ text: explain(error).text, tone: "bad" });
      });
      this.#progress.setUnjudged(guess, false);
      say(verdict);
    }
  }

  /**
   * @param {Guess} guess
   * @returns {Promise<Verdict>}
   */
  async #judge(guess) {
    const result = await this.#bestReading(guess);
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
   * Tries each way to read the guess, until one is a new word.
   * @param {Guess} guess
   */
  async #bestReading(guess) {
    const results = [];
    for (const reading of this.#readingsOf(guess)) {
      const result = await call("POST", `${sharePath(this.#token)}/search`, reading);
      if (result.found && !this.#progress.has(result.word)) return result;
      results.push(result);
    }
    const isLegal = (/** @type {any} */ result) => result.reason !== "illegal_path";
    return results.find((each) => each.found || each.bonus) ?? results.find(isLegal) ?? results[0];
  }

  /**
   * An either-or tile may be any of its sides, and a straight word may be marked from its end.
   * @param {Guess} guess
   */
  #readingsOf({ word, path, tiles }) {
    if (!path) return [{ word }];
    /** @type {string[]} */
    const shown = tiles ?? path.map(({ row, col }) => this.#shared.rows[row][col]);
    /** @type {string[][]} */
    let spellings = [[]];
    for (const tile of shown) {
      const longer = spellings.flatMap((start) => tile.split("/").map((side) => [...start, side]));
      spellings = longer.slice(0, MOST_SPELLINGS);
    }
    const forward = spellings.map((sides) => ({ word: sides.join(""), path }));
    if (this.#shared.mode === "adjacency") return forward;
    const back = path.toReversed();
    return [...forward, ...spellings.map((s) => ({ word: s.toReversed().join(""), path: back }))];
  }
}
