// Opens the board that a link names, or else the tabs.

import { startCombos } from "./combos.js";
import { startDice } from "./dice.js";
import { find } from "./dom.js";
import { attempt } from "./forms.js";
import { Game } from "./game.js";
import { locale, switchLocale, translate } from "./locale.js";
import { load, save } from "./saved.js";
import { startSoup } from "./soup.js";

/** @type {Record<string, (panel: HTMLElement) => void>} */
const TABS = { dice: startDice, soup: startSoup, combos: startCombos };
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
  if (!started.has(chosen)) TABS[chosen](find(`#${chosen}`, HTMLElement));
  started.add(chosen);
}

function startTabs() {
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

document.documentElement.lang = locale;
translate(document);
find("#locale", HTMLElement).addEventListener("click", switchLocale);
addEventListener("hashchange", () => location.reload());

const token = location.hash.slice(1);
if (token) {
  const panel = find("#shared", HTMLElement);
  panel.hidden = false;
  attempt(panel, () => Game.open(token, find(".play-area", HTMLElement, panel)));
} else {
  startTabs();
}
