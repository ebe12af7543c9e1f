// The lists beside a board: the words to find, those found, and those missed.

import { make } from "./dom.js";
import { locale, t } from "./locale.js";

/** @typedef {import("./progress.js").Find} Find */

/**
 * @param {any} shared The answer of GET /shares/{token}.
 * @param {Find[]} found
 */
export function scoreOf(shared, found) {
  if (shared.kind === "puzzle") {
    return t("progress", { found: found.length, total: total(shared, "count") });
  }
  const points = found.reduce((sum, each) => sum + each.points, 0);
  const score = t("points", { points, found: found.length });
  const common = {
    found: found.filter((each) => each.common).length,
    total: total(shared, "common_count"),
  };
  return common.total ? `${t("commonProgress", common)}\n${score}` : score;
}

/**
 * @param {any} shared
 * @param {Find[]} found
 */
export function isSolved(shared, found) {
  return shared.kind === "puzzle" && found.length === total(shared, "count");
}

/**
 * Says which ways words run, unless they are dice, on which they may go any way.
 * @param {{kind: string, mode: string, directions: string[], right_to_left: boolean}} shared
 */
export function waysOf({ kind, mode, directions, right_to_left }) {
  const bend = mode === "adjacency" && kind === "puzzle" ? `${t("bend")} ` : "";
  if (directions.length === 8) return mode === "adjacency" ? bend.trim() : t("anyWay");
  /** @param {string} way */
  const mirrored = (way) => way.replace(/[EW]/, (side) => (side === "E" ? "W" : "E"));
  const usualFirst = ["E", "S", "W", "N", "SE", "NE", "SW", "NW"].filter((way) =>
    directions.includes(way),
  );
  const named = usualFirst.map((way) => t(`way${right_to_left ? mirrored(way) : way}`));
  // The diagonals share one word, after the last of their arrows.
  const ways = named.join(", ").replace(/([↘↗↙↖])\s[^,]+, (?=[↘↗↙↖])/g, "$1 ");
  return bend + t("ways", { ways });
}

/**
 * @param {any} shared
 * @param {Find[]} found
 */
export function listOf(shared, found) {
  if (shared.kind !== "puzzle") {
    const texts = found.map(({ word, points }) => t("scored", { word, points })).reverse();
    return chips(texts.map((text) => make("li", { className: "found", dir: "auto" }, text)));
  }
  const dir = shared.right_to_left ? "rtl" : "ltr";
  /** @param {number} at */
  const answerAt = (at) => found.find((each) => each.listedAt === at)?.word;
  if (shared.clues.length) {
    const clues = shared.clues.map((/** @type {string} */ clue, /** @type {number} */ at) => {
      const length = /\(\d[\d, -]*\)\s*$/.test(clue) ? "" : ` (${shared.clue_lengths[at]})`;
      const answer = answerAt(at);
      const item = make("li", {}, make("bdi", {}, clue + length));
      if (answer) item.append(" ", make("b", { className: "found" }, `${answer} ✓`));
      return item;
    });
    return make("ol", { className: "clues", dir }, ...clues);
  }
  // A share may hide its list. Each word then has an empty entry until it is found.
  /** @type {string[]} */
  const words = shared.words.length
    ? shared.words
    : shared.word_counts.flatMap((/** @type {any} */ each) => Array(each.count).fill(""));
  const items = words.map((text, at) => {
    const answer = answerAt(at);
    return answer
      ? make("li", { className: "found", dir: "auto" }, make("s", {}, text || answer), " ✓")
      : make("li", { dir: "auto" }, text || "?");
  });
  return Object.assign(chips(items), { dir });
}

/**
 * @param {{word: string, common: boolean | null}[]} missed
 * @param {string} language
 */
export function missedList(missed, language) {
  const rare = missed.filter(({ common }) => common === false);
  const usual = missed.filter(({ common }) => common !== false);
  /** @param {typeof missed} words */
  const linked = (words) => chips(words.map(({ word }) => make("li", {}, meaning(word, language))));
  const heading = missed.some(({ common }) => common === null) ? "missedAny" : "missed";
  const parts = [make("h2", {}, t(heading, { count: usual.length })), linked(usual)];
  const more = make("summary", {}, t("missedRare", { count: rare.length }));
  return rare.length ? [...parts, make("details", {}, more, linked(rare))] : parts;
}

/** @param {HTMLElement[]} items */
export function chips(items) {
  return make("ul", { className: "words" }, ...items);
}

/**
 * A board has no accents or case. Wiktionary's search allows for that, and goes straight to an entry.
 * @param {string} word
 * @param {string} language
 */
function meaning(word, language) {
  const edition = language === locale ? locale : "en";
  const search = encodeURIComponent(word.toLocaleLowerCase(language));
  const href = `https://${edition}.wiktionary.org/wiki/Special:Search?search=${search}`;
  return make("a", { href, target: "_blank", rel: "noreferrer", lang: language }, word);
}

/**
 * @param {{word_counts: Record<string, number | null>[] | null}} shared
 * @param {"count" | "common_count"} name
 */
function total({ word_counts }, name) {
  return (word_counts ?? []).reduce((sum, each) => sum + (each[name] ?? 0), 0);
}
