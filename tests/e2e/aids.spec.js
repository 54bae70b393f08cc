import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newCampaign, taps } from "./games.js";

test.use(TABLET);

const RULEBOOK = "Sheet:\nMax HP = 40\nFaith = 3\nPools:\nMana = 10\nAttack:\nDamage = 1";
const ROSTER = (stat, pool) => `name,player,max_hp,hp,attacks_per_turn,item 1 name,item 1 amount,item 1 quantity,item 1 cost,item 1 cost_pool
Cleric,yes,900,900,1,Mend,2d4 + ${stat},2,3,${pool}
Squire,yes,900,500,1,,,,,
Dragon,no,400,400,2,,,,,`;

const felt = (app) => app.page.locator(".felt");
const heading = (app) => app.page.locator(".turn h2");

async function editSheet(app, name) {
  await app.press(app.page.locator(".listed", { hasText: name }));
  await app.tap("Edit");
}

for (const [system, stat, pool] of [["D10", "Wisdom", "stamina"], ["Write your own", "Faith", "mana"]]) {
  test(`${system}: an item and a condition take two taps, and each is undone after a reload`, async ({ app }) => {
    await newCampaign(app, system === "D10" ? system : RULEBOOK, ROSTER(stat, pool));
    await app.startFight({ Dragon: 1 });

    expect(await taps(app, async () => {
      await app.tap(/^Mend 3 .* · 2 left/);
      await app.tap("Mend on Squire");
    })).toBe(2);
    await expect(felt(app)).toContainText(/Cleric (uses|casts) Mend: Squire \+\d+\.Cleric: 1 use left; /);
    await expect(heading(app)).toContainText("Squire's turn");

    expect(await taps(app, async () => {
      await app.press(app.fighter("Squire"));
      await app.tap("Stunned");
    })).toBe(2);
    await expect(felt(app)).toContainText("Squire is stunned, and loses the turn.");
    await app.tap("Close");

    await expect(app.main).toContainText("Attack 1 of 2 this turn.");
    await app.tap("Attack Cleric");
    await expect(app.main).toContainText("Attack 2 of 2 this turn.");
    await app.tap(/^Squire \d+ HP/);
    await app.tap("Attack Squire");
    await expect(heading(app)).toContainText("Cleric's turn");

    for (const [title, words] of [["Dragon", "Attack 2 of 2"], ["Dragon", "Attack 1 of 2"], ["Squire", "Mend: Squire"], ["Cleric", "2 left"]]) {
      await app.reload();
      await app.tap("Undo");
      await expect(heading(app)).toContainText(`${title}'s turn`);
      await expect(app.page.locator(".turn")).toContainText(words);
    }
    await expect(app.fighter("Squire")).toContainText("500/900");
  });
}

test("an item made on a sheet is used with typed dice, and its quantity carries to the sheet", async ({ app }) => {
  await app.open("#/sheets");
  await editSheet(app, "Warrior");
  await app.tap("Add item");
  const item = app.page.getByRole("group", { name: "item 1" });
  await app.unfold("Say what it does", item);
  await app.choose("Effect", "Deals damage");
  await app.fill({ Name: "Firepot", Amount: "2d6 + Kinetic", Quantity: 3 }, item);
  await expect(item).toContainText("Deals 2d6 + Kinetic damage; 3 left");

  await app.startFight({ Nupi: 1 });
  await app.manage("Warrior", () => app.press(app.field("Type their dice")));
  await app.tap(/^Firepot 3 left 6–16 damage/);
  await app.tap("Firepot on Nupi");
  await app.typeDice([6, 2]);
  await expect(felt(app)).toContainText("Warrior hits Nupi with Firepot for 12 damage. Nupi is down.");
  await app.tap("Finish and carry wounds");
  await app.follow("Sheets");
  await editSheet(app, "Warrior");
  await expect(item).toContainText("2 left");
});

test("an item's targets mark whoever is hidden from the players", async ({ app }) => {
  await newCampaign(app, "Xibalba", "name,player,item 1 name,item 1 effect,item 1 amount\nAnn,yes,Bomb,damage,3\nGuard,no,,,\nLurker,no,,,");
  await app.prepareFight({ Guard: 1, Lurker: 1 });
  await app.tap("Hide Lurker from the players");
  await app.tap("Start the fight");
  await app.tap(/^Bomb /);
  await expect(app.button(/^Bomb on /)).toBeVisible();
  await expect(app.button(/^Lurker \d+ HP, hidden/)).toBeVisible();
  await expect(app.button(/^Guard \d+ HP/)).not.toContainText("hidden");
});

