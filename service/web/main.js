// Opens the board that a link names, or else the tabs.
// It imports nothing at its top, so that it still runs and says so if another file fails to load.

const token = location.hash.slice(1);
// The board is asked for now, so that it travels with the code that will show it.
const shared = token
  ? fetch(new URL(`../shares/${encodeURIComponent(token)}`, import.meta.url), {
      signal: AbortSignal.timeout(30_000),
    })
  : undefined;
shared?.catch(() => {}); // The game reports it.

async function start() {
  for (const link of document.querySelectorAll("link[rel=stylesheet]")) {
    const { sheet } = /** @type {HTMLLinkElement} */ (link);
    if (!sheet?.cssRules.length) throw new Error("A style sheet is missing.");
  }
  const [{ find }, { locale, switchLocale, translate }, { attempt }, { Game }, tabs] =
    await Promise.all([
      import("./dom.js"),
      import("./locale.js"),
      import("./requests.js"),
      import("./game.js"),
      token ? null : import("./tabs.js"),
    ]);
  document.documentElement.lang = locale;
  translate(find("header", HTMLElement));
  find("#locale", HTMLElement).addEventListener("click", switchLocale);
  // A form never leaves the page, even before its tab is ready.
  find("main", HTMLElement).addEventListener("submit", (event) => event.preventDefault());
  if (tabs) return tabs.startTabs();
  const place = find("#shared", HTMLElement);
  const early = [shared]; // A second try asks again.
  place.hidden = false;
  await attempt(place, () => Game.open(token, place, early.pop()));
}

addEventListener("hashchange", () => location.reload());
document.querySelector("#failed button")?.addEventListener("click", () => location.reload());
start()
  .catch((error) => {
    console.warn(error);
    document.querySelector("#failed")?.removeAttribute("hidden");
    document.querySelector("#failed")?.setAttribute("role", "alert");
  })
  .finally(() => document.querySelector("#loading")?.remove());
