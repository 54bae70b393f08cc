// How long a GM waits in the lab for the saga's boss fight, on two workers that have simulated nothing yet.
import { storage } from "./lab.js";
import { inFreshProfile, median } from "./measuring.js";
import { SAGA_FIGHT } from "./moves.js";

const ROUNDS = 5;

export function store(documents) {
  for (const [key, text] of documents) localStorage.setItem(key, text);
}

/** Runs in the page: from going to a route until an element has these words. */
export async function timeArrival({ hash, selector, words }) {
  await new Promise((settled) => setTimeout(settled, 1000));
  const start = performance.now();
  const isThere = () => document.querySelector(selector)?.textContent.includes(words);
  location.hash = hash;
  await new Promise((there) => new MutationObserver(() => isThere() && there()).observe(document.body, { subtree: true, childList: true, characterData: true }));
  document.body.getBoundingClientRect();
  return performance.now() - start;
}

export function sagaInTheLab(browser, site) {
  return inFreshProfile(browser, site, 2, async (app) => {
    await app.page.addInitScript(store, storage(SAGA_FIGHT));
    await app.open("#/lab/sweep");
    await app.page.getByText("Works offline").waitFor();
    await app.tap("Prepare as a new fight");
    await app.button("Start the fight").waitFor();
    const fight = new URL(app.page.url()).hash;
    const wait = async (hash, selector, words) => {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) {
        // A reload ends the workers, with all that they have compiled.
        await app.open("#/calculator");
        await app.reload();
        times.push(await app.page.evaluate(timeArrival, { hash, selector, words }));
      }
      return median(times);
    };
    return {
      saga_forecast_ms: await wait(fight, ".card .duel", "estimated from 10,000 runs"),
      saga_sweep_ms: await wait("#/lab/sweep", ".state", "Done"),
      saga_fair_ms: await wait("#/lab/fair", ".state", "Done"),
    };
  });
}
