/** @file A replay, drawn as a live game is, from its keys and the server's scenes. */

import { find } from "../dom.js";
import { letterOf } from "./controls.js";
import { Effects, toggleMute } from "./effects.js";
import { Flight } from "./flight.js";
import { eachTick, insist } from "./link.js";
import { canvas, curtain, draw, reveal } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

/** The server gives a scene every `SCENE` ticks, and `REEL` ticks of them at a time. */
const [SCENE, REEL, SECOND] = [6, 900, 60];
/** How many seconds each key seeks by. @type {Record<string, number>} */
const SEEKS = { arrowleft: -5, arrowright: 5, j: -10, l: 10, home: -Infinity, end: Infinity };

const button = find("#pause", HTMLButtonElement);
const position = find("#position", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const [session, end, effects] = [`sessions/${canvas.dataset.session}`, Number(position.max), new Effects()];
/** @type {Map<number, View[]>} */
const reels = new Map();
/** @type {Flight | undefined} */
let flight;
let [time, lastFrame, isPaused, isHeld] = [0, 0, false, false];

/** @param {string} path */
const load = (path) => insist(curtain, session + path, undefined, 20000);
const keys = eachTick((await load("/replay")).inputs);

/** @param {number} tick */
function sceneAt(tick) {
  // The last scene has a reel to itself, since it can fall between one reel's last scene and the next's first.
  const start = tick >= end ? end : tick - (tick % REEL);
  if (!reels.has(start)) {
    reels.set(start, []);
    load(`/scenes?from_tick=${start}`).then(({ items }) => reels.set(start, items));
  }
  return reels.get(start)?.[Math.floor((tick - start) / SCENE)];
}

/** @param {number} ticks */
const asMinutes = (ticks) => new Date((ticks / SECOND) * 1000).toISOString().slice(14, 19).replace(/^0/, "");

/** @param {number} now */
function frame(now) {
  const ticks = isPaused || isHeld ? 0 : (Math.min(now - lastFrame, 100) / 1000) * SECOND * Number(speed.value);
  const next = Math.min(end, time + ticks);
  const scene = sceneAt(Math.floor(next));
  lastFrame = now;
  if (!isHeld) sceneAt(Math.min(end, Math.floor(next) + REEL / 2));
  if (scene) {
    time = next;
    while (flight && flight.tick + 1 <= time) flight.step(keys[flight.tick], effects.show);
    if (flight?.view !== scene) {
      effects.confirm(scene, flight?.view.tick ?? scene.tick);
      flight = new Flight(scene);
      while (flight.tick + 1 <= time) flight.step(keys[flight.tick]);
    }
    effects.advance(ticks);
    draw(flight, time, keys[flight.tick] ?? [[], []], effects);
  }
  if (!isHeld) position.valueAsNumber = time;
  reveal("#clock", true, `${asMinutes(time)} / ${asMinutes(end)}`);
  reveal(button, true, isPaused || time >= end ? "Play" : "Pause");
  position.setAttribute("aria-valuetext", asMinutes(time));
  if (scene) curtain(scene.outcome, scene.score);
  else if (flight) seek(time);
  requestAnimationFrame(frame);
}

/** @param {number} tick */
function seek(tick) {
  [time, flight] = [Math.max(0, Math.min(end, tick)), undefined];
  curtain("loading");
}

function togglePlay() {
  isPaused = !isPaused && time < end;
  if (time >= end) seek(0);
}

button.addEventListener("click", togglePlay);
find(".screen", HTMLElement).addEventListener("click", togglePlay);
position.addEventListener("input", () => seek(position.valueAsNumber));
for (const type of ["pointerdown", "pointerup", "pointercancel"])
  addEventListener(type, ({ target }) => {
    isHeld = type === "pointerdown" && target === position;
  });
addEventListener("keydown", (event) => {
  const letter = letterOf(event);
  if (event.target === speed || (letter === " " && event.target instanceof HTMLButtonElement)) return;
  if (letter in SEEKS) seek(time + SEEKS[letter] * SECOND);
  else if ([" ", "k", "p"].includes(letter)) togglePlay();
  else if (letter === "m") toggleMute();
  else return;
  event.preventDefault();
});
await spritesLoaded;
requestAnimationFrame(frame);
