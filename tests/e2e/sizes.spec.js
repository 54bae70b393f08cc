import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { DIST, FILES } from "./server.js";

test.use({ serviceWorkers: "block" });

async function gzippedSize(what, files) {
  const contents = await Promise.all([...new Set(files)].map((file) => readFile(join(DIST, file))));
  const size = contents.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  console.log(`Gzipped, ${what} is ${size} bytes.`);
  return size;
}

test("a first visit loads at most 550 KB gzipped, to its first odds", async ({ app, site }) => {
  await app.open();
  await app.tap("Roll");
  await expect(app.page.locator(".duel")).toContainText("strikes first");
  expect(await gzippedSize("a first visit", site.served)).toBeLessThan(550_000);
});

test("arriving by link loads at most 1,200 KB gzipped, to a usable screen", async ({ app, site }) => {
  const [calculation] = (await readFile(new URL("../samples/links-v3.txt", import.meta.url), "utf8")).split("\n");
  // The screen must not wait for a worker, so that file never arrives.
  const isWithheld = (file) => file.endsWith("/worker.wasm");
  site.alter = (file, body) => (isWithheld(file) ? new PassThrough() : body);
  await app.open(`#/open/${calculation}`);
  await expect(app.page.locator(".working")).toBeVisible();
  expect(await gzippedSize("arriving by link", site.served.filter((file) => !isWithheld(file)))).toBeLessThan(1_200_000);
});

test("the whole app is at most 2,100 KB gzipped", async () => {
  expect(await gzippedSize("the whole app", FILES)).toBeLessThan(2_100_000);
});
