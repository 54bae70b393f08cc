import { PHONE, TABLET, TABLET_UPRIGHT } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newCampaign, newGame, taps } from "./games.js";
import { expectInReach } from "./reach.js";

const felt = (app) => app.page.locator(".felt");
const heading = (app) => app.page.locator(".turn > h2");
const main = (app) => app.page.locator(".turn .primary");
const move = (app, name) => app.button(new RegExp(`^${name}`), app.page.getByRole("group", { name: "Moves" }));
const target = (app, name) => app.button(new RegExp(`^${name}`), app.page.getByRole("group", { name: "Targets" }));

const BUILT_IN = `name,player,max_hp,hp,item 1 name,item 1 amount,item 2 name,item 2 effect,item 2 amount,item 2 targets
Cleric,yes,900,900,Mend,2d4,Bomb,damage,3d6,several
Squire,yes,900,500,,,,,,
Ogre,no,400,400,,,,,,`;

/** Types the initiatives that put these fighters first, in this order. */
async function lineUp(app, names) {
  await app.tap("Type initiative");
  await app.fill(Object.fromEntries(names.map((name, place) => [name, 90 - place])), app.dialog);
  await app.tap("Set the order");
  await expect(heading(app)).toContainText(`${names[0]}'s turn`);
}

async function heroicFight(app) {
  await newGame(app, "heroic");
  await app.startFight({ Orc: 3, Owlbear: 1 });
  await lineUp(app, ["Wren", "Bram"]);
}

async function sagaFight(app) {
  await newGame(app, "saga");
  await app.startFight({ Lich: 1, "Frost wolf": 2 });
}

async function builtInFight(app) {
  await newCampaign(app, "D10", BUILT_IN);
  await app.startFight({ Ogre: 2 });
}

