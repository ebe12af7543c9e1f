// The word soup tab. It shows how a list or a grid was read, and only then makes anything of it.

import { Problem } from "./api.js";
import { find, make } from "./dom.js";
import { field, onFile, remember } from "./forms.js";
import { fetchLanguages, offerLanguages } from "./languages.js";
import { t } from "./locale.js";
import { downloadBook, generate } from "./making.js";
import { Mistake } from "./problems.js";
import { Puzzles, TTL_SECONDS } from "./puzzles.js";
import { importGrid, read } from "./reading.js";
import { columnPicker, gridReport, listReport } from "./report.js";
import { attempt, dismissError, once } from "./requests.js";
import { follow } from "./saved.js";

const OPTIONS = {
  layout: "words clues table rows columns",
  level: "easy medium hard",
  shape: `square arrow butterfly circle cross diamond fish flower heart hexagon house moon octagon
    ring star tree triangle`,
};

/** @param {HTMLElement} panel */
export async function start(panel) {
  new Soup(panel, await fetchLanguages());
}

class Soup {
  #languages;
  #puzzles;
  #given; // This form has the text and the settings, which are remembered.
  #card; // This form has the reading and its options, which end with their list.
  /**
   * @type {{source: Blob, columns: Record<string, string>, rows: string[][], numbers: number[], reading?: import("./reading.js").Reading} | null}
   */
  #current = null;

