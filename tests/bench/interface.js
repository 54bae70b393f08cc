// How long a person waits: for new odds, for the first screen, and for a tap in a very long fight.
import { d10Campaign, inFreshProfile, median } from "./measuring.js";

/** Runs in the page: the milliseconds from each edit of a field until the new odds are laid out. */
async function timeEdits(field) {
  const [answer, times] = [document.querySelector(".answer"), []];
  const figures = () => [...answer.querySelectorAll(".stat")].slice(0, 2).map((stat) => stat.textContent).join();
  for (let edit = 0; edit < 21; edit++) {
    await new Promise((settled) => setTimeout(settled, 700));
    const [before, start] = [figures(), performance.now()];
    field.value = String(Number(field.value) + (edit % 2 ? -1 : 1));
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((changed) => new MutationObserver(() => figures() !== before && changed()).observe(answer, { subtree: true, childList: true, characterData: true }));
    answer.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

export function editToOdds(browser, site) {
  return inFreshProfile(browser, site, 2, async (app) => {
    await app.open();
    const edit = async (stat) => median(await app.field(stat, app.page.locator(".attacker")).evaluate(timeEdits));
    const xibalba = await edit("Kinetic");
    await app.sample("D10");
    return { edit_to_odds_xibalba_ms: xibalba, edit_to_odds_d10_ms: await edit("Strength") };
  });
}

export async function firstScreen(browser, site) {
  const visits = [];
  for (let round = 0; round < 5; round++) {
    visits.push(await inFreshProfile(browser, site, 2, async ({ page, url }) => {
      await page.addInitScript(() => {
        const watcher = new MutationObserver(() => document.querySelector(".stats") && requestAnimationFrame(() => (window.usableAt ??= performance.now())));
        watcher.observe(document, { subtree: true, childList: true });
      });
      await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
      const visit = async () => {
        await page.goto(url);
        const usable = await (await page.waitForFunction(() => window.usableAt)).jsonValue();
        await page.getByText("Works offline").waitFor();
        return usable;
      };
      return { cold: await visit(), warm: await visit() };
    }));
  }
  return { first_screen_cold_ms: median(visits.map(({ cold }) => cold)), first_screen_warm_ms: median(visits.map(({ warm }) => warm)) };
}

/** Runs in the page: the milliseconds from each tap on Attack until the frame that shows its result is drawn. */
async function timeTaps() {
  const times = [];
  for (let tap = 0; tap < 41; tap++) {
    await new Promise((settled) => setTimeout(settled, 900));
    const start = performance.now();
    document.querySelector(".turn .primary").click();
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    times.push(performance.now() - start);
  }
  return times;
}

/** Runs in the page: plays on until the log is this long. */
async function fillLog(entries) {
  for (let entry = 0; entry < entries; entry++) {
    document.querySelector(".turn .primary").click();
    await new Promise((next) => setTimeout(next));
  }
}

export function longFightTap(browser, site) {
  return inFreshProfile(browser, site, 2, async (app) => {
    await d10Campaign(app, ["name,player,max_hp,max_stamina", "Hero,true,100000,100000", "Monster,false,100000,100000"]);
    await app.prepareFight({ Monster: 20 });
    await app.fill({ "How many Hero": 20 });
    await app.tap("Start the fight");
    const stored = async () => Object.entries(await app.storage()).flat().join("").length;
    const before = await stored();
    await app.page.evaluate(fillLog, 2000);
    await app.page.getByRole("heading", { name: /Round 51/ }).waitFor();
    const cost = ((await stored()) - before) / 2000;
    const times = await app.page.evaluate(timeTaps);
    return { long_fight_tap_ms: median(times), long_fight_slowest_tap_ms: Math.max(...times), characters_per_attack: cost };
  });
}
