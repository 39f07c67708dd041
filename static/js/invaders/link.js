/** @file The line to the server. Every request carries all the input not yet acknowledged, so losing one loses nothing. */

import { fetchWithin, linkTo } from "../dom.js";

const SESSIONS = linkTo("/api/v1/invaders/sessions");
const MAX_REQUESTS = 4;

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} The answer. A refusal is thrown, as its problem document, with any `Retry-After` as `waitMs`.
 */
export async function call(path, body, patience = 4000) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetchWithin(patience, SESSIONS + path, options);
  if (response.ok) return response.json();
  // A proxy's refusal is not JSON.
  const problem = await response.json().catch(() => ({}));
  throw { ...problem, status: response.status, waitMs: Number(response.headers.get("Retry-After")) * 1000 || 0 };
}

/** Whether asking again is of no use. @type {(problem: any) => boolean} */
const isFinal = (problem) => problem.code && [401, 404, 422].includes(problem.status);

/**
 * A title and some advice, for a request that has failed.
 * @param {any} problem
 * @returns {[string, string]}
 */
export function explain(problem) {
  if (isFinal(problem))
    return ["Stopped", problem.status === 422 ? problem.detail : "You are signed out, or this game is gone."];
  const isBusy = problem.code && [429, 503].includes(problem.status);
  return [isBusy ? "The server is busy" : "Connection lost", "Nothing is lost. Trying again…"];
}

/**
 * Calls until there is an answer.
 * @param {string} path
 * @param {object | undefined} body
 * @param {number} patience
 * @param {(title: string, advice: string) => void} onTrouble
 * @returns {Promise<any>} It never settles if asking again is of no use.
 */
export async function insist(path, body, patience, onTrouble) {
  for (;;) {
    try {
      return await call(path, body, patience);
    } catch (/** @type {any} */ problem) {
      onTrouble(...explain(problem));
      await new Promise((retry) => isFinal(problem) || setTimeout(retry, problem.waitMs || 1000));
    }
  }
}

export class Link {
  /** The keys of each tick after the view's. @type {Keys[]} */
  pending = [];
  requests = 0;
  /** What went wrong with the last request, if anything did. */
  problem = {};
  /** The time before which the server has asked not to be called. */
  quietUntil = 0;

  /**
   * @param {View} view
   * @param {(earlier: View, isOvertaken: boolean) => void} onAnswer Told too if ticks were played elsewhere.
   */
  constructor(view, onAnswer) {
    this.view = view;
    this.onAnswer = onAnswer;
  }

  async send() {
    if (!this.pending.length || this.requests >= MAX_REQUESTS || performance.now() < this.quietUntil) return;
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
      this.problem = problem;
      this.quietUntil = isFinal(problem)
        ? Infinity
        : Math.max(this.quietUntil, performance.now() + (problem.waitMs ?? 0));
    }
    this.requests--;
  }

  /** @param {View} view */
  accept(view) {
    const earlier = this.view;
    if (view.tick <= earlier.tick) return;
    const isOvertaken = view.tick > earlier.tick + this.pending.length;
    this.pending = view.outcome ? [] : this.pending.slice(view.tick - earlier.tick);
    [this.view, this.problem] = [view, {}];
    this.onAnswer(earlier, isOvertaken);
  }
}
