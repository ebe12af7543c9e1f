// The form that says what some keys mean, and why they may not fire.

import { call, query } from "./api.js";
import { contextIn } from "./context.js";
import { find, make } from "./dom.js";
import { field, fill, remember } from "./forms.js";
import { Chord, describe, followEdits, isKnown, keycaps, keymap, resolve } from "./keymap.js";
import { t } from "./locale.js";
import { attempt } from "./requests.js";
import { follow } from "./saved.js";
import { onStroke, PLATFORM } from "./strokes.js";

/** @param {HTMLFormElement} form */
export function startTester(form) {
  const chord = new Chord();
  const context = () => contextIn(field(form, "context").value);
  let isStale = false;

  /** Several changes may come during one request, and only the last needs an answer. */
  const refresh = () => {
    isStale = true;
    attempt(form, async () => {
      const keys = field(form, "keys").value.trim();
      if (!isStale) return context();
      isStale = false;
      try {
        show(form, null);
        if (keys !== chord.keys) chord.end();
        if (!keys) return;
        const result = await (keys === chord.keys
          ? chord.lookUp(chord.events, context())
          : resolve({ keys, context: context(), explain: true }));
        show(form, result);
        if (!isKnown(result)) await showNear(form, keys);
      } catch (error) {
        isStale = true;
        throw error;
      }
    });
  };

  onStroke(field(form, "keys"), (event) =>
    attempt(form, async () => {
      show(form, null);
      const result = await chord.press(event, context());
      fill(form, { keys: chord.keys });
      isStale = false;
      show(form, result);
    }),
  );
  remember(form);
  follow(`form:${form.id}:`, refresh);
  followEdits(refresh);
  refresh();
}

/**
 * @param {HTMLFormElement} form
 * @param {any} result The answer of POST /combos/resolve, or null.
 */
function show(form, result) {
  /** @type {{found?: boolean, next?: string[], inactive?: import("./keymap.js").Combo[]}} */
  const { found, next = [], inactive = [] } = result ?? {};
  const miss = next.length ? "waiting" : inactive.length ? "notHere" : "unbound";
  Object.assign(find("#meaning", HTMLElement, form), {
    textContent: found ? t("means", { text: result.combo.text }) : result ? t(miss) : "",
    className: `verdict ${found ? "good" : ""}`,
  });
  const following = next.length ? [t("next"), ...keycaps(next)] : [];
  find("#next", HTMLElement, form).replaceChildren(...following);
  const lines = inactive.map((combo) => make("li", {}, ...describe(combo)));
  const list = make("ul", { className: "lines" }, ...lines);
  const more = result?.truncated ? [make("small", {}, t("andMore"))] : [];
  find("#inactive", HTMLElement, form).replaceChildren(
    ...(lines.length ? [t("inactive"), list, ...more] : []),
  );
}

/**
 * Typed keys match only their own spelling, but the list knows the others of the same press.
 * @param {HTMLFormElement} form
 * @param {string} prefix
 */
async function showNear(form, prefix) {
  /** @type {{combos: import("./keymap.js").Combo[]}} */
  const { combos } = await call(
    "GET",
    `combos?${query({ keymap: keymap(), prefix, platform: PLATFORM, limit: 10 })}`,
  );
  if (!combos.length) return;
  const lines = combos.map((combo) => make("li", {}, ...describe(combo)));
  find("#meaning", HTMLElement, form).textContent = t("onTheseKeys");
  find("#inactive", HTMLElement, form).replaceChildren(
    make("ul", { className: "lines" }, ...lines),
  );
}
