import { readFileSync } from "node:fs";

import { App } from "./app.js";
import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const box = (app) => app.field("Rulebook");
const row = (app, start) => app.page.locator(".code-row").filter({ has: app.page.locator(".code", { hasText: new RegExp(`^${start}`) }) });
const figure = (app, start) => row(app, start).locator(".beside");
const score = (app, meaning) => app.page.locator(".score", { hasText: meaning });
const word = (app, name) => app.tap(name, app.page.getByRole("group", { name: "Words that fit here" }));

async function begin(app, starter) {
  await app.tap("New campaign", app.page.getByRole("group", { name: starter }));
  await expect(score(app, "to hit")).toContainText("%");
}

async function beginBare(app) {
  await app.open("#/starters");
  await begin(app, "Bare minimum");
}

/** Selects the last place that has these letters, and types over them. */
async function typeOver(app, old, typed) {
  await box(app).evaluate((area, letters) => {
    const start = area.value.lastIndexOf(letters);
    if (start < 0) throw new Error(`There is no “${letters}” in ${area.value}`);
    area.focus();
    area.setSelectionRange(start, start + letters.length);
  }, old);
  await app.page.keyboard.type(typed);
}

/** Taps the text box where it lies over the end of a row. */
async function tapRow(app, start) {
  await row(app, start).evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await row(app, start).locator(".code").boundingBox();
  await app.page.evaluate(() => window.finger?.lifted);
  await app.page.touchscreen.tap(x + width - 3, y + height - 10);
}

async function putToUse(app, preview) {
  await app.tap("Put to use");
  await expect(app.dialog).toContainText(preview);
  await app.tap("Play by these rules");
  await expect(app.button("In use")).toBeDisabled();
}

test.describe("with formulas as people write them", () => {
  test.use(PHONE);
  const sample = (name) => new URL(`../samples/${name}`, import.meta.url).pathname;

  test("a quoted rulebook is mended in one tap, and a range offers both of its spellings", async ({ app }) => {
    await beginBare(app);
    await box(app).fill("> Sheet:\n> Max HP = 30\n>\n> Attack:\n> Damage = 2W6 + 1-3");
    await app.tap("Mend all 6");
    await expect(box(app)).toHaveValue("Sheet:\nMax HP = 30\n\nAttack:\nDamage = 2d6 + 1-3");
    await expect(app.button("Write “1 - 3”")).toBeVisible();
    await app.tap("Write “roll(1, 3)”");
    await expect(figure(app, "Damage")).toContainText("3–15");
  });

  test("a file from Notepad opens, and one in another encoding says how to save it", async ({ app }) => {
    await beginBare(app);
    await app.tap("Open");
    await app.dialog.locator("input[type=file]").setInputFiles(sample("rulebooks/word-ansi.txt"));
    await expect(app.page.getByText("an encoding other than UTF-8")).toBeVisible();
    await app.dialog.locator("input[type=file]").setInputFiles(sample("rulebooks/notepad-utf16.txt"));
    await expect(box(app)).toHaveValue(/^Rulebook: Ford\n/);
  });

  test("an option is renamed where it is listed, and a field cannot be renamed HP", async ({ app }) => {
    await beginBare(app);
    await box(app).fill("Sheet:\nMax HP = 9\nMight = 1\nAttack:\nDamage = 1 + (Aim is Low)\nAction:\nAim = High | Low");
    await tapRow(app, "Aim");
    await app.tap("Rename Low");
    await app.field("New name").fill("Legs");
    await app.tap("Rename", app.dialog);
    await expect(box(app)).toHaveValue(/Aim is Legs[^]*High \| Legs/);
    await typeOver(app, "Might", "Might");
    await app.tap("Rename Might");
    await app.field("New name").fill("HP");
    await app.tap("Rename", app.dialog);
    await expect(app.page.getByText("Every fighter has HP already")).toBeVisible();
    await expect(box(app)).toHaveValue(/Might = 1/);
  });
});

