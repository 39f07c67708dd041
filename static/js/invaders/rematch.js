/** @file After an online game: whether the partner is still there, and whether they want to play again. */

import { sleep } from "../dom.js";
import { NO_TICKS, request } from "./connection.js";
import { setShown } from "./screen.js";

const POLL_MS = 1000;
/** A partner's page may take this long to load, or to get over a bad line. */
const GONE_AFTER_MS = 5000;

/**
 * Tells a finished game that its player is still here, and passes on what the partner is doing.
 * @param {string} id
 * @param {(partner: {isWaiting: boolean, isGone: boolean}) => boolean} onNews Returns false to stop.
 */
async function watchPartner(id, onNews) {
  let seenAt = performance.now();
  while (true) {
    const stillHere = { ...NO_TICKS, forecast: false, brief: true, paused: false };
    /** @type {View | null} */
    const view = document.hidden ? null : await request(`sessions/${id}/ticks`, stillHere).catch(() => null);
    const partner = view?.seats?.[1 - view.seat];
    const isWaiting = Boolean(view?.partner_waiting);
    if (!partner || partner.state === "playing" || isWaiting) seenAt = performance.now();
    const isGone = partner?.name === null || performance.now() - seenAt > GONE_AFTER_MS;
    if (partner && !onNews({ isWaiting, isGone })) return;
    await sleep(POLL_MS);
  }
}

/** @param {string} id */
export function watchFromResult(id) {
  watchPartner(id, ({ isWaiting, isGone }) => {
    setShown("#partner-waiting", isWaiting);
    setShown("#partner-gone", isGone);
    setShown("#together", !isGone);
    return true;
  });
}

/**
 * Keeps the lobby of the pair's next game up to date, for as long as its second seat is free.
 * @param {() => boolean} isSeatFree
 */
export function watchFromLobby(isSeatFree) {
  const lastGame = new URLSearchParams(location.search).get("again");
  if (!lastGame || !isSeatFree()) return;
  watchPartner(encodeURIComponent(lastGame), ({ isGone }) => {
    setShown("#sequel-awaited", !isGone);
    setShown("#sequel-abandoned", isGone);
    return isSeatFree();
  });
}
