/** @file A game that others are playing. With no forecast, it is drawn one answer late. */

import { Effects } from "./effects.js";
import { along, Flight } from "./flight.js";
import { insist } from "./link.js";
import { canvas, curtain, draw, waitingFor } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

const effects = new Effects();
/** @type {Flight | undefined} */
let flight;
/** The path of each thing, by its id. All that march share the first. @type {Map<number, number[]>} */
let tracks = new Map();
let [ahead, span, lastFrame, movedAt] = [0, 0, 0, 0];

/** @param {View} view */
function show(view) {
  const [{ aliens, bombs, pickups, paths, shots }, earlier] = [view.forecast, tracks];
  span = Math.min(45, view.tick - (flight?.tick ?? view.tick));
  tracks = new Map([...aliens, ...bombs, ...pickups].map(([id, , path]) => [path && id, paths[path]]));
  // Each path is one point, to be reached from where the thing is now.
  for (const [id, path] of tracks) path.splice(0, 1, 0, ...along(earlier.get(id) ?? path, ahead), span);
  for (const shot of shots) shot[1] -= shot[3] * span;
  effects.confirm(view, view.tick - span, true);
  [flight, ahead, movedAt] = [new Flight(view), 0, lastFrame];
}

/** @param {number} now */
function frame(now) {
  const ticks = (now - lastFrame) * 0.06;
  [lastFrame, ahead] = [now, Math.min(span, ahead + ticks)];
  effects.advance(ticks);
  if (flight) draw(flight, flight.tick + ahead, [[], []], effects);
  requestAnimationFrame(frame);
}

await spritesLoaded;
requestAnimationFrame(frame);
while (!flight?.view.outcome) {
  const view = await insist(curtain, `broadcasts/${canvas.dataset.session}?picture=true`);
  if (view.tick !== flight?.tick || view.outcome) show({ ...view, forecast: view.picture });
  const awaited =
    view.seats.find((/** @type {Seat} */ seat) => /paused|away|invited/.test(seat.state)) ?? view.seats[0];
  const isStill = lastFrame - movedAt > 1500;
  if (isStill && !view.outcome) curtain(...waitingFor(awaited));
  else curtain(view.outcome, view.score);
  await new Promise((look) => setTimeout(look, isStill || document.hidden ? 1000 : view.pace));
}
