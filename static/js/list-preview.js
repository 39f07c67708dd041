/** @file Shows the words again as soon as a choice about a list is made, without moving the page or the focus. */

import { fetchWithin, find, readPage, updateFrom } from "./dom.js";
import { morphChildren } from "./morph.js";
import { showFailure, showNoAnswer } from "./refusals.js";

const TIMEOUT_MS = 60_000;
/** A longer field holds the list itself. */
const MAX_CHOICE_LENGTH = 4000;

const form = find("#upload", HTMLFormElement);
const preview = find("#preview", HTMLElement);
/** A reload sends the form as it was first sent, so the choices since then are kept in the tab's storage. */
const storageKey = `parlour choices ${new FormData(form).get("once")}`;
/** Only the answer to the latest request is shown. */
let latestRequest = 0;

/** @typedef {[name: string, value: string][]} Choices */

/**
 * @param {HTMLButtonElement} button The one to send as pressed.
 * @returns {Choices}
 */
function choicesWith(button) {
  /** @type {Choices} */
  const choices = [[button.name, button.value]];
  new FormData(form).forEach((value, name) => {
    if (typeof value === "string" && value.length <= MAX_CHOICE_LENGTH) choices.push([name, value]);
  });
  return choices;
}

/** @param {Choices} choices */
function remember(choices) {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(choices));
  } catch {
    // After a reload, the first reading is shown.
  }
}

/** @returns {Choices | null} */
function remembered() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    if (navigation?.type === "navigate") sessionStorage.removeItem(storageKey);
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Choices} choices
 * @returns {Promise<void>}
 */
async function readAgain(choices) {
  const request = ++latestRequest;
  const body = new FormData(form);
  for (const [name] of choices) body.delete(name);
  for (const [name, value] of choices) body.append(name, value);
  const response = await fetchWithin(TIMEOUT_MS, location.pathname, { method: "POST", body }).catch(() => null);
  const page = response && (await readPage(response));
  if (request !== latestRequest) return;
  if (!page) return showNoAnswer();
  const fresh = page.querySelector("#preview");
  if (fresh) {
    updateFrom(page, "refusal");
    show(fresh);
    remember(choices);
  } else if (page.querySelector("#upload")) {
    // The list cannot be read that way, so the choice is taken back.
    updateFrom(page, "refusal");
    showServersChoices();
  } else {
    showFailure(page);
  }
}

/** @param {Element} fresh */
function show(fresh) {
  // The list's name may have been typed since the request was sent.
  const naming = fresh.querySelector("#naming");
  naming?.replaceWith(find("#naming", HTMLElement).cloneNode(true));
  morphChildren(preview, fresh);
  showServersChoices();
  if (!preview.contains(document.activeElement)) find("#count", HTMLElement).focus();
}

/**
 * A field that has been touched no longer follows its attributes.
 * @returns {void}
 */
function showServersChoices() {
  for (const field of preview.querySelectorAll("select[id], input[id]")) {
    if (field instanceof HTMLInputElement) field.value = field.defaultValue;
    if (field instanceof HTMLSelectElement) {
      field.selectedIndex = Array.from(field.options).findIndex((option) => option.defaultSelected);
    }
  }
}

preview.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id) readAgain(choicesWith(find("#show", HTMLButtonElement)));
});

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement) || !preview.contains(button) || button.id === "save") return;
  event.preventDefault();
  readAgain(choicesWith(button));
});

const earlierChoices = remembered();
if (earlierChoices) readAgain(earlierChoices);
