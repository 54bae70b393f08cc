import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { DIST, FILES } from "./server.js";

test.use({ serviceWorkers: "block" });

async function gzippedSize(what, files) {
  const contents = await Promise.all(files.map((file) => readFile(join(DIST, file))));
  const size = contents.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  console.log(`Gzipped, ${what} is ${size} bytes.`);
  return size;
}

/** Has the host never send the WebAssembly files that a screen must do without, and gives a list of what it does send. */
function sendOnly(site, part) {
  const isSent = (file) => !file.endsWith(".wasm") || part.test(file);
  site.alter = (file, body) => (isSent(file) ? body : new PassThrough());
  return () => [...new Set(site.served)].filter(isSent);
}

test("a first visit loads at most 550 KB gzipped, to its first odds and its first roll", async ({ app, site }) => {
  const sent = sendOnly(site, /reckoner_bg/);
  await app.open();
  await expect(app.main).toContainText("83.3% to hurt");
  await app.tap("Roll");
  await expect(app.page.locator(".working")).toBeVisible();
  expect(await gzippedSize("a first visit", sent())).toBeLessThan(550_000);
});

test("arriving by link loads at most 1,200 KB gzipped, to a usable screen", async ({ app, site }) => {
  const [calculation] = (await readFile(new URL("../samples/links-v3.txt", import.meta.url), "utf8")).split("\n");
  const sent = sendOnly(site, /reckoner_bg|links/);
  await app.open(`#/open/${calculation}`);
  await expect(app.page.locator(".working")).toBeVisible();
  expect(await gzippedSize("arriving by link", sent())).toBeLessThan(1_200_000);
});

test("the whole app is at most 2,100 KB gzipped", async () => {
  expect(await gzippedSize("the whole app", FILES)).toBeLessThan(2_100_000);
});
