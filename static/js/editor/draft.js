/** @file What has been typed and not saved, kept in this browser under its author's name and shared between tabs. */

import { find } from "../dom.js";

/** @typedef {{text: string, commands: string[]}} Draft */

const prefix = `parlour draft ${document.documentElement.dataset.viewer} `;
const key = prefix + location.pathname + location.search;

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

/** @returns {Draft | undefined} */
export function loadDraft(name = key) {
  return withStorage((storage) => JSON.parse(storage.getItem(name) ?? "null") ?? undefined);
}

/** @param {Draft} draft */
export function keepDraft(draft) {
  withStorage((storage) => storage.setItem(key, JSON.stringify(draft)));
}

/**
 * Forgets each of the author's drafts that has been saved, as a new story's is once it has an address of its own.
 * @param {string} saved
 * @returns {string[]} The commands of its trial.
 */
export function forgetSaved(saved) {
  const names = withStorage((storage) => Object.keys(storage).filter((name) => name.startsWith(prefix))) ?? [];
  const same = names.filter((name) => loadDraft(name)?.text === saved);
  const commands = same.length ? (loadDraft(same[0])?.commands ?? []) : [];
  for (const name of same) withStorage((storage) => storage.removeItem(name));
  return commands;
}

/** @param {(draft: Draft) => void} follow Is given what another tab has typed. */
export function onDraftElsewhere(follow) {
  addEventListener("storage", (event) => {
    if (event.key === key && event.newValue) follow(JSON.parse(event.newValue));
  });
}
