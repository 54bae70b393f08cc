import { readFile } from "node:fs/promises";
import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { expectInReach } from "./reach.js";

const paper = (app) => app.page.locator(".sheet > .paper");

async function openSheet(app, system, name) {
  await app.open("#/sheets");
  await app.sample(system);
  await app.follow(new RegExp(`^${name} \\d`));
}

test.use({ ...PHONE, reducedMotion: "reduce" });

test("a sheet opens to read, and a tap on a number, a weapon or the notes edits that alone", async ({ app }) => {
  await openSheet(app, "Golden Rule", "Guardian");
  await expect(paper(app).locator("input, select, textarea")).toHaveCount(0);
  await expectInReach(app, "a sheet to read");

  await app.tap("Attack 18");
  await app.tap("Raise Attack");
  await expectInReach(app, "one number");
  await app.tap("Done");
  await app.tap("HP 120/120");
  await app.fill({ HP: "-20" });
  await app.tap("Done");
  await app.tap("Mace Usual · Melee");
  await app.pick("Kind", "Ranged");
  await app.tap("Done");
  await app.tap(/^Notes /);
  await app.fill({ Notes: "Keeps the gate." });
  await app.tap("Done");
  await app.reload();
  for (const name of ["Attack 19", "HP 100/120", "Mace Usual · Ranged", "Notes Keeps the gate."]) await expect(app.button(name)).toBeVisible();

  await app.tap(/^Healing draught/);
  await app.tap("Remove item 1");
  await expect(app.dialog).toBeHidden();
  await app.tap("Undo");
  await expect(app.button(/^Healing draught/)).toBeVisible();
});

test("the whole form is one tap away and outlasts a reload, and shows a Golden Rule table no rare field", async ({ app }) => {
  await openSheet(app, "Golden Rule", "Berserker");
  await app.tap("Edit");
  await app.fill({ Speed: 13 });
  await app.reload();
  await expect(app.field("Speed")).toHaveValue("13");
  for (const rare of ["Rule", "Targets", "Up to", "Takes", "Uses", "When"]) await expect(app.field(rare)).toHaveCount(0);
  await expectInReach(app, "the whole form");
  await app.tap("Done");
  await expect(app.button("Speed 13")).toBeVisible();
});

test("notes grow with their text", async ({ app }) => {
  await openSheet(app, "Xibalba", "Nupi");
  await app.tap("Edit");
  await app.fill({ Notes: "It hides under the roots of the ceiba tree.\n".repeat(6) });
  await expect.poll(() => app.field("Notes").evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  expect((await app.field("Notes").boundingBox()).height).toBeGreaterThan(200);
});

test("the defender's sheet, used in the calculator, attacks someone else", async ({ app }) => {
  await openSheet(app, "Xibalba", "Nupi");
  await app.tap("Use in the calculator");
  await expect(app.page.locator(".paper > h2")).toHaveText(["Attacker Nupi", "Defender Warrior"]);
});

test("several sheets are deleted in three taps, and come back in one", async ({ app }) => {
  await app.open("#/starters");
  await app.tap("New campaign", app.page.getByRole("group", { name: "d20 against armor" }));
  await app.follow("Sheets");
  await app.tap("Delete several…");
  await app.press(app.field("All"));
  await expectInReach(app, "choosing sheets to delete");
  await app.tap("Delete 6 sheets");
  await expect(app.page.locator(".listed")).toHaveCount(0);
  await app.tap("Undo");
  await expect(app.page.locator(".listed")).toHaveCount(6);

  await app.tap("Delete several…");
  await app.press(app.field("All"));
  await app.press(app.field("Quill"));
  await app.tap("Delete 5 sheets");
  await expect(app.page.locator(".listed b")).toHaveText(["Quill"]);
});

test("pasted stat blocks go through the preview, which names what it leaves out", async ({ app }) => {
  await app.open("#/sheets");
  await app.sample("D10");
  await app.tap("Import");
  await app.fill({ "Or paste cells or stat blocks": await readFile(new URL("../samples/stat-blocks/bestiary.txt", import.meta.url), "utf8") });
  await app.tap("Read what is pasted");
  await expect(app.dialog.getByRole("row")).toHaveText([/^Sheet/, /^Marsh imp.*Strength 8, Dexterity 14.*Max HP 7$/s, /^Peat hulk/]);
  await expect(app.dialog).toContainText("Left out of Marsh imp (line 1): “Small fiend, chaotic evil”, “Armor Class 15 (hide, buckler)”");
  await expectInReach(app, "stat blocks");
  await app.press(app.field("Keep what is left out in the notes"));
  await app.tap("Import 2 sheets");
  await app.follow("Marsh imp 7/7 HP");
  await expect(app.button(/^Notes /)).toContainText("Challenge 1/4");
});

test.describe("on a small tablet", () => {
  test.use({ viewport: { width: 1024, height: 768 } });

  test("the calculator shows both Golden Rule fighters whole, with two numbers to a row", async ({ app }) => {
    await app.open();
    await app.sample("Golden Rule");
    for (const role of ["attacker", "defender"]) {
      const fighter = app.page.locator(`.paper.${role}`);
      await expect(app.button("Save to sheet", fighter)).toBeInViewport({ ratio: 1 });
      const top = async (label) => (await app.field(label, fighter).boundingBox()).y;
      expect(await top("Speed")).toBe(await top("Defense %"));
    }
    await expectInReach(app, "the calculator");
  });
});
