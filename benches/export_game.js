// Sizes and times exported games, beside `serve` on the same saves.

import { copyFileSync, statSync } from "node:fs";
import { loadSave } from "../tests/browser/export_game_rig.js";
import { isAtTurn, press, settled } from "../tests/browser/rig.js";
import {
  measureLatency,
  openPage,
  printLatencyHeader,
  timeKey,
  watchForPaints,
} from "./latency.js";

const GAMES = [
  { game: "lamp", bot: "brawler" },
  { game: "tallow", bot: "brawler" },
];
const LEVELS = 4;
const OPENINGS = 5;

/** Has a bot play, and gives a save from just before each of its first descents, with its turn. */
function savesOnStairs(folder, game, bot) {
  const play = `run --mod m --game ${game} --seed 3 --bot ${bot}`;
  const lastTurn = folder.json(`${play} --turns 4000 --save ${game}-whole`).turn;
  const levelAt = (turn) => folder.json(`replay ${game}-whole --turn ${turn}`).level;
  const saves = [];
  let before = 0;
  while (saves.length < LEVELS) {
    const level = levelAt(before);
    let after = lastTurn;
    if (levelAt(after) === level) throw new Error(`the bot never left ${level}`);
    while (after - before > 1) {
      const middle = (before + after) >> 1;
      if (levelAt(middle) === level) before = middle;
      else after = middle;
    }
    const name = `${game}-${before}`;
    folder.json(`${play} --turns ${before} --save ${name}`);
    saves.push({ name, turn: before });
    before = after;
  }
  return saves;
}

/** Each opening is in a browser context of its own, so that nothing is cached. */
async function timeTitle(browser, url) {
  const times = [];
  for (let count = 0; count < OPENINGS; count++) {
    const page = await settled(await openPage(browser, url));
    times.push(await page.evaluate("performance.now()"));
    await page.close();
  }
  return times.sort((a, b) => a - b)[OPENINGS >> 1];
}

async function openExported(browser, folder, game, save) {
  const page = await settled(await openPage(browser, folder.url(`${game}-game.html`)));
  await loadSave(page, folder.path(save.name));
  await isAtTurn(page, save.turn);
  return press(page, "Escape");
}

async function openServed(browser, folder, _, save) {
  const copy = `${save.name}-served`;
  copyFileSync(folder.path(save.name), folder.path(copy));
  const server = await folder.serve(`--mod m --save ${copy}`);
  const page = await settled(await openPage(browser, server.address));
  page.serverStopped = new Promise((done) => page.on("close", () => done(server.stop("SIGINT"))));
  return press(page, "Escape");
}

async function timeSlowestLevel(open, saves) {
  const times = [];
  for (const save of saves) {
    const page = await open(save);
    await page.evaluate(watchForPaints);
    times.push(await timeKey(page, ">"));
    await page.close();
    await page.serverStopped;
  }
  return Math.max(...times);
}

export async function printGameExportTables(browser, folder) {
  const rows = [];
  printLatencyHeader();
  for (const { game, bot } of GAMES) {
    const saves = savesOnStairs(folder, game, bot);
    folder.json(`export --game ${game} --out ${game}-alone.html`);
    folder.json(`export --game ${game} --mod m --out ${game}-game.html`);
    const figures = [
      statSync(folder.path(`${game}-alone.html`)).size / 1000,
      await timeTitle(browser, folder.url(`${game}-alone.html`)),
    ];
    for (const [how, opener] of Object.entries({ exported: openExported, served: openServed })) {
      const open = (save) => opener(browser, folder, game, save);
      figures.push(await timeSlowestLevel(open, saves));
      const page = await open(saves.at(-1));
      await measureLatency(`\`${game}\`, ${how}, underground`, page, () => ".");
      await page.serverStopped;
    }
    rows.push(`| \`${game}\` | ${figures.map(Math.round).join(" | ")} |`);
  }
  console.log("\n| Game | Export, kB | To the title, ms | Slowest level, ms | The same, served |");
  console.log(`|---|---|---|---|---|\n${rows.join("\n")}`);
}
