/** @file A page on which a word is spelled: its buttons for accented letters, and the browser's voice. */

import { fetchWithin, find } from "./dom.js";
import { showNoAnswer } from "./refusals.js";
import { onVoicesChanged, speak, voiceFor } from "./speech.js";

const TIMEOUT_MS = 5000;

const root = document.documentElement;
const main = find("main", HTMLElement);

/** The id of the button whose word was last said unasked. */
let saidUnasked = "";

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function buttonOf({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** @param {string} letter */
function type(letter) {
  const field = find("#answer", HTMLInputElement);
  field.setRangeText(letter, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.focus();
}

/**
 * The projector asks for its word only now, so that the word is never in its page.
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
async function say({ dataset }) {
  const language = dataset.language ?? "";
  if (!dataset.dictation) {
    speak(dataset.say ?? "", language);
    return;
  }
  try {
    const response = await fetchWithin(TIMEOUT_MS, dataset.dictation);
    // It is refused if the round has just ended.
    if (response.ok) speak((await response.json()).text, language);
  } catch {
    showNoAnswer();
  }
}

/**
 * Shows whether there is a voice, and says a word that has just come up.
 * @returns {void}
 */
function update() {
  const language = main.querySelector("[data-language]")?.getAttribute("data-language");
  const hasVoice = Boolean(language && voiceFor(language));
  root.classList.toggle("has-voice", hasVoice);

  const button = main.querySelector(".say");
  if (!hasVoice || !(button instanceof HTMLElement) || button.id === saidUnasked) return;
  saidUnasked = button.id;
  const isMuted = document.querySelector("#speaks:not(:checked)") !== null;
  if (!isMuted) say(button);
}

// The field keeps the focus, so that a phone's keyboard stays open.
main.addEventListener("mousedown", (event) => {
  if (buttonOf(event, "[data-letter], .say")) event.preventDefault();
});

main.addEventListener("click", (event) => {
  const letter = buttonOf(event, "[data-letter]")?.textContent;
  if (letter) type(letter);
  const sayButton = buttonOf(event, ".say");
  if (sayButton) say(sayButton);
});

root.classList.add("has-script");
new MutationObserver(update).observe(main, { childList: true, subtree: true });
onVoicesChanged(update);
update();
