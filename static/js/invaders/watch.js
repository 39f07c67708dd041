/** @file A replay. It is drawn as a live game is, from the recorded keys and the scenes that the server plays again. */

import { find } from "../dom.js";
import { Effects } from "./effects.js";
import { Flight } from "./flight.js";
import { call } from "./link.js";
import { canvas, curtain, draw } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

/** The server gives a scene every `SCENE` ticks, and `REEL` ticks of them at a time. */
const [SCENE, REEL] = [6, 900];

const button = find("#pause", HTMLButtonElement);
const position = find("#position", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const [session, end, effects] = [`/${canvas.dataset.session}`, Number(position.max), new Effects()];
/** @type {Held[]} */
const inputs = (await call(`${session}/replay`, undefined, 20000)).inputs;
/** @type {Keys[]} */
const keys = inputs.flatMap((held) => Array(held.ticks).fill([held.keys, held.partner_keys]));
/** @type {Map<number, View[]>} */
const reels = new Map();
/** @type {Flight | undefined} */
let flight;
let [time, lastFrame, isPaused] = [0, 0, false];

/** @param {number} tick */
function sceneAt(tick) {
  const start = tick - (tick % REEL);
  if (!reels.has(start)) {
    reels.set(start, []);
    call(`${session}/scenes?from_tick=${start}`, undefined, 20000).then(
      ({ items }) => reels.set(start, items),
      () => setTimeout(() => reels.delete(start), 1000),
    );
  }
  return tick >= end ? reels.get(start)?.at(-1) : reels.get(start)?.[Math.floor((tick - start) / SCENE)];
}

/** @param {number} now */
function frame(now) {
  const ticks = isPaused ? 0 : Math.min(now - lastFrame, 100) * 0.06 * Number(speed.value);
  const next = Math.min(end, time + ticks);
  const scene = sceneAt(Math.floor(next));
  lastFrame = now;
  sceneAt(Math.min(end, Math.floor(next) + REEL / 2));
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
    position.valueAsNumber = time;
  }
  if (scene?.outcome) curtain(scene.outcome === "won" ? "Victory" : "Game over", `${scene.score} points`);
  else curtain(scene ? "" : "Replay", "Loading…");
  requestAnimationFrame(frame);
}

button.addEventListener("click", () => {
  isPaused = !isPaused;
  button.textContent = isPaused ? "Play" : "Pause";
});
position.addEventListener("input", () => {
  [time, flight] = [position.valueAsNumber, undefined];
});
await spritesLoaded;
requestAnimationFrame(frame);
