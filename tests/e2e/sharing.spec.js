import { expect, test } from "./fixtures.js";

const PASTE_BOX = "Paste a link, or a whole message with one in it";

/** Copies what is in the dialog's first box. */
async function copy(app, button) {
  await app.page.context().grantPermissions(["clipboard-write", "clipboard-read"]);
  const text = await app.dialog.getByRole("textbox").first().inputValue();
  await app.tap(button);
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toBe(text);
}

async function openLinkDialog(app) {
  await app.tap("Share");
  await app.pick("Who is it for?", "The other side");
}

async function playableLink(app) {
  await openLinkDialog(app);
  await copy(app, "Copy link");
  return app.takeText("Link");
}

async function post(app, format) {
  await app.tap("Share");
  await app.pick("Format", format);
  await app.pick("The working", "In spoilers");
  await copy(app, "Copy");
  return app.takeText("Preview");
}

async function attack(app, times) {
  const logged = app.page.locator(".logged");
  for (let count = await logged.count(), last = count + times; count < last; count++) {
    await app.page.keyboard.press("Alt+r");
    await expect(logged).toHaveCount(count + 1);
  }
}

/** The D10 sample's four heroes against six Ogres. */
async function startFourAgainstSix(app) {
  await app.open();
  await app.sample("D10");
  await app.startFight({ Ogre: 6 });
}

test("two profiles play three turns of D10 by links alone, with a Last Stand that the defender chooses", async ({ app: gm, stranger: player }) => {
  await gm.open("#/sheets");
  await gm.sample("D10");
  await gm.follow("Knight 290/290 HP");
  await gm.tap("Edit");
  await gm.unfold("Pools:");
  await gm.fill({ "Max HP": 3000, HP: 900 });
  await gm.unfold("Standing orders");
  await gm.pick("Last Stand", "Ask");
  await gm.prepareFight({ Ogre: 1 });
  for (const hero of ["Rogue", "Mage", "Bard"]) await gm.tap(`One fewer ${hero}`);
  await gm.choose("Who starts", "The foes start");
  await gm.tap("Start the fight");

  await gm.tap("Attack Knight");
  expect(await post(gm, "Plain text")).toMatch(/Ogre attacks Knight\..*Dice: Ogre's Agility.*Waiting for Knight's choice: Last Stand\.$/s);
  await gm.tap("Send as a link");
  await copy(gm, "Copy link");
  const first = await gm.takeText("Link");
  await player.open(`${first}).`);
  await player.tap("Open it in D10 sample");
  await player.tap(/^Make a Last Stand/);
  await player.unfold("How:");
  await player.fill({ Narration: "For @everyone!" });
  await player.tap("Attack Ogre");
  const reply = await post(player, "Discord");
  expect(reply).toMatch(/^\*\*Round 1\*\*\nOgre hits Knight for .* \|\|Ogre pays 5 stamina/);
  expect(reply).toMatch(/· Last Stand, DEF \+\d+: \(Constitution 14 \+ die \d+\) − \(Strength 16 \+ die \d+\)/);
  expect(reply).toContain("> For @\u200beveryone!\nKnight hits Ogre");

  await gm.open(await playableLink(player));
  await expect(gm.main).toContainText("ahead of your copy, by 2 entries");
  await gm.tap("Bring it up to date");
  await gm.tap("Attack Knight");
  await player.open(await playableLink(gm));
  await player.tap("Bring it up to date");
  await player.tap(/^Take the blow/);
  const last = await post(player, "BBCode");
  expect(last).toMatch(/^\[b\]Round 2\[\/b\]\nOgre hits Knight.*Dice rolled.*\[\/spoiler\]\n\nHeroes: Knight.*Up next: Knight\.\[\/b\]$/s);
  expect(last).not.toContain("Last Stand");
  await expect(player.page.locator(".logged")).toHaveCount(4);

  await player.open(first);
  await expect(player.main).toContainText("behind your copy, by 3 entries");
  await gm.tap(/^Make a Last Stand/);
  await player.open(await playableLink(gm));
  await expect(player.main).toContainText("have gone different ways");
});

test("a round goes in one Discord message, is pasted into the app, and comes as a file to whoever lacks the fight", async ({ app: gm, stranger: player }) => {
  await startFourAgainstSix(gm);
  const first = await playableLink(gm);
  await gm.unfold("How:");
  await gm.fill({ Narration: Array.from({ length: 80 }, (_, index) => (index ** 3 * 7919).toString(36)).join(" ") });
  await attack(gm, 10);
  await openLinkDialog(gm);
  await gm.pick("Format", "Discord");
  const round = await gm.field("Link", gm.dialog).inputValue();
  expect(round.length).toBeLessThan(2000);
  await gm.pick("It carries", "The whole fight");
  await expect(gm.dialog).toContainText("This link is too long for Discord");
  const file = await gm.download(() => gm.tap("Save as a file"));

  await player.page.setViewportSize({ width: 360, height: 740 });
  await player.open("#/open");
  await player.fill({ [PASTE_BOX]: "No link today" });
  await expect(player.main).toContainText("There is no Reckoner link in that.");
  await player.fill({ [PASTE_BOX]: `Round 1 is done! <${round}> Your turn.` });
  await player.tap("Open the link");
  await expect(player.main).toContainText("ask for a link to the whole fight");
  await player.follow("Open another link or a file");
  await player.upload("Or choose a file", "fight-1.txt", file);
  await expect(player.main).toContainText("This fight is new here.");

  await player.open(first);
  await player.tap("Open it in D10 sample");
  await player.open(round);
  await expect(player.main).toContainText("ahead of your copy, by 10 entries");
  await player.tap("Bring it up to date");
  await expect(player.page.locator(".logged")).toHaveText(await gm.page.locator(".logged").allTextContents());
  await player.tap("Undo", player.page.locator(".toast"));
  await expect(player.page.locator(".logged")).toHaveCount(1);
});

