/** @file Any keyboard, touch and gamepads, read as the keys of each ship. */

import { find } from "../dom.js";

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
function meaningOf({ code, key }, ships) {
  // A Dvorak keyboard has its comma at the place of W, which a second player needs.
  const first = FIRST[code] ?? (ships > 1 && SECOND[code] ? undefined : TYPED[key]);
  return first ? [0, first] : [1, SECOND[code]];
}

/**
 * The letter of a shortcut: the one typed, or in another alphabet the one at that key's place.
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

// Only Chromium over https tells the layout. Elsewhere a key is named when it is pressed.
/** @type {any} */ (navigator).keyboard
  ?.getLayoutMap?.()
  .then((/** @type {Map<string, string>} */ layout) => layout.forEach(label), console.warn);
addEventListener("keydown", ({ key, code, shiftKey, altKey }) => shiftKey || altKey || label(key, code));

/** What each key or finger is holding, and for which player. @type {Map<string | number, [number, string[]]>} */
const held = new Map();
/** Whatever has been held at any moment of this tick, so that the shortest tap counts. @type {[number, string[]][]} */
let touched = [];
/** Fire is a choice only after it has been left alone for this long. */
const CALM_MS = 800;
let lastFired = 0;

/** @type {(x: number, y: number, slack: number) => string[]} */
function directions(x, y, slack) {
  const pushes = { left: -x, right: x, up: -y, down: y };
  return Object.entries(pushes).flatMap(([key, push]) => (push > slack ? [key] : []));
}

/** @type {(source: string | number, player: number, keys: string[]) => void} */
function hold(source, player, keys) {
  if (held.get(source)?.[1].join() !== keys.join()) touched.push([player, keys]);
  held.set(source, [player, keys]);
}

/**
 * The keys for the tick that is under way. With one ship, either player's keys fly it.
 * @param {number} ships
 * @returns {Keys}
 */
export function keysNow(ships) {
  const all = [...touched, ...held.values()];
  const of = (/** @type {number} */ ship) =>
    [...new Set(all.flatMap(([player, keys]) => (player % ships === ship ? keys : [])))].sort();
  return [of(0), of(1)];
}

export function startTick() {
  touched = [];
}

/** Reads the gamepads, and says whether any has just had Start or a fire button pressed. */
export function pollGamepads() {
  const pressed = { start: false, fire: false };
  (navigator.getGamepads?.() ?? [])
    .filter((pad) => pad !== null)
    .forEach(({ axes, buttons }, player) => {
      const down = (/** @type {number} */ button) => +buttons[button]?.pressed || 0;
      const keys = directions(axes[0] + down(15) - down(14), axes[1] + down(13) - down(12), 0.4);
      if (down(0) || down(7)) keys.push("fire");
      pressed.fire ||= keys.includes("fire") && !held.get(`pad${player}`)?.[1].includes("fire");
      pressed.start ||= down(9) > 0 && !held.has(`start${player}`);
      hold(`pad${player}`, player, keys);
      if (down(9)) held.set(`start${player}`, [player, []]);
      else held.delete(`start${player}`);
    });
  return pressed;
}

/**
 * Listens.
 * @param {number} ships
 * @param {() => void} onFire Called when a fire key goes down.
 * @param {() => void} onLoss Called when the window loses the keyboard, or a gamepad goes.
 */
export function listen(ships, onFire, onLoss) {
  addEventListener("keydown", (event) => {
    const [player, key] = meaningOf(event, ships);
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    // A space that is still held when the game ends must not press Play again.
    if (event.repeat || !document.querySelector("dialog[open]")) event.preventDefault();
    if (event.repeat) return;
    hold(event.code, player, [key]);
    if (key === "fire") onFire();
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  for (const loss of ["blur", "gamepaddisconnected"])
    addEventListener(loss, () => {
      held.clear();
      onLoss();
    });

  const [pad, trigger] = [find("#pad", HTMLElement), find("#trigger", HTMLElement)];
  /** @param {PointerEvent} event */
  const lean = ({ pointerId, clientX, clientY }) => {
    const { x, y, width, height } = pad.getBoundingClientRect();
    hold(pointerId, 0, directions((clientX - x) / width - 0.5, (clientY - y) / height - 0.5, 0.14));
  };
  pad.addEventListener("pointerdown", lean);
  pad.addEventListener("pointermove", (event) => held.has(event.pointerId) && lean(event));
  trigger.addEventListener("pointerdown", (event) => {
    hold(event.pointerId, 0, ["fire"]);
    onFire();
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(end, (event) => held.delete(event.pointerId));
  for (const control of [pad, trigger]) control.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** Notes a press of Fire, and says whether it follows another, or the end, too closely to be a choice. */
export function isStillFiring() {
  const before = lastFired;
  lastFired = performance.now();
  return lastFired - before < CALM_MS;
}

/** Keeps a player who is still firing from dismissing a dialog. @param {HTMLElement} dialog */
export function guard(dialog) {
  let isStray = false;
  dialog.addEventListener("keydown", ({ code }) => {
    isStray = code === "Space" && isStillFiring();
  });
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = find("#trigger", HTMLElement).getBoundingClientRect();
    isStray = left < x && x < right && top < y && y < bottom && isStillFiring();
  });
  dialog.addEventListener(
    "click",
    (event) => {
      if (!isStray) return;
      isStray = false;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
