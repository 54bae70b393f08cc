// One forecast through the lab's button, on one worker that has simulated nothing yet.
import { readFileSync } from "node:fs";

import { inFreshProfile } from "./measuring.js";

export const RUNS = 10_000;

export const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** The storage of a browser whose one campaign has this set-up in its lab. */
export function storage({ system, sheets, runs = RUNS, lineup }) {
  const picks = sheets.map((sheet, place) => ({ source: `${place + 1}`, side: sheet.player ? "heroes" : "foes", count: 1 }));
  const documents = {
    settings: { campaign: "bench.1" },
    "bench.1:campaign": { name: "Bench", system },
    "bench.1:lab": { runs, lineup: { picks, ...lineup } },
    ...Object.fromEntries(sheets.map((sheet, place) => [`bench.1:sheet:${place + 1}`, sheet])),
  };
  return Object.entries(documents).map(([key, data]) => [`reckoner:${key}`, JSON.stringify({ version: 4, revision: 1, data })]);
}

/** Runs in the page. The lab forecasts as it opens, so until the tap its batches are refused, and never reach the worker. */
function keepTheWorkerFresh(stored) {
  for (const [key, text] of stored) localStorage.setItem(key, text);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (!String(message).startsWith('{"simulate"')) return post.call(this, message);
    if (window.turns === undefined) return setTimeout(() => this.onmessage(new MessageEvent("message", { data: { refusal: "Not yet." } })));
    this.addEventListener("message", ({ data }) => {
      const { attacks, idle_turns: idle } = JSON.parse(data.answer);
      window.turns += attacks + idle;
    }, { once: true });
    return post.call(this, message);
  };
}

/** Runs in the page: from the tap on Simulate until the last figure is laid out. */
async function timeForecast() {
  await new Promise((settled) => setTimeout(settled, 600));
  const [state, start] = [document.querySelector(".state"), performance.now()];
  window.turns = 0;
  [...document.querySelectorAll("button")].find((button) => button.textContent === "Simulate").click();
  await new Promise((done) => new MutationObserver(() => state.textContent === "Done" && done()).observe(state, { subtree: true, childList: true, characterData: true }));
  state.getBoundingClientRect();
  const ms = performance.now() - start;
  // The page says that it is done before the last batch has been counted.
  await new Promise((counted) => setTimeout(counted));
  return { ms, turns: window.turns };
}

export function forecast(browser, site, setUp) {
  return inFreshProfile(browser, site, 1, async (app) => {
    await app.page.addInitScript(keepTheWorkerFresh, storage(setUp));
    await app.open("#/lab");
    await app.page.getByText("Not yet.").waitFor();
    await app.page.getByText("Works offline").waitFor();
    // If the set-up could not be read, the lab would forecast the sample campaign in its place.
    await app.main.getByText(setUp.sheets[0].name).first().waitFor({ state: "attached" });
    const timing = await app.page.evaluate(timeForecast);
    await app.page.getByText(`from ${(setUp.runs ?? RUNS).toLocaleString("en")} simulated fights`).waitFor();
    return { ...timing, winRate: Number(/([\d.]+)%/.exec(await app.page.locator(".verdict").textContent())[1]) / 100 };
  });
}
