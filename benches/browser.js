// Times a key press in the page, beside a page that only changes one letter, and sizes exports.
//
// Run `cargo build --release && npm run bench`, with Chromium on PATH.

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Folder, isAtTurn, launch, manifest, press, settled } from "../tests/browser/rig.js";

const PRESSES = 200;
const TWO_FRAMES_MS = 2000 / 60;
const EXPORTED_TURNS = 5000;
const USUAL_VIEWPORT = { width: 1280, height: 800 };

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

/**
 * Runs in the page. It gives `reportLatency` the time from each key's event until a frame with the
 * next turn has been painted.
 */
function watchForPaints() {
  const channel = new MessageChannel();
  let pressedAt;
  addEventListener("keydown", (event) => (pressedAt = event.timeStamp), { capture: true });
  // A message that is posted in a frame arrives once that has been painted.
  const observer = new MutationObserver(() =>
    requestAnimationFrame(() => channel.port2.postMessage(0)),
  );
  observer.observe(document.querySelector("main"), { attributeFilter: ["data-turn"] });
  channel.port1.onmessage = () => window.reportLatency(performance.now() - pressedAt);
}

async function openPage(browser, url, viewport = USUAL_VIEWPORT) {
  const page = await browser.newPage({ viewport });
  await page.goto(url);
  return page;
}

/** Presses keys in `page`, prints its row of the table, and closes it. */
async function measureLatency(title, page, keyAt) {
  const times = [];
  await page.evaluate(watchForPaints);
  for (let count = 0; count < PRESSES; count++) {
    await page.evaluate(
      "void (window.latency = new Promise((resolve) => (window.reportLatency = resolve)))",
    );
    // Keys come at all moments of a frame.
    await sleep(50 + (count % 17));
    await page.keyboard.press(keyAt(count));
    const time = await Promise.race([page.evaluate("latency"), sleep(10_000, 0, { ref: false })]);
    if (!time) throw new Error(`${title}: key ${count} played no turn`);
    times.push(time);
  }

  times.sort((a, b) => a - b);
  const quantiles = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * PRESSES) - 1].toFixed(1));
  const inTime = times.filter((time) => time <= TWO_FRAMES_MS).length;
  const cells = await page.locator(".cell").count();
  console.log(`| ${title} | ${cells} | ${quantiles.join(" | ")} | ${inTime} of ${PRESSES} |`);
  await page.close();
}

async function printLatencyTable(browser, folder) {
  console.log("| ms from key to paint | Cells | Median | 95% | Worst | Within two frames |");
  console.log("|---|---|---|---|---|---|");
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
      patch.monster.'lamp:lamplighter' = { hp = 999999, max_hp = 999999 }`,
    ),
  },
  "release",
);
const browser = await launch();
try {
  await printLatencyTable(browser, folder);
  await printExportTable(browser, folder);
} finally {
  await browser.close();
  await folder.remove();
}
