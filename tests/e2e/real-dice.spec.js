import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newCampaign } from "./games.js";

test.use(TABLET);

const RULEBOOK = "Sheet:\nMax HP = 40\nAttack:\nDamage = d6\nTurn:\nHP -= d8\nTurn end:\nHP += d4";
const ROSTER = "name,player\nAnn,yes\nBo,yes\nOrc,no";

test("a table that rolls its own dice types those that begin and end a turn, across a reload", async ({ app }) => {
  const heading = app.page.locator(".turn h2");
  await newCampaign(app, RULEBOOK, ROSTER);
  await app.startFight({ Orc: 1 });
  await app.manage("Bo", () => app.press(app.field("Type their dice")));
  await app.tap("Pass");
  await expect(heading).toContainText("Bo's turn");
  await app.tap("Roll for Bo");
  await app.reload();
  await app.typeDice([7]);
  await expect(app.page.locator(".felt")).toContainText("Bo takes 7 damage.");
  await app.tap("Attack Orc");
  await app.typeDice([5, 3]);
  await expect(app.fighter("Bo")).toContainText("36");
  await expect(heading).toContainText("Orc's turn");
});
