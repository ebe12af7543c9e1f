// Plays one shared board. It needs only the share's token, and has no answers until it is finished.

import { answerIn, call, isProblem, sharePath } from "./api.js";
import { Board, wordOf } from "./board.js";
import { button, find, make } from "./dom.js";
import { Guesses } from "./guesses.js";
import { dateOf, t, translate } from "./locale.js";
import { hasEnded } from "./problems.js";
import { Progress } from "./progress.js";
import { attempt, dismissError, once } from "./requests.js";
import { chips, isSolved, listOf, missedList, scoreOf, waysOf } from "./words.js";

/** @typedef {import("./selection.js").Cell} Cell */

const MOST_ANSWERS = 100_000;
const MOST_COLUMNS_ON_A_PHONE = 14;

export class Game {
  #shared;
  #guesses;
  #isShownFinished = false;
  /** @type {{word: string, common: boolean | null}[] | null} */
  #answers = null;
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();

  /**
   * If the share has ended, it says so, and shows the words that were entered on it.
   * @param {string} token
   * @param {Element} place The element to show the game in.
   * @param {Promise<Response>} [asked] The request for the share, if it is under way.
   */
  static async open(token, place, asked) {
    try {
      const game = new Game(token, await (asked?.then(answerIn) ?? call("GET", sharePath(token))));
      place.replaceChildren(game.element);
      return game;
    } catch (error) {
      if (!hasEnded(error)) throw error;
      const progress = new Progress(token);
      const words = progress.found.map(({ word }) => make("li", {}, word));
      const found = words.length ? [t("youHadFound"), chips(words)] : [];
      const notice = make("p", { role: "alert" }, t("ended"));
      place.replaceChildren(
        make("div", { className: "card" }, notice, ...found, unjudgedIn(progress)),
      );
      return null;
    }
  }

  /**
   * @param {string} token
   * @param {any} shared The answer of GET /shares/{token}.
   */
  constructor(token, shared) {
    this.token = token;
    this.#shared = shared;
    this.progress = new Progress(token);
    this.#guesses = new Guesses(token, shared, this.progress);
    const parts = document.importNode(find("#game", HTMLTemplateElement).content, true);
    this.element = find(".game", HTMLElement, parts);
    translate(this.element);
    this.board = new Board(shared, {
      picking: (text) => this.progress.isFinished || this.say({ text }),
      picked: (tiles, path) => this.#pick(tiles, path),
    });
    this.part(".board-place").append(this.board.element);
    this.#explain();
    const form = find("form", HTMLFormElement, this.element);
    form.hidden = shared.kind === "puzzle";
    form.addEventListener("submit", () => {
      const word = find("input", HTMLInputElement, form).value.trim();
      form.reset();
      if (word) this.#guess({ word });
    });
    if (shared.kind === "puzzle") this.addAction(t("playAgain"), () => this.#playAgain());
    else this.addAction(t("finish"), () => this.#finish()).classList.add("finish");
    if (shared.rows[0].length > MOST_COLUMNS_ON_A_PHONE) this.#offerZoom();
    if (shared.hints !== "none") {
      attempt(this.part(".hints"), async () => {
        (await import("./hints.js")).offerHints(this, shared.hints);
      });
    }
    this.progress.follow(() => this.#show());
    this.#show();
    if (this.progress.unjudged.length) this.#sendGuesses();
    addEventListener("online", () => this.element.isConnected && this.#sendGuesses());
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, HTMLElement, this.element);
  }

  /** @param {import("./guesses.js").Verdict} verdict */
  say({ text, tone }) {
    Object.assign(this.part(".verdict"), { textContent: text, className: `verdict ${tone ?? ""}` });
  }

  /**
   * @param {string} label
   * @param {() => unknown} action
   */
  addAction(label, action) {
    const actions = this.part(".actions");
    return actions.appendChild(button(label, once(actions, action)));
  }

  /** Has every word judged that was entered in any tab. If that fails, it throws. */
  settle() {
    const send = () => this.#guesses.send((verdict) => this.#tell(verdict));
    this.#sending = this.#sending.then(send, send);
    return this.#sending;
  }

  /** @param {Cell[]} [hinted] */
  drawFinds(hinted) {
    const paths = this.progress.found.map((each) => each.path).concat(hinted ? [hinted] : []);
    this.board.draw(this.#shared.kind === "dice" ? paths.slice(-1) : paths);
  }

  #explain() {
    const { title, mode, rows, premiums } = this.#shared;
    Object.assign(this.part(".title"), { textContent: title, hidden: !title });
    this.part(".ways").textContent = waysOf(this.#shared);
    const help = [
      mode === "adjacency" ? "helpWinding" : "helpStraight",
      ...(premiums.length ? ["helpPremiums"] : []),
      ...(/[?/]/.test(rows.join()) ? ["helpChoices"] : []),
    ];
    this.part(".help").textContent = help.map((name) => t(name)).join(" ");
  }

  #offerZoom() {
    const zoom = button(t("largerLetters"), () => {
      const isZoomed = this.element.classList.toggle("zoomed");
      zoom.textContent = t(isZoomed ? "wholeGrid" : "largerLetters");
      this.say({ text: isZoomed ? t("tapEnds") : "" });
    });
    zoom.classList.add("zoom");
    this.part(".tally").append(zoom);
  }

  /**
   * Only the player knows what a wildcard stands for, so the game asks.
   * @param {string[]} tiles
   * @param {Cell[]} path
   */
  #pick(tiles, path) {
    const wildcards = tiles.filter((tile) => tile === "?").length;
    const input = make("input", { autocapitalize: "characters", autocomplete: "off", size: 3 });
    const label = make("label", {}, t("whichLetter", { word: wordOf(tiles) }), input);
    this.part(".wildcards").replaceChildren(...(wildcards ? [label] : []));
    if (!wildcards) return this.#guess({ word: wordOf(tiles), path, tiles });
    const take = () => {
      const letters = input.value.toLocaleUpperCase(this.#shared.language).match(/\p{L}\p{M}*/gu);
      if (!letters || letters.length < wildcards || !label.isConnected) return;
      label.remove();
      this.#pick(
        tiles.map((tile) => (tile === "?" ? (letters.shift() ?? "") : tile)),
        path,
      );
    };
    // A phone's keyboard composes every letter, but a dead key's accent is no letter yet.
    input.addEventListener("input", take);
    input.addEventListener("keydown", ({ key }) => key === "Escape" && label.remove());
    input.focus({ preventScroll: true });
  }

  /** @param {import("./guesses.js").Guess} guess */
  #guess(guess) {
    if (this.progress.isFinished) return;
    this.#guesses.add(guess);
    this.part(".wildcards").replaceChildren();
    this.say({ text: `${guess.word.toLocaleUpperCase(this.#shared.language)}…` });
    this.#sendGuesses();
  }

  #sendGuesses() {
    return attempt(this.part(".entry"), async () => {
      try {
        await this.settle();
      } finally {
        this.#showUnjudged();
      }
    });
  }

