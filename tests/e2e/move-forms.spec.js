import { readFile } from "node:fs/promises";
import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { expectInReach } from "./reach.js";

const rulebook = (name) => readFile(new URL(`../move-cases/${name}.txt`, import.meta.url), "utf8");
const moves = (app) => app.page.locator(".sheet .written");

const PARTY = `Name,Side,Max HP,Element,Worn,Moves
Mina,hero,60,Holy,"Staff, Robe",Bonk; Smite; Cure; Raise; Potion
Lyra,hero,50,Fire,Staff,Bonk; Flam`;

async function newCampaign(app, text, roster) {
  await app.open("#/campaigns");
  await app.pick("System", "Write your own");
  await app.fill({ Rulebook: text });
  await app.tap("Create");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", roster);
  await app.tap(/^Import \d/);
  await app.tap("Dismiss");
}

async function openSheet(app, name) {
  await app.open("#/sheets");
  await app.follow(new RegExp(`^${name} \\d`));
}

async function putToUse(app, text) {
  await app.open("#/workshop");
  await app.fill({ Rulebook: text });
  await app.tap("Put to use");
  await app.tap("Play by these rules");
}

test.use({ ...PHONE, reducedMotion: "reduce" });

// Under heroic.txt everyone has two more.
const FIVE_MOVES = { saga: PARTY, heroic: "Name,Side,Resists,Moves\nMina,hero,Fire,Spark; Quick word; Rouse" };
for (const [game, roster] of Object.entries(FIVE_MOVES)) {
  test(`a sheet with five moves is read on one phone screen under ${game}.txt`, async ({ app }) => {
    await newCampaign(app, await rulebook(game), roster);
    await openSheet(app, "Mina");
    await expect(moves(app)).toHaveCount(5);
    await expectInReach(app, "a sheet with moves");
    const [{ y, height }, tabs] = [await app.page.locator(".sheet > .paper").boundingBox(), await app.page.locator(".tabs").boundingBox()];
    expect(y + height).toBeLessThanOrEqual(tabs.y);
  });
}

test("a move is picked from the list, and follows its row in all but what is typed in", async ({ app }) => {
  const saga = await rulebook("saga");
  await newCampaign(app, saga, PARTY);
  await openSheet(app, "Lyra");
  await app.tap("Add move");
  await expectInReach(app, "the move list");
  await app.fill({ "Find a move": "bliz" });
  await app.tap(/^Blizzard/);
  await app.tap("Done");
  await app.tap(/^Blizzard Enemies · Power 9 · Accuracy 90 · Cost 9/);
  // 10 is the field's default, and must still count as typed in.
  await app.fill({ Power: 10 });
  await expect(app.dialog).toContainText("As in the move list, but for Power.");
  await expectInReach(app, "a move");
  await app.tap("Done");

  await putToUse(app, saga.replace("| 9     | 90       | 9 ", "| 14    | 90       | 7 "));
  await openSheet(app, "Lyra");
  await app.tap(/^Blizzard Enemies · Power 10 · Accuracy 90 · Cost 7/);
  await app.tap("Reset to the list");
  await expect(app.field("Power")).toHaveValue("14");
  await app.tap("Undo");
  await expect(app.field("Power")).toHaveValue("10");

  await openSheet(app, "Mina");
  await app.tap("Add move");
  await app.tap(/^Blizzard .*Power 10 .*from Lyra/);
  await app.tap("Done");
  await expect(moves(app).last()).toContainText("Power 10");
});

test("a misspelt move offers the likely row, and one whose row has gone keeps its values and says so", async ({ app }) => {
  const saga = await rulebook("saga");
  await newCampaign(app, saga, PARTY);
  await openSheet(app, "Lyra");
  await app.tap(/^Flam .*Not in the move list\. Is it “Flame”\?/);
  await expectInReach(app, "a misspelt move");
  await app.tap("Make it Flame");
  await expect(app.field("Power")).toHaveValue("16");
  await app.tap("Done");

  await putToUse(app, saga.replace(/^Flame .*\n/m, ""));
  await openSheet(app, "Lyra");
  await expect(moves(app).last()).toHaveText(/^Flame Power 16 .*Element Fire · Not in the move list\. It keeps the values that it has here\.$/);
});

test("what is worn is ticked, and the numbers that follow from it follow", async ({ app }) => {
  await newCampaign(app, await rulebook("saga"), PARTY);
  await openSheet(app, "Mina");
  await app.tap("Worn Staff, Robe");
  await app.press(app.field("Robe"));
  await app.press(app.field("Mail"));
  await expectInReach(app, "what is worn");
  await app.tap("Done");
  for (const name of ["Worn Staff, Mail", "Defense 14", "Magic 14"]) await expect(app.button(name)).toBeVisible();
});

