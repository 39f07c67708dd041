/** @file The line to the server. Every request carries all the keys not yet played, so losing one loses nothing. */

import { fetchWithin, linkTo } from "../dom.js";

/** A browser's limit for a host. */
const MAX_REQUESTS = 6;
/** A post with no ticks answers with a forecast, even in step mode. */
export const LOOK = { inputs: [], from_tick: 0, forecast: true };

/**
 * A refusal is thrown, as its problem, with any `Retry-After` as `waitMs`.
 * @type {(path: string, body?: object, patience?: number) => Promise<any>}
 */
export async function call(path, body, patience = 4000) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetchWithin(patience, linkTo(`/api/v1/invaders/${path}`), options);
  if (response.ok) return response.json();
  // A proxy's refusal is not JSON.
  const problem = await response.json().catch(() => ({}));
  const waitMs = problem.retry_after_ms ?? Number(response.headers.get("Retry-After")) * 1000;
  throw { ...problem, status: response.status, waitMs: waitMs || 0 };
}

/** Whether asking again is of no use. @type {(problem: any) => boolean} */
const isFinal = (problem) => problem.code && [401, 403, 404, 422].includes(problem.status);

/** What to say of a request that has failed. @type {(problem: any) => Words} */
export function explain(problem) {
  if (isFinal(problem)) return ["stopped", [403, 422].includes(problem.status) ? problem.detail : null];
  return [problem.code && [429, 503].includes(problem.status) ? "busy" : "cut-off"];
}

/**
 * Calls until there is an answer, which may be never.
 * @type {(onTrouble: (...words: Words) => void, ...request: Parameters<typeof call>) => Promise<any>}
 */
export async function insist(onTrouble, ...request) {
  for (;;) {
    try {
      return await call(...request);
    } catch (/** @type {any} */ problem) {
      onTrouble(...explain(problem));
      await new Promise((retry) => isFinal(problem) || setTimeout(retry, problem.waitMs || 1000));
    }
  }
}

/** @type {(inputs: Held[]) => Keys[]} */
export const eachTick = (inputs) => inputs.flatMap((held) => Array(held.ticks).fill([held.keys, held.partner_keys]));

export class Link {
  requests = 0;
  /** Why the last request failed, if it did. */
  problem = {};
  /** The server has asked not to be called before this. */
  quietUntil = 0;
  dueAt = 0;
  heardAt = performance.now();
  /** The quickest so far, which leaves out the server's delays. */
  roundTrip = 800;
  isPauseTold = false;

  /**
   * @param {View} view
   * @param {(earlier: View, isOvertaken: boolean) => void} onAnswer Told too if ticks were played elsewhere.
   */
  constructor(view, onAnswer) {
    this.view = view;
    this.onAnswer = onAnswer;
    /** The keys of each tick after the view's. */
    this.pending = eachTick(view.ahead ?? []);
  }

  /** Posts if it is time to. @param {boolean} paused */
  async send(paused) {
    const [now, { id, tick, pace = 100, seats, outcome }] = [performance.now(), this.view];
    const hasNews = this.pending.length || seats || paused !== this.isPauseTold;
    if (outcome || !hasNews || this.requests >= MAX_REQUESTS || now < Math.max(this.dueAt, this.quietUntil)) return;
    // On a slow line, the next forecast must still come in time, and the requests be evenly spread.
    this.dueAt = now + Math.max(Math.min(pace, 800 - this.roundTrip), this.roundTrip / 4);
    /** @type {Held[]} */
    const inputs = [];
    for (const [keys, partner_keys] of this.pending) {
      const last = inputs.at(-1);
      if (last && `${last.keys}|${last.partner_keys}` === `${keys}|${partner_keys}`) last.ticks++;
      else inputs.push({ ticks: 1, keys, partner_keys });
    }
    const path = `sessions/${id}/ticks`;
    this.requests++;
    try {
      // A pause is told once, so as not to contradict another device at the same seat.
      const body = { from_tick: tick, inputs, paused: paused && this.isPauseTold && !inputs.length ? null : paused };
      const view = await call(path, { ...body, brief: true, forecast: true });
      [this.roundTrip, this.isPauseTold] = [Math.min(this.roundTrip, performance.now() - now), paused];
      this.accept(view);
    } catch (/** @type {any} */ problem) {
      // The last answer never came, or the server was put back to an earlier state.
      if (problem.code === "finished") await call(path, LOOK).then((view) => this.accept(view), console.warn);
      if (problem.code === "tick_gap") location.reload();
      this.problem = problem;
      this.quietUntil = Math.max(
        this.quietUntil,
        isFinal(problem) ? Infinity : performance.now() + (problem.waitMs ?? 0),
      );
    }
    this.requests--;
  }

  /** @param {View} view */
  accept(view) {
    const earlier = this.view;
    if (view.version < earlier.version) return;
    const isOvertaken = (view.seats?.[view.seat] ?? view).tick > earlier.tick + this.pending.length;
    this.pending = view.outcome ? [] : this.pending.slice(view.tick - earlier.tick);
    [this.view, this.problem, this.heardAt] = [view, {}, performance.now()];
    this.onAnswer(earlier, isOvertaken);
  }
}
