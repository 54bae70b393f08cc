// How the page and the service worker download a file, so that between them they download it once. The build's hook
// puts this at the start of both boot.js and sw.js.
"use strict";
/* exported cacheName, fetchWhole, obtain */

/** A slow download goes on for as long as bytes arrive. One that is silent for this long has stalled. */
const SILENCE_MS = 20_000;

/** Other apps, and other copies of this one, may share the origin's caches. @param {string} build @returns {string} */
const cacheName = (build) => `reckoner ${new URL("./", location.href)} ${build}`;

/** Refuses a file that is missing, cut short or stalled.
 * @param {(signal: AbortSignal) => Promise<Response>} request @returns {Promise<Response>} */
async function fetchWhole(request) {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(new Error("The download has stalled.")), SILENCE_MS);
  let timer = watch();
  try {
    const response = await request(stall.signal);
    if (!response.ok || !response.body) throw new Error(`${response.url} is missing from the site.`);
    const parts = [];
    for (let reader = response.body.getReader(), part; !(part = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = watch();
      parts.push(part.value);
    }
    const bytes = await new Blob(parts).arrayBuffer();
    if (response.url.endsWith(".wasm") && !WebAssembly.validate(bytes)) throw new Error(`${response.url} is cut short or damaged.`);
    return new Response(bytes, { headers: response.headers });
  } finally {
    clearTimeout(timer);
  }
}

/** Takes a file from a build's cache, or downloads it into that. Whoever asks meanwhile waits for the same download.
 * @param {string} address @param {string} build @param {() => Promise<Response>} download @returns {Promise<Response>} */
async function obtain(address, build, download) {
  // Plain http has neither caches nor locks.
  if (!self.caches) return download();
  const fromCacheOrSite = async () => {
    // A browser may block them.
    const cache = await caches.open(cacheName(build)).catch(() => undefined);
    if (!cache) return download();
    const stored = await cache.match(address, { ignoreVary: true });
    if (stored) return stored;
    const response = await download();
    // A file that finds no room still serves, and the page does not say that it works offline.
    await cache.put(address, response.clone()).catch(console.warn);
    return response;
  };
  // A tab that was suspended in mid-download would hold its lock for ever.
  const signal = AbortSignal.timeout(6 * SILENCE_MS);
  // Nothing is awaited before this, or the service worker could overtake a busy page and fetch what the page already has.
  const release = await new Promise((granted) => {
    navigator.locks.request(address, { signal }, () => new Promise(granted)).catch(() => granted(undefined));
  });
  return fromCacheOrSite().finally(release);
}
