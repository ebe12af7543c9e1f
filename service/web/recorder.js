// The form that records a new combo, or corrects one.

import { call, isProblem } from "./api.js";
import { button, find, make } from "./dom.js";
import { field, fill, remember } from "./forms.js";
import { announceEdit, keymap, spelled } from "./keymap.js";
import { t } from "./locale.js";
import { Mistake } from "./problems.js";
import { attempt, dismissError, showError } from "./requests.js";
import { follow } from "./saved.js";
import { onStroke, PLATFORM } from "./strokes.js";

/** @typedef {{keys: string, text: string, when: string, args: string, unbind: string, editing: string}} Draft */

/** @type {Draft} */
const EMPTY = { keys: "", text: "", when: "", args: "", unbind: "", editing: "" };

export class Recorder {
  #form;
  /** @type {object[]} These key events are not yet in the field, because the service spells them. */
  #waiting = [];

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    remember(form);
    onStroke(field(form, "keys"), (event) => {
      this.#waiting.push(event);
      attempt(form, () => this.#spellWaiting(), "stroke");
    });
    form.addEventListener("submit", () => this.#submit());
    find(".undo", HTMLElement, form).addEventListener("click", () => this.#undo());
    find(".clear", HTMLElement, form).addEventListener("click", () => {
      this.#waiting = [];
      attempt(form, () => fill(form, EMPTY));
      dismissError(form, "stroke");
    });
    follow(`form:${form.id}:editing`, () => this.#relabel());
    this.#relabel();
  }

  /** @param {import("./keymap.js").Combo} combo */
  edit({ id, etag, keys, text, when, args, unbind }) {
    const fields = {
      keys: keys.join(" "),
      text,
      when: when ?? "",
      args: args === null ? "" : JSON.stringify(args),
      unbind: unbind ? "true" : "",
    };
    this.#keepDraft();
    fill(this.#form, { ...fields, editing: JSON.stringify({ id, etag, before: fields }) });
    field(this.#form, "text").focus();
  }

  /** @param {string} name */
  #value(name) {
    return field(this.#form, name).value;
  }

  #relabel() {
    const isEditing = Boolean(this.#value("editing"));
    find("h2", HTMLElement, this.#form).textContent = t(isEditing ? "editCombo" : "record");
    find("[type=submit]", HTMLElement, this.#form).textContent = t(isEditing ? "save" : "add");
    find(".clear", HTMLElement, this.#form).textContent = t(isEditing ? "cancel" : "clear");
  }

  async #spellWaiting() {
    while (this.#waiting.length) {
      const [event] = this.#waiting;
      const stroke = await spelled(event);
      if (this.#waiting[0] !== event) return; // It was undone or submitted meanwhile.
      this.#waiting.shift();
      fill(this.#form, { keys: `${this.#value("keys")} ${stroke}`.trim() });
    }
  }

  #undo() {
    const keys = this.#value("keys").replace(/\s*\S+\s*$/, "");
    if (!this.#waiting.pop()) fill(this.#form, { keys });
    field(this.#form, "keys").focus();
  }

  get #isEmpty() {
    return !this.#waiting.length && !Object.keys(EMPTY).some((name) => this.#value(name));
  }

  /** Empties the form, and returns what it held with the ways to save that or to put it back. */
  #takeDraft() {
    const entries = Object.keys(EMPTY).map((name) => [name, this.#value(name)]);
    const draft = /** @type {Draft} */ (Object.fromEntries(entries));
    const events = this.#waiting.splice(0);
    fill(this.#form, EMPTY);
    return {
      draft,
      async saveDraft() {
        for (; events.length; events.shift()) draft.keys += ` ${await spelled(events[0])}`;
        await save({ ...draft, keys: draft.keys.trim() });
        announceEdit();
      },
      putBack: () => {
        this.#keepDraft();
        fill(this.#form, { ...draft, keys: draft.keys.trim() });
        this.#waiting = events;
      },
    };
  }

  /** The form is emptied at once, so that the next combo can be recorded while this one is saved. */
  #submit() {
    if (this.#isEmpty && this.#form.ariaBusy) return;
    const taken = this.#takeDraft();
    let isPutBack = false;
    attempt(this.#form, async () => {
      if (isPutBack) return this.#submit(); // A second try takes the form as it now is.
      dismissError(this.#form, "stroke");
      try {
        await taken.saveDraft();
      } catch (error) {
        isPutBack = this.#isEmpty;
        if (!isPutBack) return this.#setAside(taken, error);
        taken.putBack();
        throw error;
      }
    });
  }

  /** Makes room in the form for another combo, and keeps whatever was typed there. */
  #keepDraft() {
    if (this.#isEmpty) return;
    const taken = this.#takeDraft();
    const { before } = JSON.parse(taken.draft.editing || "{}");
    const isUntouched =
      before &&
      JSON.stringify({ ...before, editing: taken.draft.editing }) === JSON.stringify(taken.draft);
    dismissError(this.#form);
    if (!isUntouched) this.#setAside(taken);
  }

  /**
   * Gives an unsaved combo a line of its own.
   * @param {{draft: Draft, saveDraft(): Promise<void>, putBack(): void}} taken
   * @param {unknown} [error]
   */
  #setAside({ draft: { keys, text }, saveDraft, putBack }, error) {
    const line = make("li", { className: "combo" }, make("div", {}, t("notSaved", { keys, text })));
    const edit = () => {
      putBack();
      line.remove();
    };
    line.append(
      button(t("edit"), edit),
      button(t("remove"), () => line.remove()),
    );
    find(".unsaved", HTMLElement, this.#form).append(line);
    if (error)
      showError(line, error, () => attempt(line, () => saveDraft().then(() => line.remove())), "");
  }
}

/** @param {Draft} draft */
async function save(draft) {
  const { keys, text, when, unbind } = draft;
  const { id, etag, before = {} } = JSON.parse(draft.editing || "{}");
  if (!keys && !unbind && keys !== before.keys) throw new Mistake(t("noKeys"), "keys");
  if (!text) throw new Mistake(t("noText"), "text");
  const combo = {
    keys,
    text,
    when: when || null,
    args: argsIn(draft.args),
    unbind: Boolean(unbind),
  };
  if (!id) return register(combo);
  const isChanged = (/** @type {string} */ name) =>
    draft[/** @type {keyof Draft} */ (name)] !== before[name];
  const changes = Object.fromEntries(Object.entries(combo).filter(([name]) => isChanged(name)));
  /** @param {Record<string, string>} headers */
  const patch = (headers) =>
    call("PATCH", `combos/${id}`, { ...changes, platform: PLATFORM }, { headers });
  try {
    await patch(etag ? { "If-Match": etag } : {});
  } catch (error) {
    // The combo that is being corrected may have been removed or changed in another tab.
    if (isProblem(error, "combo_not_found")) return register(combo);
    if (!isProblem(error, "precondition_failed")) throw error;
    if (!confirm(t("confirmOverwrite"))) throw new Mistake(t("notOverwritten"));
    await patch({});
  }
}

/** @param {{keys: string}} combo */
async function register(combo) {
  const { keys } = combo;
  const request = { ...combo, keymap: keymap(), platform: PLATFORM };
  try {
    await call("POST", "combos", request);
  } catch (error) {
    if (!isProblem(error, "combo_exists")) throw error;
    if (!confirm(t("confirmReplace", { keys })))
      throw new Mistake(t("keysTaken", { keys }), "keys");
    await call("POST", "combos", { ...request, replace: true });
  }
}

/** @param {string} text */
function argsIn(text) {
  try {
    return text.trim() ? JSON.parse(text) : null;
  } catch {
    throw new Mistake(t("badArgs"), "args");
  }
}
