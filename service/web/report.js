// Shows what the service made of a list or a grid, and all that it left out.

import { button, make } from "./dom.js";
import { t } from "./locale.js";
import { worded } from "./problems.js";

/** @typedef {import("./reading.js").WordList} WordList */
/** @typedef {{number: number, heading: string | null, role: string | null}} Column */

const ROLES = { "": "unused", word: "word", clue: "clue", title: "titles" };

/**
 * @param {{lists: WordList[], merged: string[][], columns: Column[], skipped: any[], encoding: string | null}} answer
 * @param {{height?: number, width?: number}} grid What the same text is as a grid, if anything.
 * @param {() => void} takeAsAWord
 */
export function listReport(answer, { height, width }, takeAsAWord) {
  const { lists, merged, columns } = answer;
  const title = lists.length === 1 && lists[0].title;
  const unused = columns.filter(({ role }) => !role);
  const notes = [
    ...(title
      ? [make("span", {}, t("takenForTitle", { title }), " ", button(t("isAWord"), takeAsAWord))]
      : []),
    ...merged.map((words) => t("merged", { words: words.join(", ") })),
    ...unused.map(({ number, heading }) => t("unusedColumn", { name: heading ?? number })),
    ...leftOut(answer),
    ...(height && width && Math.min(height, width) > 2 ? [t("mayBeGrid", { height, width })] : []),
  ];
  const count = lists.length > 1 ? [make("p", {}, t("listCount", { count: lists.length }))] : [];
  return [...count, lines("understood", lists.map(wordsOf)), lines("notes", notes)];
}

/**
 * @param {any} board The answer of POST /boards/import.
 * @param {boolean} mayBeAList
 */
export function gridReport(board, mayBeAList) {
  /** @type {{words: {text: string, path: unknown[]}[], height: number, width: number, title: string | null}} */
  const { words, height, width, title } = board;
  const [placed, absent] = [true, false].map((isThere) =>
    words.filter(({ path }) => path.length > 0 === isThere).map(({ text }) => text),
  );
  const heading = make(
    "b",
    {},
    t(placed.length ? "gridUnderstood" : "bareGrid", { height, width, words: placed.length }),
  );
  const rows = board.rows.map((/** @type {string[]} */ row) => row.join(" ")).join("\n");
  const notes = [
    ...(title ? [t("takenForTitle", { title })] : []),
    ...(absent.length ? [t("notOnGrid", { words: absent.join(", ") })] : []),
    ...leftOut(board),
    ...(mayBeAList && !placed.length ? [t("mayBeList")] : []),
  ];
  const shown = make(
    "span",
    {},
    heading,
    " ",
    make("bdi", {}, placed.join(", ")),
    make("pre", { dir: "auto" }, rows),
  );
  return [lines("understood", [shown]), lines("notes", notes)];
}

/**
 * Shows the rows as the service saw them, under a choice of what each column holds.
 * @param {string[][]} rows
 * @param {number[]} numbers The number by which the service knows each column.
 * @param {Record<string, string>} chosen The number of the column for each role.
 * @param {(role: string, number: string) => void} choose
 */
export function columnPicker(rows, numbers, chosen, choose) {
  const heads = numbers.map((number) => {
    const options = Object.entries(ROLES).map(([value, name]) =>
      make("option", { value, selected: chosen[value] === String(number) }, t(name)),
    );
    const select = make("select", { ariaLabel: t("column", { number }) }, ...options);
    select.addEventListener("change", () => choose(select.value, String(number)));
    return make("th", {}, select);
  });
  const cells = rows.map((row) =>
    make("tr", {}, ...row.map((cell) => make("td", { dir: "auto" }, cell))),
  );
  return make("table", {}, ...(heads.length > 1 ? [make("tr", {}, ...heads)] : []), ...cells);
}

/** @param {WordList} list */
function wordsOf({ title, words, clues }) {
  const counts = t("understood", {
    words: words.length,
    clues: clues?.filter(Boolean).length ?? 0,
  });
  const entries = words.map((word, at) => (clues?.[at] ? `${word}: ${clues[at]}` : word));
  const heading = make("b", {}, title ? `${title} · ${counts}` : counts);
  return make(
    "span",
    {},
    heading,
    clues ? "\n" : " ",
    make("bdi", {}, entries.join(clues ? "\n" : ", ")),
  );
}

/** @param {{skipped: {line: number, text: string, cause: import("./reasons.js").Cause}[], encoding: string | null}} answer */
function leftOut({ skipped, encoding }) {
  return [
    ...(encoding && !/^utf/i.test(encoding) ? [t("readIn", { encoding })] : []),
    ...skipped.map(({ line, text, cause }) =>
      t("skippedLine", { line, text, reason: worded(cause) }),
    ),
  ];
}

/**
 * @param {string} name
 * @param {(Node | string)[]} items
 */
function lines(name, items) {
  return make("ul", { className: `lines ${name}` }, ...items.map((item) => make("li", {}, item)));
}
