// The combos tab: the keymap's lists, and its files.

import { call, isProblem, query } from "./api.js";
import { button, download, find, make } from "./dom.js";
import { field, onFile } from "./forms.js";
import { announceEdit, Chord, describe, followEdits, hasKeymap, keymap } from "./keymap.js";
import { t } from "./locale.js";
import { PagedList } from "./paged_list.js";
import { Recorder } from "./recorder.js";
import { attempt, once } from "./requests.js";
import { follow, load, save } from "./saved.js";
import { onStroke, PLATFORM } from "./strokes.js";
import { startTester } from "./tester.js";

/** @typedef {import("./keymap.js").Combo} Combo */

const RIVALS_SHOWN = 3;

/** @param {HTMLElement} panel */
export function start(panel) {
  offerTyping(panel);
  const recorder = new Recorder(find("#record", HTMLFormElement, panel));
  startTester(find("#try", HTMLFormElement, panel));
  startFiles(find("#files", HTMLFormElement, panel));
  const combos = new PagedList(
    find("#keymap", HTMLElement),
    "combos",
    (/** @type {Combo} */ combo) => comboLine(combo, recorder),
  );
  const conflicts = new PagedList(find("#conflicts", HTMLElement), "conflicts", conflictLine);
  const form = find("#search", HTMLFormElement, panel);
  const keys = field(form, "prefix");
  const refresh = () => {
    if (!hasKeymap()) return;
    const [prefix, q] = [keys.value.trim(), field(form, "q").value.trim()];
    combos.show(`combos?${query({ keymap: keymap(), prefix, q, platform: PLATFORM })}`);
    // The service searches conflicts only by their keys.
    const hasText = (/** @type {Combo} */ { text }) => text.toLowerCase().includes(q.toLowerCase());
    conflicts.show(
      `keymaps/${keymap()}/conflicts?${query({ prefix, platform: PLATFORM })}`,
      (each) => each.combos.some(hasText),
    );
  };
  const chord = new Chord();
  onStroke(keys, (event) =>
    attempt(form, async () => {
      if (keys.value !== chord.keys) chord.end();
      await chord.press(event);
      keys.value = chord.keys;
      refresh();
    }),
  );
  form.addEventListener("input", refresh);
  form.addEventListener("reset", () => setTimeout(refresh)); // The fields are cleared afterwards.
  followEdits(refresh);
  refresh();
  for (const each of panel.querySelectorAll("form")) each.inert = false;
}

/**
 * A browser keeps some keys for itself, such as Tab and Ctrl+W, so they have to be typed out.
 * @param {HTMLElement} panel
 */
function offerTyping(panel) {
  const box = find("#type-keys", HTMLInputElement, panel);
  const show = () => {
    box.checked = Boolean(load("type-keys"));
    for (const input of panel.querySelectorAll(".keys")) {
      input.setAttribute("placeholder", t(box.checked ? "typeKeysHere" : "pressKeys"));
    }
  };
  box.addEventListener("change", () => save("type-keys", box.checked || null));
  follow("type-keys", show);
  show();
}

/** @param {HTMLFormElement} form */
function startFiles(form) {
  const input = find("[type=file]", HTMLInputElement, form);
  const status = find("[role=status]", HTMLElement, form);
  const importFile = async (/** @type {File} */ file) => {
    status.textContent = "";
    const { combos } = await call("GET", `combos?keymap=${keymap()}&limit=1`);
    if (combos.length && !confirm(t("confirmImport"))) return form.reset();
    const counts = await call("PUT", `keymaps/${keymap()}?platform=${PLATFORM}`, file);
    status.textContent = t(counts.skipped_count ? "importedSome" : "imported", counts);
    announceEdit();
  };
  const exportFile = async () =>
    download(await call("GET", `keymaps/${keymap()}/export`), "keybindings.json");
  onFile(input, (file) => attempt(form, () => importFile(file)), form.parentElement);
  form.addEventListener("submit", once(form, exportFile));
}

/**
 * @param {Combo} combo
 * @param {Recorder} recorder
 */
function comboLine(combo, recorder) {
  const line = make("li", { className: "combo" }, make("div", {}, ...describe(combo)));
  const named = { keys: combo.label ?? "", text: combo.text };
  const remove = async () => {
    try {
      await call("DELETE", `combos/${combo.id}`);
    } catch (error) {
      if (!isProblem(error, "combo_not_found")) throw error;
    }
    announceEdit();
  };
  // The error is the card's, because a line is replaced whenever the list changes.
  const card = find("#keymap", HTMLElement);
  line.append(
    button(t("edit"), () => recorder.edit(combo)),
    button(
      t("remove"),
      () => confirm(t("confirmRemove", named)) && attempt(card, remove, t("notRemoved", named)),
    ),
  );
  return line;
}

/** @param {{kind: string, keys: string[], combos: Combo[]}} conflict */
function conflictLine({ kind, combos: [first, ...rivals] }) {
  /** @param {Combo[]} combos */
  const list = (combos) =>
    make("ul", {}, ...combos.map((each) => make("li", {}, ...describe(each))));
  const line = make(
    "li",
    {},
    ...describe(first),
    " ",
    make("i", {}, t(kind)),
    list(rivals.slice(0, RIVALS_SHOWN)),
  );
  const rest = rivals.slice(RIVALS_SHOWN);
  const more = make("summary", {}, t("moreRivals", { count: rest.length }));
  if (rest.length) line.append(make("details", {}, more, list(rest)));
  return line;
}
