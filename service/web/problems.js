// Says what went wrong in the page's language, and names the word or line.

import { Problem, wordings } from "./api.js";
import { dateOf, locale, t } from "./locale.js";

const GONE_CODES = ["share_not_found", "board_not_found"];

/** A fault that the page has put in words itself. */
export class Mistake extends Error {
  /**
   * @param {string} text
   * @param {string} [field] The name of the field that it is about.
   */
  constructor(text, field) {
    super(text);
    this.field = field;
  }
}

/** @param {unknown} error */
export function hasEnded(error) {
  return error instanceof Problem && GONE_CODES.includes(error.code);
}

/**
 * Tells whether the same request may work later: the service is busy, failing or out of reach.
 * @param {unknown} error
 */
export function isTemporary(error) {
  if (!(error instanceof Problem)) return !(error instanceof Mistake);
  return error.status === 408 || (error.status >= 500 && error.code !== "store_full");
}

/**
 * @param {unknown} error
 * @returns {{text: string, field?: string, detail?: string}} `detail` is the service's own English,
 *   for a cause whose wording could not be fetched.
 */
export function explain(error) {
  if (error instanceof Mistake) return { text: error.message, field: error.field };
  if (!(error instanceof Problem) || isTemporary(error)) return { text: t("unreachable") };
  if (hasEnded(error)) return { text: t("ended") };
  if (error.code === "share_not_open") {
    return { text: t("opensAt", { date: dateOf(error.values.opens_at) }) };
  }
  const field = error.errors[0]?.pointer.split("/").findLast((step) => /\D/.test(step));
  const text = worded(error);
  if (text) return { text, field };
  const plain = t(field ? "badField" : "refused");
  const placed = wordings.syntax?.inWords(
    error,
    { ...wordings.own, [error.reason]: [plain] },
    locale,
  );
  return { text: placed ?? plain, field, detail: error.message };
}

/**
 * Prefers the page's wording to the service's. Gives nothing if neither is at hand.
 * @param {import("./reasons.js").Cause} cause
 */
export function worded(cause) {
  const { syntax, own, ofService } = wordings;
  const all = { ...ofService, ...own };
  return syntax?.hasWording(cause, all) ? syntax.inWords(cause, all, locale) : "";
}
