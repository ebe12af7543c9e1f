// Gives every request a visible state: under way, failed for now, or refused.

import { button, make } from "./dom.js";
import { t } from "./locale.js";
import { explain, isTemporary } from "./problems.js";

/** @type {WeakMap<HTMLElement, Promise<void>>} */
const lastTurns = new WeakMap();
/** @type {WeakMap<HTMLElement, Map<string, () => void>>} How to dismiss each topic's error. */
const shownErrors = new WeakMap();

/**
 * Runs `action` after the area's earlier ones, since a person can be faster than the answers.
 * The area looks busy until all are done. An error stays until the person dismisses it, or until
 * the area attempts the same topic again.
 * @param {HTMLElement} area
 * @param {() => unknown} action
 */
export function attempt(area, action, topic = "") {
  area.dataset.busy = t("working");
  area.ariaBusy = "true";
  /** @type {Promise<void>} */
  const turn = (lastTurns.get(area) ?? Promise.resolve()).then(async () => {
    dismissError(area, topic);
    try {
      await action();
    } catch (error) {
      showError(area, error, () => attempt(area, action, topic), topic);
    }
    if (lastTurns.get(area) === turn) area.ariaBusy = null;
  });
  lastTurns.set(area, turn);
  return turn;
}

/**
 * Makes a listener that attempts `action`, and ignores a second tap while the first is under way.
 * @param {HTMLElement} area
 * @param {() => unknown} action
 */
export function once(area, action, topic = "") {
  let isUnderWay = false;
  return async () => {
    if (isUnderWay) return;
    isUnderWay = true;
    await attempt(area, action, topic);
    isUnderWay = false;
  };
}

/** @param {HTMLElement} area */
export function dismissError(area, topic = "") {
  shownErrors.get(area)?.get(topic)?.();
}

/**
 * Shows the error beside the field that it names, or else in the area's place for errors.
 * @param {HTMLElement} area
 * @param {unknown} error
 * @param {() => unknown} retry
 * @param {string} topic If it is a sentence, it says what failed.
 */
export function showError(area, error, retry, topic) {
  const { text, field, detail } = explain(error);
  const message = make("div", { className: "error", role: "alert" }, text);
  const input = area.querySelector(`[name="${CSS.escape(field ?? "")}"]`);
  const errors = shownErrors.get(area) ?? new Map();
  const dismiss = () => {
    message.remove();
    errors.delete(topic);
    if (input) input.ariaInvalid = null;
  };
  shownErrors.set(area, errors.set(topic, dismiss));
  if (topic.includes(" ")) message.prepend(topic, " ");
  if (isTemporary(error)) {
    console.warn(error);
    message.append(" ", button(t("tryAgain"), retry));
  }
  const close = Object.assign(button("", dismiss), { ariaLabel: t("dismiss") });
  close.classList.add("dismiss");
  message.append(close);
  if (detail) {
    const more = make("summary", {}, t("detail"));
    message.append(make("details", {}, more, make("span", { lang: "en" }, detail)));
  }
  if (input) input.ariaInvalid = "true";
  const beside = input?.closest(".row") ?? input?.closest("label");
  if (beside?.getClientRects().length && beside !== area) beside.after(message);
  else (area.querySelector(":scope > .errors, .answer > .errors") ?? area).append(message);
  if (area.matches("form, .card") && (topic || area.contains(document.activeElement)))
    message.scrollIntoView({ block: "nearest" });
}
