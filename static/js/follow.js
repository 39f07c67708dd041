/** @file Following something by server-sent events, and by polling whenever those do not come. */

/** The server says something every four seconds. A stream that is silent for longer is lost, or held by a proxy. */
const SILENCE_MS = 6000;
const POLL_MS = 1500;
const REOPEN_MS = 15000;

/**
 * @param {string} url The stream.
 * @param {object} handlers
 * @param {(data: string) => void} handlers.onData
 * @param {() => void} handlers.onHeartbeat
 * @param {() => Promise<void>} handlers.poll Gets the same news without the stream.
 */
export function follow(url, { onData, onHeartbeat, poll }) {
  /** @type {EventSource | null} */
  let stream = null;
  let openedAt = 0;
  let heardAt = 0;

  /** @returns {void} */
  function reopen() {
    stream?.close();
    stream = null;
    openedAt = Date.now();
    heardAt = 0;
    // A browser has only six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) return;

    stream = new EventSource(url);
    stream.addEventListener("message", ({ data }) => {
      heardAt = Date.now();
      onData(data);
    });
    stream.addEventListener("beat", () => {
      heardAt = Date.now();
      onHeartbeat();
    });
    stream.addEventListener("error", () => {
      heardAt = 0;
    });
  }

  /** @returns {Promise<void>} */
  async function pollIfSilent() {
    const isSilent = Date.now() - heardAt > SILENCE_MS;
    if (stream && isSilent) {
      if (Date.now() - openedAt > REOPEN_MS) reopen();
      await poll().catch(console.error);
    }
    setTimeout(pollIfSilent, POLL_MS);
  }

  document.addEventListener("visibilitychange", reopen);
  reopen();
  setTimeout(pollIfSilent, POLL_MS);
}
