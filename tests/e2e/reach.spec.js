import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { expectInReach } from "./reach.js";

/** Each leaves the app on a screen or in a dialog, going on from the one before. */
const TOUR = {
  calculator: async (app) => {
    await app.sample("D10");
    await app.tap("Roll");
    await app.unfold("Table and CSV");
  },
  "typing dice": (app) => app.tap("Type dice"),
  sheets: async (app) => {
    await app.follow("Sheets");
    await app.button("Import").waitFor();
  },
  "a sheet": (app) => app.follow("Knight 290/290 HP"),
  "a post": (app) => app.tap("Copy post"),
  "an import": async (app) => {
    await app.open("#/sheets");
    await app.tap("Import");
    await app.upload("Choose a file", "roster.csv", "Name,Str\nA,3\nB,x");
    await app.button("Import 1 sheet").waitFor();
  },
  preparing: (app) => app.prepareFight({ Ogre: 2 }),
  "a fight": async (app) => {
    await app.tap("Start the fight");
    await app.tap(/^Attack /);
  },
  "a fighter": (app) => app.press(app.fighter("Knight")),
  "a correction": async (app) => {
    await app.tap("Close");
    await app.tap("Correct or overrule it");
  },
  "a summary": async (app) => {
    await app.tap("Log this attack");
    await app.tap("End the fight now");
  },
  "the player view": (app) => app.follow("Player view"),
  fights: (app) => app.open("#/fights"),
  ...Object.fromEntries(["forecast", "matchups", "sweep", "rules", "fair"].map((tab) => [`the lab's ${tab}`, async (app) => {
    await app.sample("Xibalba");
    await app.open(`#/lab/${tab}`);
    await expect(app.page.locator(".state")).toHaveText("Done", { timeout: 120_000 });
  }])),
  rules: async (app) => {
    await app.follow("Rules");
    await app.sample("Golden Rule");
  },
  campaigns: (app) => app.open("#/campaigns"),
  "a broken link": (app) => app.open("#/open/1.99.abc"),
};

const WORKSHOP_TOUR = {
  starters: (app) => app.open("#/starters"),
  "a starter": async (app) => {
    await app.tap("New campaign", app.page.getByRole("group", { name: "d20 against armor" }));
    await app.tap("Trial roll");
    await app.unfold("Arithmetic");
    await expect(app.page.locator(".scores:not(.awaited)")).toContainText("%");
  },
  "a fault": async (app) => {
    await app.field("Rulebook").fill(`${await app.field("Rulebook").inputValue()}Extra = Blo`);
    await app.button("Write “Blow”").waitFor();
  },
  "a line's chart": async (app) => {
    await app.tap("Write “Blow”");
    await app.tap("What this line comes to");
  },
  renaming: (app) => app.tap("Rename Extra", app.dialog),
  "putting to use": async (app) => {
    await app.tap("Close");
    await app.field("Rulebook").fill((await app.field("Rulebook").inputValue()).replaceAll("Mail", "Plate"));
    await app.tap("Put to use");
  },
  "earlier versions": (app) => app.tap("Play by these rules"),
  "opening a rulebook": (app) => app.tap("Open"),
  "a house rule": async (app) => {
    await app.tap("Close");
    await app.sample("D10");
    await app.tap("Change Power");
    await expect(app.field("Rulebook")).toBeFocused();
  },
};

for (const [size, device] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  test.describe(`on a ${size}`, () => {
    test.use({ ...device, reducedMotion: "reduce" });

    for (const [what, tour] of Object.entries({ "every screen": TOUR, "the workshop": WORKSHOP_TOUR })) {
      test(`${what} passes axe in light and dark, fits, and has no small button`, async ({ app }) => {
        await app.open();
        for (const [screen, reach] of Object.entries(tour)) {
          await reach(app);
          await expectInReach(app, screen);
        }
      });
    }
  });
}