test("a sheet shows what a rulebook's condition adds to a number", async ({ app }) => {
  await newCampaign(app, await rulebook("saga"), PARTY);
  await openSheet(app, "Mina");
  await app.tap("Edit");
  await app.tap("Enraged");
  await app.tap("Done");
  for (const name of ["Conditions Enraged, 3 turns", "Attack 10 (+5)"]) await expect(app.button(name)).toBeVisible();
});

test("the printed sheet has each move with its row's values", async ({ app }) => {
  await newCampaign(app, await rulebook("saga"), PARTY);
  await openSheet(app, "Mina");
  await app.page.emulateMedia({ media: "print" });
  await expect(app.page.locator(".printed")).toContainText("Worn Staff, Robe");
  await expect(app.page.getByRole("row", { name: /^Potion 20 / })).toContainText("Heal · Self · 1 use · When its user is below a quarter HP");
});

test("a Golden Rule weapon is given several targets, uses and a standing order, and is picked from that sheet by another", async ({ app }) => {
  await app.open("#/sheets");
  await app.sample("Golden Rule");
  await app.follow(/^Berserker \d/);
  await app.tap(/^Axe /);
  await app.unfold("Targets, uses and when");
  await app.choose("Targets", "Enemies");
  await app.fill({ "Up to": 3, Uses: 2 });
  await app.choose("They come back", "Each fight");
  await app.choose("Takes", "The whole turn");
  await app.choose("When", "Against two or more");
  await expectInReach(app, "a move's own fields");
  await app.tap("Done");
  await app.reload();
  await app.tap(/^Axe .*Up to 3 enemies · Berserker · The whole turn · 2 uses per fight · Against two or more$/);

  await app.unfold("Targets, uses and when");
  await app.choose("When", "By a formula…");
  await app.fill({ Formula: "target's Sped > 10" });
  await app.tap("Done");
  await expect(app.field("Formula")).toHaveAccessibleDescription(/Speed/);
  await app.fill({ Formula: "target's Speed > 10" });
  await app.tap("Done");

  await openSheet(app, "Duelist");
  await app.tap("Add weapon");
  await app.tap(/^Axe .*from Berserker/);
  await app.tap("Done");
  await expect(moves(app).last()).toContainText("When target's Speed > 10");
});

test("an item is given a formula for its standing order, and one of the rulebook's conditions", async ({ app }) => {
  await newCampaign(app, await rulebook("saga"), "Name,Side,Items\nMina,hero,Dart");
  await openSheet(app, "Mina");
  await app.tap(/^Dart/);
  await app.choose("Effect", "Gives an enemy a condition");
  await expect(app.field("Condition").locator("option")).toHaveText(["Choose…", "Poisoned", "Asleep", "Enraged", "Stunned", "Regenerating", "Prone"]);
  await app.choose("Condition", "Asleep");
  await app.pick("Used on", "Several");
  await app.fill({ "Up to": 2 });
  await app.choose("Standing order", "By a formula");
  await app.fill({ Formula: "not target's Asleep" });
  await app.choose("Takes", "One attack");
  await expectInReach(app, "an item");
  await app.tap("Done");
  await app.reload();
  await app.tap("Dart Gives Asleep");
  for (const [label, value] of [["Up to", "2"], ["Formula", "not target's Asleep"], ["Takes", "1"]]) await expect(app.field(label)).toHaveValue(value);
});

test("the usual action may pick a weapon or leave it to the moment, and a D10 sheet's first move keeps its attack", async ({ app }) => {
  await app.open("#/sheets");
  await app.sample("Golden Rule");
  await app.follow(/^Archer \d/);
  await app.tap("Edit");
  await app.choose("Weapon", "Dagger");
  await app.tap("Done");
  await expect(moves(app)).toHaveText(["Longbow Ranged", "Dagger Usual · Melee"]);
  await app.tap("Edit");
  await app.choose("Weapon", "Best at the time");
  await app.tap("Done");
  await expect(moves(app)).toHaveText(["Longbow Ranged", "Dagger Melee"]);

  await app.sample("D10");
  await openSheet(app, "Ogre");
  await app.tap("Edit");
  await app.tap("Add move");
  await app.tap("Done");
  await expect(moves(app).filter({ hasText: /^(Attack|Move \d)/ })).toHaveCount(2);
});
