/** @file The source's line numbers and marks, and jumping to a line. */

import { createElement, find } from "../dom.js";

const source = find('[name="text"]', HTMLTextAreaElement);
const lines = find("#lines", HTMLElement);
const scroller = find("#code", HTMLElement);

/**
 * Makes the unseen copy agree with the source. Only the lines between the first and the last change are made anew.
 * @returns {void}
 */
export function redrawLines() {
  const wanted = source.value.split("\n");
  const shown = Array.from(lines.children);
  const shorter = Math.min(wanted.length, shown.length);

  let sameAtStart = 0;
  while (sameAtStart < shorter && shown[sameAtStart].textContent === wanted[sameAtStart]) sameAtStart++;
  let sameAtEnd = 0;
  while (sameAtStart + sameAtEnd < shorter && shown.at(-1 - sameAtEnd)?.textContent === wanted.at(-1 - sameAtEnd)) {
    sameAtEnd++;
  }

  for (const line of shown.slice(sameAtStart, shown.length - sameAtEnd)) line.remove();
  const changed = document.createDocumentFragment();
  for (const textContent of wanted.slice(sameAtStart, wanted.length - sameAtEnd)) {
    changed.append(createElement("div", { textContent }));
  }
  lines.insertBefore(changed, shown[shown.length - sameAtEnd] ?? null);

  // The text area scrolled to its caret before it had grown.
  scroller.scrollTop += source.scrollTop;
  source.scrollTop = 0;
}

/**
 * The number of the line that a link or an address leads to, or 0.
 * @param {{hash: string}} link
 * @returns {number}
 */
export function lineOf({ hash }) {
  return Number(/^#line-(\d+)$/.exec(hash)?.[1] ?? 0);
}

/**
 * Marks the lines that the report has notes on. A mistake wins over a warning.
 * @returns {void}
 */
export function markLines() {
  for (const line of lines.querySelectorAll("[class]")) line.removeAttribute("class");
  for (const kind of ["warning", "mistake"]) {
    for (const link of document.querySelectorAll(`#${kind}s a`)) {
      if (link instanceof HTMLAnchorElement) lines.children[lineOf(link) - 1]?.setAttribute("class", kind);
    }
  }
}

/**
 * Puts the caret at the end of a line, in the middle of the view. To select the line would let one key wipe it out.
 * @param {number} number Counted from 1.
 */
export function jumpTo(number) {
  const end = source.value.split("\n", number).join("\n").length;
  source.focus({ preventScroll: true });
  source.setSelectionRange(end, end);
  lines.children[number - 1]?.scrollIntoView({ block: "center" });
}
