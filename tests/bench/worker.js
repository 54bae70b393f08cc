// Sends a task straight to the app's worker, and times it.
import { inFreshProfile, median } from "./measuring.js";

/** In a task, this becomes another number in each ask, so that the worker cannot reuse what it read for the last. */
export const EACH_ASK = "<each ask>";

/** Runs in the page. Gives the last answer, and the mean milliseconds of each group of `repeats` asks. */
async function askWorker({ messages, groups }) {
  const worker = await window.reckoner.startWorker("worker");
  const reply = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  const times = [];
  let answer;
  for (let group = 0; group < groups; group++) {
    const start = performance.now();
    for (const message of messages) {
      worker.postMessage(message);
      answer = await reply();
    }
    times.push((performance.now() - start) / messages.length);
  }
  if (answer.refusal !== undefined) throw new Error(`The worker refused: ${answer.refusal}`);
  return { answer: JSON.parse(answer.answer), times };
}

/** Runs in the worker: as `askWorker`, but it calls the worker's listener, so no message passes between threads. */
function askWithin({ messages, groups }) {
  const times = [];
  self.postMessage = () => {};
  for (let group = 0; group < groups; group++) {
    const start = performance.now();
    for (const data of messages) self.onmessage({ data });
    times.push((performance.now() - start) / messages.length);
  }
  return times;
}

/** Asks a fresh worker, and times it from the page. Wasm memory never shrinks, so its size afterwards is the peak. */
export function timed(browser, site, task, groups = 1, repeats = 1) {
  const messages = Array.from({ length: repeats }, (_, ask) => JSON.stringify(task).replace(EACH_ASK, ask));
  return inFreshProfile(browser, site, 1, async (app) => {
    await app.open("#/rules");
    const [worker, { answer, times }] = await Promise.all([app.page.waitForEvent("worker"), app.page.evaluate(askWorker, { messages, groups })]);
    const bytes = await worker.evaluate(async () => (await import(new URL("reckoner.js", location.href))).initSync().memory.buffer.byteLength);
    const within = repeats > 1 ? await worker.evaluate(askWithin, { messages, groups }) : [];
    return { answer, ms: median(times), msWithin: median(within), mb: bytes / 1e6 };
  });
}

/** Times each of these tasks once, and names the figures after them. */
export async function timeAndMemory(browser, site, tasks) {
  const figures = {};
  for (const [name, task] of Object.entries(tasks)) {
    const { ms, mb } = await timed(browser, site, task);
    Object.assign(figures, { [`${name}_ms`]: ms, [`${name}_mb`]: mb });
  }
  return figures;
}

export const matchup = (system, attacker, defender, rules = {}) => ({ system, rules, attacker: { sheet: attacker }, defender: { sheet: defender } });
export const duelOf = (pair) => ({ duel: { matchup: pair, rounds: 200, anew: true } });

export function fights(system, heroes, foes, runs, rules = {}) {
  const fighters = [...heroes.map((sheet) => ({ combatant: { sheet }, side: "heroes" })), ...foes.map((sheet) => ({ combatant: { sheet }, side: "foes" }))];
  const battle = { system, start: "heroes", scene: { rules, fighters, targeting: { heroes: "first", foes: "first" } } };
  return { simulate: { battle, seed: 1, planned_runs: 1_000_000, runs: { start: 0, end: runs } } };
}
