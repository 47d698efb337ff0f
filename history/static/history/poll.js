// Calls `receive` with the text at `url` every few seconds while the page is visible.
//
// `warning` is an element to show while the site does not answer or `receive` throws. With the
// `etag` of what the page already shows, `receive` is called only when the text has changed.
// Returns a function that asks at once.
export function poll(url, receive, { seconds = 5, warning, etag } = {}) {
  let isWaiting = false;

  async function update() {
    const response = await fetch(url, {
      cache: "no-store",
      headers: etag ? { "If-None-Match": etag } : {},
      signal: AbortSignal.timeout(30_000),
    });
    // What the page shows has been deleted or revoked. Loaded again, the page says so.
    if ([404, 410].includes(response.status)) return location.replace(location.pathname + location.search);
    if (response.status === 304) return;
    if (!response.ok) throw new Error(response.statusText);
    receive(await response.text());
    etag &&= response.headers.get("ETag");
  }

  async function ask() {
    if (document.hidden || isWaiting) return;
    isWaiting = true;
    const isUpdated = await update().then(() => true, () => false);
    isWaiting = false;
    if (warning) warning.hidden = isUpdated;
  }

  setInterval(ask, seconds * 1000);
  document.addEventListener("visibilitychange", ask);
  return ask;
}
