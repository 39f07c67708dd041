/** @file A live game: the clock, pausing, and waiting for a partner. */

import { find } from "../dom.js";
import { guard, isStillFiring, keysNow, letterOf, listen, pollGamepads, startTick } from "./controls.js";
import { Effects, toggleMute } from "./effects.js";
import { Flight } from "./flight.js";
import { call, explain, insist, Link, LOOK } from "./link.js";
import { watchFromLobby, watchFromResult } from "./rematch.js";
import { canvas, curtain, describeResult, draw, reveal, waitingFor } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

const TICK_MS = 1000 / 60;
/** A longer frame is a stall, and is not caught up on. */
const LONGEST_FRAME_MS = 250;
/** A longer freeze is an outage, and ends in a countdown. */
const [OUTAGE_MS, COUNTDOWN_MS] = [1000, 3000];

/** On it, each tab says when it opens a game or plays it. */
const tabs = new BroadcastChannel("invaders");
const dialog = find("#result", HTMLDialogElement);
const effects = new Effects();
/** @type {Link} */
let link;
/** @type {Flight} */
let flight;
/** The moment on screen, in ticks. */
let time = 0;
/** "ready", "paused" or "elsewhere", or nothing while the game runs. */
let pause = "";
let isWatchingPartner = false;
let [lastFrame, frozenFor, countdown, isRetrying] = [0, 0, 0, false];

/** @param {View} first */
function begin(first) {
  link = new Link(first, (earlier, isOvertaken) => {
    const { seats, seat, countdown: left = 0 } = link.view;
    if (!isOvertaken) effects.confirm(link.view, earlier.tick);
    // A partner who flew on leaves no keys ahead at this seat.
    else if (!seats || seats[seat].tick > link.view.tick) pause = "elsewhere";
    catchUp();
    // Whoever is ahead starts that much later, so that the two fly level.
    if (seats && left > 500)
      countdown ||= left - link.roundTrip / 2 + Math.max(0, time - seats[1 - seat].tick) * TICK_MS;
  });
  catchUp();
}

/** Starts again from the server's view, and plays the keys that it has not yet played. */
function catchUp() {
  flight = new Flight(link.view);
  for (const keys of link.pending) flight.step(keys);
  // Somebody else may have played on, or the game may have ended some ticks ago.
  if (Math.floor(time) !== flight.tick) time = flight.tick;
  if (link.view.outcome) setTimeout(showResult, 700);
}

function showResult() {
  if (!link.view.outcome || dialog.open) return;
  describeResult(link.view);
  isStillFiring();
  dialog.showModal();
  if (link.view.seats && !isWatchingPartner) {
    isWatchingPartner = true;
    watchFromResult(link.view.id);
  }
}

async function retry() {
  if (isRetrying) return;
  isRetrying = true;
  const { id, seats, ships } = link.view;
  try {
    if (seats) return location.replace(`${(await call(`sessions/${id}/again`, {})).id}?again=${id}`);
    begin(await call("sessions", { mode: "live", ships: ships.map((ship) => ship.kind) }));
    history.replaceState(null, "", link.view.id);
    effects.felt.clear();
    pause = "";
    dialog.close();
  } catch (/** @type {any} */ problem) {
    reveal("#trouble", true, problem.detail);
  }
  isRetrying = false;
}

async function resume() {
  if (frozenFor > 1000) showResult();
  if (pause) tabs.postMessage({ id: link.view.id, news: "playing" });
  if (pause === "elsewhere") {
    const view = await load(link.view.id);
    if (pause === "elsewhere") begin(view);
  }
  pause = document.hidden ? "paused" : "";
}

function interrupt() {
  if (!link.view.outcome) pause ||= "paused";
  link.dueAt = 0;
}

const isInLobby = () => link.view.seats?.some((seat) => seat.state === "invited") ?? false;

const togglePause = () => (pause ? resume() : interrupt());

