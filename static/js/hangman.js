/** @file Hangman without page loads: typing a letter guesses it. */

import { adopt, find, onSubmit, post } from "./dom.js";

/** Moves go one at a time, so that a fast typist loses none. */
let queue = Promise.resolve();
/** A click during a move is the second half of a double click. */
let clicks = 0;

/** @param {string} letter */
const keyFor = (letter) => document.querySelector(`.keyboard [value="${CSS.escape(letter)}"]`);
const partsDrawn = () => document.querySelectorAll(".parts > *").length;

/** @param {Record<string, string>} fields */
async function play(fields) {
  if (fields.letter && !keyFor(fields.letter)?.matches(":enabled")) return;
  const page = await post(fields);
  if (!page) return;
  const [focus, parts] = [document.activeElement, partsDrawn()];
  const place = [...document.querySelectorAll("#moves button")].indexOf(/** @type {Element} */ (focus));
  adopt(page, "slate", "message", "moves");
  find("#slate", HTMLElement).classList.toggle("fresh", partsDrawn() > parts);
  // Someone who is tabbing through the keys goes on from where they were.
  const later = place < 0 ? [] : [...document.querySelectorAll("#moves button")].slice(fields.action ? 0 : place);
  const next = document.querySelector("#moves [autofocus]") ?? later.find((button) => button.matches(":enabled"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

onSubmit((fields) => {
  if (clicks && !fields.letter) return;
  clicks++;
  queue = queue.then(() => play(fields)).finally(() => clicks--);
});

addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const keyboard = document.querySelector(".keyboard");
  if (isShortcut || event.target instanceof HTMLInputElement || !keyboard || !/^\p{L}$/u.test(event.key)) return;
  const typed = event.key.toLocaleLowerCase(keyboard.getAttribute("lang") ?? undefined);
  const letter = [typed, typed.normalize("NFD")[0], typed.toUpperCase().toLowerCase()].find(keyFor);
  if (!letter) return;
  event.preventDefault();
  queue = queue.then(() => play({ letter }));
});
