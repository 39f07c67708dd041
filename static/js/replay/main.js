/** @file A replay, drawn as a live game is, from its keys and the server's scenes. */

import { clamp, find } from "../dom.js";
import { unpackInputs } from "../invaders/connection.js";
import { shortcutOf } from "../invaders/controls.js";
import { Effects, toggleMute } from "../invaders/effects.js";
import { Flight, NO_KEYS, TICK_MS } from "../invaders/flight.js";
import { draw, setShown, showMessage } from "../invaders/screen.js";
import { spritesLoaded } from "../invaders/sprites.js";
import { Inspector } from "./inspector.js";
import { load, Scenes } from "./scenes.js";

const TICKS_PER_SECOND = 60;
/** While it plays, the ticks between scenes are worked out here, as they are in a live game. */
const TICKS_PER_SCENE = 6;
/** @type {Record<string, number>} */
const SEEK_SECONDS = { arrowleft: -5, arrowright: 5, j: -10, l: 10, home: -Infinity, end: Infinity };
/** @type {Record<string, number>} */
const STEP_TICKS = { ",": -1, ".": 1 };

const button = find("#pause", HTMLButtonElement);
const slider = find("#position", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const end = Number(slider.max);
const effects = new Effects();
/** A frozen explosion would hide the hit boxes, and a frozen shake would move the picture away from them. */
const noEffects = new Effects();
const playingScenes = new Scenes(TICKS_PER_SCENE, end);
const exactScenes = new Scenes(1, end);
/** @type {Flight | undefined} */
let flight;
let time = 0;
let lastFrame = 0;
let isPaused = false;
let isDragging = false;

const { inputs, notes } = await load("replay");
const keys = unpackInputs(inputs);
const inspector = document.getElementById("inspector") ? new Inspector(notes, stopAt) : undefined;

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
  // Somebody who is looking at one tick needs it as the server had it, and not as it is guessed here.
  const isStepping = isPaused && !isDragging && inspector?.isOpen;
  const scenes = isStepping ? exactScenes : playingScenes;
  const scene = scenes.at(Math.floor(next));
  if (!isDragging) scenes.loadAhead(Math.floor(next));
  if (scene) {
    time = isStepping ? scene.tick : next;
    while (flight && flight.tick + 1 <= time) flight.step(keys[flight.tick], effects.show);
    if (flight?.view !== scene) {
      effects.confirm(scene, flight?.view.tick ?? scene.tick);
      flight = new Flight(scene);
      while (flight.tick + 1 <= time) flight.step(keys[flight.tick]);
    }
    effects.advance(ticks);
    draw(flight, time, keys[flight.tick] ?? NO_KEYS, isStepping ? noEffects : effects);
    inspector?.show(flight, time, keys[flight.tick]);
  }

  if (!isDragging) slider.valueAsNumber = time;
  setShown("#clock", true, `${asMinutes(time)} / ${asMinutes(end)}`);
  setShown(button, true, isPaused || time >= end ? "Play" : "Pause");
  slider.setAttribute("aria-valuetext", asMinutes(time));
  if (scene) showMessage(isStepping ? null : scene.outcome, scene.score);
  else if (flight) seek(time);
  requestAnimationFrame(frame);
}

/** @type {(tick: number) => void} */
function seek(tick) {
  time = clamp(tick, 0, end);
  flight = undefined;
  showMessage("loading");
}

/** @type {(tick: number) => void} */
function stopAt(tick) {
  isPaused = true;
  time = clamp(tick, 0, end);
  flight = undefined;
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
  const target = event.target instanceof Element ? event.target : document.body;
  const isPressingButton = key === " " && target.matches("button, summary, #boxes");
  if (target.matches("#speed, #tick") || isPressingButton) return;
  if (key in SEEK_SECONDS) seek(time + SEEK_SECONDS[key] * TICKS_PER_SECOND);
  else if (event.key in STEP_TICKS) inspector?.step(STEP_TICKS[event.key]);
  else if ([" ", "k", "p"].includes(key)) togglePause();
  else if (key === "m") toggleMute();
  else return;
  event.preventDefault();
});
await spritesLoaded;
requestAnimationFrame(frame);
