/** @file A replay. It is drawn as a live game is, from the recorded keys and the scenes that the server plays again. */

import { find } from "../dom.js";
import { Effects } from "./effects.js";
import { Flight } from "./flight.js";
import { letterOf } from "./keyboard.js";
import { insist } from "./link.js";
import { canvas, curtain, draw } from "./screen.js";
import { toggleMute } from "./sound.js";
import { spritesLoaded } from "./sprites.js";

/** The server gives a scene every `SCENE` ticks, and `REEL` ticks of them at a time. */
const [SCENE, REEL, SECOND] = [6, 900, 60];
/** How many seconds each key seeks by. @type {Record<string, number>} */
const SEEKS = { arrowleft: -5, arrowright: 5, j: -10, l: 10, home: -Infinity, end: Infinity };

const button = find("#pause", HTMLButtonElement);
const position = find("#position", HTMLInputElement);
const clock = find("#clock", HTMLElement);
const speed = find("#speed", HTMLSelectElement);
const [session, end, effects] = [`/${canvas.dataset.session}`, Number(position.max), new Effects()];
/** @type {Map<number, View[]>} */
const reels = new Map();
/** @type {Flight | undefined} */
let flight;
let [time, lastFrame, isPaused, isHeld] = [0, 0, false, false];
/** What to say while there is nothing to show. @type {[string, string]} */
let delay = ["Replay", "Loading…"];

/** @param {string} path */
async function load(path) {
  const answer = await insist(session + path, undefined, 20000, (...trouble) => {
    delay = trouble;
    if (!flight) curtain(...trouble);
  });
  delay = ["Replay", "Loading…"];
  return answer;
}

/** @type {Held[]} */
const inputs = (await load("/replay")).inputs;
/** @type {Keys[]} */
const keys = inputs.flatMap((held) => Array(held.ticks).fill([held.keys, held.partner_keys]));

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

/** @type {(element: Element, text: string) => void} */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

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
  write(clock, `${asMinutes(time)} / ${asMinutes(end)}`);
  write(button, isPaused || time >= end ? "Play" : "Pause");
  position.setAttribute("aria-valuetext", asMinutes(time));
  if (scene?.outcome) curtain(scene.outcome === "won" ? "Victory" : "Game over", `${scene.score} points`);
  else if (scene) curtain();
  else curtain(...delay);
  requestAnimationFrame(frame);
}

/** @param {number} tick */
function seek(tick) {
  [time, flight] = [Math.max(0, Math.min(end, tick)), undefined];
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
