import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newCampaign } from "./games.js";
import { expectInReach } from "./reach.js";
import { slowTheWorkers } from "./slow-workers.js";

test.use(TABLET);

const finished = (app) => expect(app.page.locator(".state")).toHaveText("Done", { timeout: 120_000 });
const verdict = (app) => app.page.locator(".verdict");
const runsIn = async (words) => Number(/estimated from ([\d,]+) run/.exec(await words.textContent())[1].replace(",", ""));
const current = (app) => app.page.locator(".study nav a[aria-current]");

const LAIR = `Rulebook: Lair
Table Chart:
      | Plain | Fire
Plain | 1     | 1
Fire  | 1     | 0.5
Sheet:
Max HP = 10
Element = one of Chart
Move:
Power = 1
Element = one of Chart
Move list:
Name   | Power | Element
Sword  | 4
Breath | 3     | Fire
Bite   | 0
Attack:
Damage = (d6 + move's Power) * Chart(move's Element, target's Element)`;

const DWELLERS = "Name,Side,Max HP,Moves\nKnight,hero,80,Sword\nRat,foe,3,Bite\nDragon,foe,60,Breath";

/** Fight 1 has the dragon alone, and Fight 2, which is in the lab, has it with four rats. */
async function inTheLair(app) {
  await newCampaign(app, LAIR, DWELLERS);
  await app.prepareFight({ Dragon: 1 });
  await app.prepareFight({ Rat: 4, Dragon: 1 });
  await app.tap("Balance it in the lab");
}

for (const [size, device] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  test.describe(`on a ${size}`, () => {
    test.use(device);

    test("the lab's four questions fit one row, and each old route opens under its question", async ({ app }) => {
      const routes = {
        forecast: ["Who wins", "Forecast"],
        matchups: ["Who wins", "Matchups"],
        series: ["Who wins", "Fights in a row"],
        fair: ["Make it fair"],
        sweep: ["What if", "Sweep"],
        rules: ["What if", "Compare rules"],
        compare: ["What if", "Compare rules"],
        tactics: ["How to play it", "Tactics"],
        moves: ["How to play it", "Moves"],
      };
      for (const [route, names] of Object.entries(routes)) {
        await app.open(`#/lab/${route}`);
        await expect(current(app)).toHaveText(names);
        for (const row of await app.page.locator(".study nav").all()) {
          const tops = await row.locator("a").evaluateAll((links) => links.map((link) => link.offsetTop));
          expect(new Set(tops).size).toBe(1);
        }
      }
    });

    test("a sweep of a table's cell lists its one change, and puts a value in the rules", async ({ app }) => {
      await inTheLair(app);
      await app.follow("What if");
      await app.pick("Question", "A table's cell");
      await app.choose("Row", "Breath");
      await app.fill({ "Values to try": "1, lots" });
      await expect(app.page.locator(".study .fault")).toContainText("“lots” cannot be tried.");
      await app.fill({ "Values to try": "1, 3, 5" });
      await finished(app);
      await expect(app.main).toContainText("Only this cell changes: Move list, Breath, Power.");
      await expect(app.page.locator(".ranked-bar span")).toHaveText(["1", "3 (yours)", "5"]);
      const chances = (await app.page.locator(".ranked-bar b").allTextContents()).map((words) => parseFloat(words.replace(/[<>]/, "")));
      expect(chances[0] > chances[1] && chances[1] > chances[2]).toBe(true);

      await app.field("Value to use").selectOption("1");
      await expect(app.page.locator(".study .facts")).toHaveText("Move list, Breath, Power: 3 → 1");
      await expect(app.main).toContainText("That also changes Fight 1.");
      await expectInReach(app, "a cell's sweep");
      await app.tap("Put it in the rules");
      await expect(app.page.locator(".ranked-bar span")).toHaveText(["1 (yours)", "3", "5"]);
      await app.tap("Undo");
      await expect(app.page.locator(".ranked-bar span")).toHaveText(["1", "3 (yours)", "5"]);
    });
  });
}

