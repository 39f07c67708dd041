/** @file A live game: the clock, pausing, and waiting for a partner. */

import { find } from "../dom.js";
import { Connection, NO_TICKS, problemMessage, request, requestWithRetries } from "./connection.js";
import { guardDialog, heldKeys, listen, noteFire, pollGamepads, shortcutOf, startTick } from "./controls.js";
import { Effects, toggleMute } from "./effects.js";
import { Flight, NO_KEYS, TICK_MS } from "./flight.js";
import { watchFromLobby, watchFromResult } from "./rematch.js";
import { canvas, describeResult, draw, setShown, showMessage, waitingMessage } from "./screen.js";
import { spritesLoaded } from "./sprites.js";

/** A longer frame is a stall, and is not caught up on. */
const LONGEST_FRAME_MS = 250;
const FREEZE_MS = 300;
/** A longer freeze is an outage, and ends in a countdown. */
const OUTAGE_MS = 1000;
const COUNTDOWN_MS = 3000;
const SHORTEST_COUNTDOWN_MS = 500;
const RESULT_DELAY_MS = 700;
const FEW_PAUSES = 6;

/** On it, each tab says when it opens a game or plays it. */
const tabs = new BroadcastChannel("invaders");
const dialog = find("#result", HTMLDialogElement);
const effects = new Effects();
/** @type {Connection} */
let connection;
/** @type {Flight} */
let flight;
/** The moment on screen, in ticks. */
let time = 0;
/** @type {"ready" | "paused" | "elsewhere" | null} */
let pause = null;
let lastFrame = 0;
let frozenMs = 0;
let countdownMs = 0;
let isWatchingPartner = false;
let isRestarting = false;

/** @type {(id?: string) => Promise<View>} */
const load = (id) => requestWithRetries(showMessage, `sessions/${id}/ticks`, NO_TICKS);

/** @type {() => boolean} */
const isInLobby = () => connection.view.seats?.some((seat) => seat.state === "invited") ?? false;

/** @type {(view: View) => void} */
function start(view) {
  connection = new Connection(view, onAnswer);
  catchUp();
}

/** @type {(earlier: View, wasPlayedElsewhere: boolean) => void} */
function onAnswer(earlier, wasPlayedElsewhere) {
  const { seats, seat, tick, countdown = 0 } = connection.view;
  if (!wasPlayedElsewhere) effects.confirm(connection.view, earlier.tick);
  // A partner who flew on leaves no keys ahead at this seat.
  else if (!seats || seats[seat].tick > tick) pause = "elsewhere";
  catchUp();
  if (seats && countdown > SHORTEST_COUNTDOWN_MS) {
    // Whoever is ahead starts that much later, so that the two fly level.
    const leadMs = Math.max(0, time - seats[1 - seat].tick) * TICK_MS;
    countdownMs ||= countdown - connection.roundTrip / 2 + leadMs;
  }
}

/**
 * Starts again from the server's view, and plays the keys that it has not yet played.
 * @type {() => void}
 */
function catchUp() {
  flight = new Flight(connection.view);
  for (const keys of connection.pending) flight.step(keys);
  // Somebody else may have played on, or the game may have ended some ticks ago.
  if (Math.floor(time) !== flight.tick) time = flight.tick;
  if (connection.view.outcome) setTimeout(showResult, RESULT_DELAY_MS);
}

/** @type {() => void} */
function showResult() {
  const { view } = connection;
  if (!view.outcome || dialog.open) return;
  describeResult(view);
  noteFire();
  dialog.showModal();
  if (view.seats && !isWatchingPartner) {
    isWatchingPartner = true;
    watchFromResult(view.id);
  }
}

/** @type {() => Promise<void>} */
async function restart() {
  if (isRestarting) return;
  isRestarting = true;
  const { id, seats, ships } = connection.view;
  try {
    if (seats) {
      const view = await request(`sessions/${id}/again`, {});
      location.replace(`${view.id}?again=${id}`);
      return;
    }
    const view = await request("sessions", { mode: "live", ships: ships.map((ship) => ship.kind) });
    start(view);
    history.replaceState(null, "", view.id);
    effects.shownIds.clear();
    pause = null;
    dialog.close();
  } catch (/** @type {any} */ problem) {
    setShown("#trouble", true, problem.detail);
  }
  isRestarting = false;
}

/** @type {() => Promise<void>} */
async function resume() {
  const { id } = connection.view;
  if (frozenMs > OUTAGE_MS) showResult();
  if (pause) tabs.postMessage({ id, news: "playing" });
  if (pause === "elsewhere") {
    const view = await load(id);
    if (pause === "elsewhere") start(view);
  }
  pause = document.hidden ? "paused" : null;
}

/** @type {() => void} */
function interrupt() {
  if (!connection.view.outcome) pause ||= "paused";
  connection.dueAt = 0;
}

/** @type {() => void} */
const togglePause = () => (pause ? resume() : interrupt());

/** @type {() => void} */
function playTick() {
  const keys = heldKeys(players);
  connection.pending.push(keys);
  flight.step(keys, (event, spot) => {
    effects.show(event, spot);
    // Only the server knows what comes of these, so it is asked at once.
    if (event === "hurt" || event === "pickup") connection.dueAt = 0;
  });
  startTick();
}

