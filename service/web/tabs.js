// The tabs. Each loads its own code when it is first shown.

import { call } from "./api.js";
import { find } from "./dom.js";
import { addMessages, translate } from "./locale.js";
import { attempt } from "./requests.js";
import { load, save } from "./saved.js";
import { TAB_MESSAGES } from "./tab_messages.js";

/** @type {Record<string, () => Promise<{start(panel: HTMLElement): unknown}>>} */
const TABS = {
  dice: () => import("./dice.js"),
  soup: () => import("./soup.js"),
  combos: () => import("./combos.js"),
};
const NAMES = Object.keys(TABS);
const started = new Set();

/** @param {string} chosen */
function showTab(chosen) {
  save("tab", chosen);
  for (const name of NAMES) {
    const isChosen = name === chosen;
    Object.assign(find(`#${name}-tab`, HTMLElement), {
      ariaSelected: String(isChosen),
      tabIndex: isChosen ? 0 : -1,
    });
    find(`#${name}`, HTMLElement).hidden = !isChosen;
  }
  const panel = find(`#${chosen}`, HTMLElement);
  if (!started.has(chosen)) startTab(chosen, panel);
  started.add(chosen);
}

/**
 * @param {string} name
 * @param {HTMLElement} panel
 */
function startTab(name, panel) {
  let hasFailedToLoad = false;
  attempt(panel, async () => {
    // A browser remembers that a module failed, until the page is loaded again.
    if (hasFailedToLoad) return location.reload();
    hasFailedToLoad = true;
    const tab = await TABS[name]();
    hasFailedToLoad = false;
    await tab.start(panel);
  });
}

/** The service says whether a restart may lose what it keeps. If it can't be asked, it may. */
async function warnIfNotDurable() {
  const health = await call("GET", "health").catch(() => null);
  for (const warning of document.querySelectorAll(".not-durable")) {
    warning.toggleAttribute("hidden", health?.durable === true);
  }
}

export function startTabs() {
  addMessages(TAB_MESSAGES);
  translate(document);
  warnIfNotDurable();
  find("[role=tablist]", HTMLElement).hidden = false;
  NAMES.forEach((name, at) => {
    const tab = find(`#${name}-tab`, HTMLElement);
    tab.addEventListener("click", () => showTab(name));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = NAMES[(at + NAMES.length + (key === "ArrowLeft" ? -1 : 1)) % NAMES.length];
      showTab(next);
      find(`#${next}-tab`, HTMLElement).focus();
    });
  });
  showTab(NAMES.includes(load("tab")) ? load("tab") : NAMES[0]);
}