  /** @param {import("./guesses.js").Verdict} verdict */
  #tell({ text, tone }) {
    const isLast = tone === "good" && isSolved(this.#shared, this.progress.found);
    this.say({ text: isLast ? `${text} ${t("allFound")}` : text, tone });
  }

  async #finish() {
    if (!confirm(t("confirmFinish"))) return;
    dismissError(this.part(".entry"));
    await this.settle(); // Words that were on their way still count.
    this.progress.finish();
    await attempt(this.part(".missed"), () => {}, "wait"); // Its turn comes after the answers.
    this.part(".missed").scrollIntoView({ block: "nearest" });
  }

  #playAgain() {
    const { found, unjudged } = this.progress;
    const isInPlay = (found.length || unjudged.length) && !isSolved(this.#shared, found);
    if (isInPlay && !confirm(t("confirmPlayAgain"))) return;
    this.progress.clear();
    this.say({ text: "" });
  }

  #show() {
    const { found, isFinished } = this.progress;
    this.drawFinds();
    this.part(".score").textContent = scoreOf(this.#shared, found);
    const list = this.part(".list");
    const { scrollTop } = list;
    list.replaceChildren(listOf(this.#shared, found));
    list.scrollTop = scrollTop;
    if (!this.part(".entry").ariaBusy) this.#showUnjudged();
    this.#showMissed();
    if (!isFinished || this.#isShownFinished) return;
    this.#isShownFinished = true;
    this.element.classList.add("finished");
    this.board.element.inert = this.part("form").inert = true;
    this.say({ text: t("finished") });
    attempt(this.part(".missed"), () => this.#fetchAnswers());
  }

  #showUnjudged() {
    this.part(".unjudged").replaceChildren(unjudgedIn(this.progress));
    if (!this.progress.unjudged.length) dismissError(this.part(".entry")); // Another tab sent them.
  }

  /** A word may still be judged after the finish, if another tab had just taken it. */
  #showMissed() {
    const missed = this.#answers?.filter(({ word }) => !this.progress.has(word));
    if (missed) this.part(".missed").replaceChildren(...missedList(missed, this.#shared.language));
  }

  async #fetchAnswers() {
    const { answers_at } = this.#shared;
    const path = `${sharePath(this.token)}/answers?limit=${MOST_ANSWERS}`;
    try {
      this.#answers = (await call("GET", path)).words;
      this.#showMissed();
    } catch (error) {
      if (!isProblem(error, "answers_hidden", "unknown_dictionary")) throw error;
      const isLater = error.code === "answers_hidden" && answers_at;
      const text = isLater ? t("answersFrom", { date: dateOf(answers_at) }) : t("noAnswers");
      this.part(".missed").replaceChildren(make("p", {}, text));
    }
  }
}

/** @param {Progress} progress */
function unjudgedIn({ unjudged }) {
  const words = unjudged.map(({ word }) => word).join(", ");
  return words && t("unjudged", { words });
}
