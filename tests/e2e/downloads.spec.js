import { stat } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, test } from "./fixtures.js";
import { cutShort, DIST, MODULES, whole } from "./server.js";

const SECOND_FILE = "/later-links.wasm";

const splash = (app) => app.page.locator("#loading");
const splashSays = (app, words) => expect(splash(app).getByText(words)).toBeVisible();

/** Has the host send a file's first bytes and then nothing, until more is asked for. */
function holdBack(site, name) {
  const held = {};
  site.alter = (file, body) => {
    if (!file.endsWith(name)) return body;
    const stream = new PassThrough();
    let sent = 0;
    held.sendMore = () => stream.write(body.subarray(sent, (sent += 20_000)));
    held.finish = () => stream.end(body.subarray(sent));
    held.sendMore();
    return stream;
  };
  return held;
}

/** Lets what was sent arrive, and then moves the page's clock on. */
async function passSeconds(app, held, seconds) {
  await expect.poll(() => held.finish).toBeDefined();
  await app.page.waitForTimeout(1_000);
  await app.page.clock.fastForward(seconds * 1_000);
}

async function writeARulebook(app) {
  await app.open("#/starters");
  await app.tap("New campaign", app.page.getByRole("group", { name: "Bare minimum" }));
  await app.field("Rulebook").waitFor();
}

/** As if the files had never been downloaded. */
const emptyCaches = (app) => app.page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));

async function bytesOf(files) {
  const sizes = await Promise.all(files.map(async (file) => (await stat(join(DIST, file))).size));
  return sizes.reduce((sum, size) => sum + size, 0);
}

test.describe("a first visit by link", () => {
  /** Opens a link, uses a worker, and gives the files that were sent for all that and for offline use. */
  async function filesSent(sender, stranger, site) {
    await sender.open();
    await expect(sender.page.locator(".saved")).toContainText("Works offline");
    await sender.tap("Share");
    const link = await sender.takeText("Link");
    await sender.page.close();
    site.served.length = 0;
    const held = holdBack(site, SECOND_FILE);
    await stranger.open(link);
    // The service worker has time to start, and must leave the line to the file that the link is waiting for.
    await stranger.page.waitForTimeout(2_000);
    expect(site.served.filter((file) => /\/(later\.|worker|reader)/.test(file))).toEqual([]);
    held.finish();
    await stranger.sample("D10");
    await stranger.follow("Lab");
    await expect(stranger.page.locator(".verdict")).toContainText("The heroes win");
    await expect(stranger.page.locator(".saved")).toContainText("Works offline");
    return site.served;
  }

  test("downloads no byte twice", async ({ app, stranger, site }) => {
    site.revalidates = true;
    const files = await filesSent(app, stranger, site);
    const [sent, needed] = [await bytesOf(files), await bytesOf([...new Set(files)])];
    console.log(`A first visit by link is sent ${sent} bytes, of files that hold ${needed}.`);
    expect(sent, files.join(" ")).toBe(needed);
  });

  test("downloads no WebAssembly twice, even from a host that cannot say that a file is unchanged", async ({ app, stranger, site }) => {
    const modules = (await filesSent(app, stranger, site)).filter((file) => file.endsWith(".wasm"));
    expect(modules.sort()).toEqual(MODULES.toSorted());
  });

  test("downloads the first file once, though the page is slower than the service worker to open the cache", async ({ app, site }) => {
    await app.page.addInitScript(() => {
      const open = caches.open.bind(caches);
      caches.open = (name) => new Promise((done) => setTimeout(done, 3_000)).then(() => open(name));
    });
    await app.open();
    await expect(app.page.locator(".saved")).toContainText("Works offline");
    expect(site.served.filter((file) => file.endsWith("reckoner_bg.wasm"))).toHaveLength(1);
  });
});

test.describe("with no service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("a second file that is cut short is reported, and loads on another try", async ({ app, site, faults }) => {
    site.alter = cutShort(SECOND_FILE);
    await app.open();
    await app.tap("Share");
    await expect(app.page.locator(".toast")).toContainText("could not be loaded");
    await app.follow("Sheets");
    await expect(app.main.getByRole("alert")).toContainText("could not be loaded");
    site.alter = whole;
    await app.tap("Try again");
    await expect(app.button("New hero")).toBeVisible();
    expect(faults.splice(0)).toEqual([expect.stringContaining("cut short"), expect.stringContaining("cut short")]);
  });

  test("a second file that is slow brings a way out, and is waited for while bytes arrive", async ({ app, site }) => {
    const held = holdBack(site, SECOND_FILE);
    await app.page.clock.install();
    await app.open();
    await app.follow("Sheets");
    await expect(app.main).toContainText("Loading this screen…");
    for (let pause = 0; pause < 3; pause++) {
      await passSeconds(app, held, 10);
      await expect(app.button("Reload", app.main)).toBeVisible();
      held.sendMore();
    }
    held.finish();
    await expect(app.button("New hero")).toBeVisible();
  });

  test("a campaign whose rules are cut short or stall says so, and waits unseen and unchanged for another try", async ({ app, site, faults }) => {
    await writeARulebook(app);
    await app.follow("Sheets");
    const stored = await app.storage();
    await emptyCaches(app);
    site.alter = cutShort(SECOND_FILE);
    await app.page.clock.install();
    await app.page.reload();
    await splashSays(app, "could not be loaded");
    await expect(app.main).toBeHidden();

    const held = holdBack(site, SECOND_FILE);
    await app.button("Try again").click();
    await splashSays(app, "Loading the part of Reckoner");
    await passSeconds(app, held, 10);
    await splashSays(app, "Still downloading");
    await expect(splash(app).getByText("JavaScript")).toBeHidden();
    await passSeconds(app, held, 10);
    await splashSays(app, "could not be loaded");
    expect(await app.storage()).toEqual(stored);

    site.alter = whole;
    await app.button("Try again").click();
    await expect(app.button("Export")).toBeVisible();
    await expect(splash(app)).toBeHidden();
    expect(faults.splice(0)).toEqual([expect.stringContaining("cut short"), expect.stringContaining("stalled")]);
  });

  test("an open tab that cannot load the rules that another tab stores waits too", async ({ app, otherTab, site, faults }) => {
    await app.open();
    await otherTab.open("#/starters");
    await otherTab.page.getByRole("group", { name: "Bare minimum" }).waitFor();
    await emptyCaches(app);
    site.alter = cutShort(SECOND_FILE);
    await writeARulebook(otherTab);
    await splashSays(app, "could not be loaded");
    await expect(app.main).toBeHidden();
    site.alter = whole;
    await app.tap("Try again");
    const campaigns = await otherTab.field("Campaign").locator("option").allTextContents();
    await expect(app.field("Campaign").locator("option")).toHaveText(campaigns);
    await expect(app.button("Roll")).toBeVisible();
    faults.length = 0;
  });

  test("a worker that is cut short is reported", async ({ app, site }) => {
    site.alter = cutShort("/worker.wasm");
    await app.open("#/lab");
    await expect(app.main).toContainText("could not be loaded");
  });

  for (const file of ["worker.wasm", "worker.js"]) {
    test(`a ${file} that stalls is reported, and no longer said to be simulating`, async ({ app, site }) => {
      const held = holdBack(site, `/${file}`);
      await app.page.clock.install();
      await app.open("#/lab");
      await expect(app.main).toContainText("Simulating");
      await passSeconds(app, held, 20);
      await expect(app.main).toContainText("could not be loaded");
      await expect(app.main).not.toContainText("Simulating");
    });
  }
});
