// The dice tab.

import { call } from "./api.js";
import { find, make } from "./dom.js";
import { field, onSubmit, remember } from "./forms.js";
import { Host } from "./host.js";
import { LANGUAGES, offerLanguages } from "./languages.js";
import { t } from "./locale.js";
import { load, save } from "./saved.js";

const MOST_MISSED = 60;

/** @param {HTMLElement} panel */
export function startDice(panel) {
  const form = find("form", HTMLFormElement, panel);
  offerLanguages(
    field(form, "language"),
    LANGUAGES.filter((each) => each.word_count && each.has_offensive_words),
  );
  remember(form);
  const host = new Host(panel, (game, id) => {
    const ended = load("missed");
    if (ended?.id === id) showMissed(game, ended);
    game.addAction(t("finish"), async () => {
      /** @type {{common_count: number | null, words: {word: string, common: boolean | null}[]}} */
      const solved = await call("POST", `boards/${id}/solve`, {});
      const words = solved.words
        .filter(
          ({ word, common }) => common !== false && !game.found.some((each) => each.word === word),
        )
        .map(({ word }) => word);
      const missed = { id, words, heading: solved.common_count === null ? "missedAny" : "missed" };
      save("missed", missed);
      showMissed(game, missed);
    });
  });
  onSubmit(form, async () => {
    const language = field(form, "language").value;
    const size = Number(field(form, "size").value);
    await host.play(
      await call("POST", "boards", {
        language,
        size,
        dictionary: language,
        family_friendly: true,
        min_words: 4 * size,
      }),
    );
  });
}

/**
 * @param {import("./game.js").Game} game
 * @param {{words: string[], heading: string}} missed
 */
function showMissed(game, { words, heading }) {
  game.end();
  const items = words.slice(0, MOST_MISSED).map((word) => make("li", {}, word));
  game
    .part(".missed")
    .replaceChildren(
      make("h2", {}, `${t(heading)}: ${words.length}`),
      make("ul", { className: "words" }, ...items),
    );
}
