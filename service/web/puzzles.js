// Your puzzles, to play, print, link, rename, renew or delete.
// They are those that this browser made and, if there is an API key, all that the service lists.

import { call, isProblem, query, sharePath } from "./api.js";
import { button, download, find, make } from "./dom.js";
import { copyLink, Host, share } from "./host.js";
import { dateOf, t } from "./locale.js";
import { fileName, generate, PAPER } from "./making.js";
import { hasEnded, Mistake } from "./problems.js";
import { Progress } from "./progress.js";
import { attempt, once } from "./requests.js";
import { follow, load, loadAll, save } from "./saved.js";

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} [token] One that only the service lists has none yet.
 * @property {string} name
 * @property {string} created_at
 * @property {string} expires_at
 * @property {number} [height]
 * @property {number} [width]
 * @property {{words: string[]}} [order] What it was generated from, with its seed.
 * @property {boolean} [hasEnded]
 */

// Boards last 60 days, so that a link sent to a class still works next month.
export const TTL_SECONDS = 60 * 24 * 60 * 60;

const PAGE_SIZE = 50;

export class Puzzles {
  #host;
  #card;
  /** @type {Map<string, any>} The boards that the service has listed, by id. */
  #listed = new Map();
  /** @type {Map<string, {shown: string, line: HTMLElement}>} */
  #lines = new Map();

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#host = new Host(panel, (game, { id }) =>
      game.addAction(t("download"), () => this.#checking(this.#puzzle(id), downloadSheet)),
    );
    this.#card = find("#puzzles", HTMLElement, panel);
    follow("puzzle:", () => this.#show());
    this.#show();
    attempt(this.#card, () => this.#list(false), "list");
    attempt(this.#card, () => this.#checkLinks());
  }

  /**
   * @param {any} board As the service answered it.
   * @param {{words: string[]}} [order]
   */
  async add(board, order) {
    await this.#host.settle();
    const hosted = await share(board).catch(async (error) => {
      // Nobody can play a board that has no list of words, so it should not take up room.
      if (isProblem(error, "unknown_dictionary")) await call("DELETE", `boards/${board.id}`);
      throw error;
    });
    this.#keep(board, { token: hosted.token, order });
    await this.#host.show(hosted);
    attempt(this.#card, () => this.#list(false), "list"); // There may be a key by now.
  }

  /**
   * @param {boolean} mayAskForKey
   * @param {string | null} cursor
   */
  async #list(mayAskForKey, cursor = null) {
    /** @type {(label: string, next: string | null) => HTMLElement[]} */
    const offer = (label, next) => [
      button(
        t(label),
        once(this.#card, () => this.#list(true, next), "list"),
      ),
    ];
    let more;
    try {
      const path = `boards?${query({ limit: PAGE_SIZE, cursor })}`;
      const { boards, next_cursor } = await call("GET", path, undefined, { mayAskForKey });
      for (const board of boards) if (board.kind !== "dice") this.#listed.set(board.id, board);
      await Promise.allSettled([...this.#listed.keys()].map((id) => this.#name(id)));
      more = next_cursor ? offer("showMore", next_cursor) : [];
    } catch (error) {
      if (!isProblem(error, "keys_required", "unauthorized")) throw error;
      more = error.status === 401 ? offer("listAll", null) : [];
    }
    find(".more", HTMLElement, this.#card).replaceChildren(...more);
    this.#show();
  }

  /**
   * The service lists no words, so a puzzle with no title is fetched for its first few.
   * @param {string} id
   */
  async #name(id) {
    const listed = this.#listed.get(id);
    if (listed.title || listed.name || load(`puzzle:${id}`)) return;
    listed.name = nameOf(await call("GET", `boards/${id}`));
  }

  /** Finds out which of this browser's puzzles have ended. */
  async #checkLinks() {
    const { current } = this.#host;
    if (current && !load(`puzzle:${current.id}`) && (await isLive(current.token))) {
      // Release 1.1 kept only the last puzzle, and no list.
      this.#keep(await call("GET", `boards/${current.id}`), { token: current.token });
    }
    for (const puzzle of loadAll("puzzle:")) {
      if (
        puzzle.token &&
        !puzzle.hasEnded &&
        !this.#listed.has(puzzle.id) &&
        !(await isLive(puzzle.token))
      ) {
        save(`puzzle:${puzzle.id}`, { ...puzzle, hasEnded: true });
      }
    }
  }

  /**
   * What the service lists is newer than what the browser has.
   * @param {string} id
   * @returns {Puzzle}
   */
  #puzzle(id) {
    const [saved, listed] = [load(`puzzle:${id}`), this.#listed.get(id)];
    const name = listed?.title || saved?.name || listed?.name || t("untitled");
    return { ...saved, ...listed, id, name, hasEnded: !listed && saved?.hasEnded };
  }

  /**
   * @param {any} board
   * @param {Partial<Puzzle>} others
   */
  #keep(board, others = {}) {
    const { id, title, height, width, created_at, expires_at } = board;
    const fields = { id, name: nameOf(board), height, width, created_at, expires_at };
    if (this.#listed.has(id)) this.#listed.set(id, { ...fields, title });
    save(`puzzle:${id}`, { ...load(`puzzle:${id}`), ...fields, ...others });
  }

  /** A line that has not changed is kept, with any link or error that it shows. */
  #show() {
    const ids = new Set([...loadAll("puzzle:").map(({ id }) => id), ...this.#listed.keys()]);
    const puzzles = [...ids].map((id) => this.#puzzle(id));
    puzzles.sort((one, other) => Date.parse(other.created_at) - Date.parse(one.created_at));
    const lines = puzzles.map((puzzle) => {
      const { id, name, expires_at } = puzzle;
      const shown = JSON.stringify([name, expires_at, puzzle.hasEnded]);
      if (this.#lines.get(id)?.shown !== shown)
        this.#lines.set(id, { shown, line: this.#line(puzzle) });
      return this.#lines.get(id)?.line ?? "";
    });
    this.#card.hidden = !lines.length && !this.#card.querySelector(".more button");
    find("ul", HTMLElement, this.#card).replaceChildren(...lines);
  }

  /** @param {Puzzle} puzzle */
  #line({ id, name, order, height, width, created_at, expires_at, hasEnded }) {
    const actions = make("div", { className: "row" });
    /** @type {(label: string, action: (puzzle: Puzzle) => Promise<unknown>) => void} */
    const offer = (label, action) =>
      actions.append(
        button(
          t(label),
          once(actions, () => this.#checking(this.#puzzle(id), action)),
        ),
      );
    if (!hasEnded) {
      offer("play", async (puzzle) => this.#host.show(await this.#hosted(puzzle)));
      offer("download", downloadSheet);
      offer("copyLink", async (puzzle) => copyLink(await this.#hosted(puzzle), actions));
      offer("rename", (puzzle) => this.#rename(puzzle));
      offer("renew", async () =>
        this.#keep(await call("PATCH", `boards/${id}`, { ttl_seconds: TTL_SECONDS })),
      );
    } else if (order) {
      offer("makeAgain", async (puzzle) => {
        await this.add(await generate(order, [], TTL_SECONDS), order);
        this.#forget(puzzle);
      });
    }
    offer("delete", (puzzle) => this.#delete(puzzle));
    const made = height && width ? [t("madeOn", { height, width, date: dateOf(created_at) })] : [];
    const lasts = hasEnded ? t("puzzleEnded") : t("lastsUntil", { date: dateOf(expires_at) });
    const about = make("small", {}, [...made, lasts].join(" · "));
    return make("li", {}, make("b", { dir: "auto" }, name), " ", about, actions);
  }

  /**
   * The service keeps no tokens, so a puzzle from another browser gets a link of its own.
   * @param {Puzzle} puzzle
   */
  async #hosted({ id, token }) {
    if (token && (await isLive(token))) return { id, token };
    const board = await call("GET", `boards/${id}`);
    const hosted = await share(board);
    this.#keep(board, { token: hosted.token });
    return hosted;
  }

  /** @param {Puzzle} puzzle */
  async #rename({ id, name }) {
    const title = prompt(t("newTitle"), name);
    if (title === null || title === name) return;
    const { order } = this.#puzzle(id);
    const board = await call("PATCH", `boards/${id}`, { title: title.trim() || null });
    this.#keep(board, { order: order && Object.assign(order, { title: board.title }) });
    if (this.#host.current?.id === id) await this.#host.show(this.#host.current);
  }

  /** @param {Puzzle} puzzle */
  async #delete(puzzle) {
    if (!confirm(t("confirmDelete", { name: puzzle.name }))) return;
    if (!puzzle.hasEnded) await call("DELETE", `boards/${puzzle.id}`);
    this.#forget(puzzle);
  }

  /** @param {Puzzle} puzzle */
  #forget({ id, token }) {
    if (this.#host.current?.id === id) this.#host.show(null);
    this.#listed.delete(id);
    save(`puzzle:${id}`, null);
    if (token) new Progress(token).clear();
  }

  /**
   * Runs the action. If its board is not found, only the link can tell whether it has ended,
   * because one key can't see the boards of another.
   * @param {Puzzle} puzzle
   * @param {(puzzle: Puzzle) => Promise<unknown>} action
   */
  async #checking(puzzle, action) {
    try {
      await action(puzzle);
    } catch (error) {
      if (!hasEnded(error)) throw error;
      if (await isLive(puzzle.token)) throw new Mistake(t("otherKey"));
      this.#listed.delete(puzzle.id);
      save(`puzzle:${puzzle.id}`, { ...puzzle, hasEnded: true });
      throw error;
    }
  }
}

/** @param {{title: string | null, words: {text: string}[], rows: string[][]}} board */
function nameOf({ title, words, rows }) {
  const firstWords = words.slice(0, 4).map(({ text }) => text);
  return title || firstWords.join(", ") || `${rows[0].join("")}…`;
}

/** @param {Puzzle} puzzle */
async function downloadSheet({ id, name }) {
  const sheet = await call("GET", `boards/${id}/sheet?solution=true&paper=${PAPER}`);
  download(sheet, fileName(`${name} ${id.slice(0, 4)}`));
}

/** @param {string | undefined} token */
async function isLive(token) {
  try {
    return Boolean(token && (await call("GET", sharePath(token))));
  } catch (error) {
    if (!hasEnded(error)) throw error;
    return false;
  }
}
