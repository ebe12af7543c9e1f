// Puts the cause of a refusal in words, by the syntax that `service/reasons.py` describes.

/** @typedef {{reason: string, values: Record<string, any>}} Cause */
/** @typedef {Record<string, string[]>} Wordings The texts for each reason. */

const PLACEHOLDER = /\{(\w+)(!r|:code|:,)?\}/g;
const EXCERPT_LENGTH = 40;
/** @type {Record<string, string>} */
const ESCAPES = { "\t": "\\t", "\n": "\\n", "\r": "\\r", "\\": "\\\\" };

/**
 * @param {Cause} cause
 * @param {Wordings} wordings
 * @param {string} language
 * @returns {string}
 */
export function inWords({ reason, values }, wordings, language) {
  /**
   * @param {any} value
   * @param {string | undefined} style
   * @returns {string}
   */
  const shown = (value, style) => {
    if (Array.isArray(value)) {
      return value.map((item) => shown(item, style)).join(isCause(value[0]) ? " " : ", ");
    }
    if (isCause(value)) return inWords(value, wordings, language);
    if (style === "!r") return quoted(value);
    if (style === ":code") return `\`${value}\``;
    if (style !== ":,") return String(value);
    return value.toLocaleString("en").replaceAll(",", language === "en" ? "," : " ");
  };
  /** @param {RegExpMatchArray} placeholder */
  const isGiven = ([, name]) => [values[name] ?? []].flat().length > 0;
  return [...wordings.place, ...wordings[reason]]
    .filter((text) => [...text.matchAll(PLACEHOLDER)].every(isGiven))
    .map((text) => text.replace(PLACEHOLDER, (_, name, style) => shown(values[name], style)))
    .join(" ");
}

/**
 * Tells whether there is a wording for the cause, and for each further cause that it mentions.
 * @param {Cause} cause
 * @param {Wordings} wordings
 * @returns {boolean}
 */
export function hasWording({ reason, values }, wordings) {
  if (!Object.hasOwn(wordings, reason)) return false;
  const placeholders = [...wordings[reason].join().matchAll(PLACEHOLDER)];
  const mentioned = placeholders.flatMap(([, name]) => values[name]);
  return mentioned.filter(isCause).every((inner) => hasWording(inner, wordings));
}

/** @param {any} value */
function isCause(value) {
  return typeof value?.reason === "string";
}

/**
 * Shortens and quotes as the service does, so that an invisible character shows as an escape.
 * @param {string} text
 */
function quoted(text) {
  const characters = [...text];
  const start = characters.slice(0, EXCERPT_LENGTH).join("");
  const mark = start.includes("'") && !start.includes('"') ? '"' : "'";
  const escaped = start.replace(/(?! )[\p{C}\p{Z}\\]/gu, escapeOf).replaceAll(mark, `\\${mark}`);
  return mark + escaped + (characters.length > EXCERPT_LENGTH ? "…" : "") + mark;
}

/** @param {string} character */
function escapeOf(character) {
  const digits = (character.codePointAt(0) ?? 0).toString(16);
  const [letter, width] = digits.length > 4 ? ["U", 8] : digits.length > 2 ? ["u", 4] : ["x", 2];
  return ESCAPES[character] ?? `\\${letter}${digits.padStart(width, "0")}`;
}
