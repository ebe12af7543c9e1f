// Shares a new board, opens the share for its maker, and offers the link for other players.

import { call, sharePath } from "./api.js";
import { find, make } from "./dom.js";
import { Game } from "./game.js";
import { t } from "./locale.js";
import { hasEnded } from "./problems.js";
import { Progress } from "./progress.js";
import { attempt } from "./requests.js";
import { follow, load, save } from "./saved.js";

/** @typedef {{id: string, token: string}} Hosted */

export class Host {
  #item;
  #place;
  #prepare;
  #opening;
  /** @type {Game | null} */
  #game = null;

  /**
   * Shows the panel's board, whichever tab made it.
   * @param {HTMLElement} panel
   * @param {(game: Game, hosted: Hosted) => void} [prepare] Adds what only the maker can do.
   */
  constructor(panel, prepare) {
    this.#item = `board:${panel.id}`;
    this.#place = find(".play-area", HTMLElement, panel);
    this.#prepare = prepare;
    this.#opening = this.#open();
    follow(this.#item, () => {
      this.#opening = this.#open();
    });
  }

  /** @returns {Hosted | null} */
  get current() {
    return load(this.#item);
  }

  /** @param {Hosted | null} hosted */
  async show(hosted) {
    save(this.#item, hosted && { id: hosted.id, token: hosted.token });
    await this.#opening;
    if (hosted) this.#place.scrollIntoView({ block: "start" });
  }

  /** Has the waiting words judged, before their board is replaced. If that fails, it throws. */
  async settle() {
    await this.#opening;
    if (!this.current || !new Progress(this.current.token).unjudged.length) return;
    if (!this.#game) await this.#openGame();
    await this.#game?.settle().catch((error) => {
      if (!hasEnded(error)) throw error;
    });
  }

  #open() {
    return attempt(this.#place, () => this.#openGame());
  }

  async #openGame() {
    const hosted = this.current;
    // The old board must not stay in play, even if the new one fails to come.
    if (this.#game?.token !== hosted?.token || !hosted) this.#place.replaceChildren();
    this.#game = null;
    const game = hosted && (await Game.open(hosted.token, this.#place));
    if (!game) return;
    this.#game = game;
    this.#prepare?.(game, hosted);
    game.addAction(t("copyLink"), () => copyLink(hosted, game.part(".actions")));
  }
}

/**
 * Players of dice may have hints, and the answers at once. A word soup may be homework.
 * @param {{id: string, kind: string}} board
 * @returns {Promise<Hosted>}
 */
export async function share({ id, kind }) {
  const order = kind === "dice" ? { answers_at: new Date(0).toISOString(), hints: "words" } : {};
  const { token } = await call("POST", `boards/${id}/shares`, order);
  return { id, token };
}

/**
 * @param {Hosted} hosted
 * @param {HTMLElement} place The element to show the link in.
 */
export async function copyLink({ token }, place) {
  place.querySelector(".link")?.remove();
  await call("GET", sharePath(token)); // This fails if the link is dead.
  const link = make("input", { readOnly: true, value: new URL(`#${token}`, location.href).href });
  const note = make("span", { role: "status" });
  place.append(make("label", { className: "link" }, make("span", {}, t("link")), link, note));
  link.select();
  // Without HTTPS there is no clipboard, and the link is left selected.
  await navigator.clipboard?.writeText(link.value).then(
    () => note.append(t("copied")),
    () => {},
  );
}
