// Follows the two guides step by step, with the texts that they print. UPDATE_DOCS=1 retakes their pictures.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { App } from "./app.js";
import { PHONE } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { axeFaults } from "./reach.js";
import { DIST, FILES } from "./server.js";

test.use({ ...PHONE, reducedMotion: "reduce" });

const doc = (name) => new URL(`../../docs/${name}`, import.meta.url);

/** The texts in a guide's boxes of one kind. */
async function boxes(guide, kind) {
  const text = await readFile(doc(guide), "utf8");
  return text.split(`\`\`\`${kind}\n`).slice(1).map((rest) => rest.split("\n```")[0]);
}

/** A picture from the top of one element to the foot of another. Every user downloads it, so it is kept small. */
async function picture(app, name, first, last = first) {
  await expect(last).toBeVisible();
  if (!process.env.UPDATE_DOCS) return;
  await app.page.evaluate(() => document.activeElement.blur());
  await first.evaluate((element) => element.scrollIntoView());
  const [top, foot] = [await first.boundingBox(), await last.boundingBox()];
  const scrolled = await app.page.evaluate(() => scrollY);
  const left = Math.min(top.x, foot.x);
  const width = Math.min(Math.max(top.x + top.width, foot.x + foot.width), PHONE.viewport.width - left) - left;
  const clip = { x: left - 6, y: top.y + scrolled - 4, width: width + 12, height: foot.y + foot.height - top.y + 8, scale: 1 };
  const session = await app.page.context().newCDPSession(app.page);
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 30, clip });
  await writeFile(doc(`pictures/${name}.webp`), Buffer.from(data, "base64"));
}

const group = (app, name) => app.page.getByRole("group", { name, exact: true });

async function prepareTheAmbush(app) {
  await app.open();
  await app.sample("Golden Rule");
  await app.follow("Fight");
  await app.tap("New fight");
  for (const foe of ["Bandit chief", "Reaver", "Bandit"]) await app.tap(`Add ${foe}`);
  await app.tap("One more Bandit");
}

async function putToUse(app) {
  await app.tap("Put to use");
  await app.tap("Play by these rules");
}

test("the guide's fight runs as it says", async ({ app }) => {
  await prepareTheAmbush(app);
  await expect(app.main).toContainText(/The heroes win [6-9]\d/);
  await app.tap("Start the fight");
  await expect(app.main).toContainText("Archer's turn");
  await expect(group(app, "Targets")).toContainText("% to hurt");
  await picture(app, "turn", app.button(/^Attack Bandit chief/), group(app, "Targets").getByRole("button").nth(1));
  await app.tap(/^Attack Bandit chief/);
  for (const name of ["Working", "Correct or overrule it", "Undo", "Someone joins"]) await expect(app.button(name)).toBeEnabled();
  for (const words of ["Real dice", "Best move", "Player view"]) await expect(app.main).toContainText(words);
  await app.tap("Pass");
  await app.tap(/^Healing draught/);
  await expect(group(app, "Targets").getByRole("button", { pressed: true })).toContainText(/Archer|Berserker|Guardian|Duelist/);
  await app.tap("Pass");
  await app.tap("Pass");
  await app.tap("Play the foes' turns");
  await expect(app.main).toContainText("Round 2");
  for (const foe of ["Bandit chief", "Reaver", "Bandit 1", "Bandit 2"]) {
    await app.manage(foe, async () => {
      await app.fill({ Amount: 200 }, app.dialog);
      await app.tap("Damage", app.dialog);
    });
  }
  await app.tap("Finish and carry wounds");
  await expect(app.main).toContainText("Carried to");
  await app.tap("Rest the party");
  await app.tap(/^A full rest/);
  await app.follow("Sheets");
  await expect(app.main).toContainText(/100\/100 HP.*70\/70 HP.*120\/120 HP.*80\/80 HP/s);
});

