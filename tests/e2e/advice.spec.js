import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newCampaign, newGame } from "./games.js";
import { slowTheWorkers } from "./slow-workers.js";

const SLOW = { timeout: 200_000 };

const BOXING = `Sheet:
Max HP = 3
Action:
Blow = Jab | Swing
Attack:
Hit = d6 > (if Blow is Jab then 2 else 3)
Damage = if Blow is Swing then 3 else 1`;

const SPELLS = `Sheet:
Max HP = 30
Pools:
MP = 4
Move:
Power = 1
Cost = 0
Move list:
Name   | Power | Cost
Cut    | 2
Doom   | 8     | 4
Tickle | 0
Use:
Allowed = user's MP >= move's Cost
user's MP -= move's Cost
Attack:
Damage = move's Power * d3`;
const DUELLISTS = "Name,Side,Max HP,Moves\nWitch,hero,30,Cut; Doom; Tickle\nTroll,foe,40,Cut";

const percentIn = async (place) => parseFloat(/([\d.]+)%/.exec(await place.textContent())?.[1]);
const chanceOf = (app, play) => percentIn(app.page.locator(".ranked-bar", { hasText: play }).locator("b"));

async function expectForecast(app, chance) {
  await app.follow("Who wins");
  await expect.poll(() => percentIn(app.page.locator(".verdict")), SLOW).toBeCloseTo(chance, -0.5);
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the Knight's attacks are ranked, a tap chooses one, and the odds stay in view while a stat changes", async ({ app }) => {
    await app.open();
    await app.sample("D10");
    const region = app.page.getByRole("region", { name: "Best attack" });
    await app.unfold("Best attack");
    await expect(region).toContainText(/All \d attacks, by exact average damage\./);
    await expect(region).not.toContainText("Sneak");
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

  test("a priest's heals are listed apart from her attacks, and choosing one aims it at the friend who is hurt worst", async ({ app }) => {
    await newGame(app, "saga");
    await app.open("#/calculator");
    await app.unfold("Best attack");
    const region = app.page.getByRole("region", { name: "Best attack" });
    await expect(region.locator(".ranked").first().getByRole("button")).toHaveText([/^Smite .*costs 5 MP$/, /^Bonk .*no cost$/], SLOW);
    await expect(region).toContainText(/For their own side.*Cure Average healing 3\d/s);
    await app.tap(/^Cure /, region);
    await expect(app.button(/^Cure /, region)).toHaveAttribute("aria-pressed", "true");
    await expect(app.page.locator(".defender > h2")).toContainText("Kite");
    await app.tap("Roll");
    await expect(app.main).toContainText(/Mina casts Cure: Kite \+\d+/);
  });

  test("a heal that is chosen in an unhurt party is tried on a friend who is badly hurt", async ({ app }) => {
    await newGame(app, "heroic");
    await app.open("#/calculator");
    await app.unfold("Best attack");
    await app.tap(/^Quick word /);
    await expect(app.page.locator(".defender")).toContainText(/Bram.*HP 12\/50/s);
    await app.open("#/sheets");
    await expect(app.page.getByRole("link", { name: /^Bram/ })).toContainText("50/50");
  });

  test("a tap on an item among the best attacks rolls its amount", async ({ app }) => {
    await newCampaign(app, "D10", "name,player,item 1 name,item 1 amount\nCleric,yes,Salve,d4 + 10\nOgre,no,,");
    await app.open("#/calculator");
    await app.unfold("Best attack");
    await app.tap(/^Salve /);
    await expect(app.page.locator(".toast")).toContainText(/Salve rolls 1[1-4]/);
  });

  test("Moves says which spell is too strong and which is never worth making, and what each does for its cost", async ({ app }) => {
    await newCampaign(app, SPELLS, DUELLISTS);
    await app.open("#/lab");
    await app.follow("How to play it");
    await app.follow("Moves");
    await expect(app.page.locator(".state")).toHaveText("Done", SLOW);
    await expect(app.main).toContainText(/Witch's Doom looks too strong\. Without it the heroes lose [\d.]+ ± [\d.]+ points\./);
    await expect(app.main).toContainText("Witch's Tickle is never worth making here.");
    await expect(app.main).toContainText(/Doom: 1 a fight · 1[56][.\d]* harm · costs 4 MP · 4 HP a point of MP/);
    await app.unfold("Table and CSV");
    expect(await app.download(() => app.tap("Download CSV"))).toMatch(/Witch,Doom,1,.*4 MP/);
  });
});