/** @param {number} now */
function frame(now) {
  const elapsed = now - lastFrame > LONGEST_FRAME_MS ? 0 : Math.max(0, now - lastFrame);
  const [{ view }, pressed] = [link, pollGamepads()];
  const { seats, seat, outcome, pauses_left = 99 } = view;
  lastFrame = now;
  // The lobby says that the game starts when the friend joins, and its player may have been away to send the link.
  if (pause === "paused" && isInLobby() && !document.hidden) pause = "";
  if (pressed.start) togglePause();
  if (pressed.fire && !dialog.open) resume();
  else if (pressed.fire && !isStillFiring()) retry();

  const [partner, state = "playing"] = [seats?.[1 - seat], seats?.[seat].state];
  const isAwaited = partner && !["playing", "left_behind"].includes(partner.state);
  const isStopped = pause || outcome || isAwaited || state !== "playing";
  // The game stands still where the forecast ends.
  const horizon = outcome ? time : view.tick + view.forecast.ticks;
  if (time < horizon && frozenFor > OUTAGE_MS && !seats) countdown = COUNTDOWN_MS;
  frozenFor = time < horizon || pause ? 0 : frozenFor + elapsed;
  countdown = isStopped ? 0 : Math.max(0, countdown - elapsed);
  const isHalted = isStopped || countdown;
  if (!isHalted) time = Math.min(horizon, time + elapsed / TICK_MS);
  while (flight.tick + 1 <= time) {
    const keys = keysNow(players);
    link.pending.push(keys);
    flight.step(keys, (what, spot) => {
      effects.show(what, spot);
      // Only the server knows what comes of these, so it is asked at once.
      if (what === "hurt" || what === "pickup") link.dueAt = 0;
    });
    startTick();
  }
  if (isHalted || frozenFor) startTick();
  if (!pause) effects.advance(elapsed / TICK_MS);
  draw(flight, time, isHalted ? [[], []] : keysNow(players), effects);

  reveal("#lobby", partner?.state === "invited" && pause !== "elsewhere");
  reveal("#alone", view.may_fly_alone);
  reveal("#pauses", pauses_left < 6, pauses_left);
  const isFrozen = frozenFor > 300;
  const isCutOff = seats ? now - link.heardAt > OUTAGE_MS && (isFrozen || isStopped) : isFrozen;
  if (outcome) curtain();
  else if (link.quietUntil === Infinity || (isCutOff && !pause)) curtain(...explain(link.problem));
  else if (pause) curtain(state === "left_behind" ? state : pause, view.unranked_reason);
  else if (isHalted && !isAwaited) curtain("countdown", Math.min(3, Math.ceil(countdown / 1000) || 3));
  else if (partner && (isAwaited || isFrozen)) curtain(...waitingFor(partner));
  else curtain();
  requestAnimationFrame(frame);
}

/** Online, the countdown is the server's, and a tab that has given way must not speak for the seat. */
function post() {
  if (!link.view.seats) link.send(Boolean(pause || countdown));
  else if (pause !== "elsewhere") link.send(Boolean(pause));
}

/** @type {(id?: string) => Promise<View>} */
const load = (id) => insist(curtain, `sessions/${id}/ticks`, LOOK);

const [first] = await Promise.all([load(canvas.dataset.session), spritesLoaded]);
const players = first.seats ? 1 : first.ships.length;
begin(first);
if (first.tick || document.hidden) interrupt();
else if (!first.seats) pause = "ready";
tabs.addEventListener("message", ({ data: { id, news } }) => {
  if (id !== link.view.id || link.view.outcome) return;
  pause = "elsewhere";
  if (news === "opened") tabs.postMessage({ id, news: "open" });
});
tabs.postMessage({ id: first.id, news: "opened" });
watchFromLobby(isInLobby);
guard(dialog);
listen(players, resume, interrupt);
const alone = () => call(`sessions/${first.id}/alone`, {}).then(resume, console.warn);
for (const [id, action] of Object.entries({ curtain: resume, pause: togglePause, retry, alone }))
  find(`#${id}`, HTMLElement).addEventListener("click", action);
addEventListener("keydown", (event) => {
  const letter = event.repeat ? "" : letterOf(event);
  if (letter === "p") togglePause();
  if (letter === "m") toggleMute();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) interrupt();
  post();
});
setInterval(post, 10);
requestAnimationFrame(frame);
