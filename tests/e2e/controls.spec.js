import { fileURLToPath } from "node:url";
import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const ACCENTS = fileURLToPath(new URL("../samples/accents.csv", import.meta.url));
const side = (app, role) => app.page.locator(`.card.${role}`);
const logged = (app) => app.page.locator(".logged");
const entry = (app, name) => app.page.getByRole("group", { name, exact: true });

async function openSheet(app, system, name) {
  await app.open("#/sheets");
  await app.sample(system);
  await app.follow(new RegExp(`^${name} \\d`));
  await app.tap("Edit");
}

/** Presses a button that must be held back by this box. */
async function expectHeldBack(app, button, box, words) {
  await app.tap(button);
  await expect(box).toBeFocused();
  await expect(box).toHaveAccessibleDescription(words);
}

for (const [pointer, device] of Object.entries({ finger: PHONE, mouse: { viewport: TABLET.viewport } })) {
  test.describe(`with a ${pointer}`, () => {
    test.use(device);

    test("a double tap does one thing, and quick taps on a counter or Undo each count", async ({ app }) => {
      await app.open("#/sheets");
      await app.doubleTap(app.button("New hero"));
      await expect(app.field("Name").first()).toBeFocused();
      await app.doubleTap(app.button("Raise Max HP"));
      await app.doubleTap(app.button("Duplicate"));
      await expect(app.field("Name").first()).toHaveValue("New hero copy");
      await expect(app.page.locator(".listed", { hasText: "New hero" })).toHaveText(["New hero 22/22 HP", "New hero copy 22/22 HP"]);

      for (let fight = 0; fight < 3; fight++) {
        await app.open("#/fights");
        await app.doubleTap(app.button("New fight"));
        await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("Prepare a fight");
      }
      await app.follow("All fights");
      await app.doubleTap(app.button(/^Delete Fight/).first());
      await expect(app.button(/^Delete Fight/)).toHaveCount(2);

      await app.press(app.page.locator(".listed").first());
      await app.doubleTap(app.button("Add Jaguar shade"));
      await expect(app.button(/^Hide /)).toHaveCount(1);
      await app.doubleTap(app.button("One more Jaguar shade"));
      await expect(app.field("How many Jaguar shade")).toHaveValue("3");
      await app.tap("Start the fight");
      await app.doubleTap(app.button(/^Attack /));
      await expect(logged(app)).toHaveCount(2);
      await app.doubleTap(app.field("Several targets"));
      await expect(app.field("Several targets")).toBeChecked();
      await app.doubleTap(app.page.locator("summary", { hasText: "Attack out of turn" }));
      await expect(app.field("Who attacks")).toBeVisible();
      await app.button("Pass").focus();
      for (let pass = 0; pass < 2; pass++) await app.page.keyboard.press("Enter");
      await expect(logged(app)).toHaveCount(4);
      await app.doubleTap(app.button("Undo"));
      await expect(logged(app)).toHaveCount(2);
    });

    test("a double tap on Finish and carry wounds does not rest the party", async ({ app }) => {
      await app.open();
      await app.startFight({ Nupi: 1 });
      await app.manage("Warrior", () => app.tap("Damage"));
      await app.manage("Nupi", () => app.tap("Flee"));
      await app.doubleTap(app.button("Finish and carry wounds"));
      await expect(app.main).toContainText("Summary");
      await app.follow("Sheets");
      await expect(app.page.locator(".listed").first()).toHaveText("Warrior 15/20 HP");
    });
  });
}

test("a button is held back while its box is in error or empty, and Close is not", async ({ app }) => {
  await app.open();
  await app.startFight({ Nupi: 1 });
  await app.press(app.fighter("Warrior"));
  for (const typed of ["7.5", "-4", ""]) {
    await app.fill({ Amount: typed });
    await expectHeldBack(app, "Damage", app.field("Amount"), "Type a whole number from 0 to 1000000.");
  }
  await app.unfold("Another condition");
  await app.fill({ "Condition name": "Dazed" });
  await app.fill({ Turns: 0 });
  await expectHeldBack(app, "Give the condition", app.field("Turns"), "Type a whole number from 1 to 9999.");
  await app.tap("Close");
  await app.tap("Someone joins");
  await app.fill({ "How many": 0 });
  await expectHeldBack(app, "Join the fight", app.field("How many"), "Type a whole number from 1 to 200.");
  await app.tap("Close");
  await expect(logged(app)).toHaveCount(1);

  await app.tap("Attack Nupi");
  await app.tap("Correct or overrule it");
  await app.fill({ Damage: "7.5" });
  await expectHeldBack(app, "Log this attack", app.field("Damage"), /^Type a whole number/);
  await app.page.keyboard.press("Alt+R");
  await app.fill({ Damage: "７" });
  await app.tap("Log this attack");
  await expect(app.fighter("Nupi")).toContainText("2/9");

  await app.follow("Calculator");
  await app.fill({ Finesse: "x" }, side(app, "attacker"));
  await expectHeldBack(app, "Roll", app.field("Finesse", side(app, "attacker")), /^Type a whole number/);
  await expect(app.page.locator(".placed")).toHaveCount(0);
});

