// How long an author waits for the figures of an edit, in each starter and in whole games.
import { newCampaign, rulebook } from "../e2e/games.js";
import { inFreshProfile, median } from "./measuring.js";

/**
 * Runs in the page. Each edit makes a text that has not been seen, and another Damage. It gives the milliseconds until
 * the line's figure and the attack's odds are laid out, and until the duel is too.
 */
async function timeEdits(area) {
  const [bench, starter, times] = [area.closest(".bench"), area.value, []];
  const shown = () => [
    [...bench.querySelectorAll(".code-row")].findLast((row) => row.textContent.startsWith("Damage =")).lastElementChild.textContent,
    bench.querySelectorAll(".score .now")[1].textContent,
  ];
  const until = (isDone) => new Promise((done) => {
    const watcher = new MutationObserver(() => isDone() && done(watcher.disconnect()));
    watcher.observe(bench, { subtree: true, childList: true, characterData: true, attributes: true });
    if (isDone()) done(watcher.disconnect());
  });
  for (let edit = 0; edit < 11; edit++) {
    await new Promise((settled) => setTimeout(settled, 500));
    const [before, start] = [shown(), performance.now()];
    const lap = () => bench.getBoundingClientRect() && performance.now() - start;
    area.value = `${starter.replace(/^Damage = /m, edit % 2 ? "$&" : "$&2 + ")}# Edit ${edit}`;
    area.dispatchEvent(new Event("input", { bubbles: true }));
    await until(() => shown().every((figure, place) => figure !== before[place]));
    const figures = lap();
    await until(() => !bench.querySelector(".scores.awaited"));
    times.push({ figures, duel: lap() });
  }
  return times;
}

/**
 * Runs in the page. Each edit changes the Damage of every move. It gives the milliseconds until that line's figure, the
 * attack's odds and the figures of every move that does damage are laid out.
 */
async function timeEditsOfMoves(area) {
  const [bench, game, times] = [area.closest(".bench"), area.value, []];
  const rows = () => [...bench.querySelectorAll(".code-row")];
  const figure = (row) => row.lastElementChild.textContent;
  const moves = rows().filter((row) => /% · [1-9]/.test(figure(row)));
  if (moves.length < 7) throw new Error("The moves have no figures.");
  const shown = () => [
    figure(rows().findLast((row) => row.firstElementChild.textContent.startsWith("Damage ="))),
    bench.querySelectorAll(".score .now")[1].textContent,
    ...moves.map(figure),
  ];
  for (let edit = 0; edit < 11; edit++) {
    do await new Promise((settled) => setTimeout(settled, 500));
    while (bench.querySelector(".scores.awaited"));
    const before = shown();
    const start = performance.now();
    area.value = `${game.replace(/^Damage = /m, edit % 2 ? "$&" : "$&2 + ")}# Edit ${edit}`;
    area.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => {
      const isDone = () => shown().every((now, place) => now !== before[place] && now !== "…");
      const watcher = new MutationObserver(() => isDone() && done(watcher.disconnect()));
      watcher.observe(bench, { subtree: true, childList: true, characterData: true });
    });
    times.push(bench.getBoundingClientRect() && performance.now() - start);
  }
  return times;
}

/** The saga, with spells added until its list has 200 moves. */
function withManyMoves(saga) {
  const elements = ["Plain", "Fire", "Ice", "Holy", "Dark"];
  const spell = (_, place) => `Spell ${place + 1} | | | ${5 + (place % 30)} | ${70 + (place % 26)} | ${place % 13} | yes | ${elements[place % 5]}\n`;
  return saga.replace(/^War cry .*\n/m, (last) => last + Array.from({ length: 187 }, spell).join(""));
}

async function inWholeGames(app) {
  const saga = await rulebook("saga");
  const results = {};
  for (const [key, text] of [["workshop_saga_ms", saga], ["workshop_200_moves_ms", withManyMoves(saga)]]) {
    await newCampaign(app, text, "Name,Side,Max HP,Moves\nLyra,hero,150,Slash; Flame; Cure\nLich,foe,200,Slash; Dark wave");
    await app.open("#/workshop");
    await app.page.locator(".beside", { hasText: "/MP" }).first().waitFor();
    await app.page.locator(".beside", { hasText: "…" }).first().waitFor({ state: "detached" });
    results[key] = median(await app.field("Rulebook").evaluate(timeEditsOfMoves));
  }
  return results;
}

export function editToFigures(browser, site) {
  return inFreshProfile(browser, site, 2, async (app) => {
    await app.open("#/starters");
    const results = {};
    for (const starter of await app.page.locator(".starters h3").allTextContents()) {
      await app.open("#/starters");
      await app.tap("New campaign", app.page.getByRole("group", { name: starter }));
      await app.page.locator(".beside[data-row]").first().waitFor();
      await app.page.locator(".scores:not(.awaited)").waitFor();
      const [times, key] = [await app.field("Rulebook").evaluate(timeEdits), starter.toLowerCase().replaceAll(/\W+/g, "_")];
      results[`workshop_${key}_figures_ms`] = median(times.map(({ figures }) => figures));
      results[`workshop_${key}_duel_ms`] = median(times.map(({ duel }) => duel));
    }
    return { ...results, ...(await inWholeGames(app)) };
  });
}
