/** @file What every page does: fit the screen, ignore a second click, and keep the last player's pages from the next. */

import "./drafts.js";
import { fetchWithin, linkTo } from "./dom.js";

const root = document.documentElement;

// A phone's toolbars, and Safari's keyboard, lie over the page instead of making it shorter.
function fit() {
  if (visualViewport?.scale === 1) root.style.setProperty("--visible", `${visualViewport.height}px`);
}
visualViewport?.addEventListener("resize", fit);
fit();

// On a quick line the next page is there for the second click, with some other button under it.
addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail > 1 && button?.form && button.type === "submit" && !button.matches("[data-repeats]"))
      event.preventDefault();
  },
  true,
);

// Back can bring a page out of the browser's memory after its player has left.
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted || root.dataset.viewer === undefined) return;
  root.style.visibility = "hidden";
  const me = await fetchWithin(5000, linkTo("/api/v1/me")).then(
    (response) => response.json(),
    () => ({}),
  );
  if (me.name === root.dataset.viewer) root.style.visibility = "";
  else location.replace(location.pathname + location.search);
});
