// Keeps one whole build for offline use. The build's hook fills in the two placeholders.
"use strict";
/* global cacheName, fetchWhole, obtain */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "BUILD_FOLDER";
const PAGE = "./";
// The page is stored last, so a cache that holds it was filled to the end.
const FILES = [..."BUILD_FILES".split(" "), PAGE];
const CACHE = cacheName(BUILD);

/** @type {Promise<void> | undefined} */
let refilling;

/** @returns {Promise<string[]>} */
async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(cacheName("")));
}

/** @param {string} address @returns {boolean} */
function isPage(address) {
  const home = new URL(worker.registration.scope).pathname;
  return [home, `${home}index.html`].includes(new URL(address).pathname);
}

/** @param {string} file @param {RequestCache} cache @returns {Promise<Response>} */
async function download(file, cache) {
  const response = await fetchWhole((signal) => fetch(file, { cache, signal }));
  // The page's name does not say which build it is.
  if (file === PAGE && !(await response.clone().text()).includes(BUILD)) throw new Error("The site has another build now.");
  return response;
}

/** The browser has kept the small files that it loaded for the page. @param {string} file @returns {Promise<Response>} */
function reuseOrDownload(file) {
  const showsItsBuild = file === PAGE || file.includes(BUILD);
  if (!showsItsBuild || file.endsWith(".wasm")) return download(file, "no-cache");
  return download(file, "force-cache").catch(() => download(file, "reload"));
}

/** @param {string} file @returns {Promise<boolean>} */
async function isKept(file) {
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) !== undefined;
}

/** @returns {Promise<string[]>} */
async function missingFiles() {
  const kept = await Promise.all(FILES.map(isKept));
  return FILES.filter((_, index) => !kept[index]);
}

/** One file at a time, so that the one that the page is waiting for has the line to itself. @returns {Promise<void>} */
async function fill() {
  for (const file of await missingFiles()) {
    await obtain(new URL(file, location.href).href, BUILD, () => reuseOrDownload(file));
    if (!(await isKept(file))) throw new Error(`There is no room for ${file}.`);
  }
}

/** A failure shows as the files still being missing, and the next check tries again. @returns {Promise<void>} */
function refill() {
  refilling ??= fill().catch(console.warn).finally(() => (refilling = undefined));
  return refilling;
}

/** Whether a tab on this build could load the rest of it, and reload, with no network. @param {string} build @returns {Promise<boolean>} */
async function isStored(build) {
  const page = await caches.match(PAGE, { cacheName: cacheName(build), ignoreVary: true });
  return page !== undefined && (await missingFiles()).length === 0;
}

/** Any other tab may be mid-fight on an older build, so only a lone tab on this one makes it safe. @returns {Promise<void>} */
async function deleteOlderBuilds() {
  const others = (await ourCaches()).filter((name) => name !== CACHE);
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (windows.filter(({ url }) => isPage(url)).length > 1 || installing || waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** Tells a tab how things stand, and again after mending them. @param {Client} tab @param {string} build @returns {Promise<void>} */
async function check(tab, build) {
  // A forced reload leaves a tab without its service worker.
  await worker.clients.claim();
  const stored = await isStored(build);
  tab.postMessage({ build: BUILD, stored });
  if (!stored) {
    await refill();
    tab.postMessage({ build: BUILD, stored: await isStored(build) });
  }
  if (build === BUILD) await deleteOlderBuilds();
}

/** @param {Request} request @returns {Promise<Response>} */
async function respond(request) {
  if (isPage(request.url)) return (await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
  for (const name of [CACHE, ...(await ourCaches())]) {
    const stored = await caches.match(request, { cacheName: name, ignoreVary: true });
    if (stored) return stored;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
// A tab sends "update" to let a waiting worker in, or its own build's name to the active one.
worker.addEventListener("message", (event) => {
  event.waitUntil(event.data === "update" ? worker.skipWaiting() : check(/** @type {Client} */ (event.source), event.data));
});