test.describe("on a tablet", () => {
  test.use(TABLET);

  test("advice on a turn sneaks only once the GM has said so, sets up the attack, is not saved, and starts again with the next turn", async ({ app }) => {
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

    await expect(app.page.locator(".ranked")).not.toContainText("Sneak");
    await app.unfold(/^How: /);
    await app.pick("Approach", "Sneak");
    await expect(moves.first()).toContainText("Sneak", SLOW);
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

  test("advice weighs heals for the hurt and a spell on all the foes, and a tap sets either up", async ({ app }) => {
    await newGame(app, "saga");
    await app.startFight({ Lich: 1, "Frost wolf": 1 });
    await app.unfold("Best move");
    const moves = app.page.locator(".ranked .option");
    const done = /^(Too close|The first is best)/;
    await expect(app.page.locator(".advice")).toHaveText(done, SLOW);
    await expect(moves.filter({ hasText: "Cure" })).toHaveText([/^Kite: Cure /]);
    await app.press(moves.filter({ hasText: "Cure" }));
    await app.tap("Cure on Kite");

    await expect(moves.filter({ hasText: "Blizzard" })).toHaveText([/^All 2: Blizzard /], SLOW);
    await expect(app.page.locator(".advice")).toHaveText(done, SLOW);
    await app.press(moves.filter({ hasText: "Frost wolf: Flame" }));
    await expect(app.button("Flame on Frost wolf")).toBeVisible();
    await app.press(moves.filter({ hasText: "Blizzard" }));
    await expect(app.button("Blizzard on both")).toBeVisible();
  });

  test("Tactics says what it does to the prepared fights, gives the chance that it promised, and is undone", async ({ app }) => {
    await newCampaign(app, BOXING, "Name,Side,Max HP\nAnn,hero,6\nBob,foe,6");
    await app.prepareFight({ Bob: 1 });
    await app.open("#/lab/tactics");
    const adopt = app.button("Make it the heroes' usual play");
    await expect(adopt).toBeEnabled(SLOW);
    await expect(app.main).toContainText("Ann sets Blow to Swing.");
    await expect(app.main).toContainText(/Never best.*Blow: Jab/s);
    const usual = await chanceOf(app, "Both play as usual");
    const best = await chanceOf(app, "Heroes play their best");
    expect(best).toBeGreaterThan(usual + 20);
    expect(await percentIn(app.page.getByText("With it, the heroes win your prepared fight").first())).toBeCloseTo(best, -0.7);
    await app.press(adopt);
    await expectForecast(app, best);
    await app.tap("Recent changes");
    await app.tap("Undo", app.dialog.getByRole("group", { name: /now play that way/ }));
    await app.tap("Close");
    await expectForecast(app, usual);
  });

  test("both sides' best play is applied in one tap", async ({ app }) => {
    await newCampaign(app, BOXING, "Name,Side,Max HP\nAnn,hero,6\nBob,foe,7");
    await app.open("#/lab/tactics");
    const adopt = app.button("Make it both sides' usual play");
    await expect(adopt).toBeEnabled(SLOW);
    const both = await chanceOf(app, "Both play their best");
    await app.press(adopt);
    await expectForecast(app, both);
  });

  test("Tactics that is stopped keeps its best so far, and does not call that settled", async ({ app }) => {
    await newGame(app, "saga");
    await slowTheWorkers(app);
    await app.open("#/lab/tactics");
    await expect(app.main).toContainText("The heroes' best play", SLOW);
    await app.tap("Stop");
    await expect(app.main).toContainText(/So far, no change|With the best changes so far/);
    await expect(app.main).toContainText("The search stopped before it had tried everything.");
  });

  test("a worker that fails during Tactics ends the search with that fault, and it is not called settled", async ({ app }) => {
    await app.page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      let tasks = 0;
      Worker.prototype.postMessage = function (message) {
        const fails = String(message).startsWith('{"rollouts"') && ++tasks === 7;
        return fails ? setTimeout(() => this.onerror(new Event("error"))) : post.call(this, message);
      };
    });
    await newCampaign(app, BOXING, "Name,Side\nAnn,hero\nBob,foe");
    await app.open("#/lab/tactics");
    await expect(app.page.locator(".state")).toHaveText("Could not finish", SLOW);
    await expect(app.page.locator(".study .fault")).toContainText("The calculation failed.");
    await expect(app.main).not.toContainText("No change did better");
  });
});
