import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { cutShort, DIST, FILES, MODULES, whole } from "./server.js";

const FIRST_BUILD = (await readdir(DIST)).find((name) => name.startsWith("build-"));

const status = (app) => app.page.locator(".saved");
const runningBuild = (app) => app.page.locator("meta[name=reckoner-build]").getAttribute("content");
const storedBuilds = (app) => app.page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));
const isInstalling = (app) => app.page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).installing !== null);

/** Has the host serve a copy of the build under another name, as it would a new release. */
async function release(site, build) {
  const root = test.info().outputPath(build);
  await cp(DIST, root, { recursive: true });
  await rename(join(root, FIRST_BUILD), join(root, build));
  for (const file of [join(root, "index.html"), join(root, "sw.js")]) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(FIRST_BUILD, build));
  }
  site.root = root;
}

/** What the browser tells a page whose tab is brought to the front. */
const comeBackTo = (app) => app.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function openStored(app, route) {
  await app.open(route);
  await expect(status(app)).toContainText("Works offline");
}

async function takeUpdate(app) {
  await Promise.all([app.page.waitForEvent("load"), app.tap("Update now")]);
  await expect(status(app)).toContainText("Works offline");
}

/** The lab needs both the page's second file and a worker. */
async function expectTheLabToWork(app) {
  await app.follow("Lab");
  await expect(app.page.locator(".verdict")).toContainText("The heroes win");
}

test("no WebAssembly file carries its functions' names", async () => {
  expect(MODULES.length).toBeGreaterThan(1);
  for (const file of MODULES) {
    const sections = WebAssembly.Module.customSections(await WebAssembly.compile(await readFile(join(DIST, file))), "name");
    // The tools name the few functions that they add themselves.
    expect(sections[0]?.byteLength ?? 0, file).toBeLessThan(5_000);
  }
});

test("the policy stops a script that is not one of the app's files", async ({ app, faults }) => {
  await app.open();
  await app.page.evaluate(() => document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })));
  expect(await app.page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => faults.join()).toContain("Content Security Policy");
  faults.length = 0;
});

test.describe("with no service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("every part loads from a GitHub Pages branch, which leaves out names that start with _ . # or ~", async ({ app, site }) => {
    site.alter = (file, body) => (/(^|\/)[_.#~]/.test(file) ? undefined : body);
    expect(FILES.filter((file) => !site.alter(file, "bytes"))).toEqual([]);
    await app.open();
    await expectTheLabToWork(app);
  });

  test("every part loads from a host that does not know the type of .wasm", async ({ app, site }) => {
    site.types[".wasm"] = "application/octet-stream";
    await app.open();
    await expectTheLabToWork(app);
  });
});

test("an update is offered, loads whole, keeps the data, and then works offline", async ({ app, site }) => {
  await openStored(app, "#/sheets");
  await app.tap("New hero");
  await expect(app.field("Name")).toHaveValue("New hero");
  await app.fill({ Name: "Xan" });
  await release(site, "build-b");
  await app.reload();
  await expect(app.button("Update now")).toBeVisible();
  expect(await runningBuild(app)).toBe(FIRST_BUILD);
  await takeUpdate(app);
  site.stop();
  await app.reload();
  expect(await runningBuild(app)).toBe("build-b");
  await expect(app.page.locator(".sheet-list")).toContainText("Xan");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", "name,luck\nZed,3");
  await app.tap("Import 1 sheet");
  await expectTheLabToWork(app);
});

test("a tab keeps its build and its notice while another takes a later update, and old builds go when it has gone", async ({ app, otherTab, site }) => {
  await openStored(app);
  await openStored(otherTab);
  for (const build of ["build-b", "build-c"]) {
    await release(site, build);
    await comeBackTo(otherTab);
    await expect.poll(() => storedBuilds(otherTab)).toContain(build);
    await expect.poll(() => isInstalling(otherTab)).toBe(false);
  }
  await takeUpdate(otherTab);
  expect(await runningBuild(otherTab)).toBe("build-c");
  await expect(otherTab.button("Update now")).toBeHidden();
  await otherTab.page.close();

  site.stop();
  await expectTheLabToWork(app);
  expect(await runningBuild(app)).toBe(FIRST_BUILD);
  await takeUpdate(app);
  expect(await runningBuild(app)).toBe("build-c");
  await expect.poll(() => storedBuilds(app)).toEqual(["build-c"]);
});

test("a cleared cache is refilled, never with a file cut short, and until then the page does not say that it works offline", async ({ app, site }) => {
  await openStored(app);
  site.alter = cutShort("/reader.wasm");
  await app.page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  site.served.length = 0;
  await comeBackTo(app);
  await expect(status(app)).not.toContainText("Works offline");
  const downloads = () => site.served.filter((file) => file.endsWith("/reader.wasm")).length;
  // A second download shows that the first was turned down.
  await expect.poll(() => comeBackTo(app).then(downloads)).toBeGreaterThan(1);
  await expect(status(app)).not.toContainText("Works offline");

  site.alter = whole;
  await expect.poll(() => comeBackTo(app).then(() => status(app).textContent())).toContain("Works offline");
  site.stop();
  await app.reload();
  await expectTheLabToWork(app);
});

test("a refused wake lock is asked for again on the next tap, and given back when the fight is left", async ({ app }) => {
  await app.page.addInitScript(() => {
    const screen = (window.screenLocks = { allowed: false, refused: 0, held: 0 });
    navigator.wakeLock.request = async () => {
      if (!screen.allowed) {
        screen.refused += 1;
        throw new DOMException("No tap came first.", "NotAllowedError");
      }
      screen.held += 1;
      return { released: false, release: async () => (screen.held -= 1) };
    };
  });
  const locks = (count) => app.page.evaluate((count) => window.screenLocks[count], count);
  await app.startFight({ Nupi: 1 });
  await expect.poll(() => locks("refused")).toBeGreaterThan(0);
  await app.page.evaluate(() => (window.screenLocks.allowed = true));
  await app.tap("Pass");
  await expect.poll(() => locks("held")).toBe(1);
  await app.tap("Undo");
  await app.follow("Sheets");
  await expect.poll(() => locks("held")).toBe(0);
});

test("a thousand taps of Attack and Undo leave the page's memory as it was", async ({ app }) => {
  test.slow();
  await app.open();
  await app.sample("D10");
  await app.startFight({ "Goblin tinker": 5, Hexer: 1 });
  const memoryAfter = (taps) =>
    app.page.evaluate(async ([build, taps]) => {
      const { memory } = await (await import(`./${build}/reckoner.js`)).default();
      for (let tap = 0; tap < taps; tap++) {
        const button = document.querySelector(`main button[aria-keyshortcuts='${tap % 2 ? "Control+Z" : "Alt+R"}']:enabled`);
        button.click();
        await new Promise((drawn) => setTimeout(drawn));
      }
      return memory.buffer.byteLength;
    }, [FIRST_BUILD, taps]);
  const settled = await memoryAfter(200);
  // Memory grows 64 KB at a time, and an unusually long attack may need a step or two.
  expect((await memoryAfter(1_000)) - settled).toBeLessThanOrEqual(128 * 1024);
});
