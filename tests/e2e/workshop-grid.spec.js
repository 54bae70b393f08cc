import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newGame } from "./games.js";
import { expectInReach } from "./reach.js";

const draft = (app) => app.field("Rulebook");
const cell = (app, label) => app.field(label, app.dialog);
const figuresOf = (app, label) => app.dialog.locator("tr", { has: app.field(label) }).locator(".beside");
const beside = (app, start) => app.page.locator(".code-row", { hasText: start }).locator(".beside");

async function openSaga(app) {
  await newGame(app, "saga");
  await app.open("#/workshop");
  await app.choose("Attacker", "Lyra");
  await app.choose("Defender", "Frost wolf");
}

async function type(app, label, value) {
  await app.press(cell(app, label));
  await cell(app, label).fill(value);
  await app.page.keyboard.press("Enter");
}

function paste(box, text) {
  return box.evaluate((element, copied) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", copied);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

function putCursorAfter(app, words) {
  return draft(app).evaluate((box, sought) => {
    const end = box.value.indexOf(sought) + sought.length;
    box.focus();
    box.setSelectionRange(end, end);
  }, words);
}

test.describe("on a tablet", () => {
  test.use(TABLET);

  test("a move is changed, added, renamed and removed in the grid, its figures follow, and each step is undone", async ({ app }) => {
    await openSaga(app);
    const saga = await draft(app).inputValue();
    await app.tap("Edit Move list as a grid");
    await expect(figuresOf(app, "Flame: Power")).toHaveText(/^95% · 50\.1\s*12\.5\/MP$/);
    await type(app, "Flame: Cost", "8");
    await expect(figuresOf(app, "Flame: Power")).toContainText("6.3/MP");

    await app.tap("Add a row");
    await expect(cell(app, "New row")).toBeFocused();
    await app.page.keyboard.type("Meteor strike");
    await app.press(cell(app, "New row: Element"));
    await app.tap("Fire", app.dialog);
    await expect(draft(app)).toHaveValue(/\nSlash {9}\| .*\nMeteor strike \|.*\| Fire\n/s);

    await type(app, "Heading of Power", "Force");
    await expect(draft(app)).toHaveValue(/Damage = move's Force/);
    await app.press(cell(app, "Bonk: Force"));
    await app.tap("Remove the row");
    await expect(draft(app)).not.toHaveValue(/Bonk/);
    await app.tap("Remove the column");
    await expect(cell(app, "Heading of Force")).toHaveCount(0);

    for (let step = 0; step < 6; step++) await app.tap("Undo", app.dialog);
    await expect(draft(app)).toHaveValue(saga);
    await expect(app.button("Undo", app.dialog)).toBeDisabled();
    await app.tap("Redo", app.dialog);
    await expect(cell(app, "Flame: Cost")).toHaveValue("8");
  });

  test("a spreadsheet's cells land as rows in the grid and in the text, and a new column becomes a field", async ({ app }) => {
    await openSaga(app);
    await app.tap("Edit Move list as a grid");
    await paste(cell(app, "New row"), "Name\tCost\tPower\tRange\r\nSpark\t1\t6\t30\r\nFlame\t5\t20\t10\r\n");
    await expect(cell(app, "Spark: Power")).toHaveValue("6");
    await expect(cell(app, "Flame: Power")).toHaveValue("20");
    await app.tap("Add the field", app.dialog);
    await expect(figuresOf(app, "Spark: Power")).toContainText("/MP");
    await paste(cell(app, "New row"), "Dud\t#N/A");
    await expect(app.dialog).toContainText("A cell cannot hold “#N/A”");
    await app.tap("Close");

    await putCursorAfter(app, "Dagger");
    await paste(draft(app), "Great axe\t9\t-1\n");
    await expect(draft(app)).toHaveValue(/\nDagger {4}\| 3\nGreat axe \| 9 {6}\| -1\n/);
    await app.page.keyboard.press("Control+Z");
    await expect(draft(app)).toHaveValue(/\nDagger \| 3\nStaff/);
  });

  test("a table that is typed in is aligned as the cursor leaves the row, and a cell that is left unfinished is kept", async ({ app }) => {
    await openSaga(app);
    await putCursorAfter(app, "Dagger | 3");
    await app.page.keyboard.type("\nLong spear|4\nCap||1");
    await expect(draft(app)).toHaveValue(/\nDagger {5}\| 3\nLong spear \| 4\nCap\|\|1\nStaff {6}\|/);
    await app.tap("Edit as a grid");
    await app.press(cell(app, "Robe: Magic"));
    await cell(app, "Robe: Magic").fill("77");
    await app.page.keyboard.press("Escape");
    await expect(draft(app)).toHaveValue(/\nCap {8}\| {8}\| 1\n.*\| 77\n/s);
  });

  test("pasted targets in ordinary words are brought into view and mended, and a rule that no move uses is pointed out", async ({ app }) => {
    await openSaga(app);
    await draft(app).fill(`${await draft(app).inputValue()}\nRule Drain:\nDamage = 3\n`);
    await app.tap("Put to use");
    await expect(app.dialog).toContainText("No move uses “Rule Drain:”");
    await expect(app.button("Play by these rules")).toBeInViewport();
    await app.tap("Close");
    await app.tap("Edit Move list as a grid");
    await paste(cell(app, "New row"), "Name\tTargets\tEffect\nLeech\tOne enemy\tDrain\nGale\tAll enemies\t\n");
    await expect(cell(app, "Heading of Effect")).toBeInViewport();
    for (const mend of ["Add the field", "Mend all 2", "Fill in Rule"]) await app.tap(mend, app.dialog);
    await expect(figuresOf(app, "Leech: Rule")).toHaveText("100% · 3");
    expect((await cell(app, "Leech: Rule").boundingBox()).width).toBeLessThan(100);
  });

  test("a long list is paged, every move gets its figures, and a new column takes whatever is typed in it", async ({ app }) => {
    await openSaga(app);
    await app.tap("Edit Move list as a grid");
    await paste(cell(app, "New row"), Array.from({ length: 60 }, (_, place) => `Spell ${place + 1}\t\t\t10`).join("\n"));
    await app.choose("Rows", "51 to 74");
    await expect(figuresOf(app, "Spell 60: Power")).toContainText("95% · ");
    await app.choose("Rows", "1 to 50");
    await type(app, "New column", "School");
    await app.tap("Add the field", app.dialog);
    await type(app, "Flame: School", "Wild");
    await app.tap("Let the column hold it", app.dialog);
    await expect(draft(app)).toHaveValue(/\nSchool = None \| Wild\n/);
    await expect(app.dialog.locator(".trouble")).toHaveCount(0);
  });

  test("the trial makes a move that nobody has, and tries a field that no sheet has yet", async ({ app }) => {
    await openSaga(app);
    const saga = await draft(app).inputValue();
    await draft(app).fill(saga.replace("Speed = 10", "Speed = 10\nGrace = 0").replace("Magic / 2 + d6", "Grace"));
    await expect(beside(app, "Cure ")).toContainText("+18");
    await app.press(beside(app, "Cure "));
    await expect(app.dialog).toContainText("That is 3.6 for each point of MP.");
    await app.tap("Try this move");
    await app.unfold("Try other values");
    await app.fill({ Grace: 7 });
    await expect(beside(app, "Cure ")).toContainText("+25");
    await app.tap("Trial roll");
    await expect(app.page.locator(".beside-the-text .card").first()).toContainText("26");
    expect(JSON.stringify(await app.storage())).not.toContain('\\"grace\\":7');
    await app.tap("Reset the values tried");
    await expect(beside(app, "Cure ")).toContainText("+18");
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a wide table scrolls in the text and in its grid, and the page does not", async ({ app }) => {
    await openSaga(app);
    const heights = await app.page.locator(".code-row", { hasText: "|" }).evaluateAll((rows) => rows.map((row) => row.offsetHeight));
    expect(Math.max(...heights)).toBeLessThan(30);
    expect(await draft(app).evaluate((box) => box.scrollHeight <= box.clientHeight)).toBe(true);
    await app.tap("Edit Move list as a grid");
    await type(app, "Raise: When", "no");
    await expect(draft(app)).toHaveValue(/\nRaise .*\| no\n/);
    await expect(cell(app, "Raise: Name")).toBeInViewport();
    expect(await app.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  });

  test("the grid and the sections on offer pass axe, fit, and have no small button", async ({ app }) => {
    await app.page.emulateMedia({ reducedMotion: "reduce" });
    await openSaga(app);
    await expect(beside(app, "Flame ")).toContainText("/MP");
    await expectInReach(app, "a whole game");
    await app.tap("Edit Move list as a grid");
    await app.press(cell(app, "Flame: Rule"));
    await expectInReach(app, "a grid");
    await app.tap("Close");
    await app.tap("Add a section");
    await expectInReach(app, "the sections");
  });

  test("a move list, a cost, a rule, a condition and dying are added by taps alone, and are put to use", async ({ app }) => {
    await app.open("#/campaigns");
    await app.pick("System", "Write your own");
    await app.fill({ Rulebook: "Sheet:\nMax HP = 20\n\nAttack:\nDamage = d6\n" });
    await app.tap("Create");
    await app.open("#/workshop");
    for (const purpose of [/^A move list/, /^A cost/, /^A rule for moves/, /^A condition that hurts/, /^Dying/]) {
      await app.tap("Add a section");
      await app.tap(purpose, app.dialog);
      if (await app.dialog.locator(".grid-editor").isVisible()) await app.tap("Close");
    }
    await app.tap("Edit Move list as a grid");
    await app.tap("Add a column");
    await app.tap("Inflicts", app.dialog);
    await app.press(cell(app, "Slash: Inflicts"));
    await app.tap("Poisoned", app.dialog);
    await expect(figuresOf(app, "Slash: Name")).toHaveText("100% · 3.5Poisoned");
    await app.tap("Close");
    await app.tap("Put to use");
    await app.tap("Play by these rules");
    await expect(app.button("In use")).toBeVisible();
  });
});
