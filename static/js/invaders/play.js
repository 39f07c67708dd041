/** @file A live game: the clock, and pausing. */

import { find } from "../dom.js";
import { keysNow, listen, pollGamepads, startTick } from "./controls.js";
import { Effects } from "./effects.js";
import { Flight } from "./flight.js";
import { letterOf } from "./keyboard.js";
import { call, explain, insist, Link } from "./link.js";
import { dialog, isStillFiring, remark, showResult } from "./result.js";
import { canvas, curtain, draw } from "./screen.js";
import { toggleMute } from "./sound.js";
import { spritesLoaded } from "./sprites.js";

const TICK_MS = 1000 / 60;
const SEND_EVERY_MS = 100;
/** A longer frame than this is the machine stalling, and is not caught up on. */
const LONGEST_FRAME_MS = 250;
const HOW_TO_GO_ON = matchMedia("(pointer: coarse)").matches ? "Tap to play" : "Press Space to play";

/** A freeze that is longer than this is an outage, and play resumes after a countdown of so many beats. */
const [OUTAGE_MS, BEAT_MS, BEATS] = [1000, 800, 3];
const ELSEWHERE = "Open in another tab";

/** On it, each tab says when it opens a game or plays it. */
const tabs = new BroadcastChannel("invaders");
const effects = new Effects();
/** @type {Link} */
let link;
/** @type {Flight} */
let flight;
/** The moment on screen, in ticks. */
let time = 0;
/** The title of the pause, or nothing while the game runs. */
let pause = "";
let lastFrame = performance.now();
let frozenFor = 0;
/** How much of a countdown is left, in milliseconds. */
let countdown = 0;
let isRetrying = false;

/** @param {View} view */
function begin(view) {
  link = new Link(view, (earlier, isOvertaken) => {
    if (isOvertaken) pause = ELSEWHERE;
    else effects.confirm(link.view, earlier.tick);
    catchUp();
  });
  time = view.tick;
  catchUp();
}

/** Starts again from the server's latest word, and plays on it what the server has not yet seen. */
function catchUp() {
  flight = new Flight(link.view);
  for (const keys of link.pending) flight.step(keys);
  // Another tab may have played on, or the game may have ended some ticks ago.
  if (Math.floor(time) !== flight.tick) time = flight.tick;
  if (link.view.outcome) setTimeout(() => showResult(link.view), 700);
}

async function retry() {
  if (isRetrying) return;
  isRetrying = true;
  try {
    const view = await call("", { mode: "live", ships: link.view.ships.map((ship) => ship.kind) });
    history.replaceState(null, "", view.id);
    effects.felt.clear();
    begin(view);
    pause = "";
    dialog.close();
  } catch (/** @type {any} */ problem) {
    remark.textContent = problem.detail ?? "The server did not answer. Try again.";
  }
  isRetrying = false;
}

async function resume() {
  if (link.view.outcome && frozenFor > 1000) showResult(link.view);
  if (pause) tabs.postMessage({ id: link.view.id, news: "playing" });
  if (pause === ELSEWHERE) {
    const view = await load(link.view.id);
    if (pause === ELSEWHERE) link.accept(view);
  }
  pause = "";
}

function interrupt() {
  if (!link.view.outcome) pause ||= "Paused";
}

const togglePause = () => (pause ? resume() : interrupt());

/** @param {number} now */
function frame(now) {
  const elapsed = now - lastFrame > LONGEST_FRAME_MS ? 0 : Math.max(0, now - lastFrame);
  const [{ view }, pressed] = [link, pollGamepads()];
  lastFrame = now;
  if (pressed.start) togglePause();
  if (pressed.fire && !dialog.open) resume();
  else if (pressed.fire && !isStillFiring()) retry();

  // The game stands still where the forecast ends.
  const horizon = view.outcome ? time : view.tick + view.forecast.ticks;
  if (time < horizon && frozenFor > OUTAGE_MS) countdown = BEATS * BEAT_MS;
  frozenFor = time < horizon || pause ? 0 : frozenFor + elapsed;
  countdown = pause || view.outcome ? 0 : Math.max(0, countdown - elapsed);
  const isHalted = pause || countdown;
  if (!isHalted) time = Math.min(horizon, time + elapsed / TICK_MS);
  while (flight.tick + 1 <= time) {
    const keys = keysNow(view.ships.length);
    link.pending.push(keys);
    flight.step(keys, effects.show);
    startTick();
  }
  if (isHalted || frozenFor) startTick();
  if (!pause) effects.advance(elapsed / TICK_MS);
  draw(flight, time, isHalted ? [[], []] : keysNow(view.ships.length), effects);

  if (view.outcome) curtain();
  else if (frozenFor > 300 || link.quietUntil === Infinity) curtain(...explain(link.problem));
  else if (countdown) curtain(String(Math.ceil(countdown / BEAT_MS)), "Get ready");
  else
    curtain(
      pause,
      [view.unranked_reason && `Unranked. ${view.unranked_reason}`, HOW_TO_GO_ON].filter(Boolean).join(" "),
    );
  requestAnimationFrame(frame);
}

/**
 * A batch with no ticks changes nothing, and answers with a forecast even for a game in step mode.
 * @type {(id?: string) => Promise<View>}
 */
const load = (id) => insist(`/${id}/ticks`, { inputs: [], from_tick: 0, forecast: true }, 4000, curtain);

const [first] = await Promise.all([load(canvas.dataset.session), spritesLoaded]);
begin(first);
if (!first.outcome) pause = first.tick ? "Paused" : "Space Invasion";
tabs.addEventListener("message", ({ data: { id, news } }) => {
  if (id !== link.view.id || link.view.outcome) return;
  pause = ELSEWHERE;
  if (news === "opened") tabs.postMessage({ id, news: "open" });
});
tabs.postMessage({ id: first.id, news: "opened" });
listen(first.ships.length, resume, interrupt);
find("#curtain", HTMLElement).addEventListener("click", resume);
find("#pause", HTMLElement).addEventListener("click", togglePause);
find("#retry", HTMLElement).addEventListener("click", retry);
addEventListener("keydown", (event) => {
  const letter = event.repeat ? "" : letterOf(event);
  if (letter === "p") togglePause();
  if (letter === "m") toggleMute();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) interrupt();
  link.send();
});
setInterval(() => link.send(), SEND_EVERY_MS);
requestAnimationFrame(frame);
