import { App } from "./app.js";
import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const RULEBOOK = `Rulebook: <i>Sword</i> and board
Sheet:
Max HP = 20
Might = 3   # Never \`\`\` or [/code]
Attack:
Damage = d2 + attacker's Might * 2
`;

const hue = (app) => app.page.evaluate(() => document.documentElement.style.getPropertyValue("--hue"));

async function share(gm) {
  await gm.open("#/sheets");
  await gm.tap("Share");
  return gm.takeText("Link");
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a first visit says what Reckoner is, offers the systems, and leaves the first roll one tap away", async ({ app }) => {
    await app.open();
    await expect(app.main).toContainText("Reckoner works out role-playing combat");
    await expect(app.page.getByRole("link", { name: "Games, or write your own" })).toHaveAttribute("href", "#/starters");
    const tabs = await app.page.locator(".tabs").boundingBox();
    for (const system of ["D10", "Golden Rule", "Xibalba"]) {
      await app.tap(system);
      await expect(app.button(system)).toHaveAttribute("aria-pressed", "true");
      await expect(app.page.locator(".answer")).toContainText("%");
      const roll = await app.button("Roll").boundingBox();
      expect(roll.y + roll.height).toBeLessThan(tabs.y);
    }
    await app.tap("Roll");
    await expect(app.page.locator(".working")).toBeVisible();
    await app.reload();
    await expect(app.page.locator(".welcome")).toHaveCount(0);
  });

  test("a GM hands over a rulebook campaign, a newcomer sends a character back, and a later link updates their copy", async ({ app: player, browser, site, faults }) => {
    const context = await browser.newContext(TABLET);
    faults.watch(context);
    const gm = new App(await context.newPage(), site.url, true);
    await gm.open("#/open");
    await gm.upload("Or choose a file", "rules.txt", RULEBOOK);
    await expect(gm.main).toContainText("Someone has sent you the rulebook “<i>Sword</i> and board”.");
    await gm.tap("Start a campaign with it");
    for (const [button, name] of [["New hero", "Brand"], ["New foe", "Wolf"], ["New foe", "Dragon"]]) {
      await gm.tap(button);
      await gm.field("Name").first().fill(name);
      await gm.fill({ Notes: "For my eyes only" });
    }
    await gm.press(gm.button("Share").first());
    await gm.fill({ "Your name": "Ines", "A note for the players": "We start on Friday." }, gm.dialog);
    await gm.press(gm.field("Wolf", gm.dialog));
    const first = await gm.takeText("Link");

    await player.open(first);
    await expect(player.main).toContainText(/Reckoner works out.*Ines's campaign.*We start on Friday\..*Play Brand.*Foes: Wolf\./s);
    await expect(player.page.locator("body")).not.toContainText(/Not saved|rule options|Dragon/);
    await expect.poll(() => hue(player)).toBe(await hue(gm));
    await player.follow("Rules");
    await expect(player.main).toContainText("Never ``` or [/code]");
    await player.follow("Back to the link");
    await player.tap("Make my own character");
    await player.field("Name").first().fill("Mira");
    await player.fill({ Might: 9 });
    await player.tap("Send to the GM");
    const sent = await player.takeText("Link");
    expect(JSON.stringify(await player.storage())).not.toContain("For my eyes only");

    await gm.sample("D10");
    await gm.open(sent);
    await expect(gm.main).toContainText(/A player has sent Mira to your campaign.*Might 9/s);
    await gm.tap(/^Add Mira to /);
    await gm.tap("Edit");
    await gm.fill({ Might: 5 });
    const second = await share(gm);

    await player.fill({ "Max HP": 25 });
    await player.open(second);
    await expect(player.page.getByRole("group", { name: "Mira" })).toContainText(/Might 9 → 5.*Your own edits.*Max HP 20 → 25/s);
    await player.tap("Update my copy");
    await player.tap("Undo", player.page.locator(".toast"));
    await player.tap("Update my copy");
    await expect(player.button("Play Mira")).toContainText("25/25 HP");
    await player.tap("Play Mira");
    await player.follow("Calculator");
    await player.choose("Defender", "Wolf");
    await player.tap("Roll");
    await expect(player.main).toContainText(/Mira hits Wolf for 1[12] damage/);
    await player.reload();
    await expect(player.field("Campaign").locator("option", { hasText: "player's copy" })).toHaveCount(1);
    await context.close();
  });
});
