/** @file Follows somebody's story as they play it. */

import { fetchWithin, find, readPage, sleep } from "../dom.js";
import { showFailure, showNoAnswer } from "../refusals.js";
import { showSheet } from "./sheet.js";

const INTERVAL_MS = 1500;
const TIMEOUT_MS = 10000;

let version = find("#following", HTMLElement).dataset.version;
let isWithdrawn = false;

/** @returns {Promise<void>} */
async function update() {
  const response = await fetchWithin(TIMEOUT_MS, `${location.pathname}?seen=${version}`);
  if (response.status === 204) return;
  const page = await readPage(response);
  isWithdrawn = response.status === 404;
  if (isWithdrawn) {
    find("#following p", HTMLElement).textContent = "The reader has stopped sharing this game.";
  } else if (response.ok) {
    version = find("#following", HTMLElement, page).dataset.version;
    document.querySelector("#refusal .passing")?.remove();
    showSheet(page);
  } else {
    showFailure(page);
  }
}

while (!isWithdrawn) {
  await sleep(INTERVAL_MS);
  if (!document.hidden) await update().catch(showNoAnswer);
}
