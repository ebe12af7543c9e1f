// Offers the hints that a share allows. A share that allows none never loads this.

import { call, sharePath } from "./api.js";
import { make } from "./dom.js";
import { t } from "./locale.js";
import { attempt } from "./requests.js";
import { chips } from "./words.js";

const KINDS = ["tiles", "letters", "words"];

/**
 * @param {import("./game.js").Game} game
 * @param {string} allowed The share's `hints`.
 */
export function offerHints(game, allowed) {
  const { board, progress, token } = game;
  const place = game.part(".hints");
  /** @type {string | null} */
  let shownKind = null;
  let foundCount = progress.found.length;

  /** @param {string | null} kind */
  const show = async (kind) => {
    const found = progress.found.map(({ word }) => word);
    const hint = kind && (await call("POST", `${sharePath(token)}/hints`, { kind, found }));
    shownKind = kind;
    board.annotate(({ row, col }) =>
      hint?.uses?.[row][col] ? `${hint.starts[row][col]} · ${hint.uses[row][col]}` : "",
    );
    if (hint?.path) game.drawFinds(hint.path);
    place.replaceChildren(...(hint ? [inWords(hint)] : []));
  };

  for (const kind of KINDS.slice(0, KINDS.indexOf(allowed) + 1)) {
    game
      .addAction(t(`hint_${kind}`), () => show(kind === shownKind ? null : kind))
      .classList.add("hint");
  }
  // Counts and letters follow the game, but a whole word is given only when it is asked for.
  progress.follow(() => {
    const hasChanged = progress.found.length !== foundCount || progress.isFinished;
    foundCount = progress.found.length;
    if (!shownKind || !hasChanged) return;
    attempt(place, () => show(shownKind === "words" || progress.isFinished ? null : shownKind));
  });
}

/** @param {{left: number, word: string | null, words: {first_letter: string, length: number}[] | null}} hint */
function inWords({ left, word, words }) {
  if (!left) return t("noneLeft");
  if (!words) return word ? t("hintWord", { word }) : t("hintCounts");
  return chips(
    words.map(({ first_letter, length }) =>
      make("li", { dir: "auto" }, `${first_letter}… (${length})`),
    ),
  );
}
