// Makes the puzzle of a list that was read, or one book of many lists.

import { call, isProblem } from "./api.js";
import { download } from "./dom.js";
import { t } from "./locale.js";
import { Mistake, worded } from "./problems.js";

export const PAPER = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";

const MOST_IN_A_BOOK = 200;
const SECONDS_TO_PRINT = 900;

/**
 * If words are at fault, the error names each with its line.
 * @param {{words: string[]}} order A request for POST /boards/generate.
 * @param {number[]} lines The line of each word.
 * @param {number} ttl_seconds
 */
export async function generate(order, lines, ttl_seconds) {
  try {
    return await call("POST", "boards/generate", { ...order, ttl_seconds });
  } catch (error) {
    if (!isProblem(error, "words_do_not_fit", "invalid_request")) throw error;
    const faults = error.errors.flatMap(({ pointer, ...cause }) => {
      const at = Number(pointer.match(/^\/words\/(\d+)/)?.[1] ?? Number.NaN);
      const reason = worded(cause) || t("badField");
      return at in lines
        ? t("wordAtFault", { line: lines[at], word: order.words[at], reason })
        : [];
    });
    throw faults.length ? new Mistake(faults.join("\n")) : error;
  }
}

/**
 * Its boards are kept only until it is printed.
 * @param {{words: string[]}[]} orders
 * @param {number[][]} lines
 * @param {string} title
 * @param {(text: string) => void} say
 */
export async function downloadBook(orders, lines, title, say) {
  if (orders.length > MOST_IN_A_BOOK)
    throw new Mistake(t("tooManyLists", { most: MOST_IN_A_BOOK }));
  const boards = [];
  try {
    for (const [done, order] of orders.entries()) {
      say(t("making", { done, total: orders.length }));
      boards.push((await generate(order, lines[done], SECONDS_TO_PRINT)).id);
    }
    const book = await call("POST", "sheets", { boards, title: title || null, paper: PAPER });
    download(book, fileName(title || t("soup")));
    say(t("bookMade"));
  } catch (error) {
    say("");
    throw error;
  } finally {
    await Promise.allSettled(boards.map((id) => call("DELETE", `boards/${id}`)));
  }
}

/** @param {string} name */
export function fileName(name) {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join("-")}.pdf`;
}
