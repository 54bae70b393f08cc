import { readFile } from "node:fs/promises";
import { App } from "./app.js";
import { PHONE, TABLET } from "./browsers.js";
import { expect, test as base } from "./fixtures.js";
import { expectInReach } from "./reach.js";

const SAGA = await readFile(new URL("../move-cases/saga.txt", import.meta.url), "utf8");
const ROSTER = `Name,Side,Max HP,HP,Max MP,Mind,Speed,Moves
Mina,hero,66,66,40,12,30,"Cure, Smite"
Kite,hero,90,30,34,14,20,"Flame, Blizzard"
Lich,foe,421,421,47,15,10,Dark wave
Wolf,foe,60,60,0,10,1,Slash
`;

const test = base.extend({
  /** Gives a phone that has never seen the app. */
  newPhone: async ({ browser, site, faults }, use) => {
    const contexts = [];
    await use(async () => {
      contexts.push(await browser.newContext({ ...PHONE, reducedMotion: "reduce" }));
      faults.watch(contexts.at(-1));
      return new App(await contexts.at(-1).newPage(), site.url, true);
    });
    for (const context of contexts) await context.close();
  },
});

test.use({ ...TABLET, reducedMotion: "reduce" });

/** Starts a fight whose order is Mina, Kite, the Lich and the Wolf, and gives the campaign's link. Only the Wolf is known. */
async function startTheSaga(gm) {
  await gm.open("#/open");
  await gm.upload("Or choose a file", "saga.txt", SAGA);
  await gm.tap("Start a campaign with it");
  await gm.tap("Import");
  await gm.upload("Choose a file", "roster.csv", ROSTER);
  await gm.tap("Import 4 sheets");
  await gm.prepareFight({ Lich: 1, Wolf: 1 });
  await gm.tap("One fewer Hero");
  await gm.tap("Start the fight");
  await gm.tap("Share");
  await gm.pick("What to send", "The campaign");
  await gm.press(gm.field("Wolf", gm.dialog));
  return gm.takeText("Link");
}

async function sendTheFight(gm) {
  await gm.tap("Share");
  await gm.pick("What to send", "The fight");
  return gm.takeText("Link");
}

const move = (player, name) => player.button(new RegExp(`^${name}`), player.page.getByRole("group", { name: "Moves" }));
const target = (player, name) => player.button(new RegExp(`^${name}`), player.page.getByRole("group", { name: "Targets" }));

test("a GM and two players play a round by links alone", async ({ app: gm, newPhone }) => {
  const [mina, kite] = [await newPhone(), await newPhone()];
  const campaign = await startTheSaga(gm);
  await mina.open(campaign);
  await mina.tap("Play Mina");
  await kite.open(campaign);
  await kite.tap("Play Kite");
  await expect(mina.page.locator(".news")).toContainText("Your turn");
  await expect(kite.page.locator(".news")).toContainText("Mina's turn");

  await mina.press(move(mina, "Cure"));
  await mina.fill({ Narration: "Hold still!" });
  await mina.tap("Send: Cure on Kite");
  const cure = await mina.takeText("Link");
  await kite.press(move(kite, "Blizzard"));
  await expect(target(kite, "Wolf")).toContainText("% to hurt");
  await expect(target(kite, "Lich")).toHaveText("Lich");
  await kite.tap("Send: Blizzard on both");
  const blizzard = await kite.takeText("Link");

  await gm.open(blizzard);
  await expect(gm.main).toContainText("It is Mina's turn. Open this link again on Kite's.");
  await gm.open(cure);
  await expect(gm.main).toContainText(/Mina: Cure on Kite.*Hold still!/s);
  await gm.tap("Take the move");
  await expect(gm.page.locator(".logged").first()).toContainText(/Hold still!.*Mina casts Cure: Kite \+\d+\./s);
  await gm.open(blizzard);
  await gm.tap("Take the move");
  await gm.tap("Play the foes' turns");
  await expect(gm.page.getByRole("heading", { level: 1 })).toContainText("Round 2");

  const round = await sendTheFight(gm);
  expect(round.length).toBeLessThan(2000);
  for (const [name, player] of [["Mina", mina], ["Kite", kite]]) {
    await player.open(round);
    await expect(player.page.getByRole("heading", { level: 1 })).toHaveText(name);
    const pools = await gm.fighter(name).locator(".gauge").allTextContents();
    await expect(player.main.locator(".gauges").first().locator(".gauge")).toHaveText(pools);
    await player.unfold("The log");
    await expect(player.main).toContainText(/Lich's Dark wave .*Kite's Blizzard .*Mina casts Cure/s);
    await expect(player.main).not.toContainText("421");
  }
  await expect(mina.main).toContainText("MP 35/40");
  await expect(mina.field("Narration")).toHaveValue("");
  await mina.open("#/calculator");
  await mina.reload();
  await mina.follow("Fight");
  await expect(mina.page.locator(".news")).toContainText("Your turn");

  await gm.open(cure);
  await expect(gm.main).toContainText("you may have taken it already");
  await expect(gm.button("Take the move")).toHaveCount(0);
});

test("a player rolls a move or a number with a tap, and their narration outlasts a reload", async ({ app: gm, newPhone }) => {
  const kite = await newPhone();
  await kite.open(await startTheSaga(gm));
  await kite.tap("Play Kite");
  await kite.fill({ Narration: "Burn!" });
  await kite.reload();
  await expect(kite.field("Narration")).toHaveValue("Burn!");
  await expect(kite.button("Roll it")).toBeDisabled();
  await kite.press(target(kite, "Wolf"));
  await kite.tap("Roll it");
  await expect(kite.dialog).toContainText(/Kite (hits|misses) Wolf with Flame/);
  await kite.tap("Close");
  await expect(kite.main).toContainText("MP 34/34");
  await kite.tap("Mind 14");
  await kite.tap("Roll", kite.dialog);
  await expect(kite.dialog).toContainText(/Kite rolls d\d+ \+ Mind: \d+/);
});

test("the new screens pass axe in light and dark, fit a phone and a tablet, and have no small button", async ({ app: gm, newPhone }) => {
  const [mina, stranger] = [await newPhone(), await newPhone()];
  const campaign = await startTheSaga(gm);
  await mina.open(campaign);
  await mina.tap("Play Mina");
  await expectInReach(mina, "a player's page");
  await mina.press(target(mina, "Wolf"));
  await mina.tap("Roll it");
  await expectInReach(mina, "a player's roll");
  await mina.tap("Close");
  await mina.tap("Roll dice");
  await expectInReach(mina, "a player's dice");
  await mina.tap("Close");
  await mina.tap(/^Send: /);
  await expectInReach(mina, "sending a move");
  const sent = await mina.takeText("Link");

  const links = { "a move": sent, "a fight for the players": await sendTheFight(gm) };
  for (const viewport of [TABLET.viewport, PHONE.viewport]) {
    await gm.page.setViewportSize(viewport);
    await gm.open(sent);
    await expectInReach(gm, "a move to take");
    await gm.follow("Go to the fight");
    await gm.tap("Share");
    const offers = [["The players", "A post"], ["The players", "The campaign"], ["Another GM", "The rules"], ["Anyone", "Publish a calculator"]];
    for (const [who, what] of offers) {
      await gm.pick("Who is it for?", who);
      await gm.pick("What to send", what);
      await expectInReach(gm, what);
    }
    links["a published calculator"] = await gm.takeText("Link");
  }
  for (const [what, link] of Object.entries(links)) {
    await stranger.open(link);
    await expectInReach(stranger, what);
  }
});
