/** @file Typing a letter presses its key on a hangman page. */

import { isShortcut } from "./dom.js";

const ONE_LETTER = /^\p{L}$/u;

/**
 * @param {string} letter
 * @returns {Element | null}
 */
function keyFor(letter) {
  return document.querySelector(`.keyboard [value="${CSS.escape(letter)}"]`);
}

/**
 * Whether the page has a key for this letter that has not been tried.
 * @param {string} letter
 * @returns {boolean}
 */
export function canGuess(letter) {
  return keyFor(letter)?.matches(":enabled") ?? false;
}

/** @param {(letter: string) => void} handle Is given the value of the key that was typed. */
export function onLetter(handle) {
  addEventListener("keydown", (event) => {
    const keyboard = document.querySelector(".keyboard");
    const isInField = event.target instanceof HTMLInputElement;
    if (!keyboard || isInField || isShortcut(event) || !ONE_LETTER.test(event.key)) return;

    const typed = event.key.toLocaleLowerCase(keyboard.getAttribute("lang") ?? undefined);
    const withoutAccent = typed.normalize("NFD")[0];
    // A letter's other form, such as the Greek final sigma, becomes its usual one by way of its capital.
    const usualForm = typed.toUpperCase().toLowerCase();
    const letter = [typed, withoutAccent, usualForm].find(keyFor);
    if (!letter) return;
    event.preventDefault();
    handle(letter);
  });
}