test("the Damage box and the free roller take formulas, and a condition made in a fight is kept", async ({ app }) => {
  await app.open();
  await app.unfold("Other dice");
  await app.page.getByLabel(/^Formula/).fill("3d1 + 2d2kh1 * 0");
  await app.tap("Roll the formula");
  await expect(app.main).toContainText(/3d1 \[1, 1, 1\] \+ 2d2kh1 \[.*\] × 0 = 3/);

  await app.startFight({ Nupi: 1 });
  await app.manage("Nupi", async () => {
    await app.fill({ Amount: "2d1 + Luck" });
    await app.tap("Damage");
    await app.unfold("Another condition");
    await app.fill({ "Condition name": "Burning", "HP lost each turn": 6 });
    await app.tap("Give the condition");
  });
  await expect(app.fighter("Nupi")).toContainText(/6\/9.*Burning|Burning.*6\/9/);
  await expect(app.page.locator(".forecast")).toContainText(/Heroes win (100%|>99)/);
  await app.follow("Rules");
  await expect(app.page.locator(".card", { hasText: "The table's own aids" })).toContainText("Burning: loses 6 HP a turn");
});

test("renaming and editing a campaign's condition reaches a sheet, its item and a running fight", async ({ app }) => {
  const roster = "name,player,max_hp,item 1 name,item 1 effect,item 1 condition\nScout,yes,90,Dart,inflict,Poisoned\nOgre,no,90,,,";
  await newCampaign(app, RULEBOOK, roster);
  await editSheet(app, "Ogre");
  await app.tap("Poisoned");
  await app.startFight({ Ogre: 1 });
  const fight = app.page.url();

  await app.follow("Rules");
  const poison = app.page.getByRole("group", { name: "condition 2" });
  await app.field("Name", poison).fill("");
  await app.field("Name", poison).pressSequentially("Venom");
  await app.unfold("Venom: loses", poison);
  await app.fill({ "HP lost each turn": 25 }, poison);

  await app.follow("Sheets");
  await editSheet(app, "Ogre");
  await expect(app.button("Venom, 3 turns")).toHaveAttribute("aria-pressed", "true");
  await expect(app.main).not.toContainText("Poisoned");
  await editSheet(app, "Scout");
  const dart = app.page.getByRole("group", { name: "item 1" });
  await app.unfold("Gives Venom", dart);
  await expect(app.field("Condition", dart).locator("option:checked")).toHaveText("Venom");

  await app.open(fight);
  await expect(app.fighter("Ogre")).toContainText("Poisoned, 3 turns");
  await app.tap("Update from the sheets");
  await expect(felt(app)).toContainText("Venom: loses 25 HP a turn");
  await app.tap("Pass");
  await expect(app.fighter("Ogre")).toContainText("Venom, 3 turns");
  await expect(app.fighter("Ogre")).toContainText("65/90");
});

test("a one-off named Poisoned leaves the campaign's, and the Prone button sets the rulebook's counter", async ({ app }) => {
  const rulebook = "Sheet:\nMax HP = 40\nCounters:\nProne\nAttack:\nDamage = 1 + 9 * defender's Prone";
  await newCampaign(app, rulebook, "name,player,max_hp\nScout,yes,90\nOgre,no,90");
  await app.startFight({ Ogre: 1 });
  await app.manage("Ogre", async () => {
    await app.tap("Prone");
    await expect(app.button("Prone")).toHaveAttribute("aria-pressed", "true");
    await app.unfold("Another condition");
    await app.fill({ "Condition name": "Prone" });
    await expect(app.button("Give the condition")).toBeDisabled();
    await app.fill({ "Condition name": "Poisoned", "HP lost each turn": 2 });
    await expect(app.dialog).toContainText("The campaign's condition of that name stays as it is.");
    await app.tap("Give the condition");
  });
  await expect(app.fighter("Ogre")).toContainText("Prone 1");
  await app.tap("Attack Ogre");
  await expect(app.fighter("Ogre")).toContainText("78/90");

  await app.follow("Rules");
  await expect(app.main).toContainText("Poisoned: loses ceil(Max HP / 10) HP a turn");
  await expect(app.main).toContainText("The counter Prone takes its place.");
});

test("a delay keeps the turn for later, and healing someone unhurt is warned of", async ({ app }) => {
  await newCampaign(app, "D10", ROSTER("Wisdom", "stamina"));
  await app.startFight({ Dragon: 1 });
  await app.tap("Delay");
  await expect(heading(app)).toContainText("Squire's turn");
  await app.reload();
  await app.tap("Pass");
  await expect(heading(app)).toContainText("Cleric's turn");

  await app.tap(/^Mend /);
  await app.tap(/^Cleric 900/);
  await expect(app.main).toContainText("Cleric already has full HP");
  await app.tap(/^Squire 500/);
  await expect(app.main).not.toContainText("already has");
  await app.tap("Mend on Squire");
  await expect(heading(app)).toContainText("Dragon's turn");
  await expect(app.button("Delay")).toBeDisabled();
});
