/** @file A browser forgets the fields that it is told not to suggest. This keeps them for Back and a reload. */

/** Safari throws after a hundred changes to the history in a row, so a change waits for a pause in the typing. */
const PAUSE_MS = 300;

// Changing the history of a page that answers a POST would make the browser forget what was posted. So such a page
// keeps its fields in the tab's storage instead, under the random field that its form has.
const isAnswerToPost = "posted" in document.documentElement.dataset;
const formId = document.querySelector('[name="once"]')?.getAttribute("value");
const storageKey = `parlour form ${formId}`;

let saveTimer = 0;

/** @returns {HTMLInputElement[]} */
function draftFields() {
  const inputs = Array.from(document.querySelectorAll("input"));
  return inputs.filter((field) => field.name && field.autocomplete === "off" && !("secret" in field.dataset));
}

/** @returns {void} */
function save() {
  const fields = draftFields();
  if (fields.length === 0) return;
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  try {
    if (isAnswerToPost) sessionStorage.setItem(storageKey, JSON.stringify(values));
    else history.replaceState(values, "");
  } catch {
    // A browser that will store nothing still has what was last posted.
  }
}

/** @returns {void} */
function saveAfterPause() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, PAUSE_MS);
}

/** @returns {void} */
function restoreFromHistory() {
  for (const field of draftFields()) field.value ||= history.state?.[field.name] ?? "";
}

/** @returns {void} */
function restoreFromStorage() {
  // A new answer to the same form has the same key, and the server has filled its fields in.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigation?.type === "navigate") return;
  try {
    const values = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
    for (const field of draftFields()) field.value = values[field.name] ?? field.value;
  } catch {
    // The fields stay as the server filled them in.
  }
}

if (isAnswerToPost) restoreFromStorage();
else restoreFromHistory();

addEventListener("input", saveAfterPause);
addEventListener("submit", saveAfterPause);
addEventListener("beforeunload", save);
