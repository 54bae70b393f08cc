import { expect, test } from "./fixtures.js";

const roster = (app) => app.page.locator(".sheet-list");

async function addHero(app, name) {
  await app.tap("New hero");
  await expect(app.field("Name")).toHaveValue("New hero");
  await app.fill({ Name: name });
}

/** Runs in the page. */
function fillStorage() {
  for (let size = 1 << 22, key = 0; size >= 1; key++) {
    try {
      localStorage.setItem(`other-${key}`, "x".repeat(size));
    } catch {
      size /= 2;
    }
  }
}

test("full storage gives a lasting warning, a whole backup, a question before a reload, and leaves the last save whole", async ({ app, otherTab }) => {
  await app.open("#/sheets");
  await app.page.evaluate(fillStorage);
  const before = await app.storage();
  await addHero(app, "Unsaved one");
  await app.follow("Rules");
  await expect(app.main).toContainText("Not saved. This browser's storage is full.");
  expect(await app.download(() => app.tap("Download a backup"))).toContain("Unsaved one");
  expect(await app.storage()).toEqual(before);
  await app.follow("Sheets");
  const asked = [];
  app.page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await app.reload();
  expect(asked).toEqual(["beforeunload"]);
  await otherTab.open("#/sheets");
  await expect(roster(otherTab).locator(".listed")).toHaveCount(8);
  await expect(otherTab.main).toContainText("Storage is over 80% full.");
});

test("work that is not saved outlives a reload that asks nothing, as an iPad's does, and is saved once there is room", async ({ app, otherTab }) => {
  await app.page.addInitScript(() => addEventListener("beforeunload", (event) => event.stopImmediatePropagation()));
  app.page.on("dialog", (dialog) => expect(dialog.type()).toBe("none"));
  await app.open("#/sheets");
  await app.page.evaluate(fillStorage);
  await addHero(app, "Unsaved one");
  await expect(app.page.locator("html")).toHaveCSS("overscroll-behavior-y", "none");
  for (const added of ["Unsaved two", "Unsaved three"]) {
    await app.reload();
    await expect(app.main).toContainText("Not saved.");
    await addHero(app, added);
  }
  await app.page.evaluate(() => localStorage.removeItem("other-0"));
  await app.reload();
  await expect(app.main).not.toContainText("Not saved.");
  await otherTab.open("#/sheets");
  for (const name of ["one", "two", "three"]) await expect(roster(otherTab)).toContainText(`Unsaved ${name}`);
  expect(await app.page.evaluate(() => sessionStorage.getItem("reckoner-unsaved"))).toBeNull();
});

test("a campaign is deleted from storage that is full to the last character", async ({ app }) => {
  await app.open("#/campaigns");
  await app.page.evaluate(fillStorage);
  await app.tap("Delete", app.main.getByRole("group", { name: "D10 sample", exact: true }));
  await app.tap("Delete it");
  await expect(app.page.locator(".saved b")).toHaveText("Saved");
  expect(Object.keys(await app.storage()).filter((key) => key.includes("d10"))).toEqual([]);
});

test("an import that is killed in mid-write is unseen by another tab, and rolled back at the next start", async ({ app, otherTab, faults }) => {
  await app.open("#/sheets");
  await otherTab.open("#/sheets");
  const before = await app.storage();
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", `name,luck\n${Array.from({ length: 40 }, (_, number) => `Extra ${number},3`).join("\n")}`);
  await app.page.evaluate(() => {
    let steps = 20;
    for (const method of ["setItem", "removeItem"]) {
      const real = Storage.prototype[method];
      Storage.prototype[method] = (...parts) => steps-- > 0 && real.apply(localStorage, parts);
    }
  });
  await app.tap("Import 40 sheets");
  await app.page.close();
  faults.length = 0;
  await expect.poll(async () => JSON.stringify(await otherTab.storage())).toContain("Extra 10");
  await otherTab.follow("Rules");
  await otherTab.follow("Sheets");
  await expect(roster(otherTab).locator(".listed")).toHaveCount(8);
  await otherTab.reload();
  await expect(roster(otherTab).locator(".listed")).toHaveCount(8);
  expect(await otherTab.storage()).toEqual(before);
});

