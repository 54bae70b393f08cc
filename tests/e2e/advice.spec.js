import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const SLOW = { timeout: 200_000 };

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the Knight's attacks are ranked, a tap chooses one, and the odds stay in view while a stat changes", async ({ app }) => {
    await app.open();
    await app.sample("D10");
    const region = app.page.getByRole("region", { name: "Best attack" });
    await app.unfold("Best attack");
    await expect(region).toContainText("All 12 attacks, by exact average damage.");
    const best = region.getByRole("button").first();
    await expect(region.getByRole("button", { pressed: true })).toHaveText(/^Direct, Physical Average .* costs 5 Stamina$/);
    const [, average] = /Average ([\d.]+)/.exec(await best.textContent());
    await app.press(best);
    await expect(best).toHaveAttribute("aria-pressed", "true");
    await expect(app.page.locator(".stats-note")).toContainText(`Average ${average},`);

    const attacker = app.page.locator(".attacker");
    await app.field("Instincts", attacker).evaluate((box) => box.scrollIntoView({ block: "center" }));
    await expect(attacker.locator(".odds-strip")).toContainText(`average ${average}`);
    await expect(attacker.locator(".odds-strip")).toBeInViewport();
  });
});

test.describe("on a tablet", () => {
  test.use(TABLET);

  test("advice on a turn sets up the attack, is not saved, and starts again with the next turn", async ({ app }) => {
    await app.open();
    await app.sample("D10");
    await app.startFight({ Ogre: 2, Assassin: 1 });
    const stored = await app.storage();
    await app.unfold("Best move");
    const moves = app.page.locator(".ranked .option");
    await expect(moves.first()).toContainText("to win", SLOW);
    await expect(app.page.locator(".advice")).toContainText(/Too close to call|The first is best, by/);
    await expect(app.page.locator(".ranked")).toContainText(/Pass .*± [\d.]+ points behind/);
    expect(await app.storage()).toEqual(stored);

    await app.press(moves.filter({ hasText: "Assassin: Sneak, Physical, Mighty blow" }));
    await expect(app.page.locator(".turn")).toContainText("How: Sneak, Physical, Mighty blow");
    await app.tap("Attack Assassin");
    await expect(app.page.locator(".ranked")).toContainText("to win", SLOW);
    await expect(app.page.locator(".ranked")).not.toContainText("Mighty blow");
    await app.follow("Player view");
    await expect(app.main).toContainText("Knight");
    await expect(app.main).not.toContainText("to win");
  });

  test("each answer to an open question has its side's chance to win", async ({ app }) => {
    await app.open("#/sheets");
    await app.sample("Golden Rule");
    await app.follow(/^Bandit \d/);
    await app.tap("Edit");
    await app.pick("Reaction", "Ask");
    await app.startFight({ Bandit: 4 });
    await app.tap(/^Attack Bandit/);
    await app.unfold("Best answer");
    await expect(app.page.locator(".prospect")).toHaveText([/^(Dodge|Defend) .*to win/, /^(Dodge|Defend) .*to win/], SLOW);
    await expect(app.page.locator(".turn")).toContainText("The foes' chance to win this fight");
  });

  test("the lab finds the heroes' best play, gives it to their sheets, and takes it back", async ({ app }) => {
    await app.open();
    await app.sample("D10");
    await app.open("#/lab/tactics");
    const adopt = app.button("Make it the heroes' usual play");
    await expect(adopt).toBeVisible(SLOW);
    const chance = async (play) => parseFloat((await app.page.locator(".ranked-bar", { hasText: play }).locator("b").textContent()).replace(/[<>]/, ""));
    const [usual, best] = [await chance("Both play as usual"), await chance("Heroes play their best")];
    expect(best).toBeGreaterThan(usual);
    await expect(app.main).toContainText(/Never best.*Always best/s);
    await app.press(adopt);
    await app.follow("Forecast");
    const forecast = async () => parseFloat(/([\d.]+)%/.exec(await app.page.locator(".verdict").textContent())?.[1]);
    await expect.poll(forecast, SLOW).toBeCloseTo(best, -0.5);
    await app.tap("Undo", app.page.locator(".toast"));
    await expect.poll(forecast, SLOW).toBeCloseTo(usual, -0.5);
  });
});
