import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.js";

const NAMES = ["A/B: C (2)", `D'Arc "Ñ" 🐉`, "[b]x[/b]", "<i>y", "=1+1"];
const BOX = "Or paste cells or stat blocks";

test("a roster is pasted, corrected, exported, edited and imported as the preview shows it", async ({ app, otherTab, stranger }) => {
  const listed = (tab) => tab.page.locator(".listed b");
  const pasted = (rows) => ({ [BOX]: rows.map((row) => row.join("\t")).join("\n") });

  await test.step("what goes in is what the box holds, and awkward names stay text", async () => {
    await app.open("#/sheets");
    await app.tap("Import");
    await app.fill(pasted([["Name", "HP"], ["Slip", "lots"]]));
    await app.tap("Read what is pasted");
    await expect(app.dialog).toContainText("Row 2, column B (“HP”): “lots” is not a number.");
    await app.fill(pasted([["Name", "HP"], ...NAMES.map((name) => [name, 5]), ["Rat", 3], ["Rat", 4]]));
    await app.tap("Import 7 sheets");
    await app.reload();
    await expect(listed(app)).toHaveCount(15);
    expect((await listed(app).allTextContents()).slice(-7)).toEqual([...NAMES, "Rat", "Rat"]);
  });

  const csv = await app.download(() => app.tap("Export"));
  expect(csv).toContain("\r\n'=1+1,");

  await test.step("an edited export renames, and its preview follows another tab", async () => {
    await app.tap("Import");
    await app.upload("Choose a file", "roster.csv", csv);
    await expect(app.dialog).toContainText("Nothing to add or update, 15 unchanged.");
    await app.upload("Choose a file", "roster.csv", csv.replace("Nupi,false,9,", "Imp,false,11,"));
    await expect(app.dialog.getByRole("row")).toHaveText([/^Sheet/, /^NupiName “Nupi” → “Imp”\sMax HP 9 → 11$/]);
    await otherTab.open("#/sheets");
    await otherTab.follow("Nupi 9/9 HP");
    await otherTab.tap("Edit");
    await otherTab.field("Name").first().fill("Gnawer");
    await expect(app.dialog).toContainText("Name “Gnawer” → “Imp”");
    await app.tap("Import 1 sheet");
    await expect(listed(app).filter({ hasText: /Nupi|Gnawer|Imp/ })).toHaveText(["Imp"]);
  });

  await test.step("a namesake is asked about, and an unknown column is kept", async () => {
    await app.tap("Import");
    await app.upload("Choose a file", "rats.csv", "Name;Luck;Level\nWarrior;3;\nRat;6;2");
    await expect(app.button("Import 1 sheet")).toBeDisabled();
    await app.choose("Row 3, “Rat”", "Update Rat (2 of 2), at 4/4 HP");
    await app.press(app.field("Keep column C (“Level”) in the notes"));
    await expect(app.dialog.getByRole("row").last()).toHaveText(/^Rat \(2 of 2\)Luck 0 → 6\sNotes “” → “Level: 2”$/);
    await app.tap("Import 2 sheets");
  });

  await test.step("sheets that would not fit are refused in the preview", async () => {
    await app.tap("Import");
    const rows = Array.from({ length: 1_000 }, (_, index) => `Scribe ${index},5,${"long ".repeat(1_200)}`);
    await app.upload("Choose a file", "scribes.csv", ["Name,HP,Notes", ...rows].join("\n"));
    await expect(app.button("Import 1,000 sheets")).toBeDisabled();
    await expect(app.dialog.getByRole("alert")).toContainText("That does not fit");
  });

  await test.step("someone else imports the export, undoes that, and previews a workbook", async () => {
    await stranger.open("#/sheets");
    await stranger.tap("Import");
    await stranger.upload("Choose a file", "roster.csv", csv);
    await expect(stranger.dialog).toContainText("7 sheets to add, 0 to update, 8 unchanged.");
    await stranger.tap("Import 7 sheets");
    await expect(listed(stranger)).toHaveCount(15);
    expect((await listed(stranger).allTextContents()).slice(-7)).toEqual([...NAMES, "Rat", "Rat"]);
    await stranger.tap("Undo");
    await expect(listed(stranger)).toHaveCount(8);

    await stranger.sample("Golden Rule");
    await stranger.tap("Import");
    await stranger.upload("Choose a file", "roster.xlsx", await readFile(new URL("../samples/roster.xlsx", import.meta.url)));
    await expect(stranger.dialog.getByRole("row")).toHaveText([/^Sheet/, /^ÑandúA new hero\sMax HP 1200, Attack 25, Defense % 10\sWeapons: Axe/, /^BanditMax HP 100 → 80/]);
  });
});

test("a UTF-16 file is read, and one in an old encoding is refused with the cause", async ({ app }) => {
  const roster = "Name\tHP\nÑandú\t5";
  await app.open("#/sheets");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.txt", Buffer.from(roster, "latin1"));
  await expect(app.dialog).toContainText("in an encoding other than UTF-8");
  await app.upload("Choose a file", "roster.txt", Buffer.from(`\ufeff${roster}`, "utf16le"));
  await app.tap("Import 1 sheet");
  await expect(app.page.getByRole("link", { name: "Ñandú 5/5 HP" })).toBeVisible();
});
