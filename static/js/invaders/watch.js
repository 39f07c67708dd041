/** @file A replay, drawn as a live game is, from its keys and the server's scenes. */

import { clamp, find } from "../dom.js";
import { requestWithRetries, unpackInputs } from "./connection.js";
import { shortcutOf } from "./controls.js";
import { Effects, toggleMute } from "./effects.js";
import { Flight, NO_KEYS, TICK_MS } from "./flight.js";
import { canvas, draw, setShown, showMessage } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

const TICKS_PER_SECOND = 60;
/** The server gives scenes this far apart, a page of them at a time. */
const TICKS_PER_SCENE = 6;
const TICKS_PER_PAGE = 900;
/** @type {Record<string, number>} */
const SEEK_SECONDS = { arrowleft: -5, arrowright: 5, j: -10, l: 10, home: -Infinity, end: Infinity };

const button = find("#pause", HTMLButtonElement);
const slider = find("#position", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const end = Number(slider.max);
const effects = new Effects();
/** @type {Map<number, View[]>} */
const pages = new Map();
/** @type {Flight | undefined} */
let flight;
let time = 0;
let lastFrame = 0;
let isPaused = false;
let isDragging = false;

/** @type {(path: string) => Promise<any>} */
const load = (path) => requestWithRetries(showMessage, `sessions/${canvas.dataset.session}/${path}`, undefined, 20000);
const { inputs } = await load("replay");
const keys = unpackInputs(inputs);

/** @type {(tick: number) => View | undefined} */
function sceneAt(tick) {
  // The last scene has a page to itself, since it can fall between one page's last scene and the next's first.
  const start = tick >= end ? end : tick - (tick % TICKS_PER_PAGE);
  if (!pages.has(start)) {
    pages.set(start, []);
    load(`scenes?from_tick=${start}`).then(({ items }) => pages.set(start, items));
  }
  return pages.get(start)?.[Math.floor((tick - start) / TICKS_PER_SCENE)];
}

/** @type {(ticks: number) => string} */
function asMinutes(ticks) {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(now: number) => void} */
function frame(now) {
  const elapsed = isPaused || isDragging ? 0 : Math.min(now - lastFrame, 100);
  lastFrame = now;
  const ticks = (elapsed / TICK_MS) * Number(speed.value);
  const next = Math.min(end, time + ticks);
  const scene = sceneAt(Math.floor(next));
  // The next page is asked for early.
  if (!isDragging) sceneAt(Math.min(end, Math.floor(next) + TICKS_PER_PAGE / 2));
  if (scene) {
    time = next;
    while (flight && flight.tick + 1 <= time) flight.step(keys[flight.tick], effects.show);
    if (flight?.view !== scene) {
      effects.confirm(scene, flight?.view.tick ?? scene.tick);
      flight = new Flight(scene);
      while (flight.tick + 1 <= time) flight.step(keys[flight.tick]);
    }
    effects.advance(ticks);
    draw(flight, time, keys[flight.tick] ?? NO_KEYS, effects);
  }

  if (!isDragging) slider.valueAsNumber = time;
  setShown("#clock", true, `${asMinutes(time)} / ${asMinutes(end)}`);
  setShown(button, true, isPaused || time >= end ? "Play" : "Pause");
  slider.setAttribute("aria-valuetext", asMinutes(time));
  if (scene) showMessage(scene.outcome, scene.score);
  else if (flight) seek(time);
  requestAnimationFrame(frame);
}

/** @type {(tick: number) => void} */
function seek(tick) {
  time = clamp(tick, 0, end);
  flight = undefined;
  showMessage("loading");
}

/** @type {() => void} */
function togglePause() {
  isPaused = !isPaused && time < end;
  if (time >= end) seek(0);
}

button.addEventListener("click", togglePause);
find(".screen", HTMLElement).addEventListener("click", togglePause);
slider.addEventListener("input", () => seek(slider.valueAsNumber));
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, ({ target }) => {
    isDragging = type === "pointerdown" && target === slider;
  });
}
addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  const isPressingButton = key === " " && event.target instanceof HTMLButtonElement;
  if (event.target === speed || isPressingButton) return;
  if (key in SEEK_SECONDS) seek(time + SEEK_SECONDS[key] * TICKS_PER_SECOND);
  else if ([" ", "k", "p"].includes(key)) togglePause();
  else if (key === "m") toggleMute();
  else return;
  event.preventDefault();
});
await spritesLoaded;
requestAnimationFrame(frame);
