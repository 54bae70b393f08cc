import { readFile } from "node:fs/promises";
import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";
import { newGame } from "./games.js";

const ROUTES = [
  "calculator", "sheets", "fight", "workshop", "fight", "fight", "fights", "lab/forecast", "lab/matchups", "lab/sweep", "lab/fair", "rules",
  "workshop", "sheets/party", "lab/tactics", "campaigns",
];
const BURST = 60;
// A longer run: TAPS=6000 TAP_SEED=2 ./run test
const TAPS = Number(process.env.TAPS ?? BURST * ROUTES.length);
const SEED = Number(process.env.TAP_SEED ?? 1);

/** Runs in the page: uses controls picked by a seeded generator, as fast as the page will take it, and lists what went wrong. */
async function tapAtRandom({ seed, taps, shunned = "Print" }) {
  const texts = ["", "0", "1", "3", "12", "-4", "+3", "999", "9999", "1000000", "abc", "2.5", "fire 3", "2d10 (8, 3) = 11", "[b]🐉", "x".repeat(300)];
  const pick = (items) => items[((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % items.length];
  const drawn = () => new Promise((next) => setTimeout(next));
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const sheetsAndFights = () => Object.keys(localStorage).filter((key) => /^reckoner:[^:]+:(sheet|fight):/.test(key));
  const saved = () => JSON.stringify([location.hash, sheetsAndFights().sort().map((key) => localStorage[key])]);
  const found = { faults: [], doubleTaps: 0 };

  /** Gives the control that the finger met, and whether the page let the tap through. */
  function touch(place) {
    const target = document.elementFromPoint(place.clientX, place.clientY) ?? document.body;
    target.dispatchEvent(new PointerEvent("pointerdown", place));
    return { target, counted: target.dispatchEvent(new MouseEvent("click", place)) };
  }

  async function doubleTap(control) {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true, cancelable: true };
    if (!control.contains(document.elementFromPoint(place.clientX, place.clientY)) || !touch(place).counted) return;
    const [name, repeats] = [nameOf(control), control.matches("[data-repeats]")];
    await drawn();
    const before = saved();
    const { target, counted } = touch(place);
    found.doubleTaps++;
    const metAControl = target.closest("button:enabled, a, summary, label, input");
    if (!repeats && (saved() !== before || (counted && metAControl))) found.faults.push(`the second tap on ${name} counted`);
  }

  function press(control) {
    const holder = [...document.querySelectorAll("[aria-invalid=true]")].find((box) => box.closest("form, dialog, .screen")?.contains(control));
    const before = saved();
    control.click();
    if (holder && control.matches("button.primary") && saved() !== before) found.faults.push(`${nameOf(control)} acted beside a box in error`);
  }

  /** A rulebook is edited in one place, so that it stays near enough to right to be put to use. */
  function typeInto(area) {
    const { index, 0: old } = pick([...area.value.matchAll(/\d+|\S+|\n/g)]);
    area.focus();
    area.setRangeText(pick([...texts, "2", "d6", "2d8", "\n", `${old} + 1`, `${old} / 0`]), index, index + old.length, "end");
  }

  function enter(control) {
    if (control.matches("select")) control.selectedIndex = pick([...control.options]).index;
    else if (control.matches("textarea") && control.value.length > 100) typeInto(control);
    else control.value = pick(texts);
    for (const event of ["beforeinput", "input", "change"]) control.dispatchEvent(new Event(event, { bubbles: true }));
  }

  /** Whatever has gone must have an Undo that returns it. Deleting a whole campaign is asked about first. */
  async function bringBack(name, before) {
    const gone = () => before.filter((key) => !(key in localStorage) && `reckoner:${key.split(":")[1]}:campaign` in localStorage);
    if (gone().length === 0) return;
    [...document.querySelectorAll(".toast button")].find((button) => button.textContent === "Undo")?.click();
    await drawn();
    if (gone().length > 0) found.faults.push(`no Undo brought back ${gone()} after ${name}`);
  }

  for (let tap = 0; tap < taps; tap++) {
    const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const all = [...scope.querySelectorAll("button:enabled, summary, select:has(option), textarea, input:not([type=file]), a:not([target])")];
    const controls = all.filter((control) => !new RegExp(`^(${shunned})$`).test(nameOf(control)) && (!control.matches(".step") || pick([true, false, false, false])));
    const weighty = controls.filter((control) => control.matches(".primary, .danger, .prompt button"));
    const control = pick([...controls, ...weighty, ...weighty, ...weighty]);
    if (!control) continue;
    const [name, before] = [nameOf(control), sheetsAndFights()];
    if (control.matches("select, textarea, input[type=text]")) enter(control);
    else if (pick([true, false, false])) await doubleTap(control);
    else press(control);
    await drawn();

    if (!/^(Undo|Redo)/.test(name)) await bringBack(name, before);
  }
  return found;
}

test.use({ ...TABLET, acceptDownloads: false });

test("random taps, double taps and reloads do one thing each, lose nothing, and cause no panic", async ({ app }) => {
  test.setTimeout(120_000 + TAPS * 200);
  await app.open();
  for (const [system, foe] of [["Golden Rule", "Reaver"], ["Xibalba", "Cave bat"], ["D10", "Ogre"]]) {
    await app.sample(system);
    await app.startFight({ [foe]: 3 });
  }
  for (const starter of ["Bare minimum", "Mana and poison"]) {
    await app.open("#/starters");
    await app.tap("New campaign", app.page.getByRole("group", { name: starter }));
    await app.open("#/fights");
    await app.tap("New fight");
    await app.press(app.button(/^Add /).last());
    await app.tap("Start the fight");
  }
  expect(Object.keys(await app.storage()).filter((key) => /^reckoner:[^:]+:fight:/.test(key))).toHaveLength(5);
  let doubleTaps = 0;
  for (let burst = 0; burst * BURST < TAPS; burst++) {
    await app.open(`#/${ROUTES[burst % ROUTES.length]}`);
    const found = await app.page.evaluate(tapAtRandom, { seed: SEED * 100_003 + burst * 7919, taps: BURST });
    expect(found.faults).toEqual([]);
    doubleTaps += found.doubleTaps;
    await expect(app.page.locator("#failure-cause")).toHaveText("");
    await app.open("#/campaigns");
    await app.reload();
    await expect(app.main).not.toContainText("set aside");
    const campaigns = app.field("Campaign");
    await campaigns.selectOption({ index: (burst + SEED) % (await campaigns.locator("option").count()) });
  }
  expect(doubleTaps).toBeGreaterThan(TAPS / 30);
});

test("random taps on a player's page, a sent move and a published calculator cause no panic", async ({ app, stranger: gm }) => {
  test.setTimeout(120_000 + TAPS * 200);
  await gm.open();
  await gm.sample("D10");
  await gm.startFight({ Ogre: 2 });
  await gm.tap("Share");
  await gm.pick("What to send", "The campaign");
  await gm.press(gm.field("Ogre", gm.dialog));
  const campaign = await gm.field("Link", gm.dialog).inputValue();
  await gm.pick("Who is it for?", "Anyone");
  await gm.pick("What to send", "Publish a calculator");
  const calculator = await gm.takeText("Link");
  await app.open(campaign);
  await app.tap("Play Knight");
  const page = app.page.url();
  await app.tap(/^Send: /);
  const move = await app.takeText("Link");

  const visits = [[app, page], [gm, move], [app, page], [app, calculator]];
  for (let burst = 0; burst * BURST < TAPS / 2; burst++) {
    const [visitor, address] = visits[burst % visits.length];
    await visitor.open(address);
    const found = await visitor.page.evaluate(tapAtRandom, { seed: SEED * 100_003 + burst * 7919, taps: BURST });
    expect(found.faults).toEqual([]);
    await expect(visitor.page.locator("#failure-cause")).toHaveText("");
    await app.open(campaign);
  }
});

test("random taps on a whole game's sheets and move forms cause no panic", async ({ app }) => {
  test.setTimeout(120_000 + TAPS * 200);
  await app.open("#/open");
  await app.upload("Or choose a file", "saga.txt", await readFile(new URL("../move-cases/saga.txt", import.meta.url)));
  await app.tap("Start a campaign with it");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", 'Name,Side,Moves\nMina,hero,"Cure, Raise, Venom, Potion"\nLich,foe,"Dark wave, Lullaby"');
  await app.tap("Import 2 sheets");

  const openASheet = async () => {
    await app.open("#/sheets");
    await app.press(app.page.locator(".listed").first());
  };
  const starts = [openASheet, () => openASheet().then(() => app.tap("Edit"))];
  for (let burst = 0; burst * BURST < TAPS / 2; burst++) {
    await starts[burst % starts.length]();
    const found = await app.page.evaluate(tapAtRandom, { seed: SEED * 100_003 + burst * 7919, taps: BURST });
    expect(found.faults).toEqual([]);
    await expect(app.page.locator("#failure-cause")).toHaveText("");
    await app.open("#/campaigns");
    await app.reload();
  }
});

const LEAVING = "All fights|Player view|End the fight now|Finish.*|Change this rule";

for (const [game, foes] of Object.entries({ saga: { Lich: 1, "Frost wolf": 2 }, heroic: { Orc: 3, Owlbear: 2 } })) {
  test(`random taps on the turns of ${game}.txt do one thing each and cause no panic`, async ({ app }) => {
    test.setTimeout(120_000 + TAPS * 200);
    await newGame(app, game);
    await app.startFight(foes);
    const fight = app.page.url();
    for (let burst = 0; burst * BURST < TAPS / 3; burst++) {
      await app.open(fight);
      const found = await app.page.evaluate(tapAtRandom, { seed: SEED * 100_003 + burst * 7919, taps: BURST, shunned: LEAVING });
      expect(found.faults).toEqual([]);
      await expect(app.page.locator("#failure-cause")).toHaveText("");
      await app.open("#/campaigns");
      await app.reload();
      await expect(app.main).not.toContainText("set aside");
    }
  });
}
