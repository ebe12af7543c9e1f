// Calls the service. It asks for an API key only when the service does.

import { find } from "./dom.js";
import { inLocale, locale } from "./locale.js";
import { unlessRefused } from "./saved.js";

const BASE = new URL("../", import.meta.url);
const KEY_NAME = "letter-soup:key";
const PATIENCE_MS = 30_000;
const PATIENCE_FOR_WORDINGS_MS = 5_000;

let apiKey = unlessRefused(() => sessionStorage.getItem(KEY_NAME), null);

/** @typedef {import("./reasons.js").Cause} Cause */
/** @typedef {import("./reasons.js").Wordings} Wordings */

/**
 * What it takes to word a refusal. It is loaded when the first one comes.
 * @type {{syntax?: typeof import("./reasons.js"), own?: Wordings, ofService?: Wordings}}
 */
export const wordings = {};

/** The service's refusal of a request. */
export class Problem extends Error {
  /** @param {Cause & {status: number, code: string, detail: string, errors: (Cause & {pointer: string, message: string})[]}} body */
  constructor({ status, code, detail, errors, reason, values }) {
    super(detail);
    this.reason = reason;
    this.values = values;
    this.status = status;
    this.code = code;
    this.errors = errors;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {error is Problem}
 */
export function isProblem(error, ...codes) {
  return error instanceof Problem && codes.includes(error.code);
}

/**
 * @param {string} method
 * @param {string} path Relative to the service's root, with no leading slash.
 * @param {object} [body] Sent as JSON, unless it is a file.
 * @param {{headers?: Record<string, string>, mayAskForKey?: boolean}} options
 * @returns {Promise<any>} The answer's JSON, or a Blob.
 */
export async function call(method, path, body, options = {}) {
  const { headers, mayAskForKey = true } = options;
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(new URL(path, BASE), {
    method,
    headers: {
      ...headers,
      ...(isJson && { "Content-Type": "application/json" }),
      ...(apiKey && { Authorization: `Bearer ${apiKey}` }),
    },
    body: isJson ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const hasNewKey = response.status === 401 && mayAskForKey && (await askForKey());
  return hasNewKey ? call(method, path, body, options) : answerIn(response);
}

/** @param {Response} response */
export async function answerIn(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("problem+json")) {
    const problem = new Problem(await response.json());
    // The page has its own words for what is gone or shut, and for a service that is failing.
    const isFailing = problem.status >= 500 && problem.code !== "store_full";
    if (![403, 404].includes(problem.status) && !isFailing) await fetchWordings();
    throw problem;
  }
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  if (response.status === 204) return null;
  return type.includes("json") ? response.json() : response.blob();
}

/** Whatever part fails to come, the others serve, and the next refusal tries again. */
export async function fetchWordings() {
  const url = new URL(`play/reasons.${locale}.json`, BASE);
  const loads = [
    async () => {
      const [syntax, { REASONS }] = await Promise.all([
        import("./reasons.js"),
        import("./errors.js"),
      ]);
      const own = Object.entries(REASONS).map(([reason, pair]) => [
        reason,
        [inLocale(pair)].flat(),
      ]);
      Object.assign(wordings, { syntax, own: Object.fromEntries(own) });
    },
    async () => {
      if (wordings.ofService) return;
      const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_FOR_WORDINGS_MS) });
      if (response.ok) wordings.ofService = await response.json();
    },
  ];
  await Promise.allSettled(loads.map((load) => load()));
}

/**
 * Makes a query string of the parameters that have a value.
 * @param {Record<string, string | number | boolean | null | undefined>} parameters
 */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/** @param {string} token It may come from the address bar, so it can hold any character. */
export function sharePath(token) {
  return `shares/${encodeURIComponent(token)}`;
}

/** Asks for an API key, and says whether one was given. */
async function askForKey() {
  const dialog = find("#key-dialog", HTMLDialogElement);
  const input = find("input", HTMLInputElement, dialog);
  input.ariaInvalid = String(apiKey !== null);
  find(".error", HTMLElement, dialog).hidden = apiKey === null;
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  input.select();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (!dialog.returnValue) return false;
  apiKey = input.value.trim();
  unlessRefused(() => sessionStorage.setItem(KEY_NAME, input.value.trim()), undefined);
  return true;
}
