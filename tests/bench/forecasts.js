// A forecast as a GM asks for it: 10,000 fights of four unlike heroes against three kinds of foe, on a fresh worker.
import { forecast, read, RUNS } from "./lab.js";
import { median } from "./measuring.js";

const ROUNDS = 7;

const rulebook = (text) => ({ version: 2, text });
// The samples and starters here are frozen copies, so that a change to the app's leaves the figures comparable.
const sample = (system, names) => names.map((name) => JSON.parse(read(`../samples/sheets-v4-${system}.json`)).find((sheet) => sheet.name === name));

const starter = (name) => ({ system: rulebook(read(`starters/${name}.txt`)), sheets: JSON.parse(read(`starters/${name}.json`)) });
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
  golden_rule: { system: "golden-rule", sheets: sample("golden-rule", ["Berserker", "Archer", "Guardian", "Duelist", "Bandit", "Crossbowman", "Reaver"]).map(hardier) },
  sorcery: { system: rulebook(read("../rulebook-cases/sorcery.txt")), sheets: SORCERERS },
  d20_starter: starter("d20"),
  mana_starter: starter("mana"),
  pool_starter: starter("pool"),
};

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
