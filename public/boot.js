// Loads the app, and stays on hand should it fail: this file needs no WebAssembly to offer a backup.
"use strict";
/* global SILENCE_MS, fetchWhole, obtain */

{
  const PATIENCE_MS = 10_000;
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

  /** Every worker of a kind runs one compiled module. @type {Map<string, WebAssembly.Module>} */
  const modules = new Map();

  /** Gives a worker once it is listening. @param {string} name @returns {Promise<Worker>} */
  const startWorker = async (name) => {
    const module = modules.get(name) ?? (await WebAssembly.compile(await download(`${name}_bg.wasm`)));
    modules.set(name, module);
    const worker = new Worker(new URL(`${name}.js`, folder));
    const isListening = await new Promise((heard) => {
      worker.onmessage = () => heard(true);
      worker.onerror = () => heard(false);
      setTimeout(heard, SILENCE_MS, false);
      worker.postMessage(module);
    });
    if (isListening) return worker;
    worker.terminate();
    throw new Error(`${name}.js did not start.`);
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

  Object.assign(window, { reckoner: { fail, download, startWorker, splash } });

  // A tap anywhere lands the dice and shows their result.
  addEventListener("pointerdown", () => {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    }
  }, true);

  if (location.protocol !== "file:") {
    splash("starting");
    // The page has preloaded this, and it is compiled as it arrives while a copy is kept for offline use.
    const first = fetch(new URL("reckoner_bg.wasm", folder));
    const copy = first.then((response) => response.clone());
    Promise.all([import(new URL("reckoner.js", folder).href), copy])
      .then(([app, response]) => {
        if (isRelease) download("reckoner_bg.wasm", async () => response).catch(console.warn);
        return app.default({ module_or_path: first });
      })
      .catch(fail);
  }
}
