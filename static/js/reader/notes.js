/** @file Keeps the reader's notes at each pause in their typing. */

import { fetchWithin, find, readPage } from "../dom.js";
import { enqueue } from "../moves.js";
import { showFailure, showNoAnswer } from "../refusals.js";

const PAUSE_MS = 1000;
const TIMEOUT_MS = 15000;

const form = find("#noting", HTMLFormElement);
const field = find("#notes", HTMLTextAreaElement);
const revision = find('[name="revision"]', HTMLInputElement, form);
const status = find("#kept", HTMLElement);
let pause = 0;

/** @returns {Promise<void>} */
async function keep() {
  const notes = field.value;
  const body = new URLSearchParams({ action: "keep_notes", notes, revision: revision.value });
  const response = await fetchWithin(TIMEOUT_MS, form.getAttribute("action") ?? "", { method: "POST", body });
  const page = await readPage(response);
  if (!response.ok) return showFailure(page);

  // What was written on another device comes back with them.
  const stored = find("#notes", HTMLTextAreaElement, page).value;
  const isMerged = stored !== notes.trimEnd();
  if (isMerged && field.value !== notes) return;
  if (isMerged) field.value = stored;
  revision.value = find('[name="revision"]', HTMLInputElement, page).value;
  status.textContent = "Kept.";
}

/** @returns {void} */
function keepNow() {
  clearTimeout(pause);
  enqueue(() => keep().catch(showNoAnswer));
}

field.addEventListener("input", () => {
  status.textContent = "";
  clearTimeout(pause);
  pause = setTimeout(keepNow, PAUSE_MS);
});
field.addEventListener("change", keepNow);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  keepNow();
});
