// Keeps one whole build for offline use. The build's hook fills in the two placeholders.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "BUILD_FOLDER";
const FILES = ["./", ..."BUILD_FILES".split(" ")];
// Other apps, and other copies of this one, may share the origin's caches.
const OURS = `reckoner ${worker.registration.scope} `;
const CACHE = OURS + BUILD;

/** @returns {Promise<void>} */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  // The page is the one file whose name does not say which build it is.
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(BUILD)) {
    await caches.delete(CACHE);
    throw new Error("The site changed while it was being stored.");
  }
}

/** The build before this one stays, for a tab that is still mid-fight on it. @returns {Promise<void>} */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @returns {Promise<Response>} */
async function respond(request) {
  const path = new URL(request.url).pathname;
  const home = new URL(worker.registration.scope).pathname;
  if (path === home || path === `${home}index.html`) {
    return (await caches.match("./", { cacheName: CACHE })) ?? fetch(request);
  }
  for (const cacheName of [CACHE, ...(await caches.keys()).filter((name) => name.startsWith(OURS))]) {
    const stored = await caches.match(request, { cacheName, ignoreVary: true });
    if (stored) return stored;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.data === "update" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
