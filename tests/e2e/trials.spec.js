import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const side = (app, role) => app.page.locator(`.card.${role}`);
const ticks = (app) => app.dialog.locator("label.toggle");

async function openSheet(app, name) {
  await app.follow("Sheets");
  await app.press(app.page.locator(".listed", { hasText: name }).first());
  await app.tap("Edit");
  await expect(app.field("Name").first()).toHaveValue(name);
}

async function openD10(app) {
  await app.open();
  await app.sample("D10");
}

test("a value that is put back is no change, and saving lists only what was changed", async ({ app }) => {
  const attacker = side(app, "attacker");
  await openD10(app);
  await app.tap("Raise Dexterity", attacker);
  await expect(attacker).toContainText("Changed here");
  await app.tap("Lower Dexterity", attacker);
  await expect(attacker).toContainText("As on their sheet.");
  await openSheet(app, "Knight");
  await app.fill({ Dexterity: 14 });
  await app.follow("Calculator");
  await app.fill({ ATK: 5 }, attacker);
  await app.tap("Save to sheet", attacker);
  await expect(ticks(app)).toHaveText(["ATK 3 → 5"]);
  await app.tap("Save 1 change");
  await openSheet(app, "Knight");
  await expect(app.field("Dexterity")).toHaveValue("14");
  await expect(app.field("ATK")).toHaveValue("5");
});

test("saving asks about a wound that the sheet has had since, and keeps it unless told", async ({ app }) => {
  const defender = side(app, "defender");
  const wound = app.dialog.getByRole("checkbox", { name: /^HP 50\/370 → \d+\/370$/ });
  await openD10(app);
  await app.tap("Type dice");
  await app.typeDice(["7 4 6 3 4"]);
  await app.tap("Deal the damage");
  const tried = await app.field("HP", defender).inputValue();
  await openSheet(app, "Ogre");
  await app.fill({ HP: 50 });
  await app.follow("Calculator");
  await app.fill({ DEF: 4 }, defender);
  await app.reload();
  await app.tap("Save to sheet", defender);
  await expect(wound).not.toBeChecked();
  await expect(app.dialog).toContainText("Changed since you tried this: HP 370/370 → 50/370.");
  await app.tap(/^Save \d changes?$/);
  await openSheet(app, "Ogre");
  await expect(app.field("HP")).toHaveValue("50");
  await expect(app.field("DEF")).toHaveValue("4");

  await app.follow("Calculator");
  await app.tap("Save to sheet", defender);
  await app.press(wound);
  await app.tap("Save 1 change");
  await openSheet(app, "Ogre");
  await expect(app.field("HP")).toHaveValue(tried);
});

test("trying a low Max HP and then a high one saves no wound", async ({ app }) => {
  const attacker = side(app, "attacker");
  await app.open();
  await openSheet(app, "Warrior");
  await app.fill({ HP: 15 });
  await app.follow("Calculator");
  for (const maximum of [10, 30]) {
    await app.fill({ "Max HP": maximum }, attacker);
    await app.field("Max HP", attacker).press("Enter");
  }
  await expect(app.field("HP", attacker)).toHaveValue("15");
  await app.tap("Save to sheet", attacker);
  await expect(ticks(app)).toHaveText(["Max HP 20 → 30"]);
});

test("a rule option is a trial until it is saved to the campaign, which can be undone", async ({ app }) => {
  const combined = app.page.getByRole("radio", { name: "Combined", exact: true });
  const odds = app.page.locator(".card.odds");
  await app.open();
  await app.unfold("Rule options");
  await app.pick("Physical damage", "Combined");
  await expect(app.page.locator(".stats")).not.toContainText("5–7 damage");
  await app.follow("Rules");
  await expect(combined).not.toBeChecked();
  await app.follow("Calculator");
  await app.unfold("Rule options: 1 changed here");
  await app.tap("Save to campaign");
  await expect(ticks(app)).toHaveText([/^Physical damage .* → Combined$/]);
  await app.tap("Save 1 change");
  await expect(odds).toContainText("As in the campaign.");
  await app.tap("Undo");
  await expect(odds).toContainText("Changed here, not in the campaign.");
  await app.tap("Reset", odds);
  await expect(app.page.locator(".stats")).toContainText("5–7 damage");
});

