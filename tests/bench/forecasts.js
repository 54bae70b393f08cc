// A forecast as a GM asks for it: 10,000 fights of four unlike heroes against three kinds of foe, on a fresh worker.
import { readFileSync } from "node:fs";
import { inFreshProfile, median } from "./measuring.js";

const RUNS = 10_000;
const ROUNDS = 7;

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const rulebook = (text) => ({ version: 2, text });
const sample = (system, names) => names.map((name) => JSON.parse(read(`../../src/rules/${system}/sample.json`)).sheets.find((sheet) => sheet.name === name));

const starter = (name) => ({ system: rulebook(read(`../../src/workshop/starters/${name}.txt`)), sheets: JSON.parse(read(`../../src/workshop/starters/${name}.json`)) });
const D10 = sample("d10", ["Knight", "Rogue", "Mage", "Bard", "Ogre", "Assassin", "Hexer"]).map((sheet) => ({ ...sheet, items: undefined }));
const POISONED = { name: "Poisoned", hp_lost: "2d10", turns: 3 };
const AIDS = {
  Bard: [{ name: "Song of mending", amount: "4d10 + Charisma", cost: 40, order: "ally-half" }],
  Assassin: [{ name: "Venom", effect: "inflict", condition: "Poisoned", gives: POISONED, quantity: 2, order: "always" }],
};
const SORCERERS = [
  { name: "Pyromancer", player: true, max_hp: 24, mind: 4 },
  { name: "Witch", player: true, max_hp: 20, mind: 5, element: "wood", usual: { spell: "venom" } },
  { name: "Leech", player: true, max_hp: 22, mind: 3, element: "water", usual: { spell: "drain" } },
  { name: "Warden", player: true, max_hp: 30, guard: 8, thorns: 1 },
  { name: "Drake", max_hp: 40, guard: 8, mind: 3 },
  { name: "Serpent", max_hp: 24, mind: 4, weakness: "fire", usual: { spell: "venom" } },
  { name: "Imp", max_hp: 18, element: "water", weakness: "wood" },
];

/** Makes Golden Rule's fights about as many turns long as the sorcerers', so that a forecast's fixed costs weigh alike. */
const hardier = (sheet) => ({ ...sheet, max_hp: sheet.max_hp * (sheet.player ? 5 : 8) });

const SET_UPS = {
  d10: { system: "d10", sheets: D10 },
  d10_long_run: { system: "d10", sheets: D10, runs: 1_000_000 },
  d10_damage_is_book: { system: rulebook("Based on: D10\nAttack:\nDamage = book"), sheets: D10 },
  d10_after_line: { system: rulebook("Based on: D10\nAfter:\nif Hit then attacker's HP += Damage / 10"), sheets: D10 },
  d10_healer_and_poison: { system: "d10", sheets: D10.map((sheet) => ({ ...sheet, items: AIDS[sheet.name] })) },
  golden_rule: { system: "golden-rule", sheets: sample("golden_rule", ["Berserker", "Archer", "Guardian", "Duelist", "Bandit", "Crossbowman", "Reaver"]).map(hardier) },
  sorcery: { system: rulebook(read("../rulebook-cases/sorcery.txt")), sheets: SORCERERS },
  d20_starter: starter("d20"),
  mana_starter: starter("mana"),
  pool_starter: starter("pool"),
};

/** The storage of a browser whose one campaign has this set-up in its lab. */
function storage({ system, sheets, runs = RUNS }) {
  const picks = sheets.map((sheet, place) => ({ source: `${place + 1}`, side: sheet.player ? "heroes" : "foes", count: 1 }));
  const documents = {
    settings: { campaign: "bench.1" },
    "bench.1:campaign": { name: "Bench", system },
    "bench.1:lab": { runs, lineup: { picks } },
    ...Object.fromEntries(sheets.map((sheet, place) => [`bench.1:sheet:${place + 1}`, sheet])),
  };
  return Object.entries(documents).map(([key, data]) => [`reckoner:${key}`, JSON.stringify({ version: 3, revision: 1, data })]);
}

/** Runs in the page. The lab forecasts as it opens, so until the tap its batches are refused, and never reach the worker. */
function keepTheWorkerFresh(stored) {
  for (const [key, text] of stored) localStorage.setItem(key, text);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (!String(message).startsWith('{"simulate"')) return post.call(this, message);
    if (window.turns === undefined) return setTimeout(() => this.onmessage(new MessageEvent("message", { data: "-Not yet." })));
    this.addEventListener("message", ({ data }) => {
      const { attacks, idle_turns: idle } = JSON.parse(data.slice(1));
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
  return { ms: performance.now() - start, turns: window.turns };
}

function forecast(browser, site, setUp) {
  return inFreshProfile(browser, site, 1, async (app) => {
    await app.page.addInitScript(keepTheWorkerFresh, storage(setUp));
    await app.open("#/lab");
    await app.page.getByText("Not yet.").waitFor();
    await app.page.getByText("Works offline").waitFor();
    const timing = await app.page.evaluate(timeForecast);
    await app.page.getByText(`from ${(setUp.runs ?? RUNS).toLocaleString("en")} simulated fights`).waitFor();
    return timing;
  });
}

export async function forecasts(browser, site) {
  // The set-ups take turns, so that a machine whose speed drifts slows them all alike.
  const timings = Object.fromEntries(Object.keys(SET_UPS).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, setUp] of Object.entries(SET_UPS)) timings[name].push(await forecast(browser, site, setUp));
  }
  const ms = (name) => median(timings[name].map((timing) => timing.ms));
  const fights = (name) => (SET_UPS[name].runs ?? RUNS) / ms(name);
  const turns = (name) => timings[name][0].turns / ms(name);
  return {
    house_rule_vs_built_in: Math.min(fights("d10_damage_is_book"), fights("d10_after_line")) / fights("d10"),
    conditions_vs_plain: fights("d10_healer_and_poison") / fights("d10"),
    sorcery_vs_built_in: turns("sorcery") / turns("golden_rule"),
    forecast_vs_long_run: fights("d10") / fights("d10_long_run"),
    ...Object.fromEntries(Object.keys(SET_UPS).flatMap((name) => [[`forecast_${name}_ms`, ms(name)], [`forecast_${name}_turns_a_ms`, turns(name)]])),
  };
}
