/** @file The story editor: after each pause in the typing, the server plays the draft again and then checks it. */

import { fetchWithin, find, readPage, updateFrom } from "../dom.js";
import { showFailure, showNoAnswer } from "../refusals.js";
import { forgetSaved, loadDraft, onDraftInOtherTab, saveDraft } from "./draft.js";
import { jumpTo, lineOf, markLines, redrawLines } from "./lines.js";

const PAUSE_MS = 700;
/** A check can wait its turn for ten seconds, and take as long again. */
const TIMEOUT_MS = 40000;

const form = find("#writing", HTMLFormElement);
const source = find('[name="text"]', HTMLTextAreaElement);
const walkthrough = find('[name="walkthrough"]', HTMLTextAreaElement);
const walkthroughFile = find('[name="walkthrough_file"]', HTMLInputElement);
const prompt = find("#trying input", HTMLInputElement);
const report = find("#report", HTMLElement);
const transcript = find("#transcript", HTMLElement);
const restoredNotice = find("#restored", HTMLElement);

const basedOn = find('[name="based_on"]', HTMLInputElement);
const key = find('[name="key"]', HTMLInputElement);
/** Whether the text is what was just sent, and so is newer than any draft. */
const wasPosted = "posted" in document.documentElement.dataset;
const original = source.defaultValue;
const originalVersion = basedOn.value;
/** @type {string[]} */
let commands = [];
let playTimer = 0;
const rubricIds = Array.from(document.querySelectorAll("[data-rubric]"), ({ id }) => id);
/** The report that is saved with a story says nothing of its walkthrough or a rubric. */
const needsAssessment = rubricIds.length > 0 || walkthrough.value !== "";
/** The text that was last sent to be checked. */
let checkedText = report.querySelector("#verdict") && !needsAssessment ? original : undefined;
let checkTimer = 0;

/**
 * @param {"trial" | "report"} action
 * @param {File} [file] A walkthrough, in place of the one that is typed.
 * @returns {Promise<Document | undefined>} The parts that the server has drawn, unless it would not.
 */
async function request(action, file) {
  const body = new FormData();
  body.set("action", action);
  body.set("text", source.value);
  body.set("commands", commands.join("\n"));
  body.set("walkthrough", walkthrough.value);
  if (file) body.set("walkthrough_file", file);
  try {
    const response = await fetchWithin(TIMEOUT_MS, location.pathname, { method: "POST", body });
    const page = await readPage(response);
    const isSignedOut = response.status === 401;
    find("#signed-out", HTMLElement).hidden = !isSignedOut;
    if (isSignedOut) return;
    if (response.ok) {
      document.querySelector("#refusal .passing")?.remove();
      return page;
    }
    showFailure(page);
  } catch {
    showNoAnswer();
  }
}

/** @returns {void} */
function storeDraft() {
  // A text that nobody has changed is no draft, and must never be offered in place of a newer one.
  const isChanged = wasPosted || source.value !== original;
  const isWalkthroughChanged = wasPosted || walkthrough.value !== walkthrough.defaultValue;
  saveDraft({
    text: isChanged ? source.value : null,
    basedOn: basedOn.value,
    key: key.value,
    commands,
    walkthrough: isWalkthroughChanged ? walkthrough.value : undefined,
  });
}

/**
 * Puts a draft in the editor. If the story has been saved since it was begun, both texts are shown.
 * @param {import("./draft.js").Draft} draft
 */
function showDraft(draft) {
  commands = draft.commands;
  walkthrough.value = draft.walkthrough ?? walkthrough.defaultValue;
  if (draft.text === null) {
    source.value = original;
    basedOn.value = originalVersion;
  } else {
    source.value = draft.text;
    basedOn.value = draft.basedOn ?? "unknown";
    if (draft.key) key.value = draft.key;
  }

  const conflict = document.getElementById("conflict");
  if (!conflict || wasPosted) return;
  conflict.hidden = basedOn.value === originalVersion;
  find("#saved-text", HTMLTextAreaElement).value = original;
}

/**
 * A function that runs `work`, and runs it once more afterwards if it was called again meanwhile.
 * @param {() => Promise<void>} work
 * @returns {() => Promise<void>}
 */
