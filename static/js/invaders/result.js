/** @file The dialog at the end of a game, which a player who is still firing must not dismiss. */

import { find, linkTo } from "../dom.js";

/** Fire counts as a choice only after it has been left alone for this long. */
const CALM_MS = 800;

export const dialog = find("#result", HTMLDialogElement);
export const remark = find("#remark", HTMLElement);
let lastFired = 0;
let isClickStray = false;

/** Notes a press of Fire, and says whether it follows another, or the end, too closely to be meant for the dialog. */
export function isStillFiring() {
  const before = lastFired;
  lastFired = performance.now();
  return lastFired - before < CALM_MS;
}

/** @param {View} view */
export function showResult({ id, outcome, score, wave, best, unranked_reason }) {
  if (!outcome || dialog.open) return;
  const remarks = [outcome === "won" ? "The sky is clear." : `You reached wave ${wave}.`];
  if (best) remarks.push(best.is_new ? `A new best at ${best.title}!` : `Your best at ${best.title} is ${best.score}.`);
  if (unranked_reason) remarks.push(`This game is unranked. ${unranked_reason}`);
  find("#verdict", HTMLElement).textContent = outcome === "won" ? "Victory" : "Game over";
  find("#final-score", HTMLElement).textContent = String(score);
  remark.textContent = remarks.join(" ");
  find("#watch", HTMLAnchorElement).href = linkTo(`/invaders/replays/${id}`);
  lastFired = performance.now();
  dialog.showModal();
}

dialog.addEventListener("keydown", ({ code }) => {
  isClickStray = code === "Space" && isStillFiring();
});
dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = find("#trigger", HTMLElement).getBoundingClientRect();
  isClickStray = left < x && x < right && top < y && y < bottom && isStillFiring();
});
dialog.addEventListener(
  "click",
  (event) => {
    if (!isClickStray) return;
    isClickStray = false;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
