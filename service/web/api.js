// Calls the service. It asks for an API key only when the service does.

import { find } from "./dom.js";
import { locale } from "./locale.js";
import { unlessRefused } from "./saved.js";

const BASE = new URL("../", import.meta.url);
const KEY_NAME = "letter-soup:key";
const PATIENCE_MS = 30_000;
const PATIENCE_FOR_WORDINGS_MS = 5_000;

let apiKey = unlessRefused(() => sessionStorage.getItem(KEY_NAME), null);

/** @typedef {import("./reasons.js").Cause} Cause */

/** @type {import("./reasons.js").Wordings | null} The service's own, once they have been needed. */
export let serviceWordings = null;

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
 * @returns {Promise<any>} The answer's JSON, or a Blob.
 */
export async function call(method, path, body) {
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(new URL(path, BASE), {
    method,
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(apiKey && { Authorization: `Bearer ${apiKey}` }),
    },
    body: isJson ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.status === 401 && (await askForKey())) return call(method, path, body);
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("problem+json")) {
    const problem = new Problem(await response.json());
    // The page has its own words for what is gone, and for a service that is failing.
    if (problem.status !== 404 && problem.status < 500) await fetchWordings();
    throw problem;
  }
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  if (response.status === 204) return null;
  return type.includes("json") ? response.json() : response.blob();
}

/** If this fails, the page's own wordings serve, and the next refusal tries again. */
export async function fetchWordings() {
  serviceWordings ??= await fetch(new URL(`play/reasons.${locale}.json`, BASE), {
    signal: AbortSignal.timeout(PATIENCE_FOR_WORDINGS_MS),
  })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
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
