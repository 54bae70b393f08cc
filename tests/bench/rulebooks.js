// Rulebooks against icepool and against a built-in system, and one at the limits.
import { readFileSync } from "node:fs";
import { agree, many, median, runBaseline } from "./measuring.js";
import { EACH_ASK, duelOf, fights, matchup, timeAndMemory, timed } from "./worker.js";

const FIGHTS = 200_000;
const rulebook = (text) => ({ version: 1, text });
const caseText = (name) => readFileSync(new URL(`../rulebook-cases/${name}.txt`, import.meta.url), "utf8");

/** The attacks of icepool_rulebooks.py, under its names for them. */
const ATTACKS = {
  d20_against_armor: ["d20", { sheet: { attacks: 3 }, action: { stance: "advantage" } }],
  pool: ["pool", { sheet: { strength: 6, brawl: 6 } }],
  volley: ["volley", { sheet: { weapons: [{ shots: "4d6" }] } }],
};

export async function rulebookOdds(browser, site) {
  // The two take turns, so that a machine whose speed drifts slows both alike.
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const [theirs, ours] = [JSON.parse(runBaseline("icepool_rulebooks.py")), {}];
    for (const [name, [file, attacker]] of Object.entries(ATTACKS)) {
      const system = rulebook(`${caseText(file)}# ${EACH_ASK}`);
      ours[name] = await timed(browser, site, { odds: { matchup: { ...matchup(system, {}, {}), attacker } } }, 7, 200);
      agree(`The mean damage of ${name}`, ours[name].answer.mean, theirs[name].mean, 1e-8);
    }
    rounds.push({ theirs, ours });
  }
  const [figures, ratios] = [{}, []];
  for (const name of Object.keys(ATTACKS)) {
    const ms = median(rounds.map(({ ours }) => ours[name].msWithin));
    const theirMs = median(rounds.map(({ theirs }) => theirs[name].ms));
    Object.assign(figures, { [`${name}_ms`]: ms, [`${name}_icepool_ms`]: theirMs });
    ratios.push(theirMs / ms);
  }
  return { rulebook_odds_vs_icepool: Math.min(...ratios), ...figures };
}

/** Four Golden Rule heroes against six foes. */
function goldenFight(system, rules) {
  const sheets = JSON.parse(readFileSync(new URL("../samples/sheets-v4-golden-rule.json", import.meta.url)));
  const named = (names) => names.map((name) => sheets.find((sheet) => sheet.name === name));
  const [heroes, foes] = [["Berserker", "Archer", "Guardian", "Duelist"], ["Bandit", "Bandit", "Bandit", "Crossbowman", "Crossbowman", "Reaver"]].map(named);
  const forAttacksOnly = ({ name, max_hp, attack, defense, speed, accuracy, weapons }) => ({ name, max_hp, attack, defense, speed, accuracy, weapons, usual: { weapon: 0 } });
  return fights(system, heroes.map(forAttacksOnly), foes.map(forAttacksOnly), FIGHTS, rules);
}

export async function rulebookSimulation(browser, site) {
  const suggestions = { crits: true, accurate_defend: true, accurate_dodge: true, berserker: true, berserker_cap: 3 };
  const tasks = [
    goldenFight("golden-rule", suggestions),
    goldenFight(rulebook(caseText("golden")), {}),
    fights(rulebook(caseText("sorcery")), many(4, () => ({ max_hp: 24, mind: 3, usual: { spell: "venom" } })), many(6, () => ({})), FIGHTS / 10),
  ];
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const results = [];
    for (const task of tasks) results.push(await timed(browser, site, task, 5));
    rounds.push(results);
  }
  const [builtIn, golden, sorcery] = tasks.map((_, place) => median(rounds.map((results) => (1000 * results[place].answer.runs) / results[place].ms)));
  const [builtInWins, goldenWins] = rounds[0].map(({ answer }) => answer.wins[0] / answer.runs);
  agree("The heroes' win rate under golden.txt", goldenWins, builtInWins, 0.005);
  return {
    rulebook_vs_built_in: golden / builtIn,
    golden_built_in_fights_a_second: builtIn,
    golden_rulebook_fights_a_second: golden,
    sorcery_fights_a_second: sorcery,
  };
}

/** 100 fields, 12 counters and 300 lines, whose attack takes most of the 100,000 dice and operations allowed. */
function largestRulebook() {
  const lines = [
    "Sheet:",
    "Max HP = 1000000",
    ...many(98, (n) => `Field ${n + 1} = ${n}`),
    "Counters:",
    ...many(12, (n) => `Counter ${n + 1}`),
    "Attack:",
    ...many(80, (n) => `Roll ${n + 1} = 1000d1000000`),
    ...many(90, (n) => `Sum ${n + 1} = Roll ${(n % 80) + 1} / 1000000 + attacker's Field ${n + 1} - defender's Field ${n + 2}`),
    `Damage = ${many(90, (n) => `Sum ${n + 1}`).join(" + ")}`,
    "After:",
    ...many(12, (n) => `defender's Counter ${n + 1} += d6`),
  ];
  return rulebook(lines.join("\n"));
}

export function rulebookAtTheLimits(browser, site) {
  const system = largestRulebook();
  return timeAndMemory(browser, site, {
    limit_rulebook_odds: { odds: { matchup: matchup(system, {}, {}) } },
    limit_rulebook_duel: duelOf(matchup(system, {}, {})),
    limit_rulebook_first_batch: fights(system, many(4, () => ({})), many(6, () => ({})), 20),
  });
}
