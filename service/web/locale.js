// Translates the page's own text.

import { MESSAGES } from "./messages.js";
import { load, save } from "./saved.js";

export const locale = (load("locale") ?? navigator.language).startsWith("es") ? "es" : "en";

/**
 * @template Text
 * @param {[Text, Text]} pair In English and in Spanish.
 */
export function inLocale([english, spanish]) {
  return locale === "es" ? spanish : english;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function t(name, values = {}) {
  const message = inLocale(MESSAGES[name] ?? [name, name]);
  return message.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** @param {string} time As the service writes it. */
export function dateOf(time) {
  const inRegion = navigator.language.startsWith(locale) ? navigator.language : locale;
  return new Date(time).toLocaleString(inRegion, { dateStyle: "long", timeStyle: "short" });
}

/** @param {typeof MESSAGES} messages */
export function addMessages(messages) {
  Object.assign(MESSAGES, messages);
}

/** @param {ParentNode} root */
export function translate(root) {
  for (const element of root.querySelectorAll("[data-t]")) {
    element.textContent = t(element.getAttribute("data-t") ?? "");
  }
  for (const element of root.querySelectorAll("[data-placeholder]")) {
    element.setAttribute("placeholder", t(element.getAttribute("data-placeholder") ?? ""));
  }
  for (const element of root.querySelectorAll("[data-label]")) {
    element.ariaLabel = t(element.getAttribute("data-label") ?? "");
  }
}

/** Switches language by reloading, which is safe because the page saves all its state. */
export function switchLocale() {
  save("locale", locale === "es" ? "en" : "es");
  location.reload();
}
