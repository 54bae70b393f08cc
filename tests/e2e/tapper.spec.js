import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const ROUTES = ["calculator", "sheets", "fight", "fight", "fight", "lab/forecast", "lab/matchups", "lab/sweep", "lab/fair", "rules", "campaigns"];
const BURST = 60;
// A longer run: TAPS=6000 TAP_SEED=2 ./run test
const TAPS = Number(process.env.TAPS ?? BURST * ROUTES.length);
const SEED = Number(process.env.TAP_SEED ?? 1);

/** Runs in the page: uses controls picked by a seeded generator, as fast as the page will take it. */
async function tapAtRandom({ seed, taps }) {
  const texts = ["", "0", "1", "3", "12", "-4", "+3", "999", "9999", "1000000", "abc", "2.5", "[b]🐉", "x".repeat(300)];
  const pick = (items) => items[((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % items.length];
  for (let tap = 0; tap < taps; tap++) {
    const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const controls = [...scope.querySelectorAll("button:enabled, summary, select, textarea, input:not([type=file]), a:not([target])")];
    const control = pick([...controls, ...controls.filter((other) => other.matches(".primary, .prompt button")).flatMap((other) => [other, other, other])]);
    if (control?.matches("select")) control.selectedIndex = pick([...control.options]).index;
    else if (control?.matches("textarea, input[type=text]")) control.value = pick(texts);
    else if (control?.textContent !== "Print") control?.click();
    if (control?.matches("select, textarea, input[type=text]")) {
      for (const event of ["input", "change"]) control.dispatchEvent(new Event(event, { bubbles: true }));
    }
    await new Promise((next) => setTimeout(next));
  }
}

test.use({ ...TABLET, acceptDownloads: false });

test("random taps and reloads cause no panic, no console error and no save that fails to open", async ({ app }) => {
  test.setTimeout(120_000 + TAPS * 200);
  await app.open();
  for (const [system, foe] of [["Golden Rule", "Reaver"], ["Xibalba", "Cave bat"], ["D10", "Ogre"]]) {
    await app.sample(system);
    await app.startFight({ [foe]: 3 });
  }
  for (let burst = 0; burst * BURST < TAPS; burst++) {
    await app.open(`#/${ROUTES[burst % ROUTES.length]}`);
    await app.page.evaluate(tapAtRandom, { seed: SEED * 100_003 + burst * 7919, taps: BURST });
    await expect(app.page.locator("#failure-cause")).toHaveText("");
    await app.open("#/campaigns");
    await app.reload();
    await expect(app.main).not.toContainText("set aside");
    const campaigns = app.field("Campaign");
    await campaigns.selectOption({ index: (burst + SEED) % (await campaigns.locator("option").count()) });
  }
});
