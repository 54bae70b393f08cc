import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newCampaign, rulebook } from "./games.js";
import { expectInReach } from "./reach.js";

const BOSS_FIGHT = `Name,Side,Max HP,Mind,Max MP,Element,Worn,Moves
Mage,hero,58,14,14,Plain,Staff,Flame; Bonk
Priest,hero,66,12,40,Holy,Staff,Raise; Cure; Smite; Bonk
Knight,hero,95,7,14,Plain,Sword,Slash; Bonk
Lich,foe,300,15,40,Dark,,Dark wave; Slash`;

const movesOf = (app, name) => app.page.locator(".stack.tight", { has: app.page.locator(".moves-of", { hasText: name }) }).last();

for (const [size, device] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  test.describe(`on a ${size}`, () => {
    test.use(device);

    test("a forecast counts each move, and leads from one that was never made to its standing order", async ({ app }) => {
      await newCampaign(app, await rulebook("saga"), BOSS_FIGHT);
      await app.open("#/lab");
      await app.fill({ "How many Mage": 1, "How many Priest": 1, "How many Knight": 1, "How many Lich": 1 });
      await expect(app.page.locator(".state")).toHaveText("Done");

      await expect(app.page.getByText("Initiative decides each round.")).toBeVisible();
      await expect(movesOf(app, "Priest").locator(".ranked-bar", { hasText: "Cure" })).toBeVisible();
      await expect(movesOf(app, "Mage").locator(".ranked-bar")).toHaveText([/Flame\s*3/, /Bonk/]);
      await expect(movesOf(app, "Lich").locator(".ranked-bar", { hasText: "Dark wave" })).toBeVisible();
      await expect(movesOf(app, "Knight")).toContainText("Never made: Bonk.");
      await expectInReach(app, "the forecast of a game");

      await app.follow("Give Knight a standing order");
      await expect(app.page).toHaveURL(/#\/sheets\/.+\/edit$/);
      await expect(app.field("Name").first()).toHaveValue("Knight");
    });
  });
}

test("a forecast counts the dead apart from the down", async ({ app }) => {
  await newCampaign(app, await rulebook("heroic"), "Name,Side,Max HP,Moves\nWren,hero,9,Sword\nBram,hero,60,Sword\nOrc,foe,60,Sword");
  await app.open("#/lab");
  await app.fill({ "How many Wren": 1, "How many Bram": 1, "How many Orc": 1 });
  await expect(app.page.locator(".state")).toHaveText("Done");
  const fate = await app.page.locator(".ranked-bar", { hasText: "Wren" }).first().textContent();
  const [falls, dies] = [...fate.matchAll(/([\d.]+)%/g)].map(([, figure]) => Number(figure));
  expect(fate).toContain("dead");
  expect(dies).toBeLessThan(falls);
});
