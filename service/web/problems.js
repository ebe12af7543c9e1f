// Says what went wrong in the page's language, and names the word or line.

import { Problem, serviceWordings } from "./api.js";
import { REASONS } from "./errors.js";
import { inLocale, locale, t } from "./locale.js";
import { hasWording, inWords } from "./reasons.js";

const OWN_WORDINGS = Object.fromEntries(
  Object.entries(REASONS).map(([reason, pair]) => [reason, [inLocale(pair)].flat()]),
);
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
  const field = error.errors[0]?.pointer.split("/").findLast((step) => /\D/.test(step));
  const text = worded(error);
  if (text) return { text, field };
  const wordings = { ...OWN_WORDINGS, [error.reason]: [t(field ? "badField" : "refused")] };
  return { text: inWords(error, wordings, locale), field, detail: error.message };
}

/**
 * Prefers the page's wording to the service's. Gives nothing if neither is at hand.
 * @param {import("./reasons.js").Cause} cause
 */
export function worded(cause) {
  const wordings = { ...serviceWordings, ...OWN_WORDINGS };
  return hasWording(cause, wordings) ? inWords(cause, wordings, locale) : "";
}
