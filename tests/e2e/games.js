// Whole games to play in the browser.
import { readFile } from "node:fs/promises";

const ROSTERS = {
  saga: `Name,Side,Max HP,HP,Speed,Mind,Max MP,Element,Worn,Moves
Mina,hero,160,160,50,14,24,Holy,"Staff, Robe",Bonk; Smite; Cure; Raise; Potion
Lyra,hero,150,150,40,14,20,Plain,Staff,Bonk; Flame; Blizzard; Lullaby
Kite,hero,170,90,30,9,8,Plain,Dagger,Slash; Venom; War cry
Lich,foe,600,600,20,15,40,Dark,,Dark wave; Slash
Frost wolf,foe,160,160,10,10,0,Ice,,Slash`,
  heroic: `Name,Side,Level,Max HP,Armor,Agility,Wisdom,Max Slots,Moves
Wren,hero,3,40,13,14,16,3,Spark; Fireball; Hold; Quick word; Rouse
Bram,hero,3,50,16,10,10,0,Sword; Bow; Shield
Orc,foe,3,60,12,10,10,0,Sword
Owlbear,foe,5,90,14,10,10,0,Beak; Claws`,
};

export const rulebook = (name) => readFile(new URL(`../move-cases/${name}.txt`, import.meta.url), "utf8");

/** Makes a campaign of a built-in system, or of a rulebook's text, with the sheets of a CSV roster. */
export async function newCampaign(app, system, roster) {
  const isWritten = system.includes("\n");
  await app.open("#/campaigns");
  await app.pick("System", isWritten ? "Write your own" : system);
  if (isWritten) await app.fill({ Rulebook: system });
  await app.tap("Create");
  await app.tap("Import");
  await app.upload("Choose a file", "roster.csv", roster);
  await app.tap(/^Import \d/);
  await app.tap("Dismiss");
}

/** A campaign under saga.txt or heroic.txt. In the first, turns go in the order of the roster. */
export async function newGame(app, name) {
  await newCampaign(app, await rulebook(name), ROSTERS[name]);
}

/** How many times the screen is touched. */
export async function taps(app, steps) {
  await app.page.evaluate(() => {
    if (window.touches === undefined) addEventListener("touchstart", () => window.touches++, true);
    window.touches = 0;
  });
  await steps();
  return app.page.evaluate(() => window.touches);
}