test("the guide's change of a rule gives the text and the figures that it says", async ({ app }) => {
  const [printed] = await boxes("guide.md", "rulebook");
  const bare = (text) => text.replace(/#.*/g, "").replace(/\s+/g, " ").trim();
  await prepareTheAmbush(app);
  await app.tap("Start the fight");
  await app.follow("Rules");
  await app.follow("Change this rule: Damage");
  await expect(app.main).toContainText("12.1");
  const changed = (await app.field("Rulebook").inputValue()).replace("if Critical then 2", "if Critical then 3");
  expect(bare(changed)).toBe(bare(printed));
  await app.fill({ Rulebook: changed });
  await expect(app.main).toContainText(/13\.7.*was 12\.1.*76\.1%.*was 78\.6%/s);
  await picture(app, "house-rule", app.main.locator(".scores"), app.button("Put to use"));
  await putToUse(app);
  await expect(app.main).toContainText("Earlier versions");
  await app.follow("Fight");
  await app.tap("Use the new rulebook");
  await expect(app.button("Use the new rulebook")).toHaveCount(0);
});

test("the guide's round by post reaches the player and comes back", async ({ app: gm, stranger: player }) => {
  await prepareTheAmbush(gm);
  await gm.tap("Start the fight");
  await gm.tap("Share");
  await gm.pick("What to send", "The campaign");
  await expect(gm.button("Copy link")).toBeVisible();
  await player.open(await gm.takeText("Link"));
  await player.tap("Play Archer");
  await player.fill({ Narration: "Nobody touches the turnips." });
  await player.tap(/^Send/);
  await gm.open(await player.takeText("Link"));
  await picture(gm, "move", gm.main.getByText(/^Archer: /), gm.button("Take the move"));
  await gm.tap("Take the move");
  await gm.tap("Share");
  await gm.pick("What to send", "A post");
  await gm.field("Leave out the foes' numbers").check();
  await expect(gm.field("Preview")).toHaveValue(/turnips.*Up next: Berserker/s);
  await gm.pick("What to send", "The fight");
  await player.open(await gm.takeText("Link"));
  await expect(player.main).toContainText("Berserker's turn");
});

test("the guide's game is built from nothing, and its boss is balanced", async ({ app }) => {
  const [first, ...later] = await boxes("build-a-game.md", "rulebook");
  const [cast] = await boxes("build-a-game.md", "sheets");
  await app.open();
  await app.choose("Campaign", "New, back up, restore…");
  await app.pick("System", "Write your own");
  await app.fill({ Rulebook: first });
  await app.tap("Create");
  await app.follow("Rules");
  await app.follow("Change the rulebook");
  await expect(app.main).toContainText(/75%\s*to hit\s*2\.6/);
  await app.fill({ Rulebook: first.split("Attack:")[0] + later[0] });
  await app.tap("Edit Move list as a grid");
  await expect(app.dialog).toContainText(/2\.6\/Mana.*1\.1\/Mana.*3\.5\/Mana/s);
  const rows = app.dialog.getByRole("row");
  await picture(app, "grid", rows.first(), rows.nth(4));
  await app.tap("Close");
  await app.fill({ Rulebook: later.at(-1) });
  await putToUse(app);

  await app.follow("Sheets");
  await app.tap("Import");
  await app.fill({ "Or paste cells or stat blocks": cast });
  await app.tap("Read what is pasted");
  await app.tap("Import 3 sheets");
  await app.follow("Fight");
  await app.tap("New fight");
  await app.tap("Add Bramble king");
  await expect(app.main).toContainText(/The heroes win 1[1-4]/);
  await app.tap("Balance it in the lab");

  const done = () => expect(app.main.getByText("Done", { exact: true })).toBeVisible({ timeout: 120_000 });
  await app.follow("Make it fair");
  await app.fill({ "Heroes should win, %": 70 });
  await expect(app.main).toContainText(/Max HP 70 → 4[345]/, { timeout: 120_000 });
  await app.tap("Apply to their sheets");
  await app.follow("How to play it");
  await app.follow("Moves");
  await done();
  await expect(app.main).toContainText(/Flame looks too strong.*Hail is never worth making here.*lean most on Bramble king's Thorn/s);
  await picture(app, "moves", app.main.locator(".ranked"));

  await app.follow("What if");
  await app.pick("Question", "A table's cell");
  await app.choose("Row", "Flame");
  await app.choose("Column", "Cost");
  await app.fill({ "Values to try": "1, 2, 3" });
  await expect(app.main.locator(".ranked b")).toHaveText([/^(8[89]|9[0-2])/, /^(6[89]|7[0-2])/, /^(4[89]|5[0-2])/], { timeout: 120_000 });
  await done();
  await app.field("Value to use").selectOption({ index: 2 });
  await app.tap("Put it in the rules");
  await app.open("#/workshop");
  await expect(app.field("Rulebook")).toHaveValue(/Flame \| 2d6 +\| 3/);
});

test("the app leads to both guides with no network, and they fit a phone with their pictures", async ({ app, site, context }) => {
  await app.open("#/rules");
  await expect(app.page.locator(".saved")).toContainText("Works offline");
  site.stop();
  for (const [link, title] of [["Guides", "Run a game"], ["Guide: build a game", "Build a game"]]) {
    const [page] = await Promise.all([context.waitForEvent("page"), app.follow(link)]);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    await page.waitForLoadState();
    expect(await page.evaluate(() => [...document.images].filter((image) => !image.naturalWidth).length)).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      expect(await axeFaults(page)).toEqual([]);
    }
    await new App(page, site.url, true).follow("← Reckoner");
    await expect(page.locator(".masthead")).toBeVisible();
    await page.close();
  }
});

test("the guides and their pictures are under 45 KB gzipped", async () => {
  const files = FILES.filter((file) => /^(guide|build-a-game)\.html$|^pictures/.test(file));
  const sizes = await Promise.all(files.map(async (file) => gzipSync(await readFile(join(DIST, file))).length));
  expect(files.length).toBeGreaterThan(2);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(45_000);
});
