/** @file Shows times in the reader's own zone, and lets a host give times in it. */

const MINUTE_MS = 60000;
/** A `datetime-local` field takes this much of an ISO time. */
const FIELD_LENGTH = "2000-01-01T00:00".length;
/** @type {Intl.DateTimeFormatOptions} */
const FORMAT = { day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" };

/**
 * Rewrites every `time` on the page, unless the site has a zone of its own.
 * @returns {void}
 */
export function localiseTimes() {
  const { lang } = document.documentElement;
  // The browser's own variety of the language knows the order of day and month.
  const language = navigator.languages.find((code) => code.split("-")[0] === lang) ?? lang;
  for (const time of document.querySelectorAll("time")) {
    if (!time.hasAttribute("data-set")) time.textContent = new Date(time.dateTime).toLocaleString(language, FORMAT);
  }
}

/**
 * @param {HTMLInputElement} field Holds a time in UTC, unless the form has been sent before.
 * @param {HTMLInputElement} offset Tells the server how many minutes ahead of UTC the field is.
 */
function localiseField(field, offset) {
  const offered = new Date(`${field.defaultValue}Z`);
  const holdsUtcTime = !offset.value && offered.getTime();
  if (holdsUtcTime) {
    const shifted = new Date(offered.getTime() - offered.getTimezoneOffset() * MINUTE_MS);
    field.defaultValue = shifted.toISOString().slice(0, FIELD_LENGTH);
  }
  field.labels?.[0]?.querySelector(".zone")?.remove();
  // The offset is that of the chosen time, since the clocks may change between now and then.
  field.form?.addEventListener("submit", () => {
    offset.value = field.value && String(-new Date(field.value).getTimezoneOffset());
  });
}

localiseTimes();

for (const field of document.querySelectorAll("input")) {
  const offset = field.form?.elements.namedItem(`${field.name}_offset`);
  if (offset instanceof HTMLInputElement) localiseField(field, offset);
}
