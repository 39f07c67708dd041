/** @file A story without page loads, and with the arrow keys to recall commands. */

import { find } from "./dom.js";
import { adopt, enqueue, onSubmit, post } from "./moves.js";

const prompt = find("#prompt", HTMLFormElement);
const input = find('[name="command"]', HTMLInputElement, prompt);
const transcript = find("#transcript", HTMLElement);
const leaf = find("#leaf", HTMLElement);

const recalled = [...transcript.querySelectorAll(".command")].map((command) => command.textContent);
let position = recalled.length;

/** The keys that a story knows by name. @type {Record<string, string>} */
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

const awaitsKey = () => document.getElementById("keys") !== null;

/** @param {Element | null} turn */
const versionOf = (turn) => Number(turn?.getAttribute("data-version"));

/** Shows the latest reply from its start, however long it is. */
function showLatest() {
  const top = transcript.lastElementChild?.previousElementSibling
    ? transcript.lastElementChild
    : leaf.firstElementChild;
  leaf.scrollTop += (top?.getBoundingClientRect().top ?? 0) - leaf.getBoundingClientRect().top - 16;
}

/**
 * @param {string} command
 * @param {string} [draft] What is offered again if it cannot be played.
 */
async function play(command, draft = command) {
  const page = await post({ command });
  // Whatever was not played comes back to the prompt.
  input.value ||= page
    ? find('[name="command"]', HTMLInputElement, find("#prompt", HTMLFormElement, page)).value
    : draft;
  if (!page) return;
  // Only what is new is added, so that a screen reader says only that.
  const seen = versionOf(transcript.lastElementChild);
  transcript.append(...[...page.querySelectorAll("#transcript article")].filter((turn) => versionOf(turn) > seen));
  const hadFocus = document.activeElement?.matches(".chip");
  adopt(page, "nearby", "atlas", "upper");
  const { placeholder } = find('#prompt [name="command"]', HTMLInputElement, page);
  input.setAttribute("aria-label", placeholder);
  input.placeholder = placeholder;
  leaf.className = find("#leaf", HTMLElement, page).className;
  if (hadFocus && matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
  showLatest();
}

/** @param {string} key Is dropped if the story has left its menu by the time that its turn comes. */
const press = (key) => enqueue(async () => (awaitsKey() ? play(key, "") : undefined));

onSubmit(({ command }, { form, isEcho }) => {
  // A menu is gone through by pressing one key again and again.
  if (awaitsKey() && document.querySelector(`#keys [value="${CSS.escape(command)}"]`) && form !== prompt)
    return press(command);
  // A command may be typed twice on purpose, but a second Enter finds the prompt empty.
  if (isEcho && (form !== prompt || !command)) return;
  if (form === prompt) input.value = "";
  if (command.trim() && command !== recalled.at(-1)) recalled.push(command);
  position = recalled.length;
  return enqueue(() => play(command));
});

// Pressing a button must not take the focus from the prompt, or a phone would put its keyboard away.
addEventListener("mousedown", (event) => {
  if (event.target instanceof HTMLButtonElement && document.activeElement === input) event.preventDefault();
});

addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isForAControl = event.target instanceof Element && event.target.matches("a, button, summary, [type=file]");
  const key = NAMED_KEYS[event.key] ?? ([...event.key].length === 1 && event.key);
  if (!awaitsKey() || !key || isShortcut || (isForAControl && ["enter", "space"].includes(key))) return;
  event.preventDefault();
  press(key);
});

// A phone's keyboard does not say which key went down, only what it has typed.
input.addEventListener("input", () => {
  const key = [...input.value].at(-1);
  if (!awaitsKey() || !key) return;
  input.value = "";
  press(NAMED_KEYS[key] ?? key);
});

input.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || awaitsKey()) return;
  event.preventDefault();
  position = Math.max(0, Math.min(recalled.length, position + step));
  input.value = recalled[position] ?? "";
});

// Safari scrolls the page away when its keyboard comes up.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale === 1 && document.activeElement === input) scrollTo(0, 0);
});

showLatest();
