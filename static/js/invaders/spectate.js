/** @file A game that others are playing. With no forecast, it is drawn one answer late. */

import { sleep } from "../dom.js";
import { requestWithRetries } from "./connection.js";
import { Effects } from "./effects.js";
import { Flight, NO_KEYS, positionAt, TICK_MS } from "./flight.js";
import { canvas, draw, showMessage, waitingMessage } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

const MAX_SPAN = 45;
const STILL_MS = 1500;

const effects = new Effects();
/** @type {Flight | undefined} */
let flight;
/** The path of each thing, by its id. All that march share the first. @type {Map<number, Path>} */
let pathsById = new Map();
/** The ticks between the last two answers, of which `ahead` have been drawn. */
let span = 0;
let ahead = 0;
let lastFrame = 0;
let movedAt = 0;

/** @type {(view: View) => void} */
function show(view) {
  const { aliens, bombs, pickups, paths, shots } = view.forecast;
  const earlier = pathsById;
  span = Math.min(MAX_SPAN, view.tick - (flight?.tick ?? view.tick));
  pathsById = new Map([...aliens, ...bombs, ...pickups].map(([id, , path]) => [path ? id : 0, paths[path]]));
  // Each path is one point, to be reached from where the thing is now.
  for (const [id, path] of pathsById) {
    const [x, y] = positionAt(earlier.get(id) ?? path, ahead);
    path[0] = span;
    path.unshift(0, x, y);
  }
  for (const shot of shots) shot[1] -= shot[3] * span;
  effects.confirm(view, view.tick - span, { showKills: true });
  flight = new Flight(view);
  ahead = 0;
  movedAt = lastFrame;
}

/** @type {(now: number) => void} */
function frame(now) {
  const ticks = (now - lastFrame) / TICK_MS;
  lastFrame = now;
  ahead = Math.min(span, ahead + ticks);
  effects.advance(ticks);
  if (flight) draw(flight, flight.tick + ahead, NO_KEYS, effects);
  requestAnimationFrame(frame);
}

await spritesLoaded;
requestAnimationFrame(frame);
while (!flight?.view.outcome) {
  /** @type {Broadcast} */
  const view = await requestWithRetries(showMessage, `broadcasts/${canvas.dataset.session}?picture=true`);
  if (view.tick !== flight?.tick || view.outcome) show({ ...view, forecast: view.picture });
  const awaited = view.seats.find((seat) => /paused|away|invited/.test(seat.state)) ?? view.seats[0];
  const isStill = lastFrame - movedAt > STILL_MS;
  if (isStill && !view.outcome) showMessage(...waitingMessage(awaited));
  else showMessage(view.outcome, view.score);
  await sleep(isStill || document.hidden ? 1000 : view.pace);
}
