import { readFile } from "node:fs/promises";
import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

test.use(TABLET);

const finished = (app) => expect(app.page.locator(".state")).toHaveText("Done", { timeout: 120_000 });
const verdict = (app) => app.page.locator(".verdict");

async function csvOf(app, title) {
  const figure = app.page.getByRole("figure", { name: title });
  await app.unfold("Table and CSV", figure);
  const csv = await app.download(() => app.tap("Download CSV", figure));
  return csv.trim().split("\r\n").slice(1).map((row) => row.split(","));
}

for (const cores of [1, 3]) {
  test(`a seed gives the native result on ${cores} workers`, async ({ app }) => {
    await app.page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
    await app.open("#/lab");
    await app.sample("D10");
    await expect(app.main).toContainText("from 100,000 simulated fights");
    const native = JSON.parse(await readFile(new URL("../samples/d10-seed-1-lengths.json", import.meta.url)));
    expect((await csvOf(app, "Rounds")).map(([, fights]) => Number(fights))).toEqual(native.filter(Boolean));
  });
}

test("five quick presses give one result, and cancel stops a long run", async ({ app }) => {
  await app.open("#/lab");
  await finished(app);
  const first = await app.page.locator(".study").innerText();
  for (let press = 0; press < 5; press++) await app.tap("Simulate");
  await expect(app.page.locator(".study")).toHaveText(first, { useInnerText: true });
  await app.choose("Fights in a forecast", "10,000,000");
  await app.tap("Cancel");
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
  expect([chances.length, chances[0] < 10, chances[10] > 90]).toEqual([11, true, true]);
  await app.pick("Question", "What +1 is worth");
  await expect(app.page.locator(".ranked-bar")).toHaveText([/^Finesse\+/, /^(Luck|Kinetic)\+/, /^(Luck|Kinetic)\+/, /^Max HP\+/]);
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
  await expect(verdict(app)).toContainText(/\d+ foes, where the heroes win/);
  const [, count] = /(\d+) foes/.exec(await verdict(app).textContent());
  await app.tap("Apply it");
  await app.choose("Change the foes by", "Their HP");
  await app.fill({ "Heroes win, %": 90 });
  await expect(app.page.locator(".facts")).toContainText(/^Bandit: Max HP 100 → \d+$/);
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
