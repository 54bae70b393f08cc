import { TABLET, TABLET_UPRIGHT } from "./browsers.js";
import { expect, test } from "./fixtures.js";

test.use(TABLET);

const latest = (app) => app.page.locator(".logged").first();
const turnPanel = (app) => app.page.locator(".turn");
// A sheet's own Attack is a button too.
const attack = (app) => app.button(/^Attack /, turnPanel(app));

async function playToTheEnd(app) {
  const [finish, foes] = [app.button("Finish and carry wounds"), app.button("Play the foes' turns")];
  while (!(await finish.isVisible())) await app.press((await foes.isEnabled()) ? foes : attack(app));
  await app.press(finish);
}

const FIGHTS = [
  { system: "Xibalba", hero: "Warrior", foes: { Nupi: 4, "Cave bat": 2 }, device: TABLET },
  { system: "D10", hero: "Knight", foes: { "Goblin tinker": 5, Hexer: 1 }, device: TABLET_UPRIGHT },
  { system: "Golden Rule", hero: "Berserker", foes: { Bandit: 5, Reaver: 1 }, device: TABLET, offline: true },
];

for (const { system, hero, foes, device, offline } of FIGHTS) {
  test(`${system}: four fight six to the end, through a reload mid-attack${offline ? " with the server stopped" : ""}`, async ({ app, site }) => {
    await app.page.setViewportSize(device.viewport);
    await app.open();
    await app.sample(system);
    if (offline) {
      await expect(app.page.locator(".saved")).toContainText("Works offline");
      site.stop();
    }
    await app.startFight(foes);
    const typist = await app.page.locator(".fighter.acting b").first().textContent();
    const target = (await attack(app).textContent()).replace(/^Attack | with .*/g, "");
    const toggleTyping = async () => {
      for (const name of [typist, target]) await app.manage(name, () => app.press(app.field("Type their dice")));
    };
    await toggleTyping();
    await app.press(attack(app));
    if (system !== "Golden Rule") await app.typeDice([1]);
    const waiting = await turnPanel(app).innerText();
    await app.reload();
    await expect(turnPanel(app)).toHaveText(waiting, { useInnerText: true });
    while (await app.button("Throw this one for me").isVisible()) await app.tap("Throw this one for me");
    await toggleTyping();
    await expect(app.page.locator(".forecast")).toContainText("Heroes win");

    await playToTheEnd(app);
    await expect(app.page.locator(".verdict")).toHaveText(/^The (heroes|foes) win\. \d+ rounds?, \d+ attacks\.$/);
    await expect(app.page.getByRole("group", { name: "Damage" }).getByRole("row")).toHaveCount(11);
    const hp = (await app.fighter(hero).locator(".gauge b").first().textContent()).trim();
    await app.tap("Next fight");
    await expect(app.page.locator(".squad", { hasText: hero })).toContainText(`${hp} HP`);
  });
}

test("a late arrival, a slip undone after a reload, a heal and a modifier by taps alone", async ({ app }) => {
  await app.open();
  await app.startFight({ Nupi: 3 });
  await app.manage("Nupi 2", async () => {
    await app.fill({ Amount: 7 });
    await app.tap("Damage");
    await app.fill({ Amount: 5 });
    await app.tap("Heal");
    await app.unfold("Another condition");
    await app.choose("Add stat", "Finesse");
    await app.tap("Lower Finesse");
    await app.tap("Lower Finesse");
    await app.tap("Give the condition");
  });
  await app.manage("Nupi 1", () => app.tap("Remove"));
  await app.manage("Huntress", () => app.tap("Flee"));
  await app.reload();
  await app.tap("Undo");
  await app.tap("Someone joins");
  await app.tap("Join the fight");
  await expect(app.page.locator(".fighter.foe")).toHaveText([/^Nupi 2.*7\/9Finesse −1$/, /^Nupi 3.*9\/9$/, /^Nupi 4.*9\/9$/]);
  await expect(app.fighter("Huntress")).not.toContainText("fled");
});

test("the GM corrects a die and overrules the damage, and the log keeps the reason", async ({ app }) => {
  await app.open();
  await app.sample("D10");
  await app.startFight({ Ogre: 1 });
  await app.tap("Attack Ogre");
  const faces = await app.page.locator(".face").allTextContents();
  await app.press(app.page.locator(".placed").first());
  await app.tap("10");
  await expect(app.page.locator(".face")).toHaveText(["10", ...faces.slice(1)]);
  await app.fill({ Damage: 123, Narration: "The bridge gives way.", "Reason for a ruling, which players do not see": "For the story." });
  await app.tap("Log this attack");
  await expect(latest(app)).toContainText("The bridge gives way.Knight hits Ogre for 123 damage. (GM's ruling)");
  await expect(latest(app)).toContainText("GM's note: For the story.");
  await expect(app.fighter("Ogre")).toContainText("247/370");
  await app.tap("Undo");
  await app.reload();
  await expect(app.page.locator(".face")).toHaveText(faces);
  await app.tap("Redo");
  await app.reload();
  await expect(app.fighter("Ogre")).toContainText("247/370");
  await expect(app.page.locator(".logged")).toHaveCount(2);
});

