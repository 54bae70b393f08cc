import { readFile } from "node:fs/promises";
import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

test.use(TABLET);

const finished = (app) => expect(app.page.locator(".state")).toHaveText("Done", { timeout: 120_000 });
const verdict = (app) => app.page.locator(".verdict");

/** A figure's file: its rows of cells, less the headings, and the notes below them. */
async function fileOf(app, title) {
  const figure = app.page.getByRole("figure", { name: title });
  await app.unfold("Table and CSV", figure);
  const [table, notes] = (await app.download(() => app.tap("Download CSV", figure))).split(/\r\n,+\r\n/);
  return { rows: table.split("\r\n").slice(1).map((row) => row.split(",")), notes };
}

const csvOf = async (app, title) => (await fileOf(app, title)).rows;

/** Opens a campaign under this rulebook, with one hero and one foe. */
async function playUnder(app, rulebook) {
  await app.open("#/campaigns");
  await app.pick("System", "Write your own");
  await app.fill({ Rulebook: rulebook });
  await app.press(app.field("Start with the sample sheets"));
  await app.tap("Create");
  await app.button("New hero").waitFor();
}

for (const cores of [1, 3]) {
  test(`a seed gives the native result on ${cores} workers`, async ({ app }) => {
    await app.page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
    await app.open("#/lab");
    await app.sample("D10");
    await app.choose("Foes aim at", "First standing");
    await expect(app.main).toContainText("and foes at the first standing");
    await finished(app);
    await expect(app.main).toContainText("from 100,000 simulated fights");
    const native = JSON.parse(await readFile(new URL("../samples/d10-seed-1-lengths.json", import.meta.url)));
    expect((await csvOf(app, "Rounds")).map(([, fights]) => Number(fights))).toEqual(native.filter(Boolean));
  });
}

test("five quick presses give one result, and Stop ends a long run", async ({ app }) => {
  await app.open("#/lab");
  await finished(app);
  const first = await app.page.locator(".study").innerText();
  for (let press = 0; press < 5; press++) await app.tap("Simulate");
  await expect(app.page.locator(".study")).toHaveText(first, { useInnerText: true });
  await app.choose("Fights in a forecast", "10,000,000");
  await app.tap("Stop");
  await expect(app.page.locator(".state")).toHaveText("Stopped early");
  await app.tap("Read a sample fight");
  await expect(app.dialog).toContainText(/The fight begins.*is down\./);
});

test("sides that cannot do damage are a stalemate", async ({ app }) => {
  await app.open("#/campaigns");
  await app.tap("Create");
  for (const side of ["New hero", "New foe"]) {
    await app.tap(side);
    await expect(app.field("Name")).toHaveValue(side);
    await app.fill({ Luck: 0 });
  }
  await app.follow("Lab");
  await expect(app.main).toContainText("A stalemate: neither side can do damage.Wins 0%, losses 0%, unfinished 100%.");
});

test("a matchup opens in the calculator, and a sweep rises with the stat", async ({ app }) => {
  await app.open("#/lab/sweep");
  await finished(app);
  const chances = (await csvOf(app, "The heroes' chance as the stat moves")).map(([, chance]) => parseFloat(chance.replace(/[<>]/, "")));
  expect(chances).toEqual(chances.toSorted((a, b) => a - b));
  expect([chances.length, chances[0] < 10, chances.at(-1) > 90]).toEqual([10, true, true]);
  await expect(app.main).toContainText("The curve stops at −4, because Finesse can go no lower.");
  await app.pick("Question", "What +1 is worth");
  await expect(app.page.locator(".ranked-bar")).toHaveText([/^Finesse\+/, /^(Luck|Kinetic)\+/, /^(Luck|Kinetic)\+/, /^Max HP\+/]);
  await app.follow("Who wins");
  await app.follow("Matchups");
  await app.choose("Show", "Chance to hit");
  await expect(app.page.locator(".heat").first()).toHaveText("83.3%");
  await app.press(app.page.locator(".heat").last());
  await expect(app.page.locator(".paper h2")).toHaveText(["Attacker Sun priest", "Defender Jaguar shade"]);
});

