import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const damage = (app) => app.page.locator(".damage");
const side = (app, role) => app.page.locator(`.card.${role}`);

async function newCampaign(app, system) {
  await app.open();
  await app.choose("Campaign", "New, back up, restore…");
  await expect(app.field("Campaign")).toHaveValue(/^xibalba/);
  await app.pick("System", system);
  await app.tap("Create");
}

test("a first visit shows the odds, and one tap gives a result", async ({ app }) => {
  await app.open();
  await expect(app.page.locator(".stats")).toHaveText(/83\.3% chance to hurt.*5–7 damage.*2 attacks to defeat.*Average 4\.8.*69\.4% to defeat in 2 attacks/s);
  await expect(app.page.locator(".duel")).toContainText("Warrior strikes first and wins >99.9%; Nupi wins 0%");
  await app.tap("Roll");
  await expect(app.page.locator(".headline")).toHaveText(/^Warrior (hits|misses) Nupi with Sword of fire/);
  await expect(app.page.locator("#announcer")).toContainText(/Nupi (goes from 9 to|stays at 9 HP)/);
  await app.tap("Swap");
  await expect(app.main).toContainText("Nupi cannot hit Warrior: its best roll, 3, only ties Warrior's worst.");
});

test("the Warrior and the Nupi, typed in, give 5, 8 and 9, and are there after a reload", async ({ app }) => {
  await newCampaign(app, "Xibalba");
  await app.tap("New hero");
  await app.fill({ Name: "Warrior", "Max HP": 20, Finesse: 3, Kinetic: 4, Luck: 2, "New skill": "Swords" });
  await app.tap("Add skill");
  await app.tap("Add weapon");
  const weapon = app.page.getByRole("group", { name: "weapon 1" });
  await app.tap("Add type", weapon);
  await app.fill({ Name: "Sword of fire", "Skill it uses": "swords", physical: 4, "New type": "fire" }, weapon);
  await app.tap("Add type", weapon);
  await app.tap("New foe");
  await expect(app.field("Name")).toHaveValue("New foe");
  await app.fill({ Name: "Nupi", "Max HP": 9, Finesse: 2, Kinetic: 1, Luck: 1 });
  await app.tap("Add armor piece");
  await app.tap("Add type");
  await app.fill({ physical: 2 });
  await app.reload();
  await expect(app.page.locator(".listed")).toHaveText(["Warrior 20/20 HP", "Nupi 9/9 HP"]);

  await app.follow("Calculator");
  await app.tap("Type dice");
  await app.typeDice([1, 1]);
  await expect(damage(app)).toHaveText("5");
  await app.follow("Rule option: Physical damage");
  await app.pick("Physical damage", "Pseudo-code");
  await app.page.goBack();
  await expect(damage(app)).toHaveText("8");
  await app.unfold("Rule options");
  await app.pick("Physical damage", "Combined");
  await app.reload();
  await expect(damage(app)).toHaveText("9");
});

test("a direct physical attack gives 54, and a bad face is refused with its range", async ({ app }) => {
  await newCampaign(app, "D10");
  await app.follow("Calculator");
  await app.fill({ Agility: 12, Strength: 14, ATK: 3 }, side(app, "attacker"));
  await app.fill({ Endurance: 11, DEF: 2 }, side(app, "defender"));
  await app.tap("Type dice");
  await app.typeDice([7, 4]);
  for (const face of [11, -1, 2.5]) {
    await app.typeDice([face]);
    await expect(app.page.locator(".prompt")).toContainText("Type a whole number from 1 to 10.");
    await expect(app.page.locator(".placed")).toHaveCount(2);
  }
  await app.typeDice([6, 3, 4]);
  await expect(damage(app)).toHaveText("54");
  await app.press(app.page.locator(".hand").first().locator(".placed").last());
  await app.typeDice([0]);
  await expect(damage(app)).toHaveText("90");
});

test("a forum's list of dice is pasted at once, and an applied result can be undone", async ({ app }) => {
  await newCampaign(app, "D10");
  await app.follow("Calculator");
  await app.tap("Type dice");
  await expect(app.page.locator(".prompt input")).toBeFocused();
  await app.typeDice(["[7, 4, 60, 3]"]);
  await expect(app.page.locator(".placed")).toHaveCount(2);
  await expect(app.page.locator(".prompt input")).toHaveValue("60, 3");
  await app.typeDice(["6 3 4 9"]);
  await expect(damage(app)).toHaveText("27");
  await expect(app.page.locator(".toast")).toContainText("Not used, because the attack needed no more dice: 9");
  await app.tap("Deal the damage");
  await expect(side(app, "defender").locator(".gauge").first()).toHaveText("HP 273/300");
  await app.tap("Undo");
  await expect(side(app, "defender").locator(".gauge").first()).toHaveText("HP 300/300");
  await expect(damage(app)).toHaveText("27");
});

test("a crit on the third berserker hit gives 180", async ({ app }) => {
  await app.open();
  await app.sample("Golden Rule");
  await app.fill({ Streak: 2 }, side(app, "attacker"));
  await app.tap("Type dice");
  await app.typeDice([99, "00"]);
  await expect(damage(app)).toHaveText("180");
  await expect(app.page.locator(".face")).toHaveText(["90", "9", "00", "0"]);
});

