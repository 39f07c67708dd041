/** @file A browser forgets the fields that it is told not to suggest. This keeps them for Back and a reload. */

/** Safari throws after a hundred changes to the history in a row, so a change waits for a pause in the typing. */
const PAUSE_MS = 300;

/**
 * Changing the history of a page that answers a POST would make the browser forget what was posted. So such a page keeps
 * its fields in the tab's storage instead, under the random field that its form has.
 */
const storageKey =
  "posted" in document.documentElement.dataset &&
  `parlour form ${document.querySelector('[name="once"]')?.getAttribute("value")}`;

function fields() {
  return Array.from(document.querySelectorAll("input")).filter((field) => field.name && field.autocomplete === "off");
}

function keep() {
  if (fields().length === 0) return;
  const values = Object.fromEntries(fields().map(({ name, value }) => [name, value]));
  try {
    if (storageKey) sessionStorage.setItem(storageKey, JSON.stringify(values));
    else history.replaceState(values, "");
  } catch {
    // A browser that will store nothing still has what was last posted.
  }
}

function restore() {
  if (!storageKey) {
    for (const field of fields()) field.value ||= history.state?.[field.name] ?? "";
    return;
  }
  // A new answer to the same form has the same key, and the server has filled its fields in.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigation?.type === "navigate") return;
  try {
    const values = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
    for (const field of fields()) field.value = values[field.name] ?? field.value;
  } catch {
    // The fields stay as the server filled them in.
  }
}

restore();
let timer = 0;
for (const change of ["input", "submit"]) {
  addEventListener(change, () => {
    clearTimeout(timer);
    timer = setTimeout(keep, PAUSE_MS);
  });
}
addEventListener("beforeunload", keep);
