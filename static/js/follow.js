/** @file Following something by server-sent events, and by asking again whenever those do not come. */

/** The server says something every four seconds. A stream that is silent for longer is lost, or held back by a proxy. */
const SILENCE_MS = 6000;
const POLL_MS = 1500;
const REOPEN_MS = 15000;

/**
 * @param {string} url The stream.
 * @param {object} handlers
 * @param {(data: string) => void} handlers.onData
 * @param {() => void} handlers.onBeat
 * @param {() => Promise<void>} handlers.poll Gets the same news without the stream.
 */
export function follow(url, { onData, onBeat, poll }) {
  /** @type {EventSource?} */
  let stream = null;
  let [openedAt, heardAt] = [0, 0];

  // A browser has only six connections to a host, so a hidden tab gives its own up.
  function reopen() {
    stream?.close();
    [stream, openedAt, heardAt] = [document.hidden ? null : new EventSource(url), Date.now(), 0];
    stream?.addEventListener("message", ({ data }) => {
      heardAt = Date.now();
      onData(data);
    });
    stream?.addEventListener("beat", () => {
      heardAt = Date.now();
      onBeat();
    });
    stream?.addEventListener("error", () => {
      heardAt = 0;
    });
  }

  async function watch() {
    if (stream && Date.now() - heardAt > SILENCE_MS) {
      if (Date.now() - openedAt > REOPEN_MS) reopen();
      await poll().catch(console.error);
    }
    setTimeout(watch, POLL_MS);
  }

  document.addEventListener("visibilitychange", reopen);
  reopen();
  setTimeout(watch, POLL_MS);
}