test("only the messages that reach the clipboard are marked as posted", async ({ app }) => {
  await startFourAgainstSix(app);
  await attack(app, 16);
  await app.tap("Share");
  await app.pick("Format", "Discord");
  await app.pick("The working", "In spoilers");
  const previews = app.dialog.getByRole("textbox");
  await expect(app.button("Copy message 3")).toBeAttached();
  const [, second, third] = await previews.evaluateAll((boxes) => boxes.map((box) => box.value));
  await copy(app, "Copy message 1");
  await app.page.evaluate(() => { navigator.clipboard.writeText = () => Promise.reject(new Error("refused")); });
  await app.tap("Copy message 2");
  await app.tap("Copy message 3");
  await expect(previews.nth(2)).toBeFocused();
  await app.page.keyboard.press("Control+c");
  await app.tap("Close");

  await app.tap("Share");
  await app.pick("Format", "Discord");
  const left = (await previews.evaluateAll((boxes) => boxes.map((box) => box.value))).join("\n");
  expect(left).toContain(second.split("\n").find((line) => line.includes("||")));
  expect(left).not.toContain(third.split("\n").find((line) => line.includes("||")));
  expect(left).not.toContain("The fight begins");
});

test("a calculation and a lab set-up open the same for a stranger, and store nothing unasked", async ({ app, stranger }) => {
  await app.open();
  await app.sample("Golden Rule");
  await app.tap("Roll");
  await app.tap("Share");
  const link = await app.takeText("Link");
  expect(link.length).toBeLessThan(1000);
  await stranger.open();
  const before = await stranger.storage();
  await stranger.open(link);
  await expect(stranger.page.locator(".working")).toHaveText(await app.page.locator(".working").textContent());
  expect(await stranger.storage()).toEqual(before);
  await stranger.open(link.slice(0, -40));
  await expect(stranger.main).toContainText("This link was cut short.");

  await app.follow("Lab");
  await expect(app.main).toContainText("from 100,000 simulated fights");
  await app.tap("Share");
  await stranger.open(await app.takeText("Link"));
  await expect(stranger.main).toContainText("from 100,000 simulated fights");
  await expect(stranger.page.locator(".verdict")).toHaveText(await app.page.locator(".verdict").textContent());
});

test("a calculation link that was kept is found again, as it was left", async ({ app }) => {
  await app.open();
  await app.tap("Share");
  const link = await app.takeText("Link");
  const campaigns = app.field("Campaign").locator("option", { hasText: "from a link" });
  await app.open(link);
  await app.tap("Keep as a campaign");
  await app.tap("Swap");
  await app.reload();
  await expect(app.main).toContainText("You have opened this link before");
  await expect(campaigns).toHaveCount(1);
  await app.tap("Show what the link holds");
  await app.reload();
  await expect(app.main).not.toContainText("You have opened this link before");
});

test("a sheet link keeps an awkward name, and offers every campaign of its system", async ({ app }) => {
  const name = `<i>y [b] D'Arc "Ñ" 🐉`;
  await app.open("#/sheets");
  await app.follow("Nupi 9/9 HP");
  await app.tap("Edit");
  await app.field("Name").first().fill(name);
  await app.press(app.button("Share").last());
  const link = await app.takeText("Link");
  await app.open(link);
  await app.follow("Try it under the link's rules");
  await app.tap("Keep as a campaign");
  await app.open(link);
  await expect(app.main.getByRole("button", { name: /^Add to/ })).toHaveText(["Add to Xibalba sample, from a link", "Add to Xibalba sample"]);
  await app.tap("Add to Xibalba sample");
  await expect(app.page.getByRole("heading", { name })).toBeVisible();
  await expect(app.page.locator(".listed")).toHaveCount(9);
});

test("a players' link opens read-only", async ({ app, stranger }) => {
  await app.open();
  await app.startFight({ "Bone guard": 1 });
  await app.tap("Attack Bone guard");
  await app.tap("Share");
  await app.pick("Who is it for?", "Anyone");
  await stranger.open(await app.takeText("Link"));
  await expect(stranger.fighter("Bone guard")).toHaveText("Bone guard foe");
  await expect(stranger.main.getByRole("button")).toHaveCount(0);
});