function oneAtATime(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work();
    }
    isRunning = false;
  };
}

/** @param {Document} [parts] With none, the report that the page came with is made ready. */
function showReport(parts) {
  if (parts) updateFrom(parts, "report", "walked");
  // A story that does not load is held against no rubric, and the last that did stays on show.
  if (parts) updateFrom(parts, ...rubricIds.filter((id) => parts.getElementById(id)));
  report.setAttribute("aria-busy", "false");
  for (const list of report.querySelectorAll(".commands")) {
    list.after(find("#try-these", HTMLTemplateElement).content.cloneNode(true));
  }
  markLines();
}

const check = oneAtATime(async () => {
  const text = source.value;
  report.setAttribute("aria-busy", "true");
  const parts = await request("report");
  if (parts && text === source.value) showReport(parts);
});

const play = oneAtATime(async () => {
  const text = source.value;
  const parts = await request("trial");
  if (!parts) return;
  const hasMistakes = parts.getElementById("report") !== null;
  const isTranscriptStale = hasMistakes && transcript.firstElementChild !== null;
  find("#stale", HTMLElement).hidden = !isTranscriptStale;
  if (hasMistakes) {
    showReport(parts);
  } else {
    updateFrom(parts, "transcript", "map");
    const latest = transcript.lastElementChild;
    transcript.scrollTop = latest instanceof HTMLElement ? latest.offsetTop : 0;
    if (text !== checkedText) check();
  }
  checkedText = text;
});

/** @param {string[]} given */
function tryCommands(given) {
  commands = given;
  storeDraft();
  play();
}

/** @returns {void} */
function afterChange() {
  redrawLines();
  clearTimeout(playTimer);
  playTimer = setTimeout(play, PAUSE_MS);
}

source.addEventListener("input", () => {
  storeDraft();
  for (const old of document.querySelectorAll("#notice, #refusal *")) old.remove();
  afterChange();
});

/** @param {string} text */
function setWalkthrough(text) {
  walkthrough.value = text;
  storeDraft();
  check();
}

walkthrough.addEventListener("input", () => {
  storeDraft();
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, PAUSE_MS);
});
walkthroughFile.addEventListener("change", async () => {
  const file = walkthroughFile.files?.[0];
  if (!file) return;
  // The server reads it, since it may be in any encoding.
  const parts = await request("report", file);
  walkthroughFile.value = "";
  if (parts) setWalkthrough(parts.getElementById("commands-read")?.textContent ?? "");
});
find("#record", HTMLElement).addEventListener("click", () => setWalkthrough(commands.join("\n")));
find("#play-walkthrough", HTMLElement).addEventListener("click", () => {
  tryCommands(walkthrough.value.split("\n").filter((line) => line.trim() && !line.trim().startsWith("#")));
  transcript.scrollIntoView({ block: "nearest" });
});

onDraftInOtherTab((draft) => {
  showDraft(draft);
  afterChange();
});

find('[value="check"]', HTMLButtonElement, form).addEventListener("click", (event) => {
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

find("button", HTMLElement, restoredNotice).addEventListener("click", () => {
  if (!confirm("Throw away all that you have not saved?")) return;
  showDraft({ text: null, commands: [] });
  restoredNotice.hidden = true;
  redrawLines();
  tryCommands([]);
});

report.addEventListener("click", (event) => {
  const { target } = event;
  if (target instanceof HTMLAnchorElement && lineOf(target)) {
    event.preventDefault();
    jumpTo(lineOf(target));
  } else if (target instanceof HTMLButtonElement) {
    // The button follows the list of commands that it offers to try.
    const items = target.previousElementSibling?.children ?? [];
    tryCommands(Array.from(items, (item) => item.textContent ?? ""));
  }
});

const savedCommands = wasPosted ? [] : forgetSaved(original);
const draft = loadDraft();
commands = draft?.commands ?? savedCommands;
if (wasPosted) {
  storeDraft();
} else if (draft) {
  showDraft(draft);
  restoredNotice.hidden = draft.text === null;
}
for (const pane of document.querySelectorAll("[data-scripted]")) pane.removeAttribute("hidden");
redrawLines();
showReport();
if (lineOf(location)) jumpTo(lineOf(location));
play();
