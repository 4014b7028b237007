// Times a key press in the page, beside a page that only changes one letter, and sizes exports.
//
// Run `cargo build --release && npm run bench`, with Chromium on PATH.

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Folder, isAtTurn, launch, manifest, press, settled } from "../tests/browser/rig.js";

const PRESSES = 200;
const TWO_FRAMES = 2000 / 60;
const TURNS = 5000;

/** A lit field of pillars, far wider than the window, so that the camera has to follow. */
function field() {
  const cell = (x, y) => (y === 30 ? (x === 40 ? "@" : ".") : (x * 7 + y * 13) % 23 ? "." : "#");
  const row = (y) => Array.from({ length: 300 }, (_, x) => cell(x, y)).join("");
  return Array.from({ length: 61 }, (_, y) => row(y)).join("\n");
}

const folder = new Folder(
  {
    "m/mod.toml": manifest(
      "m",
      `level.field = { light = '#ffd890', map = '''\n${field()}''' }
      game.field = { extends = 'core:basic', levels = ['field'] }
      patch.monster.'classic:defender' = { hp = 999999, max_hp = 999999 }
      patch.monster.'lamp:lamplighter' = { hp = 999999, max_hp = 999999 }`,
    ),
  },
  "release",
);

/** Gives `timed` the time from each key's event until a frame with the next turn has been painted. */
function watch() {
  const channel = new MessageChannel();
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
  // A message that is posted in a frame arrives once that has been painted.
  const observer = new MutationObserver(() =>
    requestAnimationFrame(() => channel.port2.postMessage(0)),
  );
  observer.observe(document.querySelector("main"), { attributeFilter: ["data-turn"] });
  channel.port1.onmessage = () => window.timed(performance.now() - pressed);
}

async function latency(name, page, keyOf) {
  const times = [];
  await page.evaluate(watch);
  for (let n = 0; n < PRESSES; n++) {
    await page.evaluate("void (window.timing = new Promise((it) => (window.timed = it)))");
    // Keys come at all moments of a frame.
    await sleep(50 + (n % 17));
    await page.keyboard.press(keyOf(n));
    times.push(await Promise.race([page.evaluate("timing"), sleep(10_000, 0, { ref: false })]));
    if (!times[n]) throw new Error(`${name}: key ${n} played no turn`);
  }
  times.sort((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((it) => times[Math.ceil(it * PRESSES) - 1].toFixed(1));
  const prompt = times.filter((time) => time <= TWO_FRAMES).length;
  const cells = await page.locator(".cell").count();
  console.log(`| ${name} | ${cells} | ${figures.join(" | ")} | ${prompt} of ${PRESSES} |`);
  await page.close();
}

const browser = await launch();
try {
  const open = async (url, width = 1280, height = 800) => {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.goto(url);
    return page;
  };
  console.log("| ms from key to paint | Cells | Median | 95% | Worst | Within two frames |");
  console.log("|---|---|---|---|---|---|");
  const bare = `<body onkeydown="m.textContent = m.dataset.turn = Math.random()"><main id=m>`;
  await latency("The baseline: no server", await open(`data:text/html,${bare}`), () => "d");
  for (const [name, game, keyOf, ...size] of [
    ["`classic`, waiting among enemies", "classic", () => "."],
    ["`lamp`, walking on the island", "lamp", (n) => "da"[Math.floor(n / 6) % 2]],
    ["A lit field that scrolls", "field", () => "d"],
    ["The same at 1920 × 1080", "field", () => "d", 1920, 1080],
  ]) {
    const server = await folder.serve(`--mod m --game ${game} --seed 3 --new`);
    const page = await settled(await open(server.address, ...size));
    await press(page, "Escape . . . . .");
    await latency(name, page, keyOf);
    await server.stop("SIGINT");
  }

  console.log(`\n| ${TURNS} turns | Recording, kB | Export, kB | Writing, ms | Opening, ms |`);
  console.log("|---|---|---|---|---|");
  for (const game of ["classic", "lamp", "field"]) {
    const ran = folder.json(
      `run --mod m --game ${game} --bot random --turns ${TURNS} --save ${game}`,
    );
    if (ran.turn !== TURNS) throw new Error(`${game} ended on turn ${ran.turn}`);
    const start = performance.now();
    folder.json(`replay ${game} --html ${game}.html --turn ${TURNS}`);
    const written = performance.now();
    const page = await open(folder.url(`${game}.html`));
    await isAtTurn(page, TURNS);
    const opened = await page.evaluate("performance.now()");
    const sizes = [game, `${game}.html`].map((it) => statSync(folder.path(it)).size / 1000);
    console.log(
      `| \`${game}\` | ${[...sizes, written - start, opened].map(Math.round).join(" | ")} |`,
    );
  }
} finally {
  await browser.close();
  await folder.remove();
}
