/** @file A live game: the clock, pausing, and the dialog at the end. */

import { find, linkTo } from "../dom.js";
import { keysNow, listen, pollGamepads, startTick } from "./controls.js";
import { Effects } from "./effects.js";
import { Flight } from "./flight.js";
import { call, Link } from "./link.js";
import { canvas, curtain, draw } from "./screen.js";
import { toggleMute } from "./sound.js";
import { spritesLoaded } from "./sprites.js";

const TICK_MS = 1000 / 60;
const SEND_EVERY_MS = 100;
/** A longer frame than this is the machine stalling, and is not caught up on. */
const LONGEST_FRAME_MS = 250;
const HOW_TO_GO_ON = matchMedia("(pointer: coarse)").matches ? "Tap to play" : "Press Space to play";

const dialog = find("#result", HTMLDialogElement);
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
let isRetrying = false;

/** @param {View} view */
function begin(view) {
  link = new Link(view, (earlier) => {
    effects.confirm(link.view, earlier.tick);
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
  if (link.view.outcome) setTimeout(showResult, 700);
}

function showResult() {
  const { id, outcome, score, wave, best, unranked_reason } = link.view;
  const remarks = [outcome === "won" ? "The sky is clear." : `You reached wave ${wave}.`];
  if (best) remarks.push(best.is_new ? `A new best at ${best.title}!` : `Your best at ${best.title} is ${best.score}.`);
  if (unranked_reason) remarks.push(`This game is unranked. ${unranked_reason}`);
  find("#verdict", HTMLElement).textContent = outcome === "won" ? "Victory" : "Game over";
  find("#final-score", HTMLElement).textContent = String(score);
  find("#remark", HTMLElement).textContent = remarks.filter(Boolean).join(" ");
  find("#watch", HTMLAnchorElement).href = linkTo(`/invaders/replays/${id}`);
  if (outcome && !dialog.open) dialog.showModal();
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
    find("#remark", HTMLElement).textContent = problem.detail ?? "The server did not answer. Try again.";
  }
  isRetrying = false;
}

function resume() {
  pause = "";
  if (link.view.outcome && !dialog.open && frozenFor > 1000) showResult();
}

function togglePause() {
  pause = pause ? "" : "Paused";
}

/** @param {number} now */
function frame(now) {
  const elapsed = now - lastFrame > LONGEST_FRAME_MS ? 0 : Math.max(0, now - lastFrame);
  const [{ view }, pressed] = [link, pollGamepads()];
  lastFrame = now;
  if (pressed.start) togglePause();
  if (pressed.fire) (dialog.open ? retry : resume)();

  // The game stands still where the forecast ends.
  const horizon = view.outcome || pause ? time : view.tick + view.forecast.ticks;
  frozenFor = time < horizon || pause ? 0 : frozenFor + elapsed;
  time = Math.min(horizon, time + elapsed / TICK_MS);
  while (flight.tick + 1 <= time) {
    const keys = keysNow(view.ships.length);
    link.pending.push(keys);
    flight.step(keys, effects.show);
    startTick();
  }
  if (pause || frozenFor) startTick();
  if (!pause) effects.advance(elapsed / TICK_MS);
  draw(flight, time, pause ? [[], []] : keysNow(view.ships.length), effects);

  if (view.outcome) curtain();
  else if (link.failure) curtain("Stopped", link.failure);
  else if (frozenFor > 300) curtain("Connection lost", "Your game is safe. Trying again…");
  else
    curtain(
      pause,
      [view.unranked_reason && `Unranked. ${view.unranked_reason}`, HOW_TO_GO_ON].filter(Boolean).join(" "),
    );
  requestAnimationFrame(frame);
}

/** @returns {Promise<View>} */
async function load() {
  try {
    // A batch with no ticks changes nothing, and answers with a forecast even for a game in step mode.
    return await call(`/${canvas.dataset.session}/ticks`, { inputs: [], from_tick: 0, forecast: true });
  } catch {
    curtain("Connection lost", "Trying again…");
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return load();
  }
}

const [first] = await Promise.all([load(), spritesLoaded]);
begin(first);
if (!first.outcome) pause = first.tick ? "Paused" : "Space Invasion";
listen(resume);
find("#curtain", HTMLElement).addEventListener("click", resume);
find("#pause", HTMLElement).addEventListener("click", togglePause);
find("#retry", HTMLElement).addEventListener("click", retry);
addEventListener("keydown", (event) => {
  const letter = event.repeat || event.ctrlKey || event.metaKey ? "" : event.key.toLowerCase();
  if (letter === "p") togglePause();
  if (letter === "m") toggleMute();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) pause ||= "Paused";
  link.send();
});
setInterval(() => link.send(), SEND_EVERY_MS);
requestAnimationFrame(frame);
