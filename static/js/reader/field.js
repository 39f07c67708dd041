/** @file Filling the command field without typing: by tapping words, and by recalling earlier commands. */

import { clamp, find } from "../dom.js";
import { transcript } from "./sheet.js";

/** @typedef {{ caretPositionFromPoint?: (x: number, y: number) => { offsetNode: Node, offset: number } | null }} CaretFinder */

export const COMMAND_FIELD = '#prompt [name="command"]';
const LETTER = /[\p{L}\p{N}'’-]/u;

export const input = find(COMMAND_FIELD, HTMLInputElement);
const history = Array.from(transcript.querySelectorAll(".command"), (command) => command.textContent);
let historyIndex = history.length;

/** @returns {boolean} Whether the story wants one key, as in a menu, rather than a command. */
export function isAwaitingKey() {
  return document.getElementById("keys") !== null;
}

/**
 * On a touch screen, giving the field the focus would bring up the keyboard.
 * @returns {void}
 */
export function focusUnlessTouching() {
  if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
}

/** @param {string} command */
export function remember(command) {
  if (command.trim() && command !== history.at(-1)) history.push(command);
  historyIndex = history.length;
}

/** @param {number} step */
function recall(step) {
  historyIndex = clamp(historyIndex + step, 0, history.length);
  input.value = history[historyIndex] ?? "";
}

/** @param {string} word */
function addWord(word) {
  input.value = `${input.value.trimEnd()} ${word} `.trimStart();
  focusUnlessTouching();
}

/** @type {(event: MouseEvent) => string} */
function wordAt({ clientX: x, clientY: y }) {
  // Safari has only the second of these, and Firefox only the first.
  const position = /** @type {CaretFinder} */ (document).caretPositionFromPoint?.(x, y);
  const range = position ? null : document.caretRangeFromPoint?.(x, y);
  const node = position?.offsetNode ?? range?.startContainer;
  if (!(node instanceof Text)) return "";
  let start = position?.offset ?? range?.startOffset ?? 0;
  let end = start;
  while (LETTER.test(node.data[start - 1] ?? "")) start--;
  while (LETTER.test(node.data[end] ?? "")) end++;

  // A tap beside the text finds the nearest word too.
  const word = new Range();
  word.setStart(node, start);
  word.setEnd(node, end);
  const { left, right, top, bottom } = word.getBoundingClientRect();
  const isOnWord = x > left - 8 && x < right + 8 && y > top - 8 && y < bottom + 8;
  return isOnWord ? node.data.slice(start, end).replace(/^['’-]+|['’]s$|['’-]+$/g, "") : "";
}

transcript.addEventListener("click", (event) => {
  const isSelecting = getSelection()?.isCollapsed === false;
  const isOnLink = event.target instanceof Element && event.target.closest(".story-link");
  const word = isSelecting || isOnLink || isAwaitingKey() ? "" : wordAt(event);
  if (word) addWord(word.toLowerCase());
});

find("#nearby", HTMLElement).addEventListener("click", (event) => {
  const word = event.target instanceof HTMLElement && event.target.dataset.word;
  if (!word) return;
  event.preventDefault();
  addWord(word);
});

input.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || isAwaitingKey()) return;
  event.preventDefault();
  recall(step);
});

const recallButton = find("#recall", HTMLButtonElement);
recallButton.hidden = false;
recallButton.addEventListener("click", () => recall(historyIndex === 0 ? history.length : -1));

const eraseButton = find("#erase", HTMLButtonElement);
eraseButton.hidden = false;
eraseButton.addEventListener("click", () => {
  input.value = input.value.replace(/\S*\s*$/, "");
});
