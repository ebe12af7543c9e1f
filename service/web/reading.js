// Has the service read a text or a file, as a list of words or as a grid. It keeps no board.

import { call, fetchWordings, isProblem, Problem, query } from "./api.js";

/** @typedef {{title: string | null, words: string[], clues: string[] | null, level: string | null}} WordList */
/** @typedef {{list: any, grid: any, kind: string}} Reading Each is an answer, or a `Problem`. */

const TRIAL_SECONDS = 60;

/**
 * @param {Blob} source
 * @param {import("./languages.js").Language} language
 * @param {Record<string, string>} options Those of POST /words/import, and the `kind` if it is chosen.
 * @returns {Promise<Reading>}
 */
export async function read(source, language, { kind, ...options }) {
  const asked = query({ language: language.code, ...options });
  const list = await orRefusal(call("POST", `words/import?${asked}`, source));
  const grid = await orRefusal(importGrid(source, language, { ttl_seconds: TRIAL_SECONDS }));
  try {
    const isTold = Object.values(options).some(Boolean);
    const guessed = kind || (!isTold && (await isAGrid(list, grid)) ? "grid" : "list");
    await fetchWordings();
    return { list, grid, kind: guessed };
  } finally {
    if (grid.id) await call("DELETE", `boards/${grid.id}`);
  }
}

/**
 * A grid may list no words, so it is played by the language's lists where there are any.
 * @param {Blob} source
 * @param {import("./languages.js").Language} language
 * @param {{title?: string, ttl_seconds: number}} fields
 */
export function importGrid(source, { code, word_count, has_offensive_words }, fields) {
  const rules = { dictionary: Boolean(word_count) && code, family_friendly: has_offensive_words };
  const asked = query({ language: code, mode: "line", ...rules, ...fields });
  return call("POST", `boards/import?${asked}`, source);
}

/**
 * Many a text reads as both. This picks the one to show first, and the person can pick the other.
 * @param {any} list
 * @param {any} grid
 */
async function isAGrid(list, grid) {
  if (list instanceof Problem) return !(grid instanceof Problem);
  // A damaged grid is better refused than taken for a list of long nonsense words.
  if (grid instanceof Problem) return grid.reason === "ragged_row" && looksLikeRows(list);
  if (grid.words.some((/** @type {any} */ word) => word.path.length)) return true;
  if (!looksLikeRows(list)) return false;
  // If the rows are real words, it is a list whose words happen to be of one length.
  const acrossWholeRows = { mode: "horizontal", min_length: grid.width, limit: 0 };
  const solved = await orRefusal(call("POST", `boards/${grid.id}/solve`, acrossWholeRows));
  return !(solved.word_count * 2 >= grid.height);
}

/**
 * Says whether the words before the first blank line are nearly all of one length.
 * @param {{lists: WordList[], lines: number[][]}} list
 */
function looksLikeRows({ lists: [{ words: all, clues }], lines: [lines] }) {
  const gap = lines.findIndex((line, at) => line > lines[at - 1] + 1);
  const words = gap < 0 ? all : all.slice(0, gap);
  const lengths = words.map((word) => word.replaceAll(" ", "").length).sort((a, b) => a - b);
  const usual = lengths[lengths.length >> 1];
  const alike = lengths.filter((length) => length === usual).length;
  // Short rows are as likely to be names or words, unless their letters stand apart.
  const areSpaced = words.every((word) => /^\S\S?( \S\S?)*$/u.test(word));
  const areNames = words.every((word) => /^\p{Lu}\p{Ll}+$/u.test(word));
  const areAlike = alike >= 4 && alike >= 0.75 * words.length;
  return !clues && areAlike && !areNames && (areSpaced || usual >= 6);
}

/** @param {Promise<any>} answer */
async function orRefusal(answer) {
  try {
    return await answer;
  } catch (error) {
    if (
      isProblem(
        error,
        "invalid_file",
        "invalid_request",
        "body_too_large",
        "too_hard",
        "unknown_dictionary",
      )
    )
      return error;
    throw error;
  }
}
