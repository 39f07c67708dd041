/** @file Any keyboard, touch and gamepads, read as the keys of each ship. */

import { find } from "../dom.js";

/**
 * Each player's keys. A code is a place on the keyboard, whatever the layout types there.
 * @type {Record<string, string>}
 */
const FIRST_BY_CODE = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Space: "fire",
  Comma: "left",
  Period: "right",
};
/** @type {Record<string, string>} */
const SECOND_BY_CODE = { KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down", KeyF: "fire" };
/** @type {Record<string, string>} */
const FIRST_BY_CHARACTER = { ",": "left", "<": "left", ".": "right", ">": "right" };
const BUTTONS = { fire: 0, trigger: 7, start: 9, up: 12, down: 13, left: 14, right: 15 };
/** Fire is a choice only after it has been left alone for this long. */
const FIRING_MS = 800;

/** What each key, finger or gamepad is holding. @type {Map<string | number, Hold>} */
const held = new Map();
/** Whatever has been held at any moment of this tick, so that the shortest tap counts. @type {Hold[]} */
let tapped = [];
let lastFired = 0;

/** @type {(event: KeyboardEvent, players: number) => [player: number, key?: string]} */
function meaningOf({ code, key }, players) {
  if (FIRST_BY_CODE[code]) return [0, FIRST_BY_CODE[code]];
  // A Dvorak keyboard has its comma at the place of W, which a second player needs.
  const isTaken = players > 1 && SECOND_BY_CODE[code];
  if (FIRST_BY_CHARACTER[key] && !isTaken) return [0, FIRST_BY_CHARACTER[key]];
  return [1, SECOND_BY_CODE[code]];
}

/**
 * The letter typed or, in another alphabet, the Latin one at that key's place.
 * @type {(event: KeyboardEvent) => string}
 */
export function shortcutOf({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return "";
  const isOtherAlphabet = /^[^\P{L}a-zA-Z]$/u.test(key);
  return (isOtherAlphabet ? code.replace("Key", "") : key).toLowerCase();
}

/** @type {(key: string, code: string) => void} */
function labelKey(key, code) {
  const label = document.querySelector(`kbd[data-code="${code}"]`);
  if (label && key.length === 1) label.textContent = { ",": "<", ".": ">" }[key] ?? key.toUpperCase();
}

// Only Chromium over https tells the layout. Elsewhere a key is named when it is pressed.
navigator.keyboard?.getLayoutMap?.().then((layout) => layout.forEach(labelKey), console.warn);
addEventListener("keydown", ({ key, code, shiftKey, altKey }) => {
  if (!shiftKey && !altKey) labelKey(key, code);
});

/** @type {(x: number, y: number, deadZone: number) => string[]} */
function directions(x, y, deadZone) {
  const pushes = { left: -x, right: x, up: -y, down: y };
  return Object.entries(pushes).flatMap(([key, push]) => (push > deadZone ? [key] : []));
}

/** @type {(source: string | number, player: number, keys: string[]) => void} */
function hold(source, player, keys) {
  if (held.get(source)?.keys.join() !== keys.join()) tapped.push({ player, keys });
  held.set(source, { player, keys });
}

/** @type {(players: number) => Keys} */
export function heldKeys(players) {
  /** @type {Set<string>[]} */
  const ships = [new Set(), new Set()];
  for (const { player, keys } of [...tapped, ...held.values()]) {
    // With one ship, either player's keys fly it.
    for (const key of keys) ships[player % players].add(key);
  }
  return [[...ships[0]].sort(), [...ships[1]].sort()];
}

/** @type {() => void} */
export function startTick() {
  tapped = [];
}

/**
 * Returns what has just been pressed.
 * @type {() => {start: boolean, fire: boolean}}
 */
export function pollGamepads() {
  const pressed = { start: false, fire: false };
  const gamepads = (navigator.getGamepads?.() ?? []).filter((gamepad) => gamepad !== null);
  for (const [player, { axes, buttons }] of gamepads.entries()) {
    /** @type {(button: number) => number} */
    const down = (button) => (buttons[button]?.pressed ? 1 : 0);
    const x = axes[0] + down(BUTTONS.right) - down(BUTTONS.left);
    const y = axes[1] + down(BUTTONS.down) - down(BUTTONS.up);
    const keys = directions(x, y, 0.4);
    if (down(BUTTONS.fire) || down(BUTTONS.trigger)) {
      keys.push("fire");
      pressed.fire ||= !held.get(`pad${player}`)?.keys.includes("fire");
    }
    hold(`pad${player}`, player, keys);
    if (down(BUTTONS.start)) {
      pressed.start ||= !held.has(`start${player}`);
      held.set(`start${player}`, { player, keys: [] });
    } else {
      held.delete(`start${player}`);
    }
  }
  return pressed;
}

/** @type {(players: number, onFire: () => void, onControlsLost: () => void) => void} */
export function listen(players, onFire, onControlsLost) {
  addEventListener("keydown", (event) => {
    const [player, key] = meaningOf(event, players);
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    // A space that is still held when the game ends must not press Play again.
    if (event.repeat || !document.querySelector("dialog[open]")) event.preventDefault();
    if (event.repeat) return;
    hold(event.code, player, [key]);
    if (key === "fire") onFire();
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  for (const type of ["blur", "gamepaddisconnected"]) {
    addEventListener(type, () => {
      held.clear();
      onControlsLost();
    });
  }

  const pad = find("#pad", HTMLElement);
  const trigger = find("#trigger", HTMLElement);
  /** @type {(event: PointerEvent) => void} */
  const steer = ({ pointerId, clientX, clientY }) => {
    const { x, y, width, height } = pad.getBoundingClientRect();
    hold(pointerId, 0, directions((clientX - x) / width - 0.5, (clientY - y) / height - 0.5, 0.14));
  };
  pad.addEventListener("pointerdown", steer);
  pad.addEventListener("pointermove", (event) => {
    if (held.has(event.pointerId)) steer(event);
  });
  trigger.addEventListener("pointerdown", (event) => {
    hold(event.pointerId, 0, ["fire"]);
    onFire();
  });
  addEventListener("pointerup", (event) => held.delete(event.pointerId));
  addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  trigger.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Returns whether this press follows another, or the game's end, too closely to be a choice.
 * @type {() => boolean}
 */
export function noteFire() {
  const before = lastFired;
  lastFired = performance.now();
  return lastFired - before < FIRING_MS;
}

/**
 * Keeps a player who is still firing from dismissing a dialog.
 * @type {(dialog: HTMLElement) => void}
 */
export function guardDialog(dialog) {
  let isFiring = false;
  dialog.addEventListener("keydown", ({ code }) => {
    isFiring = code === "Space" && noteFire();
  });
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = find("#trigger", HTMLElement).getBoundingClientRect();
    const isOnTrigger = left < x && x < right && top < y && y < bottom;
    isFiring = isOnTrigger && noteFire();
  });
  dialog.addEventListener(
    "click",
    (event) => {
      if (!isFiring) return;
      isFiring = false;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
