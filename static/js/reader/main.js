/** @file A story without page loads: its commands, its keys, its links and its timer. */

import "./notes.js";
import { find, isShortcut } from "../dom.js";
import { enqueue, onSubmit, post } from "../moves.js";
import { COMMAND_FIELD, focusUnlessTouching, input, isAwaitingKey, remember } from "./field.js";
import { morphFrom, showSheet } from "./sheet.js";

/**
 * The keys that a story knows by name.
 * @type {Record<string, string>}
 */
const NAMED_KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "enter",
  Escape: "escape",
  Backspace: "delete",
  " ": "space",
};
/** These work while a story waits for a key, so their letters wait in the field for Enter. */
const WHOLE_WORDS = ["undo", "save", "restore", "restart"];
/** After a failure, the timer tries again no sooner than this. */
const RETRY_MS = 3000;

const prompt = find("#prompt", HTMLFormElement);
let timer = 0;

/**
 * Waits out the story's interval afresh. A hidden tab lets no time pass.
 * @param {number} [leastMillis]
 */
function setTimer(leastMillis = 0) {
  clearTimeout(timer);
  const millis = Number(document.getElementById("timer")?.dataset.millis);
  if (millis && !document.hidden) timer = setTimeout(fireTimer, Math.max(millis, leastMillis));
}

/** @returns {Promise<void>} */
function fireTimer() {
  return enqueue(async () => {
    if (!document.getElementById("timer")) return;
    const page = await post({ timer: "true" });
    if (page) showPage(page);
    else setTimer(RETRY_MS);
  });
}

/** @param {Document} page */
function showPage(page) {
  document.getElementById("notice")?.remove();
  morphFrom(page, "nearby", "saves");
  showSheet(page);
  const { placeholder } = find(COMMAND_FIELD, HTMLInputElement, page);
  if (placeholder !== input.placeholder) {
    input.setAttribute("aria-label", placeholder);
    input.placeholder = placeholder;
  }
  setTimer();
}

/**
 * @param {string} command
 * @param {string} [draft] What comes back to the prompt if the request fails.
 */
async function play(command, draft = command) {
  const page = await post({ command });
  if (!page) {
    input.value ||= draft;
    return;
  }
  // The server puts a command that it did not play back in the prompt.
  if (draft) input.value ||= find(COMMAND_FIELD, HTMLInputElement, page).value;
  showPage(page);
  if (draft) find("#nearby", HTMLElement).scrollLeft = 0;
}

/**
 * The key is dropped if the story has left its menu by the time that its turn comes.
 * @param {string} key
 * @returns {Promise<void>}
 */
function pressKey(key) {
  return enqueue(async () => {
    if (isAwaitingKey()) await play(key, "");
  });
}

/**
 * @param {string} link
 * @returns {Promise<void>}
 */
function followLink(link) {
  return enqueue(async () => {
    const page = await post({ link });
    if (page) showPage(page);
    focusUnlessTouching();
  });
}

onSubmit(({ command, timer: isTimer, link }, { form, isRepeat }) => {
  if (isTimer) return fireTimer();
  if (link) return isRepeat ? undefined : followLink(link);
  const isTyped = form === prompt;
  if (!isTyped) focusUnlessTouching();
  // A menu is gone through by pressing one key again and again, so a repeat counts.
  const isMenuButton = !isTyped && document.querySelector(`#keys [value="${CSS.escape(command)}"]`);
  if (isMenuButton) return pressKey(command);

  // A command may be typed twice on purpose, but a second Enter finds the prompt empty.
  const isTypedAgain = isTyped && command;
  if (isRepeat && !isTypedAgain) return;

  if (isTyped) input.value = "";
  remember(command.trim());
  return enqueue(() => play(command));
});

// Pressing a button must not take the focus from the prompt, or a phone would put its keyboard away.
addEventListener("mousedown", (event) => {
  const isBesidePrompt = event.target instanceof Element && event.target.matches(".nearby .chip, #prompt button");
  if (isBesidePrompt && document.activeElement === input) event.preventDefault();
});

// A character goes into the field, and is sent from there, since a phone's keyboard says only what it has typed.
addEventListener("keydown", (event) => {
  const isInPanel = event.target instanceof Element && event.target.closest("#panel");
  if (!isAwaitingKey() || isShortcut(event) || isInPanel || input.value) return;
  const key = NAMED_KEYS[event.key];
  const isOnControl = event.target instanceof Element && event.target.matches("a, button");
  if (key && !(isOnControl && ["enter", "space"].includes(key))) {
    event.preventDefault();
    pressKey(key);
  } else if (!key && [...event.key].length === 1) {
    input.focus({ preventScroll: true });
  }
});

input.addEventListener("input", () => {
  const typed = input.value;
  // Against the clock, a key cannot wait to see whether it becomes a word.
  const isTimed = document.getElementById("timer") !== null;
  const mayBeWord = !isTimed && WHOLE_WORDS.some((word) => word.startsWith(typed.toLowerCase()));
  if (!isAwaitingKey() || mayBeWord) return;
  input.value = "";
  for (const key of typed) pressKey(NAMED_KEYS[key] ?? key);
});

// Safari scrolls the page away when its keyboard comes up.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale === 1 && document.activeElement === input) scrollTo(0, 0);
});

document.addEventListener("visibilitychange", () => setTimer());
setTimer();
