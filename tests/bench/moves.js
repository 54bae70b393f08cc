// Whole games: the saga against hand-specialised JavaScript, and the other rulebooks of the move cases.
import { ROSTER } from "./baseline/saga.mjs";
import { forecast, read } from "./lab.js";
import { agree, many, median } from "./measuring.js";
import { duelOf, fights, matchup, timeAndMemory } from "./worker.js";

const RUNS = 100_000;
const ROUNDS = 7;
const OTHER_ROUNDS = 3;

function setUp({ rulebook, heroes, foes, targeting }) {
  const system = { version: 2, text: read(`../move-cases/${rulebook}`) };
  const start = /^Order:/m.test(system.text) ? "initiative" : "heroes";
  return { system, sheets: [...heroes.map((sheet) => ({ ...sheet, player: true })), ...foes], runs: RUNS, lineup: { targeting, start } };
}

export const SAGA_FIGHT = setUp({ rulebook: "saga.txt", ...ROSTER, targeting: { heroes: "first", foes: "random" } });

/** Runs in the page. */
function runBaseline(fights) {
  const start = performance.now();
  return { ...window.simulate(fights), ms: performance.now() - start };
}

/** The two take turns, so that a machine whose speed drifts slows both alike. The JavaScript stays warm, and we start afresh. */
export async function saga(browser, site) {
  const rival = await browser.newPage();
  await rival.addScriptTag({ type: "module", content: `${read("baseline/saga.mjs")}\nwindow.simulate = simulate;` });
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await forecast(browser, site, SAGA_FIGHT));
    theirs.push(await rival.evaluate(runBaseline, RUNS));
  }
  await rival.close();
  agree("The heroes' win rate", ours[0].winRate, median(theirs.map((run) => run.heroWinRate)), 0.008);
  const [ourMs, theirMs] = [ours, theirs].map((runs) => median(runs.map((run) => run.ms)));
  return { saga_vs_js: theirMs / ourMs, saga_ms: ourMs, saga_js_ms: theirMs, saga_turns_a_second: (ours[0].turns / ourMs) * 1000 };
}

/** The first forecast that the cases have of each of the other rulebooks. */
export async function otherGames(browser, site) {
  const cases = read("../move-cases/forecasts.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  const figures = {};
  for (const game of ["heroic", "banners", "grit", "forge"]) {
    const fight = setUp(cases.find(({ rulebook }) => rulebook === `${game}.txt`));
    const runs = [];
    for (let round = 0; round < OTHER_ROUNDS; round++) runs.push(await forecast(browser, site, fight));
    figures[`${game}_turns_a_second`] = (runs[0].turns / median(runs.map((run) => run.ms))) * 1000;
  }
  return figures;
}

/** 2,000 rows, 32 conditions and 20 rules. Every rule counts both sides, and calls for more replies than it may have. */
function largestGame() {
  const lines = [
    "Sheet:",
    "Max HP = 4000",
    "Might = 5",
    "Move:",
    "Power = 1",
    "Inflicts = one of Conditions",
    "Move list:",
    "Name | Rule | Targets | Takes | Power | Inflicts",
    ...many(2000, (n) => `Move ${n + 1} | Rule ${(n % 20) + 1} | ${n % 5 ? "Enemy" : "Enemies"} | ${n % 2} | ${n % 7} | State ${(n % 32) + 1}`),
    ...many(32, (n) => `Condition State ${n + 1}:\nLasts = 2 rounds\nMight += 1`),
    ...many(20, (n) => `Rule Rule ${n + 1}:\nAllowed = allies(HP) > 0\nDamage = d6 + move's Power + enemies(Might) / 5000\ntarget gets move's Inflicts\ntarget strikes back`),
  ];
  return { version: 2, text: lines.join("\n") };
}

/** 200 fighters, no two alike, each with 50 moves of which half are free. */
export function gameAtTheLimits(browser, site) {
  const system = largestGame();
  const fighter = (place) => ({ might: place, weapons: many(50, (n) => ({ name: `Move ${((place * 10 + n) % 2000) + 1}` })) });
  return timeAndMemory(browser, site, {
    limit_game_duel: { duel: { ...duelOf(matchup(system, fighter(1), fighter(2))).duel, anew: false } },
    limit_game_first_batch: fights(system, many(100, fighter), many(100, (place) => fighter(100 + place)), 16),
  });
}
