// How long advice takes, from the tap that asks for it until it is drawn.
import { store, timeArrival } from "./balancing.js";
import { storage } from "./lab.js";
import { d10Campaign, inFreshProfile, median } from "./measuring.js";
import { SAGA_FIGHT } from "./moves.js";

const TACTICS_ROUNDS = 3;

/** Runs in the page: opens a fold so many times, and gives the milliseconds until its list is there and no longer growing. */
async function timeOpenings(summary, count) {
  const times = [];
  for (let opening = 0; opening < count; opening++) {
    await new Promise((settled) => setTimeout(settled, 1000));
    const fold = summary.parentElement;
    const start = performance.now();
    summary.click();
    const isDone = () => fold.querySelector(".ranked .option") && !fold.querySelector("progress");
    await new Promise((listed) => new MutationObserver(() => isDone() && listed()).observe(fold, { subtree: true, childList: true }));
    fold.getBoundingClientRect();
    times.push(performance.now() - start);
    summary.click();
  }
  return times;
}

const opening = async (app, name, count = 7) => median(await app.page.locator("summary", { hasText: name }).evaluate(timeOpenings, count));

function d10Advice(browser, site) {
  return inFreshProfile(browser, site, 2, async (app) => {
    await app.open();
    await app.sample("D10");
    const ranked = await opening(app, "Best attack");
    await d10Campaign(app, ["name,player,atk,def,max_hp", "Hero,true,3,1,", "Monster,false,2,0,200"]);
    await app.prepareFight({ Monster: 6 });
    await app.fill({ "How many Hero": 4 });
    await app.tap("Start the fight");
    return { ranked_attacks_ms: ranked, turn_advice_ms: await opening(app, "Best move") };
  });
}

/** Best move is timed on each turn of the first round, and the slowest counts. */
function sagaAdvice(browser, site) {
  return inFreshProfile(browser, site, 2, async (app) => {
    await app.page.addInitScript(store, storage(SAGA_FIGHT));
    await app.open("#/lab");
    await app.page.getByText("Works offline").waitFor();
    // Saving a fight stores the rulebook as the app does, which is what has the page read it on the next load.
    await app.tap("Prepare as a new fight");
    await app.button("Start the fight").waitFor();
    const fight = new URL(app.page.url()).hash;
    const tactics = [];
    for (let round = 0; round < TACTICS_ROUNDS; round++) {
      // A reload ends the workers, with all that they have compiled.
      await app.open("#/calculator");
      await app.reload();
      tactics.push(await app.page.evaluate(timeArrival, { hash: "#/lab/tactics", selector: ".state", words: "Done" }));
    }
    await app.open(fight);
    await app.tap("Start the fight");
    const turns = [];
    for (let turn = 0; turn < SAGA_FIGHT.sheets.length; turn++) {
      turns.push(await opening(app, "Best move", 3));
      await app.tap("Pass");
    }
    return { saga_best_move_ms: Math.max(...turns), saga_tactics_ms: median(tactics) };
  });
}

export async function advice(browser, site) {
  return { ...(await d10Advice(browser, site)), ...(await sagaAdvice(browser, site)) };
}
