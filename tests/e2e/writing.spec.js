import { TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const HEBREW = "Sheet:\nMax HP = 20\nשריון = 5\nAttack:\nRoll = d6\nHit = Roll + attacker's שריון >= 5\nDamage = 2";

/** Runs in the page: where the first of each piece of an element's text is drawn, from the left. */
function placesOf(element, pieces) {
  const letters = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) letters.push(...walker.currentNode.data.split("").map((_, offset) => [walker.currentNode, offset]));
  let from = 0;
  return pieces.map((piece) => {
    from = element.textContent.indexOf(piece, from);
    const [[node, offset], range] = [letters[from], new Range()];
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    return range.getBoundingClientRect().left;
  });
}

async function expectLeftToRight(element, pieces) {
  const places = await element.evaluate(placesOf, pieces);
  expect(places).toEqual(places.toSorted((one, other) => one - other));
}

async function newCampaign(app, text) {
  await app.open("#/campaigns");
  await app.pick("System", "Write your own");
  await app.fill({ Rulebook: text });
  await app.tap("Create");
}

test.use(TABLET);

test("what follows a right-to-left name is not turned round, and the name itself is", async ({ app }) => {
  await newCampaign(app, HEBREW);
  const inOrder = ["ש", ">", "=", "5"];
  await app.open("#/rules");
  const statement = app.page.locator(".statement code", { hasText: "Hit" });
  await expectLeftToRight(statement, inOrder);
  const [first, last] = await statement.evaluate(placesOf, ["ש", "ן"]);
  expect(first).toBeGreaterThan(last);

  await app.open("#/workshop");
  await expectLeftToRight(app.page.locator(".code", { hasText: "Hit" }), inOrder);
  const end = await app.page.locator(".code", { hasText: "Hit" }).evaluate(placesOf, [">", "="]);
  const { y, height } = await app.page.locator(".code", { hasText: "Hit" }).boundingBox();
  await app.page.touchscreen.tap(end[1], y + height / 2);
  expect(await app.field("Rulebook").evaluate((box) => box.value.slice(box.selectionStart).split("\n")[0])).toBe("= 5");
});

test("notes in a right-to-left script keep their own order", async ({ app }) => {
  await app.open("#/sheets");
  await app.follow("Nupi 9/9 HP");
  await app.tap(/^Notes /);
  await app.fill({ Notes: "יש 5 חצים" });
  await app.tap("Done");
  const places = await app.page.locator(".noted b").evaluate(placesOf, ["י", "5", "ח"]);
  expect(places).toEqual(places.toSorted((one, other) => other - one));
});

test("a word from the workshop's bar lands at the cursor where only the document hears that it moved, as in Safari 17", async ({ app }) => {
  await app.page.addInitScript(() => {
    addEventListener("selectionchange", (event) => {
      if (event.target === document) return;
      event.stopImmediatePropagation();
      document.dispatchEvent(new Event("selectionchange"));
    }, true);
  });
  await newCampaign(app, "Sheet:\nMax HP = 20\nMight = 2\nAttack:\nBlow = d6\nDamage = 2");
  await app.open("#/workshop");
  const box = app.field("Rulebook");
  await box.fill("Sheet:\nMax HP = 20\nMight = 2\nAttack:\nBlow = d6 + \nDamage = 2 + ");
  // Dragging the cursor with a finger sends neither a click nor a key.
  await box.evaluate((area) => area.setSelectionRange(...Array(2).fill(area.value.indexOf("\nDamage"))));
  await expect(app.page.locator(".code-row.here")).toContainText("Blow =");
  await app.press(app.page.locator(".dock").getByRole("button", { name: /attacker's/ }).first());
  await expect(box).toHaveValue(/Blow = d6 \+ attacker's.*\nDamage = 2 \+ $/);
});
