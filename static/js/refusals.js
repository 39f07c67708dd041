/** @file Saying why a request from the page has failed, and taking that back once it is no longer true. */

import { fetchWithin, find, linkTo } from "./dom.js";

const RETRY_MS = 1500;

/**
 * Shows a refusal in place of any other.
 * @param {string | null | undefined} reason
 */
export function showRefusal(reason) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad passing", textContent: reason });
  find("#refusal", HTMLElement).replaceChildren(notice);
  return notice;
}

/** Says that the server did not answer, until it does again. */
export async function showSilence() {
  const notice = showRefusal(document.body.dataset.noAnswer);
  while (notice.isConnected) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const answer = await fetchWithin(5000, linkTo("/privacy"), { method: "HEAD" }).catch(() => null);
    if (answer?.ok) notice.remove();
  }
}

/** @param {Document} page The answer to a request that failed. One that has no `main` is from a proxy. */
export function showFailure(page) {
  const reason = page.querySelector("main p")?.textContent;
  if (reason) showRefusal(reason);
  else showSilence();
}
