/** @file Talking to the server. Every request carries all the keys not yet played, so losing one loses nothing. */

import { fetchWithin, linkTo, sleep } from "../dom.js";

/** A browser's limit for a host. */
const MAX_REQUESTS = 6;
/** The next answer must come within this time, or the forecast may run out. */
const ANSWER_WITHIN_MS = 800;
/** A post with no ticks answers with a forecast, even in step mode. */
export const NO_TICKS = { inputs: [], from_tick: 0, forecast: true };

/**
 * A refusal is thrown as a `Problem`.
 * @type {(path: string, body?: object, timeoutMs?: number) => Promise<any>}
 */
export async function request(path, body, timeoutMs = 4000) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetchWithin(timeoutMs, linkTo(`/api/v1/invaders/${path}`), options);
  if (response.ok) return response.json();
  // A proxy's refusal is not JSON.
  const problem = await response.json().catch(() => ({}));
  const waitMs = problem.retry_after_ms ?? Number(response.headers.get("Retry-After")) * 1000;
  throw { ...problem, status: response.status, waitMs: waitMs || 0 };
}

/** @type {(problem: Problem, statuses: unknown[]) => boolean} */
const isRefusal = (problem, statuses) => Boolean(problem.code) && statuses.includes(problem.status);

/** @type {(problem: Problem) => boolean} */
const isPermanent = (problem) => isRefusal(problem, [401, 403, 404, 422]);

/** @type {(problem: Problem) => Message} */
export function problemMessage(problem) {
  if (isPermanent(problem)) return ["stopped", isRefusal(problem, [403, 422]) ? problem.detail : null];
  return [isRefusal(problem, [429, 503]) ? "busy" : "cut-off"];
}

/**
 * After a permanent problem, this never settles.
 * @type {(onProblem: (...message: Message) => void, ...args: Parameters<typeof request>) => Promise<any>}
 */
export async function requestWithRetries(onProblem, ...args) {
  while (true) {
    try {
      return await request(...args);
    } catch (/** @type {any} */ problem) {
      onProblem(...problemMessage(problem));
      if (isPermanent(problem)) return new Promise(() => {});
      await sleep(problem.waitMs || 1000);
    }
  }
}

/** @type {(inputs: Input[]) => Keys[]} */
export function unpackInputs(inputs) {
  return inputs.flatMap((input) => Array(input.ticks).fill([input.keys, input.partner_keys]));
}

/** @type {(ticks: Keys[]) => Input[]} */
function packInputs(ticks) {
  /** @type {Input[]} */
  const inputs = [];
  for (const [keys, partner_keys] of ticks) {
    const last = inputs.at(-1);
    const isSame = last && `${last.keys}|${last.partner_keys}` === `${keys}|${partner_keys}`;
    if (isSame) last.ticks++;
    else inputs.push({ ticks: 1, keys, partner_keys });
  }
  return inputs;
}

export class Connection {
  requests = 0;
  /** Why the last request failed, if it did. */
  problem = {};
  /** The server has asked not to be called before this. */
  quietUntil = 0;
  dueAt = 0;
  heardAt = performance.now();
  /** The quickest so far, which leaves out the server's delays. */
  roundTrip = ANSWER_WITHIN_MS;
  isPauseSent = false;

  /**
   * @param {View} view
   * @param {(earlier: View, wasPlayedElsewhere: boolean) => void} onAnswer
   */
  constructor(view, onAnswer) {
    this.view = view;
    this.onAnswer = onAnswer;
    /** The keys of each tick after the view's. */
    this.pending = unpackInputs(view.ahead ?? []);
  }

  /** @param {boolean} isPaused */
  async sendIfDue(isPaused) {
    const now = performance.now();
    const { id, tick, pace = 100, seats, outcome } = this.view;
    const hasNews = this.pending.length || seats || isPaused !== this.isPauseSent;
    const isDue = now >= Math.max(this.dueAt, this.quietUntil);
    if (outcome || !hasNews || !isDue || this.requests >= MAX_REQUESTS) return;
    // On a slow line, the next forecast must still come in time, and the requests be evenly spread.
    const interval = Math.min(pace, ANSWER_WITHIN_MS - this.roundTrip);
    this.dueAt = now + Math.max(interval, this.roundTrip / 4);

    const path = `sessions/${id}/ticks`;
    const inputs = packInputs(this.pending);
    // A pause is sent once, so as not to contradict another device at the same seat.
    const isStillPaused = isPaused && this.isPauseSent && !inputs.length;
    const paused = isStillPaused ? null : isPaused;
    this.requests++;
    try {
      const view = await request(path, { from_tick: tick, inputs, paused, brief: true, forecast: true });
      this.roundTrip = Math.min(this.roundTrip, performance.now() - now);
      this.isPauseSent = isPaused;
      this.accept(view);
    } catch (/** @type {any} */ problem) {
      // The last answer never came, or the server was put back to an earlier state.
      if (problem.code === "finished") await request(path, NO_TICKS).then((view) => this.accept(view), console.warn);
      if (problem.code === "tick_gap") location.reload();
      this.problem = problem;
      const waitMs = isPermanent(problem) ? Infinity : (problem.waitMs ?? 0);
      this.quietUntil = Math.max(this.quietUntil, performance.now() + waitMs);
    }
    this.requests--;
  }

  /** @param {View} view */
  accept(view) {
    const earlier = this.view;
    if (view.version < earlier.version) return;
    const seatTick = view.seats?.[view.seat]?.tick ?? view.tick;
    const wasPlayedElsewhere = seatTick > earlier.tick + this.pending.length;
    this.pending = view.outcome ? [] : this.pending.slice(view.tick - earlier.tick);
    this.view = view;
    this.problem = {};
    this.heardAt = performance.now();
    this.onAnswer(earlier, wasPlayedElsewhere);
  }
}
