/** @file The line to the server. Every request carries all the input not yet acknowledged, so losing one loses nothing. */

import { fetchWithin, linkTo } from "../dom.js";

const SESSIONS = linkTo("/api/v1/invaders/sessions");
const MAX_REQUESTS = 4;

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} The answer. A refusal is thrown, as its problem document.
 */
export async function call(path, body, patience = 4000) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetchWithin(patience, SESSIONS + path, options);
  const answer = await response.json();
  if (!response.ok) throw answer;
  return answer;
}

export class Link {
  /** The keys of each tick after the view's. @type {Keys[]} */
  pending = [];
  requests = 0;
  /** Why the game cannot go on, if it cannot. */
  failure = "";

  /**
   * @param {View} view
   * @param {(earlier: View) => void} onAnswer
   */
  constructor(view, onAnswer) {
    this.view = view;
    this.onAnswer = onAnswer;
  }

  async send() {
    if (!this.pending.length || this.requests >= MAX_REQUESTS || this.failure) return;
    /** @type {Held[]} */
    const inputs = [];
    for (const [keys, partner_keys] of this.pending) {
      const last = inputs.at(-1);
      if (last && `${last.keys}|${last.partner_keys}` === `${keys}|${partner_keys}`) last.ticks++;
      else inputs.push({ ticks: 1, keys, partner_keys });
    }
    const path = `/${this.view.id}/ticks`;
    this.requests++;
    try {
      this.accept(await call(path, { from_tick: this.view.tick, inputs, brief: true, forecast: true }));
    } catch (/** @type {any} */ problem) {
      // The game ended on an answer that never came, or the server was put back to an earlier state.
      if (problem.code === "finished") await call(`/${this.view.id}`).then((view) => this.accept(view), console.warn);
      if (problem.code === "tick_gap") location.reload();
      if (problem.status === 401 || problem.status === 404) this.failure = "You are signed out, or this game is gone.";
    }
    this.requests--;
  }

  /** @param {View} view */
  accept(view) {
    const earlier = this.view;
    if (view.tick <= earlier.tick) return;
    this.pending = view.outcome ? [] : this.pending.slice(view.tick - earlier.tick);
    this.view = view;
    this.onAnswer(earlier);
  }
}
