import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs on PATH, if any is. */
function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** With no Chromium on PATH, Playwright uses the one that it downloaded. */
export const CHROMIUM = { executablePath: onPath("chromium", "google-chrome", "chromium-browser") };
export const FIREFOX = onPath("firefox-esr", "firefox");

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true };
export const TABLET_UPRIGHT = { viewport: { width: 820, height: 1180 }, hasTouch: true };