test("Make it fair counts the rats and not the dragon, or changes the dragon alone and names its other fight", async ({ app }) => {
  await inTheLair(app);
  await app.follow("Make it fair");
  await app.choose("Change the foes by", "Their number");
  await finished(app);
  await expect(app.page.locator(".facts li")).toHaveText([/^How many Rat: 4 → \d+$/]);
  await expect(app.main).toContainText("No other prepared fight changes.");

  await app.choose("Change the foes by", "Their HP");
  await app.choose("Which foe", "Dragon");
  await expect(verdict(app)).toContainText(/^Nearest: Dragon's max HP at \d+%/, { timeout: 120_000 });
  await expect(app.page.locator(".facts li")).toHaveText([/^Dragon: Max HP 60 → \d+/]);
  await expect(app.main).toContainText("Applying to their sheets also changes Fight 1.");
  await app.tap("Apply to their sheets");
  await expect(app.page.getByText("It also changes Fight 1.")).toBeVisible();
  await expect(verdict(app)).toContainText("No change is needed", { timeout: 120_000 });
});

test("a value of a stat's sweep goes on the sheet", async ({ app }) => {
  await inTheLair(app);
  await app.follow("What if");
  await app.fill({ "Change from": 0, "Change to": 1 });
  await expect(app.page.locator(".facts")).toHaveText("Knight: Max HP is 80, and goes from 80 to 81.");
  await finished(app);
  await app.field("Value to use").selectOption("+1");
  await expect(app.main).toContainText("That also changes Fight 1.");
  await app.tap("Apply it");
  await expect(app.page.locator(".facts")).toHaveText("Knight: Max HP is 81, and goes from 81 to 82.");
});

test("the lab follows a prepared fight that is changed after it went there", async ({ app }) => {
  await inTheLair(app);
  await app.page.goBack();
  await app.button("Start the fight").waitFor();
  await app.fill({ "How many Rat": 9 });
  await app.follow("Lab");
  await expect(app.main).toContainText("1 against 10");
  await expect(app.main).toContainText("These are the sides of Fight 2.");
  await app.tap("One fewer Rat");
  await expect(app.main).toContainText("These are the sides of Fight 2, with changes that it does not have yet.");
});

test("Matchups needs no sides in the lab, and its file says which dice it used", async ({ app }) => {
  await newCampaign(app, LAIR, DWELLERS);
  await app.open("#/lab/matchups");
  await app.tap("One fewer Knight");
  await finished(app);
  await expect(app.page.locator(".heat")).toHaveText([/%$/, /%$/]);
  await app.unfold("Table and CSV");
  expect(await app.download(() => app.tap("Download CSV"))).toContain("The figures are exact, so no dice seed changes them.");
});

test("slow work shows the time left and its true count, and Stop keeps its figure", async ({ app }) => {
  await inTheLair(app);
  await finished(app);
  await slowTheWorkers(app, 10);
  await app.open("#/lab/fair");
  const timeLeft = app.page.locator(".time-left");
  await expect(timeLeft).toHaveText(/^About \d+ (seconds|minutes|hours) left$/);
  await expect(verdict(app)).toContainText("Best so far");
  await app.tap("Stop");
  await expect(app.page.locator(".state")).toHaveText("Stopped early");
  await expect(verdict(app)).toContainText(/^Best so far: .*, where the heroes win [<>]?[\d.]+%/);
  expect(await runsIn(app.page.locator(".study"))).toBeLessThanOrEqual(1_000);

  await app.tap("Prepare as a new fight");
  await expect(timeLeft).toBeVisible();
  await app.tap("Stop");
  await expect(app.button("Start again")).toBeVisible();
  expect(await runsIn(app.page.locator(".duel"))).toBeLessThan(10_000);
});

test("a worker that fails in the middle of a search ends it with that fault, and no verdict", async ({ app }) => {
  await app.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    let batches = 0;
    Worker.prototype.postMessage = function (message) {
      const fails = String(message).startsWith('{"simulate"') && ++batches === 9;
      return fails ? setTimeout(() => this.onerror(new Event("error"))) : post.call(this, message);
    };
  });
  await app.open("#/lab/fair");
  await expect(app.page.locator(".state")).toHaveText("Could not finish", { timeout: 120_000 });
  await expect(app.page.locator(".study .fault")).toContainText("The calculation failed.");
  await expect(app.page.locator(".study")).not.toContainText(/Nearest|Nothing here comes|No change/);
});

test("the lab offers a running fight, and Make it fair says when the heroes could aim much better", async ({ app }) => {
  await newCampaign(app, LAIR, "Name,Side,Max HP,Moves\nKnight,hero,80,Sword\nDragon,foe,40,Breath\nRat,foe,3,Bite");
  await app.startFight({ Dragon: 1, Rat: 3 });
  await app.follow("Lab");
  await expect(app.main).toContainText("These are not the sides of Fight 1.");
  await app.tap("Bring them here");
  await expect(app.main).toContainText("1 against 4");
  await app.follow("Make it fair");
  await expect(app.button("Undo")).toBeHidden();
  await finished(app);
  await expect(app.main).toContainText(/only while the heroes aim at the first standing\. If they aim at the weakest, they win/);
  await app.tap("Balance for that aim");
  await expect(app.main).toContainText("Heroes aim at the weakest");
});
