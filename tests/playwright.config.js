import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./e2e/browsers.js";

export default defineConfig({
  testDir: "e2e",
  outputDir: "../target/e2e",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: CHROMIUM, actionTimeout: 20_000, screenshot: "only-on-failure" },
});
