import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { expectInReach } from "./reach.js";

const GAMES = [
  { game: "Tide and cinder", fight: "The Cinder queen's garden", boss: "Cinder queen", device: PHONE },
  { game: "Lantern and tomb", fight: "The Bone dragon's vault", boss: "Bone dragon", device: TABLET },
  { game: "Blade for blade", fight: "The baron's bridge", boss: "Baron Redmane", device: PHONE },
];

const entry = (app, game) => app.page.getByRole("group", { name: game });

test.use({ reducedMotion: "reduce" });

for (const { game, fight, boss, device } of GAMES) {
  test.describe(game, () => {
    test.use(device);

    test("a first visit is in the boss fight in three taps, and makes a move", async ({ app }) => {
      await app.open();
      await app.follow("Games, or write your own");
      await app.tap("Play the boss fight", entry(app, game));
      await expect(app.main).toContainText(/[Hh]eroes win\D{0,12}[45]\d/);
      await expect(app.button("Start the fight")).toBeInViewport({ ratio: 1 });
      await app.tap("Start the fight");
      await expect(app.page.getByRole("heading", { level: 1 })).toContainText(fight);
      await expect(app.page.locator(".fighter")).toHaveCount(9);
      await expect(app.fighter(boss)).toBeVisible();
      await expectInReach(app, game);

      const turn = app.page.locator(".turn");
      const before = await turn.innerText();
      await app.press(turn.locator(".primary"));
      await expect(turn).not.toHaveText(before, { useInnerText: true });
      await expect(app.page.locator(".fault")).toHaveCount(0);
    });

    test("every move in the boss fight helps its side", async ({ app }) => {
      await app.open("#/starters");
      await app.tap("Play the boss fight", entry(app, game));
      await app.open("#/lab/moves");
      await expect(app.main.getByRole("status").filter({ hasText: "Done" })).toBeVisible({ timeout: 200_000 });
      await expect(app.main).toContainText("With every move, the heroes win");
      await expect(app.main).not.toContainText(/better without|is never worth making|never made|at the wrong times/);
    });
  });
}

test("the games are offered with a new campaign and in the workshop", async ({ app }) => {
  await app.open("#/campaigns");
  await app.follow("Begin with a whole game or a starter");
  await app.tap("Rules", entry(app, "Blade for blade"));
  await expect(app.field("Rulebook")).toHaveValue(/^Rulebook: Blade for blade/);
  await app.tap("Starters");
  await app.tap("Play the boss fight", entry(app, "Lantern and tomb"));
  await expect(app.field("How many Skeleton")).toHaveValue("3");
});

test("a game's samples arrive in one tap, go in one with their fight, and come back in one", async ({ app }) => {
  const sheets = app.page.locator(".sheet-list .listed b");
  await app.open("#/starters");
  await app.tap("Play the boss fight", entry(app, "Tide and cinder"));
  await app.follow("Sheets");
  await expect(sheets).toHaveCount(9);
  await app.tap("Remove the samples");
  await expect(sheets).toHaveCount(0);
  await app.tap("Undo");
  await expect(sheets).toHaveCount(9);
  await app.follow("Fight");
  await expect(app.main).toContainText("The Cinder queen's garden");

  await app.follow("Sheets");
  await app.tap("New hero");
  await app.tap("Remove the samples");
  await expect(sheets).toHaveText(["New hero"]);
  await expect(app.button("Remove the samples")).toBeHidden();
  await app.follow("Fight");
  await expect(app.main).toContainText("No fights yet");
});
