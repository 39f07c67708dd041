/** @file Keyboard, touch and gamepads, read as the keys of each ship. */

import { find } from "../dom.js";
import { meaningOf } from "./keyboard.js";

/** What each key or finger is holding, and for which player. @type {Map<string | number, [number, string[]]>} */
const held = new Map();
/** Whatever has been held at any moment of this tick, so that the shortest tap counts. @type {[number, string[]][]} */
let touched = [];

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
 * Starts listening.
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
