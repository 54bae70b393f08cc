import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.js";

const NAMES = ["A/B: C (2)", `D'Arc "Ñ" 🐉`, "[b]x[/b]", "<i>y", "=1+1"];

async function playableLink(app) {
  await app.tap("Share");
  await app.tap("Playable link");
  await expect(app.dialog).toContainText("carries every fighter's stats");
  return app.takeText("Link");
}

async function post(app, format) {
  await app.tap("Share");
  await app.pick("Format", format);
  await app.tap("Copy");
  return app.takeText("Preview");
}

test("two profiles play three turns of D10 by links alone, with a Last Stand that the defender chooses", async ({ app: gm, stranger: player }) => {
  await gm.open("#/sheets");
  await gm.sample("D10");
  await gm.follow("Knight 290/290 HP");
  await gm.fill({ "Max HP": 3000, HP: 900 });
  await gm.pick("Last Stand", "Ask");
  await gm.prepareFight({ Ogre: 1 });
  for (const hero of ["Rogue", "Mage", "Bard"]) await gm.tap(`One fewer ${hero}`);
  await gm.choose("Who starts", "The foes start");
  await gm.tap("Start the fight");

  await gm.tap("Attack Knight");
  expect(await post(gm, "Plain text")).toContain("Waiting for Knight's choice: Last Stand.");
  await gm.tap("Send as a link");
  const first = await gm.takeText("Link");
  await player.open(`${first}).`);
  await player.tap("Open the fight");
  await player.tap(/^Make a Last Stand/);
  await player.unfold("How:");
  await player.fill({ Narration: "For @everyone!" });
  await player.tap("Attack Ogre");
  const reply = await post(player, "Discord");
  expect(reply).toMatch(/^\*\*Round 1\*\*\n\n\*\*Ogre hits Knight for .*\*\*\n- Ogre pays 5 stamina/);
  expect(reply).toMatch(/- Last Stand, DEF \+\d+: \(Constitution 14 \+ die \d+\) − \(Strength 16 \+ die \d+\)/);
  expect(reply).toContain("> For @\u200beveryone!\n\n**Knight hits Ogre");

  await gm.open(await playableLink(player));
  await expect(gm.main).toContainText("ahead of the copy held here, by 2 entries");
  await gm.tap("Bring it up to date");
  await gm.tap("Attack Knight");
  await player.open(await playableLink(gm));
  await player.tap("Bring it up to date");
  await player.tap(/^Take the blow/);
  const last = await post(player, "BBCode");
  expect(last).toMatch(/^\[b\]Round 2\[\/b\]\n\n\[b\]Ogre hits Knight.*\(d10, rolled\).*\[\/list\]$/s);
  expect(last).not.toContain("Last Stand");
  await expect(player.page.locator(".logged")).toHaveCount(4);

  await player.open(first);
  await expect(player.main).toContainText("behind the copy held here, by 3 entries");
  await gm.tap(/^Make a Last Stand/);
  await player.open(await playableLink(gm));
  await expect(player.main).toContainText("has diverged");
});

test("a calculation and a lab set-up open the same for a stranger, and store nothing unasked", async ({ app, stranger }) => {
  await app.open();
  await app.sample("Golden Rule");
  await app.tap("Roll");
  await app.tap("Link");
  const link = await app.takeText("Link");
  expect(link.length).toBeLessThan(1000);
  await stranger.open();
  const before = await stranger.storage();
  await stranger.open(link);
  await expect(stranger.page.locator(".working")).toHaveText(await app.page.locator(".working").textContent());
  expect(await stranger.storage()).toEqual(before);
  await stranger.open(link.slice(0, -40));
  await expect(stranger.main).toContainText("This link was cut short.");

  await app.follow("Lab");
  await expect(app.main).toContainText("from 100,000 simulated fights");
  await app.tap("Link");
  await stranger.open(await app.takeText("Link"));
  await expect(stranger.main).toContainText("from 100,000 simulated fights");
  await expect(stranger.page.locator(".verdict")).toHaveText(await app.page.locator(".verdict").textContent());
});

test("awkward names stay the same text through a paste, a reload, an export and a link", async ({ app, stranger }) => {
  const listed = (tab) => tab.page.locator(".listed b");
  await app.open("#/sheets");
  await app.tap("Import");
  await app.fill({ "Or paste cells, headings included": ["Name\tHP", ...NAMES.map((name) => `${name}\t5`)].join("\n") });
  await app.tap("Read the pasted cells");
  await app.tap("Import 5 sheets");
  await app.reload();
  expect((await listed(app).allTextContents()).slice(-5)).toEqual(NAMES);
  const csv = await app.download(() => app.tap("Export"));
  expect(csv).toContain("\r\n'=1+1,");

  await stranger.open("#/sheets");
  await stranger.tap("Import");
  await stranger.upload("Choose a file", "roster.csv", csv);
  await expect(stranger.dialog).toContainText("5 sheets to add, 8 to update.");
  await stranger.tap("Import 13 sheets");
  await expect(listed(stranger)).toHaveText(await listed(app).allTextContents());
  await stranger.tap("Undo");
  await expect(listed(stranger)).toHaveCount(8);

  await app.follow("<i>y 5/5 HP");
  await app.tap("Link");
  await stranger.open(await app.takeText("Link"));
  await stranger.tap("Add to Xibalba sample");
  await expect(stranger.field("Name")).toHaveValue("<i>y");
});

test("a workbook is previewed with how it was read, and a bad cell by row and column", async ({ app }) => {
  await app.open("#/sheets");
  await app.sample("Golden Rule");
  await app.tap("Import");
  await app.upload("Choose a file", "bad.csv", "Name;Attack;Colour\nA;lots;red\nB;3;blue");
  await expect(app.dialog).toContainText("Row 2, column B (“Attack”): “lots” is not a number.");
  await expect(app.dialog).toContainText("no such field: C (“Colour”)");
  await app.upload("Choose a file", "roster.xlsx", await readFile(new URL("../samples/roster.xlsx", import.meta.url)));
  await expect(app.dialog).toContainText("read as percentages");
  await expect(app.dialog.getByRole("row")).toHaveText([/^Name/, /^Ñandúa new heroMax HP 1200, Attack 25, Defense % 10\sWeapons: Axe/, /^BanditupdatedMax HP 100 → 80/]);
});

test("a players' link opens read-only", async ({ app, stranger }) => {
  await app.open();
  await app.startFight({ "Bone guard": 1 });
  await app.tap("Attack Bone guard");
  await app.tap("Share");
  await app.tap("Players' link");
  await stranger.open(await app.takeText("Link"));
  await expect(stranger.fighter("Bone guard")).toHaveText("Bone guard foe");
  await expect(stranger.main.getByRole("button")).toHaveCount(0);
});

test("the roster prints as text, or only the sheet that is open", async ({ app }) => {
  const printed = async () => {
    const headings = app.page.evaluate(() => new Promise((resolve) => {
      window.print = () => resolve([...document.querySelectorAll(".print-only h2")].map((heading) => heading.textContent));
    }));
    await app.tap("Print");
    return headings;
  };
  await app.open("#/sheets");
  expect(await printed()).toHaveLength(8);
  await app.follow("Nupi 9/9 HP");
  await expect(app.field("Name").first()).toHaveValue("Nupi");
  expect(await printed()).toEqual(["Xibalba · Foes Nupi"]);
  await app.page.emulateMedia({ media: "print" });
  await expect(app.main.getByRole("listitem").first()).toContainText("Finesse 2");
  await expect(app.main.getByRole("textbox")).toHaveCount(0);
});
