/** @file What every page does: fit the screen, ignore a second click, and hide one player's pages from the next. */

import "./drafts.js";
import { fetchWithin, linkTo } from "./dom.js";

const TIMEOUT_MS = 5000;

const root = document.documentElement;

/**
 * A phone's toolbars, and Safari's keyboard, lie over the page instead of making it shorter.
 * @returns {void}
 */
function measureVisibleHeight() {
  if (visualViewport?.scale === 1) root.style.setProperty("--visible", `${visualViewport.height}px`);
}

/**
 * On a quick line the next page is there for the second click, with some other button under it.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  const isSecondClick = event.detail > 1;
  const submitsForm = button?.form && button.type === "submit";
  if (isSecondClick && submitsForm && !button.matches("[data-repeats]")) event.preventDefault();
}

/**
 * Back can bring a page out of the browser's memory after its player has left.
 * @param {PageTransitionEvent} event
 */
async function reloadIfViewerChanged({ persisted }) {
  if (!persisted || root.dataset.viewer === undefined) return;
  root.style.visibility = "hidden";
  const response = await fetchWithin(TIMEOUT_MS, linkTo("/api/v1/me")).catch(() => null);
  const viewer = await response?.json();
  const viewerNow = viewer?.pupil ? `~${viewer.pupil.id}` : viewer?.name;
  if (viewerNow === root.dataset.viewer) root.style.visibility = "";
  else location.replace(location.pathname + location.search);
}

visualViewport?.addEventListener("resize", measureVisibleHeight);
measureVisibleHeight();
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("pageshow", reloadIfViewerChanged);
