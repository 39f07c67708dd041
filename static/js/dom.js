/** @file Small helpers that the other scripts share: for elements, keys, links and requests. */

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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isShortcut(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  // Windows reports AltGr, which types letters, as Ctrl with Alt.
  return hasModifier && !event.getModifierState("AltGraph");
}

/**
 * The link to one of the site's paths, wherever the site stands on its host.
 * @param {string} path
 * @returns {string}
 */
export function linkTo(path) {
  return `${document.documentElement.dataset.root}${path}`;
}

/**
 * Makes a request, and gives it up unless the whole answer comes in time.
 * @param {number} milliseconds
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export function fetchWithin(milliseconds, url, options) {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), milliseconds);
  return fetch(url, { ...options, signal: deadline.signal });
}

/**
 * @param {Response} response
 * @returns {Promise<Document>}
 */
export async function readPage(response) {
  const html = await response.text();
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * Replaces the contents of some elements with those that they have in another page.
 * @param {Document} page
 * @param {string[]} ids
 */
export function updateFrom(page, ...ids) {
  for (const id of ids) {
    const children = page.getElementById(id)?.childNodes ?? [];
    document.getElementById(id)?.replaceChildren(...children);
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
