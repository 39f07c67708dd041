/** @file Finding elements, making links, and posting a form without leaving the page. */

/**
 * The element that a selector finds, which the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`No ${selector}`);
  return element;
}

/**
 * The link to one of the site's paths, wherever the site stands on its host.
 * @param {string} path
 */
export function linkTo(path) {
  return `${document.documentElement.dataset.root}${path}`;
}

/**
 * Posts fields as a form would, with the page's present version, and shows any refusal.
 * @param {Record<string, string>} fields
 * @returns {Promise<Document | undefined>} The game's new page, unless the move failed.
 */
export async function post(fields) {
  const version = document.querySelector('[name="version"]')?.getAttribute("value");
  if (!version) return;
  let reason = "The server did not answer. Try again.";
  try {
    const body = new URLSearchParams({ ...fields, version });
    const response = await fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(15000) });
    if (new URL(response.url).pathname !== location.pathname) location.assign(response.url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) {
      adopt(page, "refusal");
      return page;
    }
    reason = page.querySelector("main p")?.textContent ?? reason;
  } catch {
    // The reason above stands.
  }
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: reason });
  find("#refusal", HTMLElement).replaceChildren(notice);
}

/**
 * Takes the contents of some elements from another page.
 * @param {Document} page
 * @param {string[]} ids
 */
export function adopt(page, ...ids) {
  for (const id of ids) document.getElementById(id)?.replaceChildren(...(page.getElementById(id)?.childNodes ?? []));
}

/**
 * Hands each form's fields to `handle`, instead of loading a page.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => void} handle
 */
export function onSubmit(handle) {
  find("main", HTMLElement).addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement)) return;
    event.preventDefault();
    const fields = [...new FormData(event.target, event.submitter)].map(([name, value]) => [name, String(value)]);
    handle(Object.fromEntries(fields), event.target);
  });
}
