// Times key presses in a page.

import { setTimeout as sleep } from "node:timers/promises";

const PRESSES = 200;
const TWO_FRAMES_MS = 2000 / 60;
const USUAL_VIEWPORT = { width: 1280, height: 800 };

/**
 * Runs in the page. It gives `reportLatency` the time from each key's event until a frame with the
 * next turn has been painted.
 */
export function watchForPaints() {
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

export async function openPage(browser, url, viewport = USUAL_VIEWPORT) {
  const page = await browser.newPage({ viewport });
  await page.goto(url);
  return page;
}

/** The milliseconds from pressing `key` until its turn is painted. It needs `watchForPaints`. */
export async function timeKey(page, key) {
  await page.evaluate(
    "void (window.latency = new Promise((resolve) => (window.reportLatency = resolve)))",
  );
  await page.keyboard.press(key);
  const time = await Promise.race([page.evaluate("latency"), sleep(10_000, 0, { ref: false })]);
  if (!time) throw new Error(`${key} played no turn at ${await page.innerText("#game")}`);
  return time;
}

export function printLatencyHeader() {
  console.log("\n| ms from key to paint | Cells | Median | 95% | Worst | Within two frames |");
  console.log("|---|---|---|---|---|---|");
}

/** Presses keys in `page`, prints its row of the table, and closes it. */
export async function measureLatency(title, page, keyAt) {
  const times = [];
  await page.evaluate(watchForPaints);
  for (let count = 0; count < PRESSES; count++) {
    // Keys come at all moments of a frame.
    await sleep(50 + (count % 17));
    times.push(await timeKey(page, keyAt(count)));
  }

  times.sort((a, b) => a - b);
  const quantiles = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * PRESSES) - 1].toFixed(1));
  const inTime = times.filter((time) => time <= TWO_FRAMES_MS).length;
  const cells = await page.locator(".cell").count();
  console.log(`| ${title} | ${cells} | ${quantiles.join(" | ")} | ${inTime} of ${PRESSES} |`);
  await page.close();
}
