import { expect, test } from "./fixtures.js";

/** Tabs to a control, as someone with no pointer must, and presses a key on it. */
async function reach(app, control, key = "Enter") {
  await control.waitFor();
  for (let tabs = 0; !(await control.evaluate((element) => element === document.activeElement)); tabs++) {
    expect(tabs, "it is within reach of the Tab key").toBeLessThan(150);
    await app.page.keyboard.press("Tab");
  }
  await app.page.keyboard.press(key);
}

const link = (app, name) => app.page.getByRole("link", { name, exact: true });

test("by keyboard alone: import a roster of 200, compare the switches and export the table", async ({ app }) => {
  const rows = Array.from({ length: 200 }, (_, index) => `Recruit ${index},${index % 2 ? "hero" : "foe"},12,3,3,2`);
  await app.open();
  await reach(app, link(app, "Sheets"));
  await expect(app.page.getByRole("heading", { level: 1 })).toBeFocused();
  await reach(app, app.button("Import"));
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), reach(app, app.field("Choose a file"), "Space")]);
  await chooser.setFiles({ name: "roster.csv", mimeType: "text/csv", buffer: Buffer.from(["Name,Side,HP,Finesse,Kinetic,Luck", ...rows].join("\n")) });
  await reach(app, app.button("Import 200 sheets"));
  await expect(app.button("Import")).toBeFocused();
  await expect(app.button("Show more of the 104 heroes")).toBeVisible();
  await reach(app, link(app, "Lab"));
  await reach(app, link(app, "What if"));
  await reach(app, link(app, "Compare rules"));
  // Under two of these rules the last fighters cannot hit one another, and every fight lasts its 200 rounds.
  await expect(app.page.locator(".state")).toHaveText("Done", { timeout: 120_000 });
  await reach(app, app.page.locator("summary", { hasText: "Table and CSV" }));
  const csv = await app.download(() => reach(app, app.button("Download CSV")));
  expect(csv.match(/^(Luck|Physical damage): .*%/gm)).toHaveLength(6);
});

test("shortcuts roll, pass, undo and redo", async ({ app }) => {
  await app.open();
  await app.page.keyboard.press("Alt+R");
  await expect(app.page.locator(".headline")).toContainText("Warrior");
  await app.startFight({ "Jaguar shade": 1 });
  const turns = [["Alt+R", "Huntress"], ["Alt+N", "Shield-bearer"], ["Control+Z", "Huntress"], ["Control+Y", "Shield-bearer"]];
  for (const [keys, next] of turns) {
    await app.page.keyboard.press(keys);
    await expect(app.page.locator("#announcer")).toContainText(`${next}'s turn.`);
  }
});
