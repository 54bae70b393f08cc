import { readFile } from "node:fs/promises";
import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";

test.use(PHONE);

const sample = (name) => readFile(new URL(`../samples/${name}`, import.meta.url), "utf8");

async function openTheTemple(app) {
  await app.open("#/campaigns");
  await app.pick("System", "Write your own");
  await app.fill({ Rulebook: await sample("rename-rulebook.txt") });
  await app.tap("Create");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", await sample("rename-roster.csv"));
  await app.tap(/^Import \d/);
  await app.open("#/workshop");
}

async function rename(app, old, name) {
  const figure = app.page.locator(".code-row", { hasText: `${old} =` }).locator(".beside");
  await expect(figure).toContainText("vs");
  await app.press(figure);
  await app.tap(`Rename ${old}`, app.dialog);
  await app.fill({ "New name": name });
  await app.tap("Rename");
}

async function openTheCleric(app) {
  await app.follow("Sheets");
  await app.follow(/^Cleric/);
  await app.tap("Edit");
}

test("an item and a condition go on working after the stat and the pool that they name are renamed", async ({ app }) => {
  await openTheTemple(app);
  await rename(app, "Faith", "Piety");
  await rename(app, "Mana", "Spirit");
  await app.tap("Put to use");
  await expect(app.field("Faith is renamed Piety, and keeps its values")).toBeChecked();
  await expect(app.field("Mana is renamed Spirit, and keeps its values")).toBeChecked();
  await expect(app.dialog).not.toContainText("stop working");
  await app.tap("Play by these rules");

  await app.reload();
  await app.startFight({ Troll: 1 });
  await app.tap(/^Mend .*2 Spirit/);
  await app.tap("Mend on Cleric");
  await expect(app.fighter("Cleric")).toContainText("13/20");
  await expect(app.fighter("Troll")).toContainText("13/20");
});

test("a retyped name is settled in the preview, and an edit in another tab outlives undoing it", async ({ app, otherTab }) => {
  await openTheTemple(app);
  await app.fill({ Rulebook: (await sample("rename-rulebook.txt")).replace("Faith = 3", "Luck = 1\nPiety = 3") });
  await app.tap("Put to use");
  await expect(app.dialog).toContainText(/These will stop working:.*Cleric's Mend.*Troll's Knitting/);
  await app.choose("What became of Faith?", "Renamed Piety");
  await expect(app.dialog).not.toContainText("stop working");
  await app.tap("Play by these rules");

  await otherTab.open();
  await openTheCleric(otherTab);
  await otherTab.fill({ Piety: 8 });
  await otherTab.field("Piety").blur();
  await app.tap("Undo");
  await expect(otherTab.field("Faith")).toHaveValue("8");
});
