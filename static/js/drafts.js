/** @file A browser forgets the fields that it is told not to suggest. This keeps them for Back and a reload. */

/** Safari throws after a hundred changes to the history in a row, so a change waits for a pause in the typing. */
const PAUSE_MS = 300;

const fields = () =>
  Array.from(document.querySelectorAll("input")).filter((it) => it.name && it.autocomplete === "off");
const keep = () => history.replaceState(Object.fromEntries(fields().map(({ name, value }) => [name, value])), "");

for (const field of fields()) field.value ||= history.state?.[field.name] ?? "";

let timer = 0;
for (const change of ["input", "submit"]) {
  addEventListener(change, () => {
    clearTimeout(timer);
    if (fields().length) timer = setTimeout(keep, PAUSE_MS);
  });
}
addEventListener("beforeunload", () => void (fields().length && keep()));
