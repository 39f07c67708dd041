/** @file Saying why a request from the page has failed, and taking that back once it is no longer true. */

import { createElement, fetchWithin, find, linkTo, sleep } from "./dom.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 5000;

/**
 * Shows a refusal in place of any other.
 * @param {string | undefined} reason
 * @returns {HTMLElement}
 */
function showRefusal(reason) {
  const notice = createElement("p", { className: "notice bad passing", textContent: reason });
  find("#refusal", HTMLElement).replaceChildren(notice);
  return notice;
}

/**
 * Says that the server did not answer, until it does again.
 * @returns {Promise<void>}
 */
export async function showNoAnswer() {
  const notice = showRefusal(document.body.dataset.noAnswer);
  while (notice.isConnected) {
    await sleep(RETRY_MS);
    // Any page that needs no sign-in would do.
    const response = await fetchWithin(TIMEOUT_MS, linkTo("/privacy"), { method: "HEAD" }).catch(() => null);
    if (response?.ok) notice.remove();
  }
}

/** @param {Document} page The answer to a request that failed. One that has no `main` is from a proxy. */
export function showFailure(page) {
  const reason = page.querySelector("main p")?.textContent;
  if (reason) showRefusal(reason);
  else showNoAnswer();
}
