/** @file Posting a game's forms without leaving its page. */

import { createElement, fetchWithin, find, readPage, updateFrom } from "./dom.js";
import { showFailure, showNoAnswer } from "./refusals.js";

/** The same press again within this time is a double click. */
const DOUBLE_CLICK_MS = 400;
const TIMEOUT_MS = 15000;

/** Moves go one at a time, so that a fast typist loses none. */
let queue = Promise.resolve();

/**
 * @param {() => Promise<void>} move
 * @returns {Promise<void>} Settles when the move has been played.
 */
export function enqueue(move) {
  queue = queue.then(move).catch(console.error);
  return queue;
}

/** @returns {string | null | undefined} */
function currentBoard() {
  return document.querySelector("[data-board]")?.getAttribute("data-board");
}

/**
 * Queues a move on a hangman board. It is dropped if another board comes up while it waits.
 * @param {() => Promise<void>} move
 * @returns {Promise<void>}
 */
export function enqueueOnBoard(move) {
  const board = currentBoard();
  return enqueue(async () => {
    if (currentBoard() === board) await move();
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
    const response = await fetchWithin(TIMEOUT_MS, url, { method: "POST", body });
    if (response.status === 401) {
      postWithPageLoad(url, body);
      return;
    }
    const page = await readPage(response);
    if (!response.ok) {
      showFailure(page);
      return;
    }
    updateFrom(page, "refusal");
    return page;
  } catch {
    showNoAnswer();
  }
}

/**
 * Leaves the page after all, for the one that asks for a sign-in and then makes the move.
 * @param {string} action
 * @param {URLSearchParams} fields
 */
function postWithPageLoad(action, fields) {
  const form = createElement("form", { method: "post", action, hidden: true });
  fields.forEach((value, name) => {
    form.append(createElement("input", { name, value }));
  });
  document.body.append(form);
  form.submit();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {{fields: Record<string, string>, signature: string}} Two presses that mean the same have one signature.
 */
function readForm(form, button) {
  /** @type {Record<string, string>} */
  const fields = {};
  new FormData(form).forEach((value, name) => {
    fields[name] = String(value);
  });
  const { version: _version, once: _once, ...chosen } = fields;
  if (button?.form === form && button.name) {
    fields[button.name] = button.value;
    // A switch such as Lock has its other value by the second click, and keeps its id.
    chosen[button.name] = button.id || button.value;
  }
  return { fields, signature: Object.values(chosen).join() };
}

/**
 * @callback SubmitHandler
 * @param {Record<string, string>} fields
 * @param {{form: HTMLFormElement, isRepeat: boolean}} press It is a repeat if it says the same as the last press, or
 *   nothing, while that is still being played or a moment after it.
 * @returns {Promise<void> | undefined} The move, unless the press was ignored.
 */

/**
 * Hands each form's fields to `handle`, instead of loading a page.
 * @param {SubmitHandler} handle
 */
export function onSubmit(handle) {
  // Safari 15.4 does not say which button sent a form. Enter in a field clicks one too.
  /** @type {HTMLButtonElement | null} */
  let lastClicked = null;
  addEventListener("click", ({ target }) => {
    lastClicked = target instanceof Element ? target.closest("button") : null;
  });

  let lastPress = { signature: "", time: 0, isPlayed: true };
  find("main", HTMLElement).addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.enctype === "multipart/form-data") return;
    if (form.closest("[data-loads-page]")) return;
    event.preventDefault();

    const button = event.submitter instanceof HTMLButtonElement ? event.submitter : lastClicked;
    const { fields, signature } = readForm(form, button);
    const saysNothingNew = signature === "" || signature === lastPress.signature;
    const isSoonAfter = !lastPress.isPlayed || event.timeStamp - lastPress.time < DOUBLE_CLICK_MS;
    const move = handle(fields, { form, isRepeat: saysNothingNew && isSoonAfter });
    if (!move) return;

    const press = { signature, time: event.timeStamp, isPlayed: false };
    lastPress = press;
    await move;
    press.isPlayed = true;
  });
}