test("a prepared fight is made fair in the lab, and comes back with its new sides", async ({ app }) => {
  await app.open();
  await app.sample("Golden Rule");
  await app.prepareFight({ Bandit: 1 });
  await app.tap("Balance it in the lab");
  await app.follow("Make it fair");
  await app.choose("Change the foes by", "Their number");
  await expect(verdict(app)).toContainText(/(Nearest:|The closest is) \d+ × Bandit, where the heroes win/);
  const [, count] = /(\d+) × Bandit/.exec(await verdict(app).textContent());
  await app.tap("Apply it");
  await app.choose("Change the foes by", "Their HP");
  await app.fill({ "Heroes should win, %": 90 });
  await expect(app.page.locator(".facts")).toContainText(/^Bandit: Max HP 100 → \d+/);
  await app.tap("Apply to copies");
  await expect(verdict(app)).toContainText("No change is needed");
  await app.tap("Use these sides in Fight 1");
  await expect(app.field("How many Bandit (balanced)")).toHaveValue(count);
  await app.follow("Sheets");
  await expect(app.page.locator(".listed", { hasText: /^Bandit [\d(]/ })).toHaveText(["Bandit 100/100 HP", /^Bandit \(balanced\)/]);
});

test("the heat map pages through a large roster", async ({ app }) => {
  await app.open("#/sheets");
  await app.tap("Import");
  await app.upload("Choose a file", "foes.csv", ["Name,HP", ...Array.from({ length: 26 }, (_, index) => `Rat ${index + 1},3`)].join("\n"));
  await app.tap("Import 26 sheets");
  await app.open("#/lab/matchups");
  await app.choose("Which foes", "25 to 30");
  await expect(app.page.locator(".heat-map thead th")).toHaveText(["Attacker", "Rat 21", "Rat 22", "Rat 23", "Rat 24", "Rat 25", "Rat 26"]);
});

test("a sweep keeps its fighter and its settings, and its file says what it is of", async ({ app, stranger }) => {
  await app.open("#/lab/sweep");
  await app.choose("Whose stats", "Huntress");
  await app.choose("Stat", "Max HP");
  await app.fill({ "Change from": -1, "Change to": 1 });
  await app.tap("One fewer Warrior");
  await app.follow("Who wins");
  await app.follow("What if");
  await app.tap("Share");
  await stranger.open(await app.takeText("Link"));
  for (const reader of [app, stranger]) {
    await finished(reader);
    const { rows, notes } = await fileOf(reader, "The heroes' chance as the stat moves");
    expect(rows.map((row) => [row[0], row.at(-1)])).toEqual([["15", "20000"], ["16", "20000"], ["17", "20000"]]);
    expect(notes).toMatch(/^"Huntress: each row is another value of Max HP.*Sun priest against Nupi.*3 against 4.*Dice seed 1/s);
  }
});

test("a file taken after Stop is marked as partial", async ({ app }) => {
  await app.open("#/lab");
  await app.sample("D10");
  await app.choose("Fights in a forecast", "10,000,000");
  await expect(verdict(app)).toContainText("The heroes win");
  await app.tap("Stop");
  expect((await fileOf(app, "Rounds")).notes).toMatch(/^Partial results/);
});

/** Makes the page's workers fail as they start, or never answer. */
const stubWorkers = (app, failing) => app.page.addInitScript((fails) => {
  window.Worker = class {
    constructor() {
      if (fails) setTimeout(() => this.onerror(new Event("error")));
    }

    postMessage() {}

    terminate() {}
  };
}, failing);

test("with no worker, every forecast says so and blames no fighter", async ({ app }) => {
  await stubWorkers(app, true);
  await app.open();
  await app.sample("D10");
  for (const tab of ["forecast", "matchups", "sweep", "compare", "fair"]) {
    await app.open(`#/lab/${tab}`);
    await expect(app.page.locator(".state")).toHaveText("Could not finish");
    await expect(app.page.locator(".study")).toContainText("could not be loaded");
    await expect(app.page.locator(".study")).not.toContainText(/Simulating|[<>]\d/);
  }
  await app.prepareFight({ Ogre: 1 });
  await expect(app.main).toContainText("No forecast. A part of the app could not be loaded");
  await expect(app.main).not.toContainText("cannot hurt");
  await app.tap("Start the fight");
  await expect(app.page.locator(".forecast")).toContainText("No forecast");
});

test("Stop before any fight is played leaves nothing simulating", async ({ app }) => {
  await stubWorkers(app, false);
  await app.open("#/lab");
  await app.tap("Stop");
  await expect(verdict(app)).toHaveText("Stopped before there was an answer.");
});

test("Matchups opens its duels as the forecast does", async ({ app }) => {
  await app.open("#/lab/matchups");
  await app.sample("Golden Rule");
  const cell = async (row, column) => {
    await finished(app);
    const place = (await app.page.locator(".heat-map thead th").allTextContents()).indexOf(column) - 1;
    return app.page.locator(".heat-map tbody tr", { hasText: row }).locator(".heat").nth(place);
  };
  await expect(await cell("Duelist", "Crossbowman")).toHaveText("72.1%");
  await app.choose("Who starts", "The foes are ambushed");
  await expect(await cell("Duelist", "Crossbowman")).toHaveText("83.2%");
  await app.pick("For the", "Foes");
  await expect(await cell("Crossbowman", "Duelist")).toHaveText("16.8%");
});

test("under a rulebook, the lab counts its lines, compares its options and names a stop", async ({ app }) => {
  const lines = ["Switches:", "Share = 1", "Sheet:", "Max HP = 10", "Might = 2", "Attack:", "Great = d6 > 5"];
  await playUnder(app, [...lines, "Damage = (attacker's Might + (if Great then 4 else 0)) / Share"].join("\n"));
  await app.open("#/lab");
  await app.choose("Fights in a forecast", "10,000");
  await expect(app.page.locator(".ranked-bar", { hasText: "Great" })).toHaveText(/^Great1(\.\d)?$/);
  await app.open("#/lab/compare");
  await expect(app.page.locator(".ranked-bar")).toHaveText(["0no figure", /^1 \(yours\).*% · [\d.]+ rounds$/, /^2.*rounds$/]);
  await expect(app.page.locator(".study .fault")).toContainText("Line 8");
  await app.follow("Rules");
  await app.fill({ Share: 0 });
  await app.open("#/lab/forecast");
  await expect(app.page.locator(".study .fault")).toContainText("Line 8");
  await expect(app.page.locator(".study")).not.toContainText("%");
});

test("Compare rules shows a campaign with and without its house rules", async ({ app }) => {
  await playUnder(app, "Based on: Xibalba\nAttack:\nDamage = book * 3");
  await app.open("#/lab/compare");
  const bars = app.page.locator(".ranked").first().locator(".ranked-bar");
  await expect(bars).toHaveText([/^With the house rules \(yours\).* rounds$/, /^Xibalba without them.* rounds$/], { timeout: 60_000 });
  const [tripled, plain] = (await bars.allTextContents()).map((words) => parseFloat(words.split("· ")[1]));
  expect(tripled).toBeLessThan(plain);
});

test("prepared fights are forecast in a row, and a rest between them helps", async ({ app }) => {
  await app.open();
  await app.sample("Golden Rule");
  for (let fight = 0; fight < 3; fight++) await app.prepareFight({ Bandit: 4 });
  await app.follow("All fights");
  await app.follow("Forecast them in a row");
  const chance = async (fights) => {
    await expect(verdict(app)).toContainText(`The heroes win ${fights} fights in a row`);
    return parseFloat((await verdict(app).textContent()).split(": ")[1].replace(/[<>]/, ""));
  };
  const unrested = await chance(3);
  await app.choose("Between fights", "A full rest");
  await expect.poll(() => chance(3)).toBeGreaterThan(unrested + 10);
  await app.press(app.page.getByLabel("Fight 2:"));
  await app.reload();
  await chance(2);
  await expect(app.page.locator(".ranked-bar span")).toHaveText(["After Fight 1", "After Fight 3"]);
});
