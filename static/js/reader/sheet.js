/** @file Brings the story's text, its other windows and its map up to date, for its reader or for a follower. */

import { find } from "../dom.js";
import { morphChildren } from "../morph.js";

export const transcript = find("#transcript", HTMLElement);
const leaf = find("#leaf", HTMLElement);

/** @type {(turn: Element | null) => number} */
function versionOf(turn) {
  return Number(turn?.getAttribute("data-version"));
}

/**
 * Changes only what differs, so that a timer takes no button from under a finger.
 * @type {(page: Document, ...ids: string[]) => void}
 */
export function morphFrom(page, ...ids) {
  for (const id of ids) morphChildren(find(`#${id}`, HTMLElement), find(`#${id}`, HTMLElement, page));
}

/**
 * Shows a turn from its start, however long it is.
 * @param {Element | null} turn
 */
function scrollToTurn(turn) {
  if (turn) leaf.scrollTop += turn.getBoundingClientRect().top - leaf.getBoundingClientRect().top;
}

/** @returns {void} */
function centreMap() {
  const map = document.getElementById("map");
  const here = map?.querySelector(".here")?.getBoundingClientRect();
  if (!map || !here) return;
  const frame = map.getBoundingClientRect();
  map.scrollBy(
    (here.left + here.right - frame.left - frame.right) / 2,
    (here.top + here.bottom - frame.top - frame.bottom) / 2,
  );
}

/** @param {Document} page */
export function showSheet(page) {
  // Only what is new is added, so that a screen reader says only that.
  const shownVersion = versionOf(transcript.lastElementChild);
  const turns = Array.from(page.querySelectorAll("#transcript article"));
  const newTurns = turns.filter((turn) => versionOf(turn) > shownVersion);
  morphFrom(page, "upper", "above", "beside", "atlas");
  if (newTurns.length === 0) return;

  if (newTurns[0].hasAttribute("data-clears")) transcript.replaceChildren();
  transcript.append(...newTurns);
  scrollToTurn(newTurns[0]);
  centreMap();
}

leaf.classList.add("scripted");
scrollToTurn(transcript.lastElementChild);
centreMap();
addEventListener("hashchange", centreMap);
