// Loads the app, and stays on hand should it fail: this file needs no WebAssembly to offer a backup.
"use strict";
/* global SILENCE_MS, fetchWhole, obtain */

{
  const PATIENCE_MS = 10_000;
  const FIRST_FILE = "reckoner_bg.wasm";
  // The build's hook fills this in. A program that is not split has no other file.
  const PART_FILES = "BUILD_PARTS".split(" ");
  const folder = new URL("./", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const build = folder.pathname.split("/").at(-2) ?? "";
  // Only a release has a policy, and a service worker to delete the caches of old builds.
  const isRelease = document.querySelector("meta[http-equiv]") !== null;

  /** @param {string} id @returns {HTMLElement} */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** The format is the app's own, in which a document may also be given as its stored text. @returns {void} */
  const downloadBackup = () => {
    // With the journal of a change that was interrupted, the documents are read as they were before it.
    const documents = Object.fromEntries(Object.entries(localStorage).filter(([key]) => /^reckoner(:|-change-)/.test(key)));
    const file = JSON.stringify({ format: "reckoner-backup", version: 1, documents });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
    link.download = "reckoner-rescue.json";
    link.click();
  };

  /** @param {unknown} cause @returns {void} */
  const fail = (cause) => {
    document.querySelector("dialog")?.close();
    document.body.classList.add("failed");
    element("failure").hidden = false;
    element("failure-cause").textContent ||= String(cause);
    element("failure-backup").onclick = downloadBackup;
    element("failure-reload").onclick = () => location.reload();
    element("failure-backup").focus();
  };

  /** @param {string} file @param {Parameters<typeof fetchWhole>[0]} [request] @returns {Promise<ArrayBuffer>} */
  const download = async (file, request) => {
    const address = new URL(file, folder).href;
    // A copy in the browser's own cache may be one that was cut short.
    const fromSite = () => fetchWhole(request ?? ((signal) => fetch(address, { cache: "no-cache", signal })));
    return (await (isRelease ? obtain(address, build, fromSite) : fromSite())).arrayBuffer();
  };

  /** Each file is compiled once, for the page and all its workers. @type {Map<string, Promise<WebAssembly.Module>>} */
  const modules = new Map();

  /** A failure is forgotten, so that the next use downloads the file again.
   * @param {string} file @returns {Promise<WebAssembly.Module>} */
  const compiled = (file) => {
    const module = modules.get(file) ?? download(file).then((bytes) => WebAssembly.compile(bytes));
    modules.set(file, module);
    module.catch(() => modules.delete(file));
    return module;
  };

  /** A file is named after the parts that use it. @param {string} part @returns {Promise<WebAssembly.Module[]>} */
  const modulesOf = (part) => Promise.all(PART_FILES.filter((file) => file.includes(part)).map(compiled));

  /** Gives a worker once it is listening. @param {string} name Its part. @returns {Promise<Worker>} */
  const startWorker = async (name) => {
    const program = await Promise.all([compiled(FIRST_FILE), modulesOf(name)]);
    const worker = new Worker(new URL("worker.js", folder), { type: "module", name });
    const isListening = await new Promise((heard) => {
      worker.onmessage = () => heard(true);
      worker.onerror = () => heard(false);
      setTimeout(heard, SILENCE_MS, false);
      worker.postMessage(program);
    });
    if (isListening) return worker;
    worker.terminate();
    throw new Error(`The ${name} did not start.`);
  };

  let patience = 0;

  /** Shows the splash in place of the app, in one of the states that index.html words, or with "" the app again.
   * @param {string} state @returns {Promise<unknown>} The person's asking to try again. */
  const splash = (state) => {
    clearTimeout(patience);
    document.body.dataset.splash = state;
    for (const part of element("loading").querySelectorAll("[data-when]")) {
      part.toggleAttribute("hidden", !part.matches(`[data-when~="${state}"]`));
    }
    if (state === "starting" || state === "waiting") patience = setTimeout(splash, PATIENCE_MS, "slow");
    element("loading-reload").onclick = () => location.reload();
    return new Promise((asked) => (element("loading-retry").onclick = asked));
  };

  Object.assign(window, { reckoner: { fail, modulesOf, startWorker, splash } });

  // A tap anywhere lands the dice and shows their result.
  addEventListener("pointerdown", () => {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    }
  }, true);

  // A browser draws the signs and numbers that follow a right-to-left name as part of it, so ">= 5" comes out as "5 =<".
  // A left-to-right mark after each such name ends that. Prose, which the styles mark as `plaintext`, keeps its direction.
  const LETTER = String.raw`[\u0591-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
  const RIGHT_TO_LEFT = new RegExp(String.raw`(${LETTER}+(?:[ \u0027\u200c-]${LETTER}+)*)\u200e?`, "g");

  /** @param {Node} node @returns {void} */
  const endRightToLeftNames = (node) => {
    const text = node.textContent ?? "";
    if (text.search(RIGHT_TO_LEFT) < 0) return;
    if (!(node instanceof Text)) return node.childNodes.forEach(endRightToLeftNames);
    const marked = text.replace(RIGHT_TO_LEFT, "$1\u200e");
    if (marked !== text && node.parentElement && getComputedStyle(node.parentElement).unicodeBidi !== "plaintext") node.data = marked;
  };

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) (type === "childList" ? [...addedNodes] : [target]).forEach(endRightToLeftNames);
  }).observe(document.documentElement, { childList: true, characterData: true, subtree: true });

  /** The page has preloaded this, and it is compiled as it arrives while a copy is kept for offline use.
   * @returns {Promise<WebAssembly.Module>} */
  const compileFirstFile = async () => {
    const response = await fetch(new URL(FIRST_FILE, folder));
    if (!response.ok) throw new Error(`${response.url} is missing from the site.`);
    if (isRelease) {
      const copy = response.clone();
      download(FIRST_FILE, async () => copy).catch(console.warn);
    }
    const canStream = response.headers.get("Content-Type") === "application/wasm";
    return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
  };

  if (location.protocol !== "file:") {
    splash("starting");
    modules.set(FIRST_FILE, compileFirstFile());
    Promise.all([import(new URL("reckoner.js", folder).href), compiled(FIRST_FILE)])
      .then(([app, module]) => app.default({ module_or_path: module }))
      .catch(fail);
  }
}