test("a number takes changes and taps, and a pool ends as it was shown", async ({ app }) => {
  await openSheet(app, "D10", "Knight");
  await app.unfold("Pools:");
  const [strength, hp, max] = ["Strength", "HP", "Max HP"].map((label) => app.field(label).first());
  await strength.fill("+2");
  await expect(strength).toHaveAccessibleDescription("14 → 16");
  await strength.press("Enter");
  await strength.press("ArrowUp");
  await expect(strength).toHaveValue("17");
  await strength.fill("−１２");
  await app.press(app.button("Lower Strength").first());
  await expect(strength).toHaveValue("4");

  await hp.fill("15");
  await max.pressSequentially("20");
  await max.blur();
  await expect(hp).toHaveValue("15");
  for (const typed of ["5", "20"]) {
    await max.fill(typed);
    await max.blur();
    await expect(hp).toHaveValue("5");
  }
});

test("removing an entry shifts no edit or pick, and can be undone", async ({ app }) => {
  await openSheet(app, "Xibalba", "Warrior");
  for (const name of ["Spear", "Sling"]) {
    await app.tap("Add weapon");
    await app.field("Name", app.page.locator(".entry[aria-label^=weapon]").last()).fill(name);
  }
  await app.choose("Weapon", "Spear");
  await app.fill({ "New type": "fire 3" }, entry(app, "weapon 2"));
  await app.tap("Remove weapon 1");
  await expect(app.field("Weapon").locator("option:checked")).toHaveText("Spear");
  await app.field("New type", entry(app, "weapon 1")).press("Enter");
  await expect(app.field("fire", entry(app, "weapon 1"))).toHaveValue("3");
  await app.tap("Remove weapon 1");
  await expect(app.page.locator(".toast")).toContainText("Spear was removed. The usual weapon is now the best at the time.");
  await app.tap("Undo");
  await expect(app.field("fire", entry(app, "weapon 1"))).toHaveValue("3");
  await expect(app.field("Weapon").locator("option:checked")).toHaveText("Spear");

  await app.fill({ "New skill": "Bows 2.5" });
  await expectHeldBack(app, "Add skill", app.field("New skill"), /^“2.5” is not an amount/);
  await app.fill({ "New skill": "Bows 2" });
  await app.field("New skill").press("Enter");
  await expect(app.field("Bows")).toHaveValue("2");
  await expect(app.field("New skill")).toHaveValue("");
});

test("a usual skill stays picked as its name is typed through another's, and a refused tick goes back", async ({ app }) => {
  await openSheet(app, "D10", "Knight");
  for (let skill = 0; skill < 8; skill++) await app.tap("Add skill");
  await app.unfold("Usual action");
  const ticks = app.page.getByRole("checkbox", { name: /^(Mighty blow|Skill \d+)/ });
  await app.press(ticks.nth(1));
  const name = app.field("Name", entry(app, "skill 4"));
  await name.clear();
  await name.pressSequentially("Mighty blows");
  await expect(app.field("Mighty blows")).toBeChecked();
  for (const tick of await ticks.all()) if (!(await tick.isChecked())) await app.press(tick);
  await expect(app.page.locator(".toast")).toContainText("8");
  await expect(ticks.last()).not.toBeChecked();
});

test("a search ignores accents and the kind of apostrophe", async ({ app }) => {
  await app.open("#/sheets");
  await app.tap("Import");
  await app.field("Choose a file").setInputFiles(ACCENTS);
  await app.tap(/^Import 3/);
  for (const [Search, found] of [["Tlaloc", /^Tláloc/], ["nandu", /^Ñandú/], ["Ixchel's", /^Ixchel’s heron/]]) {
    await app.fill({ Search });
    await expect(app.page.locator(".listed")).toHaveText([found]);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a bot's line gives its faces and an account, and the keypad takes quick taps", async ({ app }) => {
    const [prompt, faces] = [app.page.locator(".prompt"), app.page.locator(".placed .face")];
    await app.open();
    await app.sample("D10");
    await app.tap("Type dice");
    await app.doubleTap(app.button("7"));
    await app.typeDice(["2d10 (8, 3) = 12"]);
    await expect(prompt).toContainText("The line's total is 12, but its dice come to 11.");
    await app.typeDice(["[8]+2 = 10"]);
    await expect(prompt).toContainText("Read 8. The line adds up to its total of 10. Left over, as not a die: +2.");
    await expect(faces).toHaveText(["7", "8", "7"]);
  });
});