/** @type {() => void} */
function readGamepads() {
  const pressed = pollGamepads();
  if (pressed.start) togglePause();
  if (!pressed.fire) return;
  if (!dialog.open) resume();
  else if (!noteFire()) restart();
}

/** @type {() => Standing} */
function standing() {
  const { seats, seat, outcome } = connection.view;
  const partner = seats?.[1 - seat];
  const state = seats?.[seat].state ?? "playing";
  const isWaiting = partner !== undefined && !["playing", "left_behind"].includes(partner.state);
  const isStopped = Boolean(pause || outcome) || isWaiting || state !== "playing";
  return { partner, state, isWaiting, isStopped };
}

/** @type {(elapsed: number) => void} */
function advance(elapsed) {
  const { tick, forecast, seats, outcome } = connection.view;
  const { isStopped } = standing();
  // The game freezes where the forecast ends.
  const forecastEnd = outcome ? time : tick + forecast.ticks;
  const hasForecast = time < forecastEnd;
  if (hasForecast && frozenMs > OUTAGE_MS && !seats) countdownMs = COUNTDOWN_MS;
  frozenMs = hasForecast || pause ? 0 : frozenMs + elapsed;
  countdownMs = isStopped ? 0 : Math.max(0, countdownMs - elapsed);
  const isRunning = !isStopped && !countdownMs;

  if (isRunning) time = Math.min(forecastEnd, time + elapsed / TICK_MS);
  while (flight.tick + 1 <= time) playTick();
  if (!isRunning || frozenMs) startTick();
  if (!pause) effects.advance(elapsed / TICK_MS);
  draw(flight, time, isRunning ? heldKeys(players) : NO_KEYS, effects);
}

/** @type {(now: number) => Message} */
function chooseMessage(now) {
  const { seats, outcome, unranked_reason } = connection.view;
  const { partner, state, isWaiting, isStopped } = standing();
  const isFrozen = frozenMs > FREEZE_MS;
  const isSilent = now - connection.heardAt > OUTAGE_MS;
  const isCutOff = seats ? isSilent && (isFrozen || isStopped) : isFrozen;
  const hasGivenUp = connection.quietUntil === Infinity;

  if (outcome) return [];
  if (hasGivenUp || (isCutOff && !pause)) return problemMessage(connection.problem);
  if (pause) return [state === "left_behind" ? state : pause, unranked_reason];
  if ((isStopped || countdownMs) && !isWaiting) return ["countdown", Math.min(3, Math.ceil(countdownMs / 1000) || 3)];
  if (partner && (isWaiting || isFrozen)) return waitingMessage(partner);
  return [];
}

/** @type {(now: number) => void} */
function frame(now) {
  const elapsed = now - lastFrame > LONGEST_FRAME_MS ? 0 : Math.max(0, now - lastFrame);
  lastFrame = now;
  // The lobby says that the game starts when the friend joins, and its player may have been away to send the link.
  if (pause === "paused" && isInLobby() && !document.hidden) pause = null;
  readGamepads();
  advance(elapsed);

  const { may_fly_alone, pauses_left = Infinity } = connection.view;
  setShown("#lobby", standing().partner?.state === "invited" && pause !== "elsewhere");
  setShown("#alone", may_fly_alone);
  setShown("#pauses", pauses_left < FEW_PAUSES, pauses_left);
  showMessage(...chooseMessage(now));
  requestAnimationFrame(frame);
}

/** @type {() => void} */
function send() {
  // Online, the countdown is the server's, and a tab that has given way must not speak for the seat.
  if (!connection.view.seats) connection.sendIfDue(Boolean(pause || countdownMs));
  else if (pause !== "elsewhere") connection.sendIfDue(Boolean(pause));
}

const [first] = await Promise.all([load(canvas.dataset.session), spritesLoaded]);
const players = first.seats ? 1 : first.ships.length;
start(first);
if (first.tick || document.hidden) interrupt();
else if (!first.seats) pause = "ready";

tabs.addEventListener("message", ({ data: { id, news } }) => {
  if (id !== connection.view.id || connection.view.outcome) return;
  pause = "elsewhere";
  if (news === "opened") tabs.postMessage({ id, news: "open" });
});
tabs.postMessage({ id: first.id, news: "opened" });
watchFromLobby(isInLobby);
guardDialog(dialog);
listen(players, resume, interrupt);

find("#curtain", HTMLElement).addEventListener("click", resume);
find("#pause", HTMLElement).addEventListener("click", togglePause);
find("#retry", HTMLElement).addEventListener("click", restart);
find("#alone", HTMLElement).addEventListener("click", () => {
  request(`sessions/${first.id}/alone`, {}).then(resume, console.warn);
});
addEventListener("keydown", (event) => {
  if (event.repeat) return;
  if (shortcutOf(event) === "p") togglePause();
  if (shortcutOf(event) === "m") toggleMute();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) interrupt();
  send();
});
setInterval(send, 10);
requestAnimationFrame(frame);
