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

  const roll = async () => {
    await host.settle();
    const last = host.current && new Progress(host.current.token);
    if (last?.found.length && !last.isFinished && !confirm(t("confirmRoll"))) return;
    const language = field(form, "language").value;
    const size = Number(field(form, "size").value);
    const board = await call("POST", "boards", {
      language,
      size,
      dictionary: language,
      family_friendly: true,
      min_words: 4 * size,
    });
    await host.show(await share(board));
  };
  form.addEventListener("submit", once(form, roll));
  form.inert = false;
}
