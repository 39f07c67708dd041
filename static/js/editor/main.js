/** @file The story editor: after each pause in the typing, the server plays the draft again and then checks it. */

import { fetchWithin, find } from "../dom.js";
import { adopt } from "../moves.js";
import { showFailure, showSilence } from "../refusals.js";
import { forgetSaved, keepDraft, loadDraft, onDraftElsewhere } from "./draft.js";
import { jumpTo, lineOf, markLines, redrawLines } from "./lines.js";

const PAUSE_MS = 700;
/** A check can wait its turn for ten seconds, and take as long again. */
const PATIENCE_MS = 40000;

const writing = find("#writing", HTMLFormElement);
const source = find('[name="text"]', HTMLTextAreaElement);
const prompt = find("#trying input", HTMLInputElement);
const report = find("#report", HTMLElement);
const transcript = find("#transcript", HTMLElement);
const restored = find("#restored", HTMLElement);

const basedOn = find('[name="based_on"]', HTMLInputElement);
const key = find('[name="key"]', HTMLInputElement);
/** Whether the text is what was just sent, and so is newer than any draft. */
const isSent = "posted" in document.documentElement.dataset;
const original = source.defaultValue;
const originalVersion = basedOn.value;
/** @type {string[]} */
let commands = [];
let pause = 0;

/**
 * @param {"trial" | "report"} action
 * @returns {Promise<Document | undefined>} The parts that the server has drawn, unless it would not.
 */
async function ask(action) {
  const body = new FormData();
  body.set("action", action);
  body.set("text", source.value);
  body.set("commands", commands.join("\n"));
  try {
    const response = await fetchWithin(PATIENCE_MS, location.pathname, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    find("#signed-out", HTMLElement).hidden = response.status !== 401;
    if (response.status === 401) return;
    if (response.ok) {
      document.querySelector("#refusal .passing")?.remove();
      return page;
    }
    showFailure(page);
  } catch {
    showSilence();
  }
}

/** A text that nobody has changed is no draft, and must never be offered in place of a newer one. */
function keep() {
  const isChanged = isSent || source.value !== original;
  keepDraft({ text: isChanged ? source.value : null, basedOn: basedOn.value, key: key.value, commands });
}

/**
 * Puts a draft in the editor. If the story has been saved since it was begun, both texts are shown.
 * @param {import("./draft.js").Draft} draft
 */
function showDraft(draft) {
  commands = draft.commands;
  source.value = draft.text ?? original;
  basedOn.value = draft.text === null ? originalVersion : (draft.basedOn ?? "unknown");
  if (draft.text !== null && draft.key) key.value = draft.key;

  const conflict = document.getElementById("conflict");
  if (!conflict || isSent) return;
  conflict.hidden = basedOn.value === originalVersion;
  find("#saved-text", HTMLTextAreaElement).value = original;
}

/**
 * A function that runs `work`, and runs it once more afterwards if it was called again meanwhile.
 * @param {() => Promise<void>} work
 */
function oneAtATime(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    for (isRunning = true; isWanted; ) {
      isWanted = false;
      await work();
    }
    isRunning = false;
  };
}

/** @param {Document} [parts] With none, the report that the page came with is made ready. */
function showReport(parts) {
  if (parts) adopt(parts, "report");
  report.setAttribute("aria-busy", "false");
  for (const list of report.querySelectorAll(".commands")) {
    list.after(find("#try-these", HTMLTemplateElement).content.cloneNode(true));
  }
  markLines();
}

const check = oneAtATime(async () => {
  const text = source.value;
  report.setAttribute("aria-busy", "true");
  const parts = await ask("report");
  if (parts && text === source.value) showReport(parts);
});

/** The text that was last sent to be checked. */
let checked = report.querySelector("#verdict") ? original : undefined;

const play = oneAtATime(async () => {
  const [text, parts] = [source.value, await ask("trial")];
  if (!parts) return;
  const hasMistakes = parts.getElementById("report") !== null;
  find("#stale", HTMLElement).hidden = !hasMistakes || !transcript.firstElementChild;
  if (hasMistakes) {
    showReport(parts);
  } else {
    adopt(parts, "transcript", "map");
    const latest = transcript.lastElementChild;
    transcript.scrollTop = latest instanceof HTMLElement ? latest.offsetTop : 0;
    if (text !== checked) check();
  }
  checked = text;
});

/** @param {string[]} given */
function tryCommands(given) {
  commands = given;
  keep();
  play();
}

function afterChange() {
  redrawLines();
  clearTimeout(pause);
  pause = setTimeout(play, PAUSE_MS);
}

source.addEventListener("input", () => {
  keep();
  for (const old of document.querySelectorAll("#notice, #refusal *")) old.remove();
  afterChange();
});

onDraftElsewhere((draft) => {
  showDraft(draft);
  afterChange();
});

find('[value="check"]', HTMLButtonElement, writing).addEventListener("click", (event) => {
  event.preventDefault();
  check();
});

find("#trying", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (prompt.value.trim()) tryCommands([...commands, prompt.value]);
  prompt.value = "";
});
find("#take-back", HTMLElement).addEventListener("click", () => tryCommands(commands.slice(0, -1)));
find("#start-again", HTMLElement).addEventListener("click", () => tryCommands([]));

find("button", HTMLElement, restored).addEventListener("click", () => {
  if (!confirm("Throw away all that you have not saved?")) return;
  showDraft({ text: null, commands: [] });
  restored.hidden = true;
  redrawLines();
  tryCommands([]);
});

report.addEventListener("click", (event) => {
  const { target } = event;
  if (target instanceof HTMLAnchorElement && lineOf(target)) {
    event.preventDefault();
    jumpTo(lineOf(target));
  } else if (target instanceof HTMLButtonElement) {
    tryCommands(Array.from(target.previousElementSibling?.children ?? [], (item) => item.textContent ?? ""));
  }
});

const savedCommands = isSent ? [] : forgetSaved(original);
const draft = loadDraft();
commands = draft?.commands ?? savedCommands;
if (isSent) {
  keep();
} else if (draft) {
  showDraft(draft);
  restored.hidden = draft.text === null;
}
for (const pane of document.querySelectorAll("[data-scripted]")) pane.removeAttribute("hidden");
redrawLines();
showReport();
if (lineOf(location)) jumpTo(lineOf(location));
play();