test("a defender's choice is offered with its cost and odds", async ({ app }) => {
  await app.open();
  await app.sample("D10");
  await app.fill({ HP: 60 }, side(app, "defender"));
  await app.unfold("Standing orders");
  await app.pick("Last Stand", "Ask");
  await app.tap("Type dice");
  await app.typeDice(["5 5 2 2 9 1 3"]);
  await expect(app.button(/^Make a Last Stand/)).toHaveText(/Costs 5 stamina.*% to hurt/);
  await app.tap(/^Make a Last Stand/);
  await expect(app.page.locator(".prompt input")).toHaveValue("2 2 9 1 3");
  await app.tap("Enter");
  await app.tap("Deal the damage");
  await expect(app.field("Stamina left", side(app, "attacker"))).toHaveValue("175");
  await app.follow("Sheets");
  await expect(app.page.locator(".listed", { hasText: "Ogre" })).toContainText("370/370 HP");
});

test("a pool takes steps and numbers, and keeps its value through nonsense", async ({ app }) => {
  await app.open();
  await app.fill({ "Max HP": 10 }, side(app, "defender"));
  const hp = app.field("HP", side(app, "defender"));
  for (const [typed, left] of [["-4", 6], ["+3", 9], ["7", 7], ["", 7], ["abc", 7]]) {
    await hp.fill(typed);
    await hp.press("Enter");
    await expect(side(app, "defender").locator(".gauge")).toHaveText(`HP ${left}/10`);
  }
  await expect(hp).toHaveValue("abc");
  await expect(hp).toHaveAccessibleDescription("Type a whole number from 0 to 10.");
});

test("odds past the budget are labelled as an estimate", async ({ app }) => {
  await app.open("#/rules");
  await app.sample("D10");
  await app.pick("Damage dice", "A pool");
  await app.follow("Calculator");
  await app.fill({ Strength: 9999 }, side(app, "attacker"));
  await expect(app.page.locator(".stats")).toContainText(/>99\.9% chance to hurt.*Estimated odds/);
  await app.tap("Roll");
  await expect(app.page.locator(".placed")).toHaveCount(5);
});

test("every coin that tumbles shows the face that was decided", async ({ app }) => {
  await app.open();
  await app.unfold("Other dice");
  for (let toss = 0; toss < 24; toss++) {
    await app.tap("d2");
    const announced = (await app.page.locator("#announcer").textContent()).trim();
    await expect(app.page.locator(".coin .face").last()).toHaveText(announced.replace("d2 shows ", ""));
  }
});

test("a sheet is searched for, duplicated, deleted and brought back", async ({ app }) => {
  await app.open("#/sheets");
  await app.fill({ Search: "bat" });
  await app.follow("Cave bat 12/12 HP");
  await app.tap("Duplicate");
  await expect(app.field("Name").first()).toHaveValue("Cave bat copy");
  await app.fill({ "Max HP": 30 });
  await app.tap("Delete");
  await expect(app.page.locator(".listed")).toHaveText(["Cave bat 12/12 HP"]);
  await app.tap("Undo");
  await expect(app.page.locator(".listed")).toHaveText(["Cave bat 12/12 HP", "Cave bat copy 30/30 HP"]);
});

test("tried values follow the sheet, someone new is kept, and each Undo stays on offer on other screens", async ({ app }) => {
  const attacker = side(app, "attacker");
  await app.open();
  await app.fill({ Luck: 7 }, attacker);
  await app.follow("Sheets");
  await app.follow("Warrior 20/20 HP");
  await app.tap("Edit");
  await app.fill({ Finesse: 9 });
  await app.follow("Calculator");
  await expect(app.field("Finesse", attacker)).toHaveValue("9");
  await app.tap("Save to sheet", attacker);
  await app.tap("Save 1 change");
  await app.choose("Attacker", "Someone new…");
  await app.field("Name", attacker).first().fill("Xan");
  await app.choose("Attacker", "Huntress");
  await expect(app.page.locator(".toast")).toContainText("Xan was kept among the sheets.");
  await app.follow("Sheets");
  await expect(app.page.locator(".sheet-list")).toContainText("Xan");
  await app.follow("Warrior 20/20 HP");
  await app.tap("Edit");
  await expect(app.field("Luck")).toHaveValue("7");
  await app.tap("Recent changes");
  await app.tap("Undo", app.dialog.getByRole("group", { name: "Saved to the sheets: Warrior." }));
  await app.tap("Close");
  await expect(app.field("Luck")).toHaveValue("2");
  await expect(app.field("Finesse")).toHaveValue("9");
});

test("the roster prints as character sheets, or only the sheet that is open", async ({ app }) => {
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
  await expect(app.button("Finesse 2")).toBeVisible();
  expect(await printed()).toEqual(["Xibalba · Foe Nupi"]);
  await app.page.emulateMedia({ media: "print" });
  await expect(app.page.locator(".shield").first()).toHaveText("Finesse 2");
  await expect(app.page.locator(".track")).toHaveText("HP 9 of 9");
  await expect(app.main.getByRole("textbox")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });

  test("a newcomer makes a character, types a forum's dice and copies the post", async ({ app }) => {
    await app.open();
    await expect(app.button("Roll")).toBeInViewport({ ratio: 1 });
    await app.follow("Sheets");
    await app.tap("New hero");
    await app.fill({ Name: "Ixchel", Finesse: 4 });
    await app.tap("Use in the calculator");
    await app.tap("Type dice");
    await app.tap("2");
    await app.tap("0");
    await app.tap("Copy post");
    await app.pick("Format", "BBCode");
    await app.tap("Copy");
    await expect(app.dialog).toContainText("Copied.");
    const post = await app.page.evaluate(() => navigator.clipboard.readText());
    expect(post).toContain("[b]Ixchel hits Nupi for 5 damage.[/b]");
    expect(post).toContain("Ixchel's Luck 2 (0–2, typed); Nupi's Luck 0 (0–1, typed)");
  });
});
