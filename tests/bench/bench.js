// Measures the release build in Chromium beside the baselines. docs/internals/performance.md explains each figure.
import { mkdir, writeFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "../e2e/browsers.js";
import { serve } from "../e2e/server.js";
import { advice } from "./advice.js";
import { sagaInTheLab } from "./balancing.js";
import { exactOdds, scaling } from "./engine.js";
import { forecasts } from "./forecasts.js";
import { editToOdds, firstScreen, longFightTap } from "./interface.js";
import { gameAtTheLimits, otherGames, saga } from "./moves.js";
import { rulebookAtTheLimits, rulebookOdds, rulebookSimulation } from "./rulebooks.js";
import { simulation } from "./simulation.js";
import { editToFigures } from "./workshop.js";

const MEASURES = [exactOdds, simulation, forecasts, saga, sagaInTheLab, otherGames, scaling, rulebookOdds, rulebookSimulation, rulebookAtTheLimits, gameAtTheLimits, editToOdds, editToFigures, firstScreen, longFightTap, advice];
// `./run bench simulation scaling` takes only those.
const wanted = process.argv.slice(2);

const site = await serve();
const browser = await chromium.launch(CHROMIUM);
const figures = {};
try {
  for (const measure of MEASURES.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
    console.log(`Measuring ${measure.name}…`);
    Object.assign(figures, await measure(browser, site));
  }
} finally {
  await browser.close();
  site.stop();
}

const rounded = Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toPrecision(3))]));
console.table(rounded);
const target = new URL("../../target/", import.meta.url);
await mkdir(target, { recursive: true });
await writeFile(new URL("bench.json", target), `${JSON.stringify(rounded, null, 2)}\n`);
