// Opens the board that a link names, or else the tabs.

import { call } from "./api.js";
import { startCombos } from "./combos.js";
import { startDice } from "./dice.js";
import { find } from "./dom.js";
import { Game } from "./game.js";
import { locale, switchLocale, translate } from "./locale.js";
import { attempt } from "./requests.js";
import { load, save } from "./saved.js";
import { startSoup } from "./soup.js";

/** @type {Record<string, (panel: HTMLElement) => unknown>} */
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
  const panel = find(`#${chosen}`, HTMLElement);
  if (!started.has(chosen)) attempt(panel, () => TABS[chosen](panel));
  started.add(chosen);
}

/** The service says whether a restart may lose what it keeps. If it can't be asked, it may. */
async function warnIfNotDurable() {
  const health = await call("GET", "health").catch(() => null);
  for (const warning of document.querySelectorAll(".not-durable")) {
    warning.toggleAttribute("hidden", health?.durable === true);
  }
}

function startTabs() {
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

document.documentElement.lang = locale;
translate(document);
find("#locale", HTMLElement).addEventListener("click", switchLocale);
addEventListener("hashchange", () => location.reload());
// A form never leaves the page, even before its tab is ready.
find("main", HTMLElement).addEventListener("submit", (event) => event.preventDefault());

const token = location.hash.slice(1);
if (token) {
  const panel = find("#shared", HTMLElement);
  panel.hidden = false;
  const place = find(".play-area", HTMLElement, panel);
  attempt(place, () => Game.open(token, place));
} else {
  startTabs();
}
