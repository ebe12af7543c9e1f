// The dice tab.

import { call } from "./api.js";
import { find } from "./dom.js";
import { field, remember } from "./forms.js";
import { Host, share } from "./host.js";
import { fetchLanguages, offerLanguages } from "./languages.js";
import { t } from "./locale.js";
import { Progress } from "./progress.js";
import { once } from "./requests.js";

/** @param {HTMLElement} panel */
export async function start(panel) {
  const form = find("form", HTMLFormElement, panel);
  const languages = await fetchLanguages();
  offerLanguages(
    field(form, "language"),
    languages.filter((each) => each.word_count && each.has_offensive_words),
  );
  remember(form);
  const host = new Host(panel);

  /** @param {number} agreedTo How many finds the player has already agreed to leave. */
  const findsToLeave = async (agreedTo) => {
    await host.settle();
    const last = host.current && new Progress(host.current.token);
    const count = last && !last.isFinished ? last.found.length : 0;
    return count <= agreedTo || confirm(t("confirmRoll")) ? count : null;
  };
  const roll = async () => {
    const agreedTo = await findsToLeave(0);
    if (agreedTo === null) return;
    const language = field(form, "language").value;
    const size = Number(field(form, "size").value);
    const board = await call("POST", "boards", {
      language,
      size,
      dictionary: language,
      family_friendly: true,
      min_words: 4 * size,
    });
    const hosted = await share(board);
    // A word may have been entered while the dice were on their way.
    if ((await findsToLeave(agreedTo)) !== null) await host.show(hosted);
  };
  form.addEventListener("submit", once(form, roll));
  form.inert = false;
}
