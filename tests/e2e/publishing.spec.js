import jsQR from "jsqr";
import { PHONE, TABLET } from "./browsers.js";
import { expect, test } from "./fixtures.js";

const HOUSE_RULE = `Rulebook: Grit
Based on: Golden Rule

Sheet:
Grit = 2
Reckless = no

Attack:
Damage = book + (if attacker's Reckless then attacker's Grit else 0)
`;

/** What a camera would read from a picture of the screen. */
async function scan(app) {
  await app.page.getByRole("img", { name: "QR code of the link" }).evaluate((code) => code.scrollIntoView({ block: "center" }));
  const picture = [...(await app.page.screenshot())];
  const { pixels, width, height } = await app.page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return { pixels: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")), width: image.width, height: image.height };
  }, picture);
  return jsQR(Uint8ClampedArray.from(Buffer.from(pixels, "base64")), width, height)?.data;
}

for (const [size, device] of Object.entries({ phone: { ...PHONE, deviceScaleFactor: 2 }, tablet: TABLET })) {
  test.describe(`on a ${size}`, () => {
    test.use({ ...device, colorScheme: "dark" });

    test("the QR code in a screenshot is the link, and opens the campaign", async ({ app, stranger }) => {
      await app.open("#/sheets");
      await app.sample("D10");
      await app.tap("Share");
      const scanned = await scan(app);
      expect(scanned).toBe(await app.field("Link", app.dialog).inputValue());
      await stranger.open(scanned);
      await expect(stranger.button("Play Knight")).toBeVisible();

      const noise = Array.from({ length: 700 }, (_, index) => (index ** 3 * 7919).toString(36)).join(" ");
      await app.fill({ "A note for the players": noise }, app.dialog);
      await expect(app.dialog).toContainText("It is too long for a QR code.");
    });
  });
}

test("every Share button opens one dialog, which asks who it is for", async ({ app }) => {
  const recipients = app.dialog.getByRole("group", { name: "Who is it for?" });
  await app.open();
  const opensOn = { calculator: "Anyone", sheets: "The players", lab: "Anyone", workshop: "Another GM" };
  for (const [screen, recipient] of Object.entries(opensOn)) {
    await app.open(`#/${screen}`);
    await app.tap("Share");
    await expect(recipients.locator("label")).toHaveText(["The players", "Another GM", "Anyone"]);
    await expect(recipients.getByRole("radio", { name: recipient })).toBeChecked();
    await app.tap("Close");
  }
  await app.startFight({ Nupi: 1 });
  await app.tap("Share");
  await expect(recipients.locator("label")).toHaveText(["The players", "The other side", "Another GM", "Anyone"]);
  await app.pick("Format", "Reddit");
  await expect(app.dialog).toContainText("Reddit's Markdown editor");
  await app.pick("Who is it for?", "Another GM");
  await app.pick("What to send", "Everything");
  expect(JSON.parse(await app.download(() => app.tap("Save as a file"))).format).toBe("reckoner-backup");
});

test("a published calculator opens alone, under its author's title, with the house rule's fields in view", async ({ app: author, stranger: reader }) => {
  await author.open("#/open");
  await author.upload("Or choose a file", "grit.txt", HOUSE_RULE);
  await author.tap("Start a campaign with it");
  await author.tap("Share");
  await author.pick("Who is it for?", "Anyone");
  await author.fill({ Title: "Grit & glory", "A note above it": "Tick Reckless, and see." }, author.dialog);
  await author.press(author.field("Reaver", author.dialog));
  const link = await author.takeText("Link");
  await author.reload();
  await author.tap("Share");
  await author.pick("Who is it for?", "Anyone");
  expect(await author.takeText("Link")).toBe(link);

  await reader.page.setViewportSize(PHONE.viewport);
  await reader.open(link);
  await expect(reader.page.getByRole("heading", { level: 1 })).toHaveText("Grit & glory");
  await expect(reader.main).toContainText("Tick Reckless, and see.");
  await expect(reader.main).not.toContainText(/Based on|campaign/i, { useInnerText: true });
  await expect(reader.page.getByRole("navigation")).toHaveCount(0);
  await expect(reader.field("Defender").locator("option")).toHaveCount(4);

  const [attacker, odds] = [reader.page.locator(".paper.attacker"), reader.page.locator(".answer .stats")];
  await expect(odds).toContainText(/to defeat in/);
  const before = await odds.textContent();
  await reader.fill({ Grit: 9 }, attacker);
  await reader.press(reader.field("Reckless", attacker));
  await expect(odds).not.toHaveText(before);
  await reader.reload();
  await expect(reader.field("Grit", attacker)).toHaveValue("9");
  await reader.tap("Start again");
  await expect(odds).toHaveText(before);
});
