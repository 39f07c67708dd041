/** @file Shows times in the reader's own zone, and lets a host give a closing time in it. */

const MINUTE_MS = 60000;

/** Rewrites every `time` on the page, unless the site has a zone of its own. */
export function localiseTimes() {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = { day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" };
  const { lang } = document.documentElement;
  // The browser's own variety of the language knows the order of day and month.
  const language = navigator.languages.find((code) => code.split("-")[0] === lang) ?? lang;
  for (const time of document.querySelectorAll("time"))
    if (!time.hasAttribute("data-set")) time.textContent = new Date(time.dateTime).toLocaleString(language, parts);
}

/**
 * @param {HTMLInputElement} field Holds a time in UTC, unless the form has been sent before.
 * @param {HTMLInputElement} offset Tells the server how many minutes ahead of UTC the field is.
 */
function localiseField(field, offset) {
  const offered = new Date(`${field.defaultValue}Z`);
  if (!offset.value && offered.valueOf())
    field.defaultValue = new Date(offered.valueOf() - offered.getTimezoneOffset() * MINUTE_MS)
      .toISOString()
      .slice(0, 16);
  document.getElementById("zone")?.remove();
  // The clocks may change between now and then.
  field.form?.addEventListener("submit", () => {
    offset.value = String(-new Date(field.value).getTimezoneOffset());
  });
}

localiseTimes();
const [field, offset] = ["closes_at", "offset"].map((name) => document.querySelector(`[name="${name}"]`));
if (field instanceof HTMLInputElement && offset instanceof HTMLInputElement) localiseField(field, offset);
