/** @file Hangman without page loads: typing a letter guesses it. */

import { find, updateFrom } from "./dom.js";
import { canGuess, onLetter } from "./letters.js";
import { enqueueOnBoard, onSubmit, post } from "./moves.js";

const PHRASE_FIELD = '[name="phrase"]';

/** @returns {HTMLInputElement | null} */
function phraseField() {
  return document.querySelector(PHRASE_FIELD);
}

/** @returns {Element[]} */
function moveButtons() {
  return Array.from(document.querySelectorAll("#moves button"));
}

/** @returns {number} How many parts of the figure are drawn. */
function countParts() {
  return document.querySelectorAll(".parts > *").length;
}

/**
 * @param {Document} page
 * @param {string | undefined} guessedPhrase Is cleared from its field. Anything else that was typed there stays.
 */
function showPage(page, guessedPhrase) {
  const partsBefore = countParts();
  const typed = phraseField()?.value;
  updateFrom(page, "slate", "message", "moves");

  // A screen reader says the hint when it appears, and not again after each guess.
  const hint = page.getElementById("spoken-hint")?.textContent;
  if (hint !== find("#spoken-hint", HTMLElement).textContent) updateFrom(page, "spoken-hint");

  const field = phraseField();
  if (field && typed && typed !== guessedPhrase) field.value = typed;
  find("#slate", HTMLElement).classList.toggle("fresh", countParts() > partsBefore);
}

/** @param {Record<string, string>} fields */
async function play(fields) {
  if (fields.letter && !canGuess(fields.letter)) return;
  const page = await post(fields);
  if (!page) return;

  const focused = document.activeElement;
  const focusedIndex = focused ? moveButtons().indexOf(focused) : -1;
  showPage(page, fields.phrase);

  let next = focused?.matches(PHRASE_FIELD) ? phraseField() : null;
  next ??= document.querySelector("#moves [autofocus]");
  if (next) next.focus({ preventScroll: true });
  // Someone who is tabbing through the keys goes on from where they were.
  else if (focusedIndex >= 0) focusButtonFrom(fields.action ? 0 : focusedIndex);
}

/** @param {number} index */
function focusButtonFrom(index) {
  const later = moveButtons().slice(index);
  const next = later.find((button) => button.matches(":enabled"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

onSubmit((fields, { isRepeat }) => {
  if (isRepeat) return;
  return enqueueOnBoard(() => play(fields));
});

onLetter((letter) => enqueueOnBoard(() => play({ letter })));
