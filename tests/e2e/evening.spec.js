import { PHONE, TABLET, TABLET_UPRIGHT } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const WHOLLY = { ratio: 0.99 };

const felt = (app) => app.page.locator(".felt");

async function fourAgainstSix(app) {
  await app.open();
  await app.sample("D10");
  await app.startFight({ "Goblin tinker": 5, Ogre: 1 });
}

for (const [size, device] of Object.entries({ phone: PHONE, "landscape tablet": TABLET, "upright tablet": TABLET_UPRIGHT })) {
  test.describe(`on a ${size}`, () => {
    test.use(device);

    test("one tap shows the dice, the result and who is next, and the button stays put", async ({ app }) => {
      await fourAgainstSix(app);
      const attack = app.button(/^Attack /);
      await app.press(attack);
      const { y } = await attack.boundingBox();
      await expect(felt(app)).toContainText(/Knight (hits|misses)/);
      await expect(app.page.locator(".turn > h2")).toHaveText("Rogue's turn then Mage");
      for (const part of [felt(app), app.button("Post this"), attack]) await expect(part).toBeInViewport(WHOLLY);
      await app.press(attack);
      await expect(felt(app)).toContainText(/Rogue (hits|misses)/);
      expect(Math.abs((await attack.boundingBox()).y - y)).toBeLessThan(20);
      if (device !== PHONE) {
        for (const fighter of await app.page.locator(".order .fighter").all()) await expect(fighter).toBeInViewport(WHOLLY);
        for (const part of [".logged", ".actor .tile"]) await expect(app.page.locator(part).first()).toBeInViewport(WHOLLY);
      }
      await app.reload();
      await app.tap("Undo");
      await expect(felt(app)).toContainText(/Knight (hits|misses)/);
    });
  });
}

test.describe("by touch", () => {
  test.use(TABLET);

  test("the result waits for the dice, unless there is a tap or motion is reduced", async ({ app }) => {
    const result = app.page.locator(".settling").first();
    await app.open();
    const session = await app.page.context().newCDPSession(app.page);
    await session.send("Animation.setPlaybackRate", { playbackRate: 0.001 });
    await app.tap("Roll");
    await expect(result).toHaveCSS("opacity", "0");
    expect(await result.evaluate((part) => part.getAnimations()[0].effect.getComputedTiming().endTime)).toBeLessThan(1000);
    await app.page.locator(".stats").tap();
    await expect(result).toHaveCSS("opacity", "1");
    await app.page.emulateMedia({ reducedMotion: "reduce" });
    await app.tap("Roll");
    await expect(result).toHaveCSS("opacity", "1");
  });

  test("Post this gives the attack in one line, the standing and who is next", async ({ app }) => {
    await app.open("#/sheets");
    await app.follow("Huntress 16/16 HP");
    await app.tap("Edit");
    await app.fill({ Notes: "Hates <b>bats</b>." });
    await app.startFight({ Nupi: 2 });
    await app.tap("Attack Nupi 1");
    await expect(app.page.locator(".actor")).toContainText(/^Huntress.*Hates <b>bats<\/b>\..*Finesse \d/);
    await app.tap("Working");
    await expect(app.page.locator(".latest .working")).toContainText("Finesse 3 + luck");
    await app.tap("Post this");
    await app.pick("Format", "Discord");
    expect(await app.takeText("Preview")).toMatch(
      /^\*\*Round 1\*\*\nWarrior (hits|misses) Nupi 1[^\n|]*\n\nHeroes: Warrior \(HP 20\/20\)[^\n]+\nFoes: Nupi 1[^\n]+\n\n\*\*Up next: Huntress\.\*\*$/,
    );
  });

  test("the players see the foes' dice and a word for their health once the GM allows", async ({ app, otherTab }) => {
    await app.open();
    await app.startFight({ Nupi: 2 });
    await otherTab.open(await app.page.getByRole("link", { name: "Player view" }).evaluate((link) => link.href));
    await app.tap("Attack Nupi 1");
    await expect(otherTab.page.locator(".placed")).toHaveText([/Warrior Luck/]);
    await expect(otherTab.fighter("Nupi 2")).toHaveText("Nupi 2 foe");
    await app.unfold("What the players see of the foes");
    await app.press(app.field("How hurt they look"));
    await app.press(app.field("Their dice"));
    await expect(otherTab.page.locator(".placed")).toHaveText([/Warrior Luck/, /Nupi 1 Luck/]);
    await expect(otherTab.fighter("Nupi 2")).toHaveText(/^Nupi 2 foe\s*unhurt$/);
  });

  test("a partial rest takes two taps, and one more undoes it", async ({ app }) => {
    const warrior = app.page.locator(".listed").first();
    await app.open("#/sheets");
    await app.follow("Warrior 20/20 HP");
    await app.tap("Edit");
    await app.fill({ HP: 3 });
    await app.tap("Rest the party");
    await app.tap(/^A rest that gives back 50% Warrior: 13 of 20 HP/);
    await expect(warrior).toHaveText("Warrior 13/20 HP");
    await app.tap("Undo");
    await expect(warrior).toHaveText("Warrior 3/20 HP");
  });

  test("the party levels up in a grid, and one Undo takes it all back", async ({ app }) => {
    await app.open("#/sheets");
    await app.sample("D10");
    await app.follow("Level up");
    await app.tap("Raise Knight's Vitality");
    await app.fill({ "Rogue's Agility": "+2" });
    await expect(app.page.locator(".tried li")).toHaveText([/^Knight: Vitality 9 → 10, Max HP 290 → 310/, /^Rogue: Agility 16 → 18/]);
    await app.tap("Undo these changes");
    await expect(app.field("Knight's Vitality")).toHaveValue("9");
    await expect(app.field("Rogue's Agility")).toHaveValue("16");
  });

  test("the party grid lists and undoes only its own tab's edits", async ({ app, otherTab }) => {
    await app.open("#/sheets");
    await app.sample("D10");
    await app.follow("Level up");
    await app.tap("Raise Knight's Vitality");
    await otherTab.open("#/sheets/party");
    await otherTab.tap("Raise Rogue's Agility");
    await expect(app.field("Rogue's Agility")).toHaveValue("17");
    await expect(app.page.locator(".tried li")).toHaveText([/^Knight: Vitality 9 → 10/]);
    await app.tap("Undo these changes");
    await expect(otherTab.field("Knight's Vitality")).toHaveValue("9");
    await expect(otherTab.field("Rogue's Agility")).toHaveValue("17");
  });

  test("prepared fights are listed in playing order with their foes and odds", async ({ app }) => {
    const listed = app.page.locator(".playing-order .listed");
    await app.open();
    await app.prepareFight({ Nupi: 3 });
    await app.prepareFight({ "Cave bat": 1, Nupi: 1 });
    await app.prepareFight({});
    await app.follow("All fights");
    await app.tap("Play Fight 2 sooner");
    await app.reload();
    await expect(listed).toHaveText([/^Fight 2 Cave bat, Nupi Heroes win \S+%$/, /^Fight 1 Nupi ×3 Heroes win/, /^Fight 3\s+Each side needs/]);
  });
});
