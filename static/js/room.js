/** @file A room's page, for its host or a pupil. The server renders it, and this puts each update in place. */

import { createElement, fetchWithin, find, readPage } from "./dom.js";
import { follow } from "./follow.js";
import { canGuess, onLetter } from "./letters.js";
import { morphChildren } from "./morph.js";
import { enqueueOnBoard, onSubmit, post } from "./moves.js";
import { localiseTimes } from "./times.js";

const POLL_TIMEOUT_MS = 8000;
const CLOCK_REDRAW_MS = 200;
/** The clock turns red with this many seconds left. */
const LATE_SECONDS = 5;

const room = find("#room", HTMLElement);
const offlineNotice = find("#offline", HTMLElement);
const path = room.dataset.path ?? "";

let version = Number(room.dataset.version);
/** How far the server's clock is ahead of this one. */
let skewMs = Number(room.dataset.now) - Date.now();

/**
 * Shows an update, unless a later one has come first by another way.
 * @param {{version: number, now: number, html: string}} update
 */
function showUpdate(update) {
  offlineNotice.hidden = true;
  if (update.version < version) return;
  version = update.version;
  skewMs = update.now - Date.now();

  const focused = document.activeElement;
  const model = createElement("template", { innerHTML: update.html }).content;
  // A page's forms have this field and a stream's do not. Moves need none, as they carry their turn.
  for (const tree of [room, model]) {
    for (const field of tree.querySelectorAll('[name="once"]')) field.remove();
  }
  morphChildren(room, model);
  localiseTimes();
  drawClock();

  const hasLostFocus = focused === document.body || !focused?.isConnected || focused.matches(":disabled");
  if (hasLostFocus) refocus(focused);
}

/** @param {Element | null} lost Somebody who is tabbing through the keys goes on from there. */
function refocus(lost) {
  let key = lost?.matches(".keyboard *") ? lost : null;
  while (key?.matches(":disabled")) key = key.nextElementSibling;
  const next = room.querySelector("[autofocus]") ?? key;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {Document} page */
function showPage(page) {
  const newRoom = page.getElementById("room");
  // The page is of another kind if the seat or the room has gone.
  if (!newRoom) {
    location.replace(path);
    return;
  }
  showUpdate({ version: Number(newRoom.dataset.version), now: Number(newRoom.dataset.now), html: newRoom.innerHTML });
}

/** @returns {Promise<void>} */
async function poll() {
  try {
    const response = await fetchWithin(POLL_TIMEOUT_MS, path);
    const isAnswered = response.ok || response.status === 404;
    offlineNotice.hidden = isAnswered;
    if (isAnswered) showPage(await readPage(response));
  } catch {
    offlineNotice.hidden = false;
  }
}

/** @returns {void} */
function drawClock() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const serverNow = Date.now() + skewMs;
  const secondsLeft = Math.max(0, Number(clock.dataset.deadline) - serverNow) / 1000;
  clock.textContent = String(Math.ceil(secondsLeft));
  clock.style.setProperty("--left", String(secondsLeft / Number(clock.dataset.seconds)));
  clock.classList.toggle("late", secondsLeft <= LATE_SECONDS);
}

/**
 * @param {Record<string, string>} fields
 * @param {HTMLFormElement} [form]
 */
async function play(fields, form) {
  if (fields.letter && !canGuess(fields.letter)) return;
  const page = await post(fields);
  if (!page) return;
  // What has been typed since the guess was sent stays in the field.
  const phraseField = form?.elements.namedItem("phrase");
  if (phraseField instanceof HTMLInputElement && phraseField.value === fields.phrase) phraseField.value = "";
  showPage(page);
}

onSubmit((fields, { form, isRepeat }) => {
  if (isRepeat) return;
  return enqueueOnBoard(() => play(fields, form));
});

onLetter((letter) => enqueueOnBoard(() => play({ letter })));

follow(`${path}/events`, {
  onData: (data) => showUpdate(JSON.parse(data)),
  onHeartbeat: () => {
    offlineNotice.hidden = true;
  },
  poll,
});

setInterval(drawClock, CLOCK_REDRAW_MS);
drawClock();
