/** @file What a key means on any keyboard, and hints that name the keys as the player's keyboard does. */

/** By the key's place on the keyboard. @type {Record<string, string>} */
const FIRST = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Space: "fire",
  Comma: "left",
  Period: "right",
};
/** @type {Record<string, string>} */
const SECOND = { KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down", KeyF: "fire" };
/** The first player's, by what the key types. @type {Record<string, string>} */
const TYPED = { ",": "left", "<": "left", ".": "right", ">": "right" };

/**
 * The player whose key this is, and what it does.
 * @param {KeyboardEvent} event
 * @param {number} ships
 * @returns {[number, string | undefined]}
 */
export function meaningOf({ code, key }, ships) {
  // A Dvorak keyboard has its comma at the place of W, which a second player needs.
  const first = FIRST[code] ?? (ships > 1 && SECOND[code] ? undefined : TYPED[key]);
  return first ? [0, first] : [1, SECOND[code]];
}

/**
 * The Latin letter of a shortcut: the one typed, or in another alphabet the one at that key's place.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return "";
  return (/^[^\P{L}a-zA-Z]$/u.test(key) ? code.replace("Key", "") : key).toLowerCase();
}

/** @type {(typed: string, code: string) => void} */
function label(typed, code) {
  const hint = document.querySelector(`kbd[data-code="${code}"]`);
  if (hint && typed.length === 1) hint.textContent = { ",": "<", ".": ">" }[typed] ?? typed.toUpperCase();
}

// Only Chromium over https tells the layout. Elsewhere each key is named when it is first pressed.
/** @type {any} */ (navigator).keyboard
  ?.getLayoutMap?.()
  .then((/** @type {Map<string, string>} */ layout) => layout.forEach(label), console.warn);
addEventListener("keydown", ({ key, code, shiftKey, altKey }) => shiftKey || altKey || label(key, code));
