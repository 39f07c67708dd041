/** @file A story without page loads, and with the arrow keys to recall commands. */

import { clamp, find, isShortcut, updateFrom } from "./dom.js";
import { enqueue, onSubmit, post } from "./moves.js";

const COMMAND_FIELD = '#prompt [name="command"]';
/** The space that is left above the latest reply. */
const SCROLL_MARGIN_PX = 16;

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

/** @type {Record<string, number>} */
const HISTORY_STEPS = { ArrowUp: -1, ArrowDown: 1 };

const prompt = find("#prompt", HTMLFormElement);
const input = find(COMMAND_FIELD, HTMLInputElement);
const transcript = find("#transcript", HTMLElement);
const scroller = find("#leaf", HTMLElement);

const commandHistory = Array.from(transcript.querySelectorAll(".command"), (command) => command.textContent);
let historyIndex = commandHistory.length;

/** @returns {boolean} Whether the story wants one key, as in a menu, rather than a command. */
function isAwaitingKey() {
  return document.getElementById("keys") !== null;
}

/**
 * @param {Element | null} turn
 * @returns {number}
 */
function versionOf(turn) {
  return Number(turn?.getAttribute("data-version"));
}

/**
 * Shows the latest reply from its start, however long it is. The opening is shown with the title above it.
 * @returns {void}
 */
function scrollToLatest() {
  const isOpening = transcript.childElementCount < 2;
  const latest = isOpening ? scroller.firstElementChild : transcript.lastElementChild;
  const latestTop = latest?.getBoundingClientRect().top ?? 0;
  scroller.scrollTop += latestTop - scroller.getBoundingClientRect().top - SCROLL_MARGIN_PX;
}

/** @param {Document} page */
function showPage(page) {
  // Only what is new is added, so that a screen reader says only that.
  const shownVersion = versionOf(transcript.lastElementChild);
  const turns = Array.from(page.querySelectorAll("#transcript article"));
  transcript.append(...turns.filter((turn) => versionOf(turn) > shownVersion));

  const chipHadFocus = document.activeElement?.matches(".chip");
  updateFrom(page, "nearby", "atlas", "upper");
  const { placeholder } = find(COMMAND_FIELD, HTMLInputElement, page);
  input.setAttribute("aria-label", placeholder);
  input.placeholder = placeholder;
  scroller.className = find("#leaf", HTMLElement, page).className;

  // On a touch screen, giving the prompt the focus would bring up the keyboard.
  if (chipHadFocus && matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
  scrollToLatest();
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
  input.value ||= find(COMMAND_FIELD, HTMLInputElement, page).value;
  showPage(page);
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
 * @param {KeyboardEvent} event
 * @returns {string | undefined} The key as a story knows it, if it does.
 */
function storyKey({ key }) {
  const isOneCharacter = [...key].length === 1;
  return NAMED_KEYS[key] ?? (isOneCharacter ? key : undefined);
}

onSubmit(({ command }, { form, isRepeat }) => {
  const isTyped = form === prompt;
  // A menu is gone through by pressing one key again and again, so a repeat counts.
  const isMenuButton = !isTyped && document.querySelector(`#keys [value="${CSS.escape(command)}"]`);
  if (isMenuButton) return pressKey(command);

  // A command may be typed twice on purpose, but a second Enter finds the prompt empty.
  const isTypedAgain = isTyped && command;
  if (isRepeat && !isTypedAgain) return;

  if (isTyped) input.value = "";
  if (command.trim() && command !== commandHistory.at(-1)) commandHistory.push(command);
  historyIndex = commandHistory.length;
  return enqueue(() => play(command));
});

// Pressing a button must not take the focus from the prompt, or a phone would put its keyboard away.
addEventListener("mousedown", (event) => {
  if (event.target instanceof HTMLButtonElement && document.activeElement === input) event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (!isAwaitingKey() || isShortcut(event)) return;
  const key = storyKey(event);
  if (!key) return;
  const isOnControl = event.target instanceof Element && event.target.matches("a, button, summary, [type=file]");
  if (isOnControl && ["enter", "space"].includes(key)) return;
  event.preventDefault();
  pressKey(key);
});

// A phone's keyboard does not say which key went down, only what it has typed.
input.addEventListener("input", () => {
  const key = [...input.value].at(-1);
  if (!isAwaitingKey() || !key) return;
  input.value = "";
  pressKey(NAMED_KEYS[key] ?? key);
});

input.addEventListener("keydown", (event) => {
  const step = HISTORY_STEPS[event.key];
  if (!step || isAwaitingKey()) return;
  event.preventDefault();
  historyIndex = clamp(historyIndex + step, 0, commandHistory.length);
  input.value = commandHistory[historyIndex] ?? "";
});

// Safari scrolls the page away when its keyboard comes up.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale === 1 && document.activeElement === input) scrollTo(0, 0);
});

scrollToLatest();
