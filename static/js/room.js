/** @file A room's page, for its host or a pupil. The server draws it, and this puts each new drawing in place. */

import { fetchWithin, find } from "./dom.js";
import { follow } from "./follow.js";
import { isOffered, onLetter } from "./letters.js";
import { morphChildren } from "./morph.js";
import { enqueueOnBoard, onSubmit, post } from "./moves.js";
import { localiseTimes } from "./times.js";

const room = find("#room", HTMLElement);
const offline = find("#offline", HTMLElement);
const path = room.dataset.path ?? "";

let version = Number(room.dataset.version);
/** How far the server's clock is ahead of this one. */
let skew = Number(room.dataset.now) - Date.now();

/**
 * Shows a drawing, unless a later one has come first by another way.
 * @param {{version: number, now: number, html: string}} drawn
 */
function show(drawn) {
  offline.hidden = true;
  if (drawn.version < version) return;
  [version, skew] = [drawn.version, drawn.now - Date.now()];
  const focus = document.activeElement;
  const model = Object.assign(document.createElement("template"), { innerHTML: drawn.html }).content;
  // A page's forms have this field and a stream's do not. Moves need none, as they carry their turn.
  for (const tree of [room, model]) for (const once of tree.querySelectorAll('[name="once"]')) once.remove();
  morphChildren(room, model);
  localiseTimes();
  tick();
  if (focus === document.body || !focus?.isConnected || focus.matches(":disabled")) refocus(focus);
}

/** @param {Element?} lost Somebody who is tabbing through the keys goes on from there. */
function refocus(lost) {
  let key = lost?.matches(".keyboard *") ? lost : null;
  while (key?.matches(":disabled")) key = key.nextElementSibling;
  const next = room.querySelector("[autofocus]") ?? key;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {Document} page Is of another kind if the seat or the room has gone. */
function showPage(page) {
  const drawn = page.getElementById("room");
  if (drawn) show({ version: Number(drawn.dataset.version), now: Number(drawn.dataset.now), html: drawn.innerHTML });
  else location.replace(path);
}

async function poll() {
  try {
    const response = await fetchWithin(8000, path);
    offline.hidden = response.ok || response.status === 404;
    if (offline.hidden) showPage(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    offline.hidden = false;
  }
}

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, Number(clock.dataset.deadline) - Date.now() - skew) / 1000;
  clock.textContent = String(Math.ceil(left));
  clock.style.setProperty("--left", String(left / Number(clock.dataset.seconds)));
  clock.classList.toggle("late", left <= 5);
}

/**
 * @param {Record<string, string>} fields
 * @param {HTMLFormElement} [form]
 */
async function play(fields, form) {
  if (fields.letter && !isOffered(fields.letter)) return;
  const page = await post(fields);
  if (!page) return;
  const typed = form?.elements.namedItem("phrase");
  if (typed instanceof HTMLInputElement && typed.value === fields.phrase) typed.value = "";
  showPage(page);
}

onSubmit((fields, { form, isEcho }) => (isEcho ? undefined : enqueueOnBoard(() => play(fields, form))));
onLetter((letter) => enqueueOnBoard(() => play({ letter })));
follow(`${path}/events`, {
  onData: (data) => show(JSON.parse(data)),
  onBeat: () => {
    offline.hidden = true;
  },
  poll,
});
setInterval(tick, 200);
tick();