  /**
   * @param {HTMLElement} panel
   * @param {import("./languages.js").Language[]} languages
   */
  constructor(panel, languages) {
    const given = find("#make", HTMLFormElement, panel);
    const card = find("#reading", HTMLFormElement, panel);
    this.#languages = languages;
    this.#given = given;
    this.#card = card;
    offerLanguages(field(given, "language"), languages);
    for (const [name, values] of Object.entries(OPTIONS)) {
      const options = values.split(/\s+/).map((value) => make("option", { value }, t(value)));
      find(`[name=${name}]`, HTMLElement, panel).append(...options);
    }
    remember(given);
    this.#puzzles = new Puzzles(panel);
    const file = find("[type=file]", HTMLInputElement, given);
    // The list is whichever was given last: the file, or the typed words.
    follow("form:make:words", () => {
      file.value = "";
      this.#take(null);
    });
    onFile(file, (dropped) => attempt(given, () => this.#readNew(dropped)), panel);
    given.addEventListener(
      "submit",
      once(given, () => this.#readNew(file.files?.[0])),
    );
    field(given, "language").addEventListener("change", () => this.#readAgain());
    find(".options", HTMLElement, card).addEventListener("change", ({ target }) => {
      // The columns that were picked are those of one separator, and a layout has its own.
      const { name } = /** @type {HTMLSelectElement} */ (target);
      if (this.#current && name !== "heading") this.#current.columns = {};
      this.#readAgain();
    });
    field(card, "which").addEventListener("change", () => this.#showChoice(true));
    card.addEventListener(
      "submit",
      once(card, () => this.#make()),
    );
    given.inert = false;
  }

  get #language() {
    const { value } = field(this.#given, "language");
    return this.#languages.find(({ code }) => code === value) ?? this.#languages[0];
  }

  /** @param {Blob | null} source */
  #take(source) {
    this.#current = source && { source, columns: {}, rows: [], numbers: [] };
    this.#card.reset();
    for (const part of this.#card.querySelectorAll(".report, .picker, .progress"))
      part.replaceChildren();
    this.#card.hidden = true;
    find("details", HTMLDetailsElement, this.#card).open = false;
    dismissError(this.#card);
  }

  /** @param {File | undefined} file */
  async #readNew(file) {
    const { value } = field(this.#given, "words");
    if (!file && !value.trim()) throw new Mistake(t("noWordsGiven"), "words");
    // A copy of the file outlasts any change to it on disk.
    this.#take(new Blob([(await file?.arrayBuffer()) ?? value]));
    this.#card.hidden = false;
    await this.#readAgain();
    this.#card.scrollIntoView({ block: "nearest" });
  }

  #readAgain() {
    return attempt(this.#card, async () => {
      const current = this.#current;
      if (!current) return;
      this.#card.dataset.state = "";
      const { kind, layout, separator, heading } = valuesOf(this.#card);
      const picked = Object.entries(current.columns).map(([role, at]) => [`${role}_column`, at]);
      const options = { kind, layout, separator, heading, ...Object.fromEntries(picked) };
      const reading = await read(current.source, this.#language, options);
      if (current === this.#current) this.#show(Object.assign(current, { reading }));
    });
  }

  /** @param {{columns: Record<string, string>, rows: string[][], numbers: number[], reading: import("./reading.js").Reading}} current */
  #show(current) {
    const { list, grid, kind } = current.reading;
    const answer = kind === "grid" ? grid : list;
    const { preview, numbers } = list.values ?? {};
    /** @type {import("./report.js").Column[]} */
    const columns = list.columns ?? [];
    if (preview) {
      const width = Math.max(...preview.map((/** @type {string[]} */ row) => row.length));
      current.rows = preview;
      current.numbers = numbers ?? Array.from({ length: width }, (_, at) => at + 1);
    } else if (columns.length !== current.numbers.length) {
      current.rows = [columns.map(({ heading }) => heading ?? "")];
      current.numbers = [...new Set(columns.map(({ number }) => number))];
    }
    this.#showPicker(current, kind === "list" ? columns : null);
    const isRefused = answer instanceof Problem;
    const takeAsAWord = () => {
      const [{ title, words, clues }] = list.lists;
      Object.assign(list.lists[0], {
        title: null,
        words: [title, ...words],
        clues: clues && ["", ...clues],
      });
      list.lines[0].unshift(1);
      this.#show(current);
    };
    const reportOn = () =>
      kind === "grid" ? gridReport(grid, Boolean(list.lists)) : listReport(list, grid, takeAsAWord);
    const report = isRefused ? [] : reportOn();
    find(".report", HTMLElement, this.#card).replaceChildren(...report);
    const details = find("details", HTMLDetailsElement, this.#card);
    details.open ||= isRefused;
    if (isRefused) throw answer;
    this.#card.dataset.state = kind === "list" && list.lists.length > 1 ? "lists" : kind;
    /** @type {import("./reading.js").WordList[]} */
    const lists = kind === "list" ? list.lists : [];
    field(this.#card, "which").replaceChildren(
      ...(lists.length > 1 ? [make("option", { value: "" }, t("wholeBook"))] : []),
      ...lists.map(({ title, words }, at) => make("option", { value: `${at}` }, title ?? words[0])),
    );
    this.#showChoice();
  }

  /**
   * @param {{columns: Record<string, string>, rows: string[][], numbers: number[]}} current
   * @param {import("./report.js").Column[] | null} columns Those that the service has used.
   */
  #showPicker(current, columns) {
    const used = (columns ?? []).filter(({ role }) => /^(word|clue|title)$/.test(role ?? ""));
    const chosen = {
      ...Object.fromEntries(used.map((c) => [c.role, `${c.number}`])),
      ...current.columns,
    };
    const picker = columnPicker(current.rows, current.numbers, chosen, (role, number) => {
      const others = Object.entries(chosen).filter(([, at]) => at !== number);
      current.columns = Object.fromEntries(role ? [...others, [role, number]] : others);
      field(this.#card, "layout").value = "";
      this.#readAgain();
    });
    find(".picker", HTMLElement, this.#card).replaceChildren(...(columns ? [picker] : []));
  }

  /** The title is that of whatever is about to be made, unless one was typed for it. */
  #showChoice(isAnother = false) {
    const { list, grid, kind } = this.#current?.reading ?? {};
    const made = kind === "grid" ? grid : list.lists[field(this.#card, "which").value];
    const title = /** @type {HTMLInputElement} */ (field(this.#card, "title"));
    const isTyped = title.value !== title.defaultValue;
    title.defaultValue = made?.title ?? "";
    if (!isTyped || isAnother) title.value = title.defaultValue;
    find("[type=submit]", HTMLElement, this.#card).textContent = t(made ? "make" : "makeBook");
  }

  async #make() {
    const { source, reading } = this.#current ?? {};
    if (!source || !reading || !this.#card.dataset.state) return;
    const { title, which } = valuesOf(this.#card);
    if (reading.kind === "grid") {
      const board = await importGrid(source, this.#language, { title, ttl_seconds: TTL_SECONDS });
      return this.#puzzles.add(board);
    }
    const { language, level, shape } = valuesOf(this.#given);
    const { lists, lines } = reading.list;
    const orders = lists.map((/** @type {import("./reading.js").WordList} */ list) => ({
      ...list,
      language,
      level: list.level ?? level,
      shape: shape === "square" ? null : shape,
    }));
    const status = find(".progress", HTMLElement, this.#card);
    if (!which) return downloadBook(orders, lines, title, (text) => status.replaceChildren(text));
    const order = { ...orders[which], title: title || null };
    const board = await generate(order, lines[which], TTL_SECONDS);
    await this.#puzzles.add(board, { ...order, seed: board.seed });
  }
}

/** @param {HTMLFormElement} form */
function valuesOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}
