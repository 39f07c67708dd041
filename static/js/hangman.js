/** @file Hangman without page loads: typing a letter guesses it. */

import { find } from "./dom.js";
import { isOffered, onLetter } from "./letters.js";
import { adopt, enqueueOnBoard, onSubmit, post } from "./moves.js";

const PHRASE = '[name="phrase"]';

const phraseField = () => /** @type {HTMLInputElement?} */ (document.querySelector(PHRASE));
const partsDrawn = () => document.querySelectorAll(".parts > *").length;

/** @param {Record<string, string>} fields */
async function play(fields) {
  if (fields.letter && !isOffered(fields.letter)) return;
  const page = await post(fields);
  if (!page) return;
  const [focus, parts] = [document.activeElement, partsDrawn()];
  const place = [...document.querySelectorAll("#moves button")].indexOf(/** @type {Element} */ (focus));
  const typed = phraseField()?.value;
  adopt(page, "slate", "message", "moves");
  // A screen reader says the hint when it appears, and not again after each guess.
  if (page.getElementById("spoken-hint")?.textContent !== find("#spoken-hint", HTMLElement).textContent)
    adopt(page, "spoken-hint");
  const field = phraseField();
  if (field && typed && typed !== fields.phrase) field.value = typed;
  find("#slate", HTMLElement).classList.toggle("fresh", partsDrawn() > parts);
  // Someone who is tabbing through the keys goes on from where they were.
  const later = place < 0 ? [] : [...document.querySelectorAll("#moves button")].slice(fields.action ? 0 : place);
  const resumed = focus?.matches(PHRASE) ? field : null;
  const next =
    resumed ?? document.querySelector("#moves [autofocus]") ?? later.find((button) => button.matches(":enabled"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

onSubmit((fields, { isEcho }) => (isEcho ? undefined : enqueueOnBoard(() => play(fields))));

onLetter((letter) => enqueueOnBoard(() => play({ letter })));
