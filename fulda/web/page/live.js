/** Hears of changes to the game while the page is in sight. */

const REOPEN_MS = 5000;

/**
 * @param {string} address Of the stream.
 * @param {() => void} check Called when the game may have changed, or the line has dropped.
 * @returns {() => void} Stops listening.
 */
export function follow(address, check) {
  const stopping = new AbortController();
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;
  const close = () => {
    stream?.close();
    clearTimeout(timer);
  };
  // A browser has six connections to a host, so a hidden tab gives its own up.
  const open = () => {
    close();
    if (document.hidden) return;
    stream = new EventSource(address);
    stream.onmessage = check;
    stream.onerror = () => {
      close();
      timer = setTimeout(open, REOPEN_MS);
      check();
    };
  };
  document.addEventListener("visibilitychange", open, { signal: stopping.signal });
  addEventListener("online", open, { signal: stopping.signal });
  open();
  return () => {
    stopping.abort();
    close();
  };
}
