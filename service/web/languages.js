// The languages that the service has. This copy of `GET /languages` needs no API key.

import { call } from "./api.js";
import { make } from "./dom.js";
import { locale } from "./locale.js";

/** @type {{code: string, name: string, word_count: number | null, has_offensive_words: boolean}[]} */
export const LANGUAGES = (await call("GET", "play/languages.json")).languages;

/**
 * @param {Element} select
 * @param {typeof LANGUAGES} languages
 */
export function offerLanguages(select, languages) {
  select.append(
    ...languages.map(({ code, name }) =>
      make("option", { value: code, lang: code, selected: code === locale }, name),
    ),
  );
}
