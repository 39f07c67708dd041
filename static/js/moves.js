/** @file Posting a game's forms without leaving its page. */

import { fetchWithin, find } from "./dom.js";
import { showFailure, showSilence } from "./refusals.js";

/** The same press again within this many milliseconds is a double click. */
const ECHO_MS = 400;

/** Moves go one at a time, so that a fast typist loses none. */
let queue = Promise.resolve();

/** @param {() => Promise<void>} move */
export function enqueue(move) {
  queue = queue.then(move).catch(console.error);
  return queue;
}

/**
 * The same for a move on a hangman board, which is dropped if another board has come up while it waited.
 * @param {() => Promise<void>} move
 */
export function enqueueOnBoard(move) {
  const boardId = () => document.querySelector("[data-board]")?.getAttribute("data-board");
  const chosenOn = boardId();
  return enqueue(async () => {
    if (boardId() === chosenOn) await move();
  });
}

/**
 * Posts fields as a form would, with the page's present version, and shows any refusal.
 * @param {Record<string, string>} fields
 * @returns {Promise<Document | undefined>} The game's new page, unless the move failed.
 */
export async function post(fields) {
  const version = document.querySelector('[name="version"]');
  if (!(version instanceof HTMLInputElement)) return;
  // The page may be at the address of some other form, which was refused.
  const url = version.form?.getAttribute("action") ?? location.pathname;
  const body = new URLSearchParams({ ...fields, version: version.value });
  try {
    const response = await fetchWithin(15000, url, { method: "POST", body });
    if (response.status === 401) return void postInPerson(url, body);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) return void showFailure(page);
    adopt(page, "refusal");
    return page;
  } catch {
    showSilence();
  }
}

/**
 * Leaves the page after all, for the one that asks for a sign-in and then makes the move.
 * @param {string} action
 * @param {URLSearchParams} fields
 */
function postInPerson(action, fields) {
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  fields.forEach((value, name) => {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  });
  document.body.appendChild(form).submit();
}

/**
 * Takes the contents of some elements from another page.
 * @param {Document} page
 * @param {string[]} ids
 */
export function adopt(page, ...ids) {
  for (const id of ids) {
    document.getElementById(id)?.replaceChildren(...Array.from(page.getElementById(id)?.childNodes ?? []));
  }
}

/**
 * Hands each form's fields to `handle`, instead of loading a page. A press is an echo if it repeats the last one, or
 * says nothing, while that is still being played or a moment after it.
 * @param {(fields: Record<string, string>, press: {form: HTMLFormElement, isEcho: boolean}) => Promise<void> | undefined} handle
 */
export function onSubmit(handle) {
  /** Safari 15.4 does not say which button sent a form. Enter in a field clicks one too. @type {HTMLButtonElement?} */
  let button = null;
  let last = { press: "", time: 0, isPlayed: true };
  addEventListener("click", ({ target }) => {
    button = target instanceof Element ? target.closest("button") : null;
  });
  find("main", HTMLElement).addEventListener("submit", async (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.enctype === "multipart/form-data") return;
    event.preventDefault();
    /** @type {Record<string, string>} */
    const fields = {};
    new FormData(event.target).forEach((value, name) => {
      fields[name] = String(value);
    });
    const pressed = event.submitter instanceof HTMLButtonElement ? event.submitter : button;
    const { version: _version, once: _once, ...said } = fields;
    if (pressed?.form === event.target && pressed.name) {
      fields[pressed.name] = pressed.value;
      // A switch such as Lock has its other value by the second click, and keeps its id.
      said[pressed.name] = pressed.id || pressed.value;
    }
    const present = { press: Object.values(said).join(), time: event.timeStamp, isPlayed: false };
    const isEcho = ["", last.press].includes(present.press) && (!last.isPlayed || present.time - last.time < ECHO_MS);
    const playing = handle(fields, { form: event.target, isEcho });
    if (!playing) return;
    last = present;
    await playing;
    present.isPlayed = true;
  });
}
