/** @file What has been typed and not saved, kept in this browser under its author's name and shared between tabs. */

import { find } from "../dom.js";

/**
 * @typedef {object} Draft
 * @property {string | null} text Null if it is still the text that the editor was opened with.
 * @property {string} [basedOn] The version of the story that the text began from.
 * @property {string} [key] What it is known by if it is saved as a new story.
 * @property {string[]} commands Those that the author has tried it with.
 * @property {string} [walkthrough] It is left out while it is still the one that was saved.
 */

const prefix = `parlour draft ${document.documentElement.dataset.viewer} `;
const storageKey = prefix + location.pathname + location.search;

/**
 * A browser may refuse to store anything, or be full.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    find("#unkept", HTMLElement).hidden = false;
  }
}

/**
 * @param {string} [name]
 * @returns {Draft | undefined}
 */
export function loadDraft(name = storageKey) {
  return withStorage((storage) => JSON.parse(storage.getItem(name) ?? "null") ?? undefined);
}

/** @param {Draft} draft */
export function saveDraft(draft) {
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify(draft)));
}

/**
 * Forgets each of the author's drafts that has been saved, as a new story's is once it has an address of its own.
 * @param {string} savedText
 * @returns {string[]} The commands that the author had tried it with.
 */
export function forgetSaved(savedText) {
  const names = withStorage((storage) => Object.keys(storage).filter((name) => name.startsWith(prefix))) ?? [];
  const savedNames = names.filter((name) => loadDraft(name)?.text === savedText);
  if (savedNames.length === 0) return [];
  const commands = loadDraft(savedNames[0])?.commands ?? [];
  for (const name of savedNames) withStorage((storage) => storage.removeItem(name));
  return commands;
}

/** @param {(draft: Draft) => void} handle Is given what another tab has typed. */
export function onDraftInOtherTab(handle) {
  addEventListener("storage", (event) => {
    if (event.key === storageKey && event.newValue) handle(JSON.parse(event.newValue));
  });
}
