import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { expect } from "./fixtures.js";

const AXE = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

function layoutFaults() {
  const controls = document.querySelectorAll("button, a.button, nav a, summary, select, input[type=text], input[type=radio]");
  const small = [...controls].filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 43.9;
  });
  const sideways = document.documentElement.scrollWidth > document.documentElement.clientWidth;
  return [...small.map((control) => `under 44 px: ${control.outerHTML.slice(0, 120)}`), ...(sideways ? ["scrolls sideways"] : [])];
}

export async function axeFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  // A figure that is being worked out afresh is dimmed on purpose for that moment.
  const { violations } = await page.evaluate(() => window.axe.run({ exclude: [".outdated"] }, { preload: false, rules: { "target-size": { enabled: true } } }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`));
}

/** What is on the screen passes axe in light and dark, fits, and has no small button. The page should have reduced motion. */
export async function expectInReach(app, screen) {
  await app.page.locator("main h1").waitFor({ state: "attached" });
  // axe takes a control that has scrolled half under the header for a small one.
  await app.page.evaluate(() => scrollTo(0, 0));
  for (const colorScheme of ["dark", "light"]) {
    await app.page.emulateMedia({ colorScheme });
    await expect(app.page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    expect.soft(await axeFaults(app.page), `${screen}, ${colorScheme}`).toEqual([]);
  }
  expect.soft(await app.page.evaluate(layoutFaults), screen).toEqual([]);
}