test("a fighter's edits are logged as they are typed, in one entry until anything else is done", async ({ app }) => {
  await app.open();
  await app.startFight({ Nupi: 1 });
  await app.manage("Warrior", async () => {
    await app.unfold("Weapon, orders, or any value");
    await app.fill({ HP: 15 });
    await app.tap("Damage");
    await expect(app.field("HP")).toHaveValue("10");
    await app.fill({ HP: 3 });
  });
  await expect(app.page.locator(".logged")).toHaveText([/changed by the GM/, /takes 5 damage/, /changed by the GM/, /The fight begins/]);
  await app.unfold("is changed by the GM");
  await expect(latest(app)).toContainText("HP 10 → 3");
});

test("a trap with no maker present catches several heroes", async ({ app }) => {
  await app.open();
  await app.sample("D10");
  await app.startFight({ Ogre: 1 });
  await app.tap("Trap");
  await app.fill({ Ingenuity: 40, "Trap damage": 1 }, app.dialog);
  await app.press(app.field("Several targets", app.dialog));
  await app.tap(/^Knight \d+ HP/, app.dialog);
  await app.tap(/^Mage \d+ HP/, app.dialog);
  await app.tap("Spring it");
  await expect(latest(app)).toHaveText(/The trap's maker hits Knight for \d+, Mage for \d+\./);
  await expect(turnPanel(app)).toContainText("Knight's turn");
});

test("a hidden foe is revealed on its turn, and the foes' attacks are taken back in one tap", async ({ app }) => {
  await app.open();
  await app.prepareFight({ "Jaguar shade": 1, Nupi: 2 });
  await app.tap("Hide Jaguar shade from the players");
  await app.choose("Who starts", "The foes start");
  await app.tap("Start the fight");
  await app.tap("Reveal Jaguar shade");
  await expect(app.fighter("Jaguar shade")).not.toContainText("hidden");
  await app.tap("Play the foes' turns");
  await expect(turnPanel(app).locator(".earlier li")).toHaveText([/^Jaguar shade (hits|misses)/, /^Nupi 1 (hits|misses)/]);
  await app.tap("Undo the foes' 3 moves");
  await expect(latest(app)).toContainText("Jaguar shade is revealed.");
  await app.tap("Rename the fight");
  await app.fill({ Name: "At the cenote" });
  await app.tap("Close");
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("At the cenote Round 1");
});

test("a long order scrolls to whoever has the turn", async ({ app }) => {
  await app.open();
  await app.startFight({ Nupi: 20 });
  for (let turn = 0; turn < 18; turn++) await app.tap("Pass");
  await expect(app.fighter("Nupi 15")).toContainText("to act");
  await expect(app.fighter("Nupi 15")).toBeInViewport();
});

test("preparing warns of anyone who cannot hurt any enemy", async ({ app }) => {
  await app.open();
  await app.prepareFight({ Nupi: 1 });
  for (const hero of ["Huntress", "Shield-bearer", "Sun priest"]) await app.tap(`One fewer ${hero}`);
  await expect(app.page.locator(".warnings")).toContainText("Nupi cannot hurt any enemy with their usual action.");
});

test("the player view follows live, without the foes' numbers or the hidden", async ({ app, otherTab }) => {
  await app.open();
  await app.prepareFight({ Nupi: 1, "Jaguar shade": 1 });
  await app.tap("Hide Jaguar shade from the players");
  await app.tap("Start the fight");
  await otherTab.open(await app.page.getByRole("link", { name: "Player view" }).evaluate((link) => link.href));
  await app.tap("Attack Nupi");
  await expect(latest(otherTab)).toContainText(/Warrior (hits|misses) Nupi/);
  await expect(otherTab.fighter("Huntress")).toContainText("to act");
  await expect(otherTab.fighter("Nupi")).toHaveText("Nupi foe");
  await expect(otherTab.main).not.toContainText("Jaguar");
});

test("a target and a narration outlast a modifier and a reload, and nobody is edited while an attack waits", async ({ app }) => {
  await app.open();
  await app.startFight({ Nupi: 2 });
  await app.tap(/^Nupi 2 \d+ HP/);
  await app.unfold("How:");
  await app.fill({ Narration: "Over the wall." });
  await app.manage("Warrior", () => app.press(app.field("Type their dice")));
  await app.reload();
  await app.tap("Attack Nupi 2");
  await app.manage("Nupi 1", async () => {
    await expect(app.dialog).toContainText("Finish or cancel the move");
    await expect(app.field("Hidden from the players")).toHaveCount(0);
  });
  await app.typeDice([2]);
  await expect(latest(app)).toContainText("Over the wall.Warrior hits Nupi 2");
});

test("the second window follows into the next fight, and asks before it shows the GM's view", async ({ app, otherTab }) => {
  await app.open();
  await app.startFight({ Nupi: 1 });
  await otherTab.open(await app.page.getByRole("link", { name: "Player view" }).evaluate((link) => link.href));
  await app.tap("End the fight now");
  await app.tap(/^Next fight/);
  await app.tap("Add Cave bat");
  await app.tap("Start the fight");
  await expect(otherTab.fighter("Cave bat")).toHaveText("Cave bat foe");
  await otherTab.tap("Leave the player view");
  await otherTab.tap("Stay here");
  await expect(otherTab.page).toHaveURL(/#\/players\//);
});
