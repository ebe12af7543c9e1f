// A grid on which paths are picked: by dragging, by tapping, or by keyboard.

import { make } from "./dom.js";
import { t } from "./locale.js";
import { cellsPassed, isSame, nearestCell, snappedTo, straightTo, windingTo } from "./selection.js";

/** @typedef {import("./selection.js").Cell} Cell */
/** @typedef {Cell & {letter: number, word: number}} Premium */

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = ["#f59e0b", "#0ea5e9", "#22c55e", "#ec4899", "#8b5cf6", "#ef4444", "#14b8a6"];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** @type {Cell[]} */
  #path = [];
  /** @type {{start: Cell, point: Cell, hasMoved: boolean} | null} */
  #drag = null;
  #rows;
  #winds;
  #isMirrored;
  #listeners;
  #tiles;
  #overlay = document.createElementNS(SVG, "svg");

  /**
   * @param {{kind: string, mode: string, rows: string[][], language: string, right_to_left: boolean, premiums: Premium[], scoring: {letter_values: Record<string, number> | null} | null}} board
   * @param {{picking(word: string): void, picked(tiles: string[], path: Cell[]): void}} listeners
   */
  constructor({ kind, mode, rows, language, right_to_left, premiums, scoring }, listeners) {
    this.#rows = rows;
    this.#winds = mode === "adjacency";
    this.#isMirrored = right_to_left;
    this.#listeners = listeners;
    const values = Object.entries(scoring?.letter_values ?? {});
    const valueByLetter = new Map(
      values.map(([text, value]) => [text.toLocaleUpperCase(language), value]),
    );
    this.#tiles = rows.map((row) => row.map((letters) => tileFor(letters, valueByLetter)));
    for (const premium of premiums) markPremium(this.#tiles[premium.row][premium.col], premium);
    const lines = this.#tiles.map((row) => make("div", { role: "row" }, ...row));
    const grid = make(
      "div",
      { role: "grid", ariaLabel: t("board"), ariaMultiSelectable: "true", lang: language },
      ...lines,
    );
    this.#overlay.setAttribute("viewBox", `-0.5 -0.5 ${rows[0].length} ${rows.length}`);
    this.#overlay.ariaHidden = "true";
    this.element = make("div", { className: `board ${kind}` }, grid, this.#overlay);
    this.element.dir = right_to_left ? "rtl" : "ltr";
    this.element.style.setProperty("--columns", String(rows[0].length));
    this.element.style.setProperty("--rows", String(rows.length));
    (this.#tiles.flat().find((tile) => !tile.ariaDisabled) ?? this.#tiles[0][0]).tabIndex = 0;
    grid.addEventListener("keydown", (event) => this.#onKey(event));
    grid.addEventListener("pointerdown", (event) => this.#onPress(event, grid));
    grid.addEventListener("pointermove", (event) => this.#onMove(event));
    grid.addEventListener("pointerup", (event) => this.#onRelease(event));
    grid.addEventListener("pointercancel", () => this.#cancel());
  }

  /** @param {Cell[][]} paths */
  draw(paths) {
    const width = this.element.classList.contains("dice") ? "0.2" : "0.72";
    const lines = paths.map((path, number) => {
      const line = document.createElementNS(SVG, "polyline");
      line.setAttribute(
        "points",
        [path[0], ...path].map(({ row, col }) => `${col},${row}`).join(" "),
      );
      line.setAttribute("stroke", COLOURS[(number + 2) % COLOURS.length]);
      line.setAttribute("stroke-width", width);
      return line;
    });
    this.#overlay.replaceChildren(...lines);
  }

  /** @param {(cell: Cell) => string} noteAt Gives a small text to show under a cell's letter. */
  annotate(noteAt) {
    this.#tiles.forEach((tiles, row) => {
      tiles.forEach((tile, col) => {
        tile.querySelector("small")?.remove();
        const note = this.#isOpen({ row, col }) && noteAt({ row, col });
        if (note) tile.append(make("small", {}, note));
      });
    });
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} grid
   */
  #onPress(event, grid) {
    if (!event.isPrimary) return this.#cancel(); // A second finger is there to zoom.
    const point = this.#pointAt(event);
    const start = nearestCell(point);
    if (!this.#isOpen(start) || event.button) return;
    grid.setPointerCapture(event.pointerId);
    this.#drag = { start, point, hasMoved: false };
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const drag = this.#drag;
    if (!drag) return;
    const [from, to] = [drag.point, this.#pointAt(event)];
    drag.point = to;
    if (!drag.hasMoved && isSame(nearestCell(to), drag.start)) return;
    if (!drag.hasMoved) this.#select([drag.start]);
    drag.hasMoved = true;
    const cells = this.#winds ? cellsPassed(from, to) : snappedTo(drag.start, to);
    for (const cell of cells) this.#select(this.#pathTo(cell) ?? this.#path);
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    this.#onMove(event);
    const drag = this.#drag;
    this.#drag = null;
    // A finger that slips off its tile and reaches no other has only tapped it.
    if (drag && !drag.hasMoved) this.#pick(drag.start);
    else if (drag && this.#path.length > 1) this.#submit();
  }

  #cancel() {
    if (this.#drag?.hasMoved) this.#select([]);
    this.#drag = null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const tile = /** @type {HTMLElement} */ (event.target);
    const row = this.#tiles.findIndex((tiles) => tiles.some((each) => each === tile));
    const cell = { row, col: [...(tile.parentElement?.children ?? [])].indexOf(tile) };
    if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key];
      const next = this.#tiles[cell.row + down]?.[cell.col + (this.#isMirrored ? -across : across)];
      if (next) {
        for (const stop of this.element.querySelectorAll('[tabindex="0"]'))
          stop.setAttribute("tabindex", "-1");
        next.tabIndex = 0;
        next.focus();
      }
    } else if (event.key === "Enter" && this.#winds && this.#path.length) this.#submit();
    else if (event.key === " " || event.key === "Enter") this.#pick(cell);
    else if (event.key === "Backspace") this.#select(this.#path.slice(0, -1));
    else if (event.key === "Escape") this.#select([]);
    else return;
    event.preventDefault();
  }

  /**
   * Picking the last cell again ends a winding word. Any second cell ends a straight word.
   * @param {Cell} cell
   */
  #pick(cell) {
    if (!this.#isOpen(cell)) return;
    const isAgain = isSame(cell, this.#path.at(-1));
    this.#select(this.#pathTo(cell) ?? [cell]);
    if (isAgain || (!this.#winds && this.#path.length > 1)) this.#submit();
  }

  /** @param {Cell} cell */
  #pathTo(cell) {
    const path = (this.#winds ? windingTo : straightTo)(this.#path, cell);
    return path?.every((each) => this.#isOpen(each)) ? path : null;
  }

  /** @param {Cell[]} path */
  #select(path) {
    const before = this.#word;
    for (const { row, col } of this.#path) this.#tiles[row][col].ariaSelected = "false";
    this.#path = path;
    for (const { row, col } of path) this.#tiles[row][col].ariaSelected = "true";
    if (this.#word !== before) this.#listeners.picking(this.#word);
  }

  #submit() {
    const [tiles, path] = [this.#picked, this.#path];
    this.#select([]);
    this.#listeners.picked(tiles, path);
  }

  get #picked() {
    return this.#path.map(({ row, col }) => this.#rows[row][col]);
  }

  get #word() {
    return wordOf(this.#picked);
  }

  /** @param {Cell} cell */
  #isOpen({ row, col }) {
    return (this.#rows[row]?.[col] ?? "#") !== "#";
  }

  /**
   * Returns the pointer's row and column, which are whole at the centre of a tile.
   * @param {PointerEvent} event
   */
  #pointAt({ clientX, clientY }) {
    const box = this.#overlay.getBoundingClientRect();
    const along = this.#isMirrored ? box.right - clientX : clientX - box.left;
    return {
      row: ((clientY - box.top) / box.height) * this.#rows.length - 0.5,
      col: (along / box.width) * this.#rows[0].length - 0.5,
    };
  }
}

/** @param {string[]} tiles */
export function wordOf(tiles) {
  return tiles.map((tile) => (tile.includes("/") ? `(${tile})` : tile)).join("");
}

/**
 * @param {HTMLElement} tile
 * @param {Premium} premium
 */
function markPremium(tile, { letter, word }) {
  const labels = [
    ...(letter > 1 ? [t("letterTimes", { times: letter })] : []),
    ...(word > 1 ? [t("wordTimes", { times: word })] : []),
  ];
  if (labels.length) tile.dataset.premium = labels.join(" ");
  tile.classList.toggle("word-premium", word > 1);
}

/**
 * @param {string} letters
 * @param {Map<string, number>} valueByLetter
 */
function tileFor(letters, valueByLetter) {
  const tile = make("div", { className: "tile", role: "gridcell", tabIndex: -1 });
  if (letters === "#") {
    return Object.assign(tile, {
      className: "tile blocked",
      ariaLabel: t("blocked"),
      ariaDisabled: "true",
    });
  }
  tile.style.setProperty("--length", String(letters.replace(/\p{Mn}/gu, "").length));
  tile.classList.toggle("wildcard", letters === "?");
  /** @param {string} side */
  const worth = (side) =>
    [...side].reduce((sum, letter) => sum + (valueByLetter.get(letter) ?? 0), 0);
  if (valueByLetter.size) tile.dataset.value = letters.split("/").map(worth).join("/");
  return Object.assign(tile, { textContent: letters, ariaSelected: "false" });
}
