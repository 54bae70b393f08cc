import { test as base, expect } from "@playwright/test";
import { App } from "./app.js";
import { serve } from "./server.js";

export { expect };

/** Every test gets a server of its own, and fails on any console error or any request to another origin. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.stop();
  },

  faults: async ({ site }, use) => {
    const faults = [];
    faults.watch = (context) => {
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => request.url().includes(new URL(site.url).origin) || faults.push(request.url()));
    };
    await use(faults);
    expect([...faults]).toEqual([]);
  },

  app: async ({ page, context, site, faults, hasTouch }, use) => {
    faults.watch(context);
    await use(new App(page, site.url, hasTouch));
  },

  /** Someone else, in a browser profile that has never seen the app. */
  stranger: async ({ browser, site, faults }, use) => {
    const context = await browser.newContext();
    faults.watch(context);
    await use(new App(await context.newPage(), site.url, false));
    await context.close();
  },

  /** A second tab of the first profile. */
  otherTab: async ({ app, context }, use) => use(new App(await context.newPage(), app.url, false)),
});
