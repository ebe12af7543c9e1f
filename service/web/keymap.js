// This browser's keymap, which all its tabs share, and how its combos are shown.

import { call } from "./api.js";
import { make } from "./dom.js";
import { t } from "./locale.js";
import { follow, load, save } from "./saved.js";
import { PLATFORM } from "./strokes.js";

/** @typedef {{id: string, keys: string[], text: string, when: string | null, args: unknown, unbind: boolean, label: string | null, etag: string, unusable: string | null}} Combo */

/** @returns {string} */
export function keymap() {
  if (!hasKeymap()) save("keymap", `play-${crypto.getRandomValues(new Uint32Array(2)).join("")}`);
  return load("keymap");
}

/** The name is made only when it is needed, so that a first visit asks for no API key. */
export function hasKeymap() {
  return load("keymap") !== null;
}

/** @param {object} asked Fields for POST /combos/resolve. */
export function resolve(asked) {
  return call("POST", "combos/resolve", { ...asked, keymap: keymap(), platform: PLATFORM });
}

/**
 * @param {object} event
 * @returns {Promise<string>} The stroke to save for a key event.
 */
export async function spelled(event) {
  return (await resolve({ events: [event] })).keys[0];
}

/**
 * Says whether any combo has or starts with the keys that were resolved, active or not.
 * @param {{found: boolean, next: unknown[], inactive: unknown[]}} result
 */
export function isKnown({ found, next, inactive }) {
  return found || next.length > 0 || inactive.length > 0;
}

/** Follows a person's key presses. A press that continues no combo starts a new chord. */
export class Chord {
  /** @type {object[]} */
  events = [];
  /** The strokes as the keymap spells them, if it has them. */
  keys = "";
  #canGoOn = false;

  /**
   * @param {object} event
   * @param {object} context
   */
  async press(event, context = {}) {
    const events = [...(this.#canGoOn ? this.events : []), event];
    const result = await this.lookUp(events, context);
    return isKnown(result) || events.length === 1 ? result : this.lookUp([event], context);
  }

  /**
   * @param {object[]} events
   * @param {object} context
   */
  async lookUp(events, context) {
    const result = await resolve({ events, context, explain: true });
    /** @type {{keys: string[], inactive: Combo[]}} */
    const { keys, inactive } = result;
    const isActive = result.found || result.next.length;
    this.events = events;
    this.keys = (isActive ? keys : (inactive[0]?.keys.slice(0, keys.length) ?? keys)).join(" ");
    // A chord may be bound only under some condition.
    this.#canGoOn =
      result.next.length > 0 || inactive.some((each) => each.keys.length > keys.length);
    return result;
  }

  end() {
    this.#canGoOn = false;
  }
}

export function announceEdit() {
  save("combos-edited", Math.random());
}

/** @param {() => void} listener It is called after an edit in any tab. */
export function followEdits(listener) {
  follow("combos-edited", listener);
}

/** @param {Combo} combo */
export function describe({ keys, label, text, when, args, unbind, unusable }) {
  const details = [when, args === null ? null : JSON.stringify(args)].filter(
    (each) => each !== null,
  );
  return [
    ...keycaps(label?.split(" ") ?? keys),
    ...(unbind ? [make("i", {}, `${t("unbinds")} `)] : []),
    make("span", {}, `${text} `),
    ...details.map((each) => make("code", {}, each)),
    ...(unusable ? [make("i", { title: unusable }, ` ${t("neverFires")}`)] : []),
  ];
}

/** @param {string[]} strokes */
export function keycaps(strokes) {
  return strokes.map((stroke) => make("kbd", {}, stroke));
}