test.describe("on a tablet", () => {
  test.use(TABLET);

  test("Golden Rule's dodge goes to 60% and weapons gain a trait, in the lab and for a player who is sent the campaign", async ({ app, browser, site, faults }) => {
    await app.open();
    await app.sample("Golden Rule");
    await app.follow("Rules");
    await app.follow("Write a house rule");
    await app.tap("Change Hit");
    await expect(box(app)).toBeFocused();
    await expect(figure(app, "Hit")).toHaveText(/^[\d.]+%$/);
    await expect(score(app, "to hit")).not.toContainText("was");
    const byTheBook = await score(app, "to hit").locator(".now").textContent();
    await typeOver(app, "50 + defender's Speed", "60 + defender's Speed");
    // A d100 of at least 60 + Speed 20 − Accuracy 15.
    await expect(figure(app, "Hit")).toHaveText("36%");
    await expect(score(app, "to hit")).toContainText(/^36%to hitwas /);
    expect(byTheBook).not.toBe("36%");

    await box(app).press("ControlOrMeta+End");
    await app.page.keyboard.type("Damage = if weapon's Piercing then 77 else book\n");
    await word(app, "Weapon:");
    await app.page.keyboard.type("Piercing = ");
    await word(app, "no");
    await expect(figure(app, "Piercing")).toHaveText("no");
    await putToUse(app, "Piercing is new");
    await app.follow("Sheets");
    await app.follow(/^Berserker/);
    await app.tap("Edit");
    await app.press(app.field("Piercing").first());

    await app.open("#/workshop");
    await expect(figure(app, "Damage")).toHaveText("77");
    await app.follow("Compare them in the lab");
    const bar = (name) => app.page.locator(".ranked-bar", { hasText: name }).locator("b");
    await expect(bar("Golden Rule without them")).toContainText("rounds", { timeout: 120_000 });
    await expect(bar("With the house rules")).toContainText("rounds");
    expect(await bar("With the house rules").textContent()).not.toBe(await bar("Golden Rule without them").textContent());

    await app.follow("Sheets");
    await app.tap("Share");
    await app.press(app.field("Bandit", app.dialog));
    const link = await app.takeText("Link");
    const context = await browser.newContext(PHONE);
    faults.watch(context);
    const player = new App(await context.newPage(), site.url, true);
    await player.open(link);
    await player.tap("Play Berserker");
    await player.follow("Calculator");
    await expect(player.page.locator(".answer")).toContainText(/36%.*77/s);
    await player.tap("Type dice");
    await player.typeDice([65, 1]);
    await expect(player.main).toContainText("Berserker hits Bandit with Axe for 77 damage");
    await expect(player.page.locator(".working")).toContainText("House rule");
    await context.close();
  });

  test("a rulebook goes out as a post and comes back unchanged, and an earlier version is restored", async ({ app }) => {
    await beginBare(app);
    const bare = await box(app).inputValue();
    await typeOver(app, "d4 +", "2d4 +");
    await putToUse(app, "No number on any sheet changes.");
    const edited = await box(app).inputValue();
    await app.tap("Share");
    await app.pick("Send it as", "A post");
    const post = await app.dialog.locator("textarea").inputValue();
    await app.tap("Close");

    await expect(app.page.locator(".versions")).toContainText("Damage = d4 + attacker's Might");
    await app.tap("Restore");
    await app.tap("Play by these rules");
    await expect(box(app)).toHaveValue(bare);
    await app.tap("Open");
    await app.fill({ "Paste a post, a link or a rulebook": `Try this!\n${post}` });
    await app.tap("Put in the draft");
    await expect(box(app)).toHaveValue(edited);
    await app.tap("Open");
    await app.upload("Or choose a file", "rules.txt", "x".repeat(250_000));
    await expect(app.dialog).toContainText("100,000 characters at most");
    await app.tap("Close");
    await app.tap("Discard the draft");
    await expect(box(app)).toHaveValue(bare);
    await app.tap("Undo", app.page.locator(".toast"));
    await expect(box(app)).toHaveValue(edited);
  });

  test("the box and its coloured copy wrap alike at any width", async ({ app }) => {
    await app.open("#/starters");
    await begin(app, "Percentile with a parry");
    for (let width = 320; width < 1100; width += width < 440 ? 3 : 47) {
      await app.page.setViewportSize({ width, height: 800 });
      const [typed, copied] = await box(app).evaluate((area) => {
        area.style.height = area.style.paddingBlock = area.style.minHeight = "0";
        const heights = [...document.querySelectorAll(".code-row")].map((line) => line.getBoundingClientRect().height);
        return [area.scrollHeight, heights.reduce((sum, height) => sum + height)];
      });
      expect.soft(Math.abs(typed - copied), `at ${width} px`).toBeLessThan(3);
    }
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a system is built from the bare starter, a field is renamed, and a fight is played to its end offline", async ({ app, site }) => {
    await app.open();
    await expect(app.page.locator(".saved")).toContainText("Works offline");
    site.stop();
    await app.follow("Games, or write your own");
    await begin(app, "Bare minimum");
    await expect(figure(app, "Damage")).toHaveText("2–5avg 3.5");
    await tapRow(app, "Damage");
    await word(app, "+");
    await word(app, "d6");
    await expect(figure(app, "Damage")).toHaveText("3–11avg 7");
    await expect(score(app, "avg damage")).toHaveText("3.5avg damagewas 1.8");

    await app.press(figure(app, "Might"));
    await app.tap("Rename Might", app.dialog);
    await app.fill({ "New name": "Defense" });
    await app.tap("Rename");
    await expect(app.dialog).toContainText("already uses the name “Defense”");
    await app.fill({ "New name": "Brawn" });
    await app.tap("Rename");
    await expect(box(app)).toHaveValue(/Roll = d6 \+ attacker's Brawn.*Damage = d4 \+ attacker's Brawn \+ d6/s);
    await putToUse(app, "Might is renamed Brawn, and keeps its values");
    await app.follow("Sheets");
    await app.follow(/^Big Odile/);
    await app.tap("Edit");
    await expect(app.field("Brawn")).toHaveValue("2");

    await app.reload();
    await app.startFight({ "Toll imp": 1 });
    const [finish, foes] = [app.button("Finish and carry wounds"), app.button("Play the foes' turns")];
    while (!(await finish.isVisible())) await app.press((await foes.isEnabled()) ? foes : app.button(/^Attack /));
    await expect(app.main).toContainText(/The (heroes|foes) win\./);
  });

  test("a fault is shown at its place, outlasts a reload, is never played, and is mended by a tap", async ({ app }) => {
    await beginBare(app);
    await typeOver(app, "Might", "Migt");
    await app.reload();
    await expect(app.page.locator(".wrong")).toContainText("Migt");
    await app.tap("Put to use");
    await expect(app.page.locator(".toast")).toContainText("Mend the draft first. Line 19");
    await app.tap("Dismiss");
    await app.tap(/^Write “.*Might”$/);
    await expect(app.button("In use")).toBeDisabled();

    await typeOver(app, "Defense = 3", "Guard = 3");
    await app.tap("Rename it Guard everywhere");
    await expect(box(app)).toHaveValue(/Hit = Roll > defender's Guard/);
    await expect(figure(app, "Guard")).toHaveText("4 vs 4");
  });

  test("a line has a chart, a roll shows its working, and a rulebook too large to enumerate is estimated", async ({ app }) => {
    await beginBare(app);
    await app.open("#/workshop/roll");
    await expect(row(app, "Roll")).toHaveClass(/here/);
    await app.tap("What this line comes to");
    await expect(app.dialog).toContainText("2–7, and 4.5 on average.");
    await expect(app.dialog.getByRole("img")).toBeVisible();
    await app.tap("Close");
    await app.choose("Defender", "Bridge troll");
    await expect(figure(app, "Hit")).toHaveText("83.3%");
    await app.tap("Trial roll");
    await expect(app.page.locator(".working")).toContainText(/Roll \d/);
    await app.unfold(/^Dice$/);
    await app.tap(/^Doubles on two dice/);
    await expect(figure(app, "Doubles")).toHaveText("16.7%");

    await typeOver(app, "d4 +", "200d99999 +");
    await expect(figure(app, "Damage")).toContainText("≈", { timeout: 60_000 });
    await typeOver(app, "200d99999 +", "1 / (d6 - 1) +");
    await expect(app.page.locator(".dock")).toContainText("(Damage) divides by 0", { timeout: 60_000 });
  });
});

test.describe("with a whole game", () => {
  test.use(TABLET);
  const SAGA = readFileSync(new URL("../move-cases/saga.txt", import.meta.url), "utf8");

  test("it is pasted, mended in a table, renamed from a cell, and read as tables on the Rules page", async ({ app }) => {
    await beginBare(app);
    await app.tap("Dismiss");
    await box(app).fill(SAGA);
    await expect(figure(app, "Initiative")).toContainText("11–16");
    await expect(figure(app, "Hit")).toHaveText("95%");
    await app.choose("From the move list", "Cure");
    await expect(figure(app, "target's HP")).toContainText("24–29");

    await typeOver(app, "Heal   | Ally", "Heel   | Ally");
    await expect(app.page.locator(".dock")).toContainText("Did you mean “Heal”?");
    await expect(app.page.locator(".dock")).toContainText("Cure: Targets");
    await app.tap("Write “Heal”");
    await expect(box(app)).toHaveValue(SAGA);

    await typeOver(app, "Poisoned |", "Poisoned |");
    for (let step = 0; step < 3; step++) await app.page.keyboard.press("ArrowLeft");
    await app.tap("Rename Poisoned");
    await app.fill({ "New name": "Sickened" });
    await app.tap("Rename", app.dialog);
    // The rename aligns the move list, whose column Rule was wider than it needed to be.
    const aligned = SAGA.replace(/^(?=Name +\| Rule)[^]*?\n\n/m, (list) => list.replace(/^(.{16}) {2}/gm, "$1"));
    await expect(box(app)).toHaveValue(aligned.replaceAll("Poisoned", "Sickened"));

    await putToUse(app, "Element is new.");
    await app.open("#/rules");
    const cure = app.page.getByRole("group", { name: "Move list" }).getByRole("row", { name: /^Cure/ });
    await expect(cure.getByRole("cell").nth(2)).toHaveText("18");
  });
});
