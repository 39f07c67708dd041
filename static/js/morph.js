/** @file Makes an element like another by changing only what differs, so that focus, typing and animations survive. */

/**
 * Gives `element` the children of `model`, which is used up.
 * @param {Element} element
 * @param {ParentNode} model
 */
export function morphChildren(element, model) {
  const wantedIds = new Set(Array.from(model.children, ({ id }) => id));
  for (const child of Array.from(element.children)) {
    if (child.id && !wantedIds.has(child.id)) child.remove();
  }

  let next = element.firstChild;
  for (const wanted of Array.from(model.childNodes)) {
    const match = findMatch(wanted, next);
    if (!match) {
      element.insertBefore(wanted, next);
      continue;
    }
    removeRange(next, match);
    next = match.nextSibling;
    if (match instanceof Element && wanted instanceof Element) morph(match, wanted);
    else if (match.nodeValue !== wanted.nodeValue) match.nodeValue = wanted.nodeValue;
  }
  removeRange(next, null);
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function morph(element, model) {
  // Whether a `details` is open is its reader's doing.
  for (const name of element.getAttributeNames()) {
    if (name !== "open" && !model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of Array.from(model.attributes)) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  morphChildren(element, model);
}

/**
 * The node that can become `wanted`: any later one with its id, or else the next of its kind.
 * @param {Node} wanted
 * @param {ChildNode | null} from
 * @returns {ChildNode | null}
 */
function findMatch(wanted, from) {
  if (!(wanted instanceof Element)) return from?.nodeType === wanted.nodeType ? from : null;
  for (let node = from; node; node = node.nextSibling) {
    if (!(node instanceof Element)) continue;
    if (node.id === wanted.id && node.tagName === wanted.tagName) return node;
    if (!wanted.id) break;
  }
  return null;
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} end Stays, with all that is after it.
 */
function removeRange(first, end) {
  let node = first;
  while (node && node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}