/** Each is a move, whom to tap if it is not its own target, the main button's words, and the story. */
const GAMES = {
  D10: {
    start: builtInFight,
    moves: [
      ["Plain attack", "Ogre 2", "Attack Ogre 2", /Cleric (hits|misses) Ogre 2/],
      ["Bomb", null, "Bomb on both", /Cleric's Bomb hits Ogre 1 for \d+, Ogre 2 for \d+\./],
      ["Mend", "Ogre 1", "Mend on Ogre 1", /Cleric uses Mend/],
      ["Mend", null, "Mend on Squire", /Cleric uses Mend: Squire \+\d\./],
    ],
  },
  "saga.txt": {
    start: sagaFight,
    moves: [
      ["Smite", "Frost wolf 2", "Smite on Frost wolf 2", /Mina (hits|misses) Frost wolf 2 with Smite/],
      ["Bonk", "Mina", "Bonk on Mina", /Mina (hits|misses) Mina with Bonk/],
      ["Potion", null, "Potion", /Mina uses Potion/],
      ["Cure", null, "Cure on Kite", /Mina casts Cure: Kite \+\d+\./],
    ],
  },
  "heroic.txt": {
    start: heroicFight,
    moves: [
      ["Hold", "Owlbear", "Hold on Owlbear", /Wren (casts Hold on Owlbear\. Owlbear is held|misses Owlbear with Hold)\./],
      ["Dodge", null, "Dodge", /Wren uses Dodge\. Wren is dodging\./],
      ["Spark", "Bram", "Spark on Bram", /Wren (hits|misses) Bram with Spark/],
      ["Fireball", null, "Fireball on 3 targets", /Wren's Fireball hits /],
    ],
  },
};

test.describe("on a phone", () => {
  test.use({ ...PHONE, reducedMotion: "reduce" });

  for (const [game, { start, moves }] of Object.entries(GAMES)) {
    test(`${game}: any move on any target is three taps at most and is undone after a reload, and a repeat is one`, async ({ app }) => {
      await start(app);
      const standing = () => app.page.locator(".order .fighters").innerText();
      const [before, user] = [await standing(), await heading(app).locator("span").innerText()];
      for (const [name, aim, words, story] of moves) {
        const count = await taps(app, async () => {
          await app.press(move(app, name));
          if (aim) await app.press(target(app, aim));
          await app.tap(words, app.page.locator(".turn .lead"));
        });
        expect(count).toBe(aim ? 3 : 2);
        await expect(felt(app)).toContainText(story);
        await expect(felt(app)).toBeInViewport({ ratio: 0.99 });
        await app.reload();
        await app.tap("Undo");
        await expect.poll(standing).toBe(before);
      }
      await app.tap("Redo");
      while (!(await heading(app).innerText()).startsWith(user)) await app.tap("Pass");
      const [, , words, story] = moves.at(-1);
      expect(await taps(app, () => app.tap(words, app.page.locator(".turn .lead")))).toBe(1);
      await expect(felt(app)).toContainText(story);
    });
  }

  test("a move's button has its cost, its uses and its odds, or why it cannot be made", async ({ app }) => {
    await sagaFight(app);
    await expect(move(app, "Cure")).toHaveText(/^Cure 5 MP heals \d+–\d+$/);
    await expect(move(app, "Smite")).toHaveText(/^Smite 5 MP 95% for \d+–\d+$/);
    await expect(move(app, "Potion")).toContainText("1 left");
    await expect(move(app, "Raise")).toContainText("nobody to use it on");
    await app.manage("Mina", async () => {
      await app.unfold("Weapon, orders, or any value");
      await app.fill({ MP: 3 }, app.dialog);
    });
    await expect(move(app, "Cure")).toContainText("MP 3 < Cost 5");
    await app.tap("Pass");
    await app.press(move(app, "Blizzard"));
    await expect(main(app)).toHaveText("Blizzard on all 3");
    for (const foe of ["Lich", "Frost wolf 1"]) await expect(target(app, foe)).toContainText(/90% to hurt · average \d/);
    await expect(app.fighter("Frost wolf 1")).not.toContainText("MP");
    await expect(app.fighter("Lich")).toContainText("Defense 10");
  });

  test("the turn's buttons share a row, and a delay says until when", async ({ app }) => {
    await sagaFight(app);
    const tops = await Promise.all(["Pass", "Delay", "Play the foes' turns"].map(async (name) => (await app.button(name).boundingBox()).y));
    expect(new Set(tops).size).toBe(1);
    await app.tap("Delay");
    await expect(app.page.locator(".logged").first()).toHaveText("R1Mina delays until after Lyra.");
  });

  test("a fireball's dice are given once, as their total", async ({ app }) => {
    await heroicFight(app);
    await app.unfold("Real dice");
    await app.press(app.field("Type the heroes' dice"));
    await app.press(move(app, "Fireball"));
    await app.press(main(app));
    await app.tap("Give the total of 4d6");
    await expectInReach(app, "a total");
    await app.typeDice([14]);
    await expect(felt(app)).toContainText(/Wren's Fireball hits .+ (14|7), .+ (14|7), .+ (14|7)\./);
  });

  test("the dying take their turn in view, and it is undone after a reload", async ({ app }) => {
    await heroicFight(app);
    await app.manage("Bram", async () => {
      await app.fill({ Amount: 99 });
      await app.tap("Damage");
      await app.press(app.field("Type their dice"));
    });
    await app.tap("Pass");
    await expect(heading(app)).toContainText("Bram is dying");
    await expectInReach(app, "a dying turn");
    await app.tap("Roll for Bram");
    await app.tap("4");
    await expect(felt(app)).toContainText("Bram is dying: Failures 0 → 1.");
    await expect(app.fighter("Bram")).toContainText("Failures 1");
    await app.reload();
    await app.tap("Undo");
    await expect(main(app)).toHaveText("Roll for Bram");
  });

  test("a tap on a number rolls it, with its odds against another, into the log", async ({ app }) => {
    await heroicFight(app);
    await app.tap("Will 3");
    await expect(app.field("Formula")).toHaveValue("d20 + Will");
    await app.fill({ Against: 15 });
    await expect(app.dialog).toContainText("45% to reach 15.");
    await expectInReach(app, "a roll");
    await app.tap("Roll", app.dialog);
    await expect(app.page.locator(".logged").first()).toContainText(/Wren rolls d20 \+ Will: \d+ against 15, a (success|failure)\./);
    await expect(heading(app)).toContainText("Wren's turn");
  });

  test("a poison's harm is a row of its own, and an item's dice show", async ({ app }) => {
    await newCampaign(app, "D10", BUILT_IN);
    await app.startFight({ Ogre: 1 });
    await app.manage("Squire", () => app.tap("Poisoned"));
    await app.press(move(app, "Mend"));
    await app.press(main(app));
    await expect(felt(app).locator(".placed")).toHaveCount(2);
    await expect(app.page.locator(".logged summary")).toContainText([/^Squire takes 90 damage from Poisoned\.$/, /^Cleric uses Mend/]);
  });

  test("the felt draws one row of dice under whole names, and never hundreds", async ({ app }) => {
    const rules = "Sheet:\nMax HP = 9999\nAttack:\nGuard = defender's d6\nDamage = repeat(595, d6) - Guard";
    await newCampaign(app, rules, "name,player\nBartholomew the Bold,yes\nBog sorcerer,no");
    await app.startFight({ "Bog sorcerer": 1 });
    await app.press(main(app));
    await expect(felt(app).locator(".placed")).toHaveCount(5);
    const overflowing = (parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length;
    expect(await felt(app).locator(".tray, .hand-name").evaluateAll(overflowing)).toBe(0);
    await expect(felt(app).locator(".hand-name")).toHaveText(["Bog sorcerer", "Bartholomew the Bold"]);
    await app.tap("+591 more dice");
    await expect(felt(app).locator(".placed")).toHaveCount(59);
    await expect(felt(app)).toContainText("and 537 more");
  });

  test("the calculator gives a heal's odds and story, and spends its MP and uses", async ({ app }) => {
    await newGame(app, "saga");
    await app.follow("Calculator");
    await app.choose("Attacker", "Mina");
    await app.choose("Defender", "Kite");
    await app.choose("Move", "Cure");
    await expect(app.page.locator(".stats")).toContainText("28–33 HP healed");
    await app.tap("Roll");
    await expect(app.page.locator(".headline").first()).toHaveText(/^Mina casts Cure: Kite \+\d\d\.$/);
    await app.tap("Apply it");
    await expect(app.page.locator(".attacker .gauges")).toContainText("MP 19/24");
    await app.choose("Move", "Potion");
    await app.tap("Roll");
    await app.tap("Apply it");
    await expect(app.page.locator(".verdict")).toContainText("It has no uses left.");
  });

  test("a table that plays Golden Rule meets no list of moves and no initiative", async ({ app }) => {
    await newCampaign(app, "Golden Rule", "name,player,weapon 1 name\nArcher,yes,Longbow\nBandit,no,Club");
    await app.startFight({ Bandit: 2 });
    await expect(main(app)).toHaveText("Attack Bandit 1");
    await expect(app.page.getByRole("group", { name: "Moves" })).toHaveCount(0);
    await expect(app.button("Type initiative")).toHaveCount(0);
  });
});

for (const [size, device] of Object.entries({ phone: PHONE, "landscape tablet": TABLET, "upright tablet": TABLET_UPRIGHT })) {
  test.describe(`on a ${size}`, () => {
    test.use({ ...device, reducedMotion: "reduce" });

    test("a whole game's turn passes axe in light and dark, fits, and has no small button", async ({ app }) => {
      await sagaFight(app);
      await expectInReach(app, "the moves");
      await app.tap("Pass");
      await app.press(move(app, "Blizzard"));
      await app.press(main(app));
      await app.tap("Working");
      await expectInReach(app, "an area move");
      await app.tap("Correct or overrule it");
      await app.unfold("Change the target or the move");
      await expectInReach(app, "its correction");
      await app.tap("Leave it as it was");
      await app.tap("Type initiative");
      await expectInReach(app, "initiative");
    });
  });
}

test("the dice of a move at several targets say whom they are for, typed or rolled", async ({ app }) => {
  await sagaFight(app);
  await app.tap("Pass");
  await app.press(move(app, "Blizzard"));
  await app.press(main(app));
  await expect(felt(app).locator(".hand-name").first()).toHaveText(/^on (Lich|Frost wolf \d)$/);
  await app.tap("Undo");
  await app.unfold("Real dice");
  await app.press(app.field("Type the heroes' dice"));
  await app.press(move(app, "Blizzard"));
  await app.press(main(app));
  await expect(app.page.locator(".turn .part-title").first()).toHaveText(/^Lyra on (Lich|Frost wolf \d)$/);
});

test("nobody is offered an attack out of turn once the fight is over", async ({ app }) => {
  await newCampaign(app, "D10", BUILT_IN);
  await app.startFight({ Ogre: 1 });
  await app.unfold("Attack out of turn");
  await expect(app.field("Who attacks")).toBeVisible();
  await app.manage("Ogre", () => app.tap("Flee"));
  await expect(heading(app)).toContainText("The fight is over");
  await expect(app.field("Who attacks")).toHaveCount(0);
});
