// The word soup tab: it makes a puzzle from a list of words, or from a file with a grid.

import { call, fetchWordings, isProblem, query } from "./api.js";
import { button, find, make } from "./dom.js";
import { field, onFile, remember } from "./forms.js";
import { fetchLanguages, offerLanguages } from "./languages.js";
import { t } from "./locale.js";
import { Mistake, worded } from "./problems.js";
import { Puzzles, TTL_SECONDS } from "./puzzles.js";
import { attempt, once } from "./requests.js";

/** @typedef {{title: string | null, words: string[], clues: string[] | null}} WordList */

const OPTIONS = {
  layout: "anyLayout words clues table rows columns",
  level: "easy medium hard",
  shape: `square arrow butterfly circle cross diamond fish flower heart hexagon house moon octagon
    ring star tree triangle`,
};

/** @param {HTMLElement} panel */
export async function startSoup(panel) {
  const form = find("form", HTMLFormElement, panel);
  const languages = await fetchLanguages();
  offerLanguages(field(form, "language"), languages);
  for (const [name, values] of Object.entries(OPTIONS)) {
    const options = values.split(/\s+/).map((value) => make("option", { value }, t(value)));
    field(form, name).append(...options);
  }
  remember(form);
  const puzzles = new Puzzles(panel);
  const listFile = find("[name=list]", HTMLInputElement, form);
  const gridFile = find("[name=grid]", HTMLInputElement, form);
  form.addEventListener(
    "submit",
    once(form, () => readWords(form, listFile.files?.[0], puzzles)),
  );
  // The list is whichever was given last: the file, or the typed words.
  field(form, "words").addEventListener("input", () => {
    listFile.value = "";
  });
  onFile(listFile, (file) => attempt(form, () => readWords(form, file, puzzles)), form);
  onFile(gridFile, (file) => attempt(form, () => readGrid(form, file, languages, puzzles)));
  form.inert = false;
}

/**
 * @param {HTMLFormElement} form
 * @param {File | undefined} file
 * @param {Puzzles} puzzles
 */
async function readWords(form, file, puzzles) {
  const { words, language, layout } = valuesOf(form);
  report(form, []);
  if (!file && !words.trim()) throw new Mistake(t("noWordsGiven"), "words");
  const asked = query({ language, layout: layout !== "anyLayout" && layout });
  /** @type {{lists: WordList[], lines: number[][], skipped: {line: number, text: string, cause: import("./reasons.js").Cause}[]}} */
  const { lists, lines, skipped } = await call(
    "POST",
    `words/import?${asked}`,
    file ?? new Blob([words]),
  );
  const understood = lists.map((list, at) => {
    const makeIt = once(form, () => generate(form, list, lines[at], puzzles));
    return lists.length > 1 ? [summaryOf(list), " ", button(t("make"), makeIt)] : [summaryOf(list)];
  });
  if (skipped.length) await fetchWordings();
  const passedOver = skipped.map(({ line, text, cause }) => [
    t("skippedLine", { line, text, reason: worded(cause) }),
  ]);
  report(form, [...understood, ...passedOver]);
  if (lists.length === 1) await generate(form, lists[0], lines[0], puzzles);
  if (lists.length > 1 || skipped.length) scrollToReport(form);
}

/**
 * @param {HTMLFormElement} form
 * @param {WordList} list
 * @param {number[]} lines The line of each word.
 * @param {Puzzles} puzzles
 */
async function generate(form, list, lines, puzzles) {
  const { title, language, level, shape } = valuesOf(form);
  const order = {
    ...list,
    title: title || list.title,
    language,
    level,
    shape: shape === "square" ? null : shape,
  };
  try {
    await puzzles.generate(order);
  } catch (error) {
    if (!isProblem(error, "words_do_not_fit", "invalid_request")) throw error;
    const faults = error.errors.flatMap(({ pointer, ...cause }) => {
      const at = Number(pointer.match(/^\/words\/(\d+)/)?.[1] ?? Number.NaN);
      const reason = worded(cause) || t("badField");
      return at in lines ? t("wordAtFault", { line: lines[at], word: list.words[at], reason }) : [];
    });
    throw faults.length ? new Mistake(faults.join("\n"), "words") : error;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {File} file
 * @param {import("./languages.js").Language[]} languages
 * @param {Puzzles} puzzles
 */
async function readGrid(form, file, languages, puzzles) {
  const { title, language } = valuesOf(form);
  report(form, []);
  // The file may list no words, so play by the language's lists where it has them.
  const chosen = languages.find(({ code }) => code === language);
  const asked = query({
    title,
    language,
    mode: "line",
    dictionary: Boolean(chosen?.word_count) && language,
    family_friendly: chosen?.has_offensive_words,
    ttl_seconds: TTL_SECONDS,
  });
  const board = await call("POST", `boards/import?${asked}`, file);
  /** @type {{text: string, path: unknown[]}[]} */
  const words = board.words;
  const absent = words.filter(({ path }) => !path.length).map(({ text }) => text);
  const counts = { height: board.height, width: board.width, words: words.length - absent.length };
  const warnings = absent.length
    ? [[make("b", {}, t("notOnGrid", { words: absent.join(", ") }))]]
    : [];
  report(form, [[t("gridUnderstood", counts)], ...warnings]);
  await puzzles.add(board);
  if (absent.length) scrollToReport(form);
}

/** @param {WordList} list */
function summaryOf({ title, words, clues }) {
  const counts = t("understood", {
    words: words.length,
    clues: clues?.filter(Boolean).length ?? 0,
  });
  const heading = make("b", {}, title ? `${title} · ${counts}` : counts);
  return make("span", {}, heading, " ", make("bdi", {}, words.join(", ")));
}

/**
 * Shows what the service understood.
 * @param {HTMLFormElement} form
 * @param {(Node | string)[][]} lines
 */
function report(form, lines) {
  const items = lines.map((parts) => make("li", {}, ...parts));
  find(".understood", HTMLElement, form).replaceChildren(...items);
}

/**
 * A new board would otherwise push the report out of sight.
 * @param {HTMLFormElement} form
 */
function scrollToReport(form) {
  find(".understood", HTMLElement, form).scrollIntoView({ block: "start" });
}

/** @param {HTMLFormElement} form */
function valuesOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}
