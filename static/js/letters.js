/** @file Typing a letter presses its key on a hangman page. */

/** @param {string} letter */
const keyFor = (letter) => document.querySelector(`.keyboard [value="${CSS.escape(letter)}"]`);

/**
 * Whether the page has a key for a letter that has not been tried.
 * @param {string} letter
 */
export const isOffered = (letter) => keyFor(letter)?.matches(":enabled") ?? false;

/** @param {(letter: string) => void} handle Is given the value of the key that was typed. */
export function onLetter(handle) {
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const keyboard = document.querySelector(".keyboard");
    if (isShortcut || event.target instanceof HTMLInputElement || !keyboard || !/^\p{L}$/u.test(event.key)) return;
    const typed = event.key.toLocaleLowerCase(keyboard.getAttribute("lang") ?? undefined);
    const letter = [typed, typed.normalize("NFD")[0], typed.toUpperCase().toLowerCase()].find(keyFor);
    if (!letter) return;
    event.preventDefault();
    handle(letter);
  });
}
