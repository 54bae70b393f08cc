import { readFileSync } from "node:fs";
import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";

test.use(PHONE);

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8");
const condition = (app, number) => app.main.getByRole("group", { name: `condition ${number}`, exact: true });
const section = (app, name) => app.main.getByRole("group", { name, exact: true });

async function editCondition(app, number, values) {
  await app.open("#/rules");
  await app.press(condition(app, number).locator("summary"));
  await app.fill(values, condition(app, number));
}

async function addCondition(app, values) {
  await app.open("#/rules");
  await app.tap("Add condition");
  const added = app.main.getByRole("group", { name: /^condition \d+$/ }).last();
  await app.press(added.locator("summary"));
  await app.fill(values, added);
}

async function share(gm) {
  await gm.open("#/sheets");
  await gm.tap("Share");
  return gm.takeText("Link");
}

async function openSheet(app, name) {
  await app.open("#/sheets");
  await app.press(app.page.locator(".listed", { hasText: name }).first());
  await app.tap("Edit");
}

async function join(player, gm) {
  await gm.open();
  await gm.sample("Golden Rule");
  await player.open(await share(gm));
  await player.tap("Play Archer");
}

test("a condition starts the reminder, is added by a restore, and is listed before one deletes it", async ({ app, stranger }) => {
  await addCondition(stranger, { Name: "Cursed", "HP lost each turn": 4 });
  await stranger.page.clock.setFixedTime(Date.now() + 6 * 24 * 3600 * 1000);
  await stranger.reload();
  const backup = await stranger.download(() => stranger.tap("Download a backup"));

  await addCondition(app, { Name: "Soaked" });
  const offer = async () => {
    await app.open("#/campaigns");
    await app.upload("Restore a backup", "backup.json", backup);
  };
  await offer();
  await expect(app.dialog).toContainText(/This adds:\s*The condition Cursed/);
  await app.tap("Restore");
  await app.open("#/rules");
  await expect(app.main).toContainText(/Soaked.*Cursed: loses 4 HP a turn/s);
  await offer();
  await expect(app.dialog).toContainText("Nothing is missing.");
  await app.pick("A different version is held here", "Replace mine");
  await expect(app.dialog).toContainText("The condition Soaked is deleted.");
});

test("a later hand-over shows each condition's change, and the player's edits and notes stay", async ({ app: player, stranger: gm }) => {
  await join(player, gm);
  await editCondition(player, 2, { "HP lost each turn": 9 });
  await openSheet(player, "Archer");
  await player.fill({ Speed: 30, Notes: "Likes owls" });
  await editCondition(gm, 3, { "HP gained each turn": 2 });
  await gm.tap("Remove condition 4");

  await player.open(await share(gm));
  await expect(section(player, "The condition Poisoned")).toContainText(/Your own edits.*loses 9 HP a turn/s);
  await expect(section(player, "The condition Regenerating")).toContainText("gains 2 HP a turn");
  await expect(section(player, "The condition Prone")).toContainText("It is removed");
  await player.press(player.field("Use the GM's instead", section(player, "Archer")));
  await player.tap("Update my copy");
  await openSheet(player, "Archer");
  await expect(player.field("Speed")).toHaveValue("24");
  await expect(player.field("Notes")).toHaveValue("Likes owls");
  await player.open("#/rules");
  await expect(player.main).toContainText(/Poisoned: loses 9 HP a turn.*Regenerating: gains 2 HP a turn/s);
  await expect(player.main).not.toContainText("Prone");
});

test("a sheet goes back with the player's own condition, and the GM is warned of an older link", async ({ app: gm, stranger: player }) => {
  await join(player, gm);
  await addCondition(player, { Name: "Burning", "HP lost each turn": 4 });
  await openSheet(player, "Archer");
  await player.tap("Add item");
  await player.unfold("Say what it does", section(player, "item 1"));
  await player.choose("Effect", "Gives an enemy a condition");
  await player.choose("Condition", "Burning");
  const links = [];
  for (const speed of [30, 31]) {
    await player.fill({ Speed: speed });
    await player.tap("Send to the GM");
    links.push(await player.takeText("Link"));
  }

  await gm.open(links[1]);
  await expect(gm.main).toContainText("A new condition: “Burning: loses 4 HP a turn”");
  await gm.tap("Update Archer");
  await gm.open(links[0]);
  await expect(gm.main).toContainText(/This link is older.*Speed 31 → 30/s);
  await expect(gm.button("Update Archer")).toHaveCount(0);
  await gm.open("#/rules");
  await expect(gm.main).toContainText("Burning: loses 4 HP a turn");
});

test("a house rule arrives with its sender's rule options, by link and by file", async ({ app, stranger: sender }) => {
  await sender.open();
  await sender.sample("Golden Rule");
  await sender.open("#/rules");
  await sender.tap("Base rules");
  await sender.press(sender.field("Berserker weapons"));
  await sender.open("#/workshop");
  await sender.tap("Share");
  const link = await sender.field("Link", sender.dialog).inputValue();
  await sender.pick("Send it as", "A file");
  const file = await sender.download(() => sender.tap("Save as a text file"));

  const byFile = async () => {
    await app.open("#/open");
    await app.upload("Or choose a file", "rules.txt", file);
  };
  for (const arrive of [() => app.open(link), byFile]) {
    await arrive();
    await app.tap("Start a campaign with it");
    await app.open("#/rules");
    await expect(app.field("Berserker weapons")).toBeChecked();
    await expect(app.field("Critical hits")).not.toBeChecked();
  }
});

test("a link from Compare rules compares the same versions", async ({ app, stranger: sender }) => {
  const rules = (die) => `Sheet:\nMax HP = 9\nAttack:\nDamage = ${die}`;
  const earlier = ["d2", "d4"].map((die, until) => ({ text: rules(die), until }));
  const documents = {
    campaign: { name: "Ours", system: { version: 1, text: rules("d6") } },
    "sheet:1": { name: "Ada", player: true },
    "sheet:2": { name: "Rat" },
    workshop: { earlier },
  };
  const stored = Object.entries(documents).map(([key, data]) => [`reckoner:rulebook.a:${key}`, { version: 3, revision: 1, data }]);
  await sender.open("#/campaigns");
  await sender.upload("Restore a backup", "ours.json", JSON.stringify({ format: "reckoner-backup", version: 3, documents: Object.fromEntries(stored) }));
  await sender.tap("Restore");
  await sender.choose("Campaign", "Ours (Rulebook)");
  await sender.open("#/lab/compare");
  await sender.tap("Share");
  await app.open(await sender.takeText("Link"));
  await expect(app.page.locator(".ranked-bar")).toHaveText([/yours/, /^The version before/, /^2 versions ago/]);
});

for (const [version, first] of [[1, "Knight"], [2, "Knight"], [3, "Rogue"]]) {
  test(`what version ${version} stored opens with nothing unread, and its fight goes on`, async ({ app }) => {
    await app.open();
    await app.page.evaluate((texts) => {
      localStorage.clear();
      Object.assign(localStorage, JSON.parse(texts));
    }, sample(`storage-v${version}.json`));
    await app.reload();
    await app.sample("D10");
    await app.open("#/fight");
    await expect(app.page.locator(".fighter").first()).toContainText(first);
    await app.open("#/campaigns");
    await expect(app.page.locator("body")).not.toContainText(/could not be read|cannot be read|Not saved/);
  });
}
