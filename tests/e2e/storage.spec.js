import { cp, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { DIST } from "./server.js";

const roster = (app) => app.page.locator(".sheet-list");

async function addHero(app, name) {
  await app.tap("New hero");
  await expect(app.field("Name")).toHaveValue("New hero");
  await app.fill({ Name: name });
}

test("full storage gives a lasting warning, a whole backup, and leaves the last save whole", async ({ app }) => {
  await app.open("#/sheets");
  await app.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`other-${key}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  const before = await app.storage();
  await addHero(app, "Unsaved one");
  await app.follow("Rules");
  await expect(app.main).toContainText("Not saved. This browser's storage is full.");
  expect(await app.download(() => app.tap("Download a backup"))).toContain("Unsaved one");
  expect(await app.storage()).toEqual(before);
  await app.follow("Sheets");
  await app.reload();
  await expect(roster(app).locator(".listed")).toHaveCount(8);
  await expect(app.main).toContainText("Storage is over 80% full.");
});

test("blocked storage leaves the app working in memory", async ({ app }) => {
  await app.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  await app.open();
  await app.tap("Roll");
  await expect(app.page.locator(".headline")).toContainText("Warrior");
  await expect(app.main).toContainText("Not saved. This browser blocks storage.");
});

test("a damaged document is kept and offered for download while the rest opens", async ({ app }) => {
  await app.open("#/sheets");
  const key = Object.keys(await app.storage()).find((key) => key.startsWith("reckoner:xibalba.sample:sheet"));
  await app.page.evaluate((key) => localStorage.setItem(key, "{broken"), key);
  await app.reload();
  await expect(roster(app).locator(".listed")).toHaveCount(7);
  await app.follow("Review it");
  expect(await app.download(() => app.tap("Download it"))).toBe("{broken");
  expect((await app.storage())[key]).toBe("{broken");
});

test("two tabs follow each other, and both their sheets last", async ({ app, otherTab }) => {
  await app.open("#/sheets");
  await otherTab.open("#/sheets");
  await addHero(app, "Xan");
  await addHero(otherTab, "Yara");
  for (const tab of [app, otherTab]) {
    await expect(roster(tab)).toContainText(/Xan.*Yara|Yara.*Xan/);
    await tab.reload();
    await expect(roster(tab)).toContainText(/Xan.*Yara|Yara.*Xan/);
  }
});

test("a backup restores in another browser, after a preview and without overwriting", async ({ app, stranger }) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  await app.open("#/campaigns");
  const backup = await app.download(() => app.tap("Back up everything"));
  await stranger.open("#/campaigns");
  await stranger.upload("Restore a backup", "backup.json", backup);
  await expect(stranger.dialog).toContainText("Xibalba · 9 sheets");
  await stranger.tap("Restore");
  await expect(stranger.page.getByRole("group", { name: "Xibalba sample", exact: true })).toContainText("8 sheets");
  await expect(stranger.page.getByRole("group", { name: "Xibalba sample copy" })).toContainText("9 sheets");
});

test("work that has gone days without a backup brings a reminder", async ({ app }) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  await app.page.clock.setFixedTime(Date.now() + 6 * 24 * 3600 * 1000);
  await app.reload();
  await expect(app.main).toContainText("Your latest work has no backup.");
  await app.download(() => app.tap("Download a backup"));
  await expect(app.main).not.toContainText("no backup");
});

test("a panic is reported, with a backup that restores", async ({ app, stranger, faults }) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  // Leptos panics when the browser cannot make an element, which no input can bring about.
  await app.page.evaluate(() => Object.defineProperty(document, "createElement", { value: undefined, configurable: true }));
  await app.follow("Rules");
  await expect(app.page.getByRole("heading", { name: "Reckoner has stopped" })).toBeVisible();
  await app.page.evaluate(() => delete document.createElement);
  const backup = await app.download(() => app.tap("Download a backup"));
  await app.page.close();
  faults.length = 0;
  await stranger.open("#/campaigns");
  await stranger.upload("Restore a backup", "rescue.json", backup);
  await expect(stranger.dialog).toContainText("Xibalba · 9 sheets");
});

test("an update is offered, loads whole, keeps the data, and then works offline", async ({ app, site }, testInfo) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  await expect(app.page.locator(".saved")).toContainText("Works offline");
  const build = () => app.page.locator("meta[name=reckoner-build]").getAttribute("content");
  const [first, next] = [await build(), testInfo.outputPath("next")];
  await cp(DIST, next, { recursive: true });
  await rename(join(next, first), join(next, "build-next"));
  for (const file of ["index.html", "sw.js"].map((name) => join(next, name))) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(first, "build-next"));
  }
  site.root = next;
  await app.reload();
  await expect(app.button("Update now")).toBeVisible();
  expect(await build()).toBe(first);
  await Promise.all([app.page.waitForEvent("load"), app.tap("Update now")]);
  site.stop();
  await app.reload();
  expect(await build()).toBe("build-next");
  await expect(roster(app)).toContainText("Xan");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", "name,luck\nZed,3");
  await app.tap("Import 1 sheet");
  await app.follow("Lab");
  await expect(app.page.locator(".verdict")).toContainText("The heroes win");
});

test("without the APIs that plain http lacks, a post is shown selected", async ({ app }) => {
  await app.page.addInitScript(() => {
    for (const api of ["serviceWorker", "clipboard", "wakeLock", "storage"]) delete Navigator.prototype[api];
  });
  await app.open();
  await app.startFight({ Nupi: 1 });
  await app.tap("Share");
  await app.tap("Copy");
  await expect(app.field("Preview")).toBeFocused();
  expect(await app.field("Preview").evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toContain("The fight begins.");
});