test("a tab whose campaign is deleted in another says so, shows no other campaign's sheet, and can bring it back", async ({ app, otherTab }) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  await otherTab.open("#/campaigns");
  const sample = otherTab.main.getByRole("group", { name: "Xibalba sample", exact: true });
  const deleteIt = async () => {
    await otherTab.tap("Delete", sample);
    await otherTab.tap("Delete it");
    await expect(app.main).toContainText("“Xibalba sample” was deleted in another tab.");
    await expect(app.field("Name")).toBeHidden();
  };
  await deleteIt();
  await otherTab.tap("Undo");
  await expect(app.field("Name")).toHaveValue("Xan");
  await deleteIt();
  await app.tap("Bring it back");
  await expect(app.field("Name")).toHaveValue("Xan");
  await expect(sample).toContainText("9 sheets");
  await deleteIt();
  await app.follow("Calculator");
  await app.follow("Choose another campaign");
  await app.tap("Open", app.main.getByRole("group", { name: "D10 sample", exact: true }));
  await expect(roster(app)).toContainText("Knight");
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
  expect(JSON.parse(await app.download(() => app.tap("Download it"))).documents[key]).toBe("{broken");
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

test("a backup takes the place of an untouched sample, adds nothing twice, and replaces mine with an Undo", async ({ app, stranger }) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  await app.startFight({ Nupi: 1 });
  await app.open("#/campaigns");
  const backup = await app.download(() => app.tap("Back up everything"));
  const sample = stranger.main.getByRole("group", { name: "Xibalba sample", exact: true });
  const offer = () => stranger.upload("Restore a backup", "backup.json", backup);
  await stranger.open("#/campaigns");
  await offer();
  await stranger.unfold("Choose its fights");
  await stranger.tap("None");
  await stranger.tap("Restore");
  await expect(sample).toContainText("9 sheets · 0 fights");
  await offer();
  await stranger.tap("Restore");
  await expect(sample).toContainText("9 sheets · 1 fight");
  await offer();
  await expect(stranger.button("Restore")).toBeDisabled();
  await stranger.tap("Close");
  await stranger.follow("Sheets");
  await addHero(stranger, "Yara");
  await stranger.open("#/campaigns");
  await offer();
  await stranger.pick("A different version is held here", "Replace mine");
  await expect(stranger.dialog).toContainText("Yara is deleted.");
  await stranger.tap("Restore");
  await expect(sample).toContainText("9 sheets");
  await stranger.tap("Undo");
  await expect(sample).toContainText("10 sheets");
  await expect(stranger.field("Campaign").locator("option")).toHaveCount(4);
});

test("a backup of more than 2,500,000 characters restores, and one that does not fit is refused beforehand", async ({ app }) => {
  const backupOf = (campaign, sheets) => {
    const sheet = (_, number) => [`reckoner:xibalba.${campaign}:sheet:${number}`, { version: 1, revision: 1, data: { notes: "n".repeat(10_000) } }];
    return JSON.stringify({ format: "reckoner-backup", version: 1, documents: Object.fromEntries(Array.from({ length: sheets }, sheet)) });
  };
  await app.open("#/campaigns");
  await app.upload("Restore a backup", "large.json", backupOf("large", 450));
  await app.tap("Restore");
  await expect(app.main).toContainText("Storage is over 80% full.");
  await app.reload();
  await expect(app.main).toContainText("450 sheets");
  await expect(app.main).toContainText("of 5,242,880 characters");
  await app.upload("Restore a backup", "more.json", backupOf("more", 100));
  await expect(app.dialog).toContainText("That does not fit");
  await expect(app.button("Restore")).toBeDisabled();
});

test("a reminder to back up lasts until the file is said to be saved, and is kept from the players", async ({ app }) => {
  await app.open();
  await app.startFight({ Nupi: 1 });
  const fight = app.page.url();
  await app.page.clock.setFixedTime(Date.now() + 6 * 24 * 3600 * 1000);
  await app.reload();
  await app.download(() => app.tap("Download a backup"));
  await expect(app.main).toContainText("Your latest work has no backup.");
  await app.open(fight.replace("#/fight/", "#/players/"));
  await expect(app.main).toContainText("Leave the player view");
  await expect(app.main).not.toContainText("backup");
  await app.open(fight);
  await app.download(() => app.tap("Download a backup"));
  await app.tap("It was saved");
  await expect(app.main).not.toContainText("no backup");
});

test("storage that another tab clears is filled again", async ({ app, otherTab }) => {
  await app.open("#/sheets");
  await addHero(app, "Xan");
  await otherTab.open("#/sheets");
  await otherTab.page.evaluate(() => localStorage.clear());
  await expect.poll(async () => JSON.stringify(await app.storage())).toContain("Xan");
  await app.reload();
  await expect(roster(app).locator(".listed")).toHaveCount(9);
});

test("a change that a stalled tab wrote over is set aside with a notice, outlives the tab, and is put back", async ({ app, otherTab }) => {
  await app.open("#/sheets");
  await otherTab.open("#/campaigns");
  await addHero(app, "Xan");
  const [key, early] = Object.entries(await app.storage()).find(([, text]) => text.includes("Xan"));
  for (const name of ["Xana", "Xanadu"]) await app.fill({ Name: name });
  const stale = JSON.parse(early);
  stale.data.name = "Yara";
  stale.by.late = ++stale.revision;
  await otherTab.page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, JSON.stringify(stale)]);
  await expect(app.main).toContainText("kept as “Yara, set aside from Xibalba sample”");
  await otherTab.page.close();
  await app.reload();
  await app.follow("Put it back or discard it");
  await app.tap("Put it back as a copy");
  await app.follow("Sheets");
  await expect(roster(app)).toContainText(/Xanadu.*Yara copy/);
  await expect(app.main).not.toContainText("set aside");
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