test("a number that is put back follows its formula again, on a sheet and in the party's grid", async ({ app }) => {
  const follows = async (box, number) => {
    await expect(box).toHaveValue("");
    await expect(box).toHaveAttribute("placeholder", number);
  };
  const maximum = app.field("Max HP");
  await openD10(app);
  await openSheet(app, "Knight");
  await app.unfold("Max HP");
  await app.tap("Raise Max HP");
  await expect(maximum).toHaveValue("291");
  await app.tap("Lower Max HP");
  await follows(maximum, "290");
  for (const typed of ["2900", "290"]) {
    await maximum.clear();
    await maximum.pressSequentially(typed);
    await expect(maximum).toHaveValue(typed);
    await maximum.press("Enter");
  }
  await follows(maximum, "290");

  await test.step("one that was typed into the empty box stays typed in", async () => {
    await maximum.fill("290");
    await app.tap("Raise Max HP");
    await app.tap("Lower Max HP");
    await expect(maximum).toHaveValue("290");
    await maximum.clear();
  });

  await app.follow("Level up");
  await app.tap("Lower Knight's Max HP");
  await app.tap("Raise Knight's Max HP");
  await app.tap("Raise Knight's Vitality");
  await expect(app.field("Knight's Max HP")).toHaveValue("");
  await expect(app.field("Knight's Max HP")).not.toHaveAttribute("placeholder", "290");
});

test("giving a field a formula warns of the sheets that have their own number, and offers to clear it", async ({ app }) => {
  await app.open("#/starters");
  await app.tap("New campaign", app.page.getByRole("group", { name: "Bare minimum" }));
  const rulebook = app.field("Rulebook");
  await rulebook.fill((await rulebook.inputValue()).replace("Defense = 3", "Defense = Might + 4"));
  await app.tap("Put to use");
  await expect(app.dialog).toContainText("Defense now has a formula, but a sheet that has its own number keeps it: Pell the goatherd has 4, not 5;");
  await app.press(app.field("Clear those numbers, so that Defense follows its formula"));
  await app.tap("Play by these rules");
  await openSheet(app, "Big Odile");
  await expect(app.field("Defense")).toHaveValue("");
  await expect(app.field("Defense")).toHaveAttribute("placeholder", "6");
});

test("a narration outlasts dealing the damage", async ({ app }) => {
  await openD10(app);
  await app.tap("Roll");
  await app.fill({ Narration: "For the king!" });
  await app.tap("Deal it and roll again");
  await expect(app.field("Narration")).toHaveValue("For the king!");
});

test("Option+N types its accent in a narration, and is a shortcut elsewhere", async ({ app }) => {
  const optionN = (control) => control.evaluate((element) => {
    element.focus();
    return element.dispatchEvent(new KeyboardEvent("keydown", { key: "Dead", code: "KeyN", altKey: true, bubbles: true, cancelable: true }));
  });
  await app.open();
  await app.startFight({ "Jaguar shade": 1 });
  await app.unfold("How:");
  const before = await app.storage();
  expect(await optionN(app.field("Narration")), "the key is left to the box").toBe(true);
  expect(await app.storage()).toEqual(before);
  expect(await optionN(app.button("Pass"))).toBe(false);
  await expect(app.page.locator("#announcer")).toContainText("Huntress's turn.");
});

test("cancelling the file picker leaves Import open with its pasted cells, and Escape closes it", async ({ app }) => {
  const cells = app.field("Or paste cells or stat blocks");
  await app.open("#/sheets");
  await app.tap("Import");
  await cells.fill("Name,HP\nRat,3");
  await app.field("Choose a file").dispatchEvent("cancel", { bubbles: true });
  await app.tap("Read what is pasted");
  await expect(app.button("Import 1 sheet")).toBeVisible();
  await app.page.keyboard.press("Escape");
  await app.tap("Import");
  await expect(cells).toHaveValue("");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an amount that is typed and left without Add is kept", async ({ app }) => {
    const piece = app.page.getByRole("group", { name: "armor piece 2" });
    await app.open();
    await openSheet(app, "Nupi");
    await app.tap("Add armor piece");
    await app.field("New type", piece).clear();
    await app.field("New type", piece).pressSequentially("physical 2");
    await expect(app.field("New type", piece)).toHaveValue("physical 2");
    await app.reload();
    await expect(piece.locator(".amount input")).toHaveCount(1);
    await expect(app.field("physical", piece)).toHaveValue("2");

    await app.fill({ "New type": "physical 7" }, piece);
    await expect(app.field("physical", piece)).toHaveValue("7");
    await app.fill({ "New type": "fire 3" }, piece);
    await expect(app.field("physical", piece)).toHaveValue("2");
    await app.tap("Add type", piece);
    await expect(app.field("fire", piece)).toHaveValue("3");
    await expect(app.field("New type", piece)).toHaveValue("");
  });
});
