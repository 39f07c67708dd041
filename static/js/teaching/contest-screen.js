/** @file Keeps a contest's big screen up to date, and brings on the podium when the contest closes. */

import { fetchWithin, find, readPage, sleep } from "../dom.js";
import { morphChildren } from "../morph.js";
import { showFailure, showNoAnswer } from "../refusals.js";

const INTERVAL_MS = 2000;
const TIMEOUT_MS = 10000;

const live = find("#live", HTMLElement);

/** @returns {Promise<void>} */
async function update() {
  const response = await fetchWithin(TIMEOUT_MS, location.href);
  const page = await readPage(response);
  const latest = page.getElementById("live");
  if (latest) {
    document.querySelector("#refusal .passing")?.remove();
    morphChildren(live, latest);
  } else if (response.ok) {
    // The podium has scripts and styles of its own.
    location.reload();
  } else {
    showFailure(page);
  }
}

while (true) {
  await sleep(INTERVAL_MS);
  if (!document.hidden) await update().catch(showNoAnswer);
}
