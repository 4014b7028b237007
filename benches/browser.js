// Times a key press in the page, beside a page that only changes one letter, and sizes exports.
//
// Run `cargo xtask page && cargo build --release && npm run bench`, with Chromium on PATH.

import { statSync } from "node:fs";
import { Folder, isAtTurn, launch, manifest, press, settled } from "../tests/browser/rig.js";
import { printGameExportTables } from "./export_game.js";
import { measureLatency, openPage, printLatencyHeader } from "./latency.js";

const EXPORTED_TURNS = 5000;

/** Each `keyAt` gives the key to press after so many others. */
const LATENCY_CASES = [
  { title: "`classic`, waiting among enemies", game: "classic", keyAt: () => "." },
  {
    title: "`lamp`, walking on the island",
    game: "lamp",
    keyAt: (count) => (count % 12 < 6 ? "d" : "a"),
  },
  { title: "A lit field that scrolls", game: "field", keyAt: () => "d" },
  {
    title: "The same at 1920 × 1080",
    game: "field",
    keyAt: () => "d",
    viewport: { width: 1920, height: 1080 },
  },
];

/** A lit field of pillars, far wider than the window, so that the camera has to follow. */
function fieldMap() {
  const rows = [];
  for (let y = 0; y < 61; y++) {
    let row = "";
    for (let x = 0; x < 300; x++) row += fieldGlyph(x, y);
    rows.push(row);
  }
  return rows.join("\n");
}

function fieldGlyph(x, y) {
  // The player's row has no pillars, so that every key takes a step.
  if (y === 30) return x === 40 ? "@" : ".";
  return (x * 7 + y * 13) % 23 === 0 ? "#" : ".";
}

async function printLatencyTable(browser, folder) {
  printLatencyHeader();
  const bareHtml = `<body onkeydown="m.textContent = m.dataset.turn = Math.random()"><main id=m>`;
  const barePage = await openPage(browser, `data:text/html,${bareHtml}`);
  await measureLatency("The baseline: no server", barePage, () => "d");

  for (const { title, game, keyAt, viewport } of LATENCY_CASES) {
    const server = await folder.serve(`--mod m --game ${game} --seed 3 --new`);
    const page = await settled(await openPage(browser, server.address, viewport));
    await press(page, "Escape . . . . .");
    await measureLatency(title, page, keyAt);
    await server.stop("SIGINT");
  }
}

async function printExportTable(browser, folder) {
  const turns = EXPORTED_TURNS;
  const kilobytes = (name) => statSync(folder.path(name)).size / 1000;
  console.log(`\n| ${turns} turns | Recording, kB | Export, kB | Writing, ms | Opening, ms |`);
  console.log("|---|---|---|---|---|");

  for (const game of ["classic", "lamp", "field"]) {
    const run = folder.json(
      `run --mod m --game ${game} --bot random --turns ${turns} --save ${game}`,
    );
    if (run.turn !== turns) throw new Error(`${game} ended on turn ${run.turn}`);

    const start = performance.now();
    folder.json(`replay ${game} --html ${game}.html --turn ${turns}`);
    const writingMs = performance.now() - start;

    const page = await openPage(browser, folder.url(`${game}.html`));
    await isAtTurn(page, turns);
    const openingMs = await page.evaluate("performance.now()");

    const figures = [kilobytes(game), kilobytes(`${game}.html`), writingMs, openingMs];
    console.log(`| \`${game}\` | ${figures.map(Math.round).join(" | ")} |`);
  }
}

const folder = new Folder(
  {
    "m/mod.toml": manifest(
      "m",
      `level.field = { light = '#ffd890', map = '''\n${fieldMap()}''' }
      game.field = { extends = 'core:basic', levels = ['field'] }
      patch.monster.'classic:defender' = { hp = 999999, max_hp = 999999 }
      patch.monster.'lamp:lamplighter' = { hp = 999999, max_hp = 999999 }
      patch.monster.'tallow:robber' = { hp = 999999, max_hp = 999999 }`,
    ),
  },
  "release",
);
const browser = await launch();
try {
  await printLatencyTable(browser, folder);
  await printExportTable(browser, folder);
  await printGameExportTables(browser, folder);
} finally {
  await browser.close();
  await folder.remove();
}
