/** @file Finding elements, making links, and asking the server. */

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
 * A request that is given up if its answer is not whole in time.
 * @param {number} milliseconds
 * @param {string} url
 * @param {RequestInit} [options]
 */
export function fetchWithin(milliseconds, url, options) {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), milliseconds);
  return fetch(url, { ...options, signal: deadline.signal });
}
