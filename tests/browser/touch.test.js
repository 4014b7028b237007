// Playing on a phone, with no keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Finger } from "./finger.js";
import { CRYPT, PHONE, isAtTurn, launch, manifest, sees, setUp, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

async function onPhone(t, files, line = "--scenario s.toml --save a", options = PHONE) {
  const { folder, open } = await setUp(t, browser, files, options);
  const page = await open((await folder.serve(line)).address);
  return { folder, page, finger: new Finger(page) };
}

/** Runs in the page. Lists the targets that are too small, and the texts that are cut. */
function layoutFaults() {
  const faults = [];
  for (const target of document.querySelectorAll("#game :is(.control, button, input)")) {
    if (!target.checkVisibility({ visibilityProperty: true })) continue;
    const { width, height } = target.getBoundingClientRect();
    const isTarget = getComputedStyle(target).pointerEvents !== "none";
    if (isTarget && Math.min(width, height) < 44) faults.push(`small: ${target.textContent}`);
  }
  const range = new Range();
  for (const text of document.querySelectorAll("#game .line span, #panel-title")) {
    if (!text.checkVisibility() || !text.textContent.trim()) continue;
    const box = text.closest("#hints .control, #panel, #page, #log, aside").getBoundingClientRect();
    const letters = text.firstChild instanceof Text ? text.firstChild : null;
    if (!letters) continue;
    range.setStart(letters, 0);
    range.setEnd(letters, letters.data.trimEnd().length);
    const { left, right } = range.getBoundingClientRect();
    if (left < box.left || right > Math.min(box.right, innerWidth))
      faults.push(`cut: ${letters.data}`);
  }
  const columns = document.querySelector(".row")?.children.length;
  if (columns < 17) faults.push(`only ${columns} columns`);
  return faults;
}

async function fits(page, name) {
  await shot(page, `phone-${name}`);
  assert.deepEqual(await page.evaluate(layoutFaults), [], name);
}

test("a whole fight by touch ends as it does in `run`", async (t) => {
  const { folder, page, finger } = await onPhone(t, { "s.toml": CRYPT });
  const east = page.getByRole("button", { name: "East", exact: true });
  await finger.tap(east, 4);
  await isAtTurn(page, 4);

  const skeleton = page.locator(".actor-core-skeleton");
  await finger.hold(skeleton, () => sees(page, "#nearby", "Your attack"));
  await sees(page, "#log", "You see: skeleton");
  await sees(page, "#sidebar", "HP");
  await fits(page, "long-press");
  await isAtTurn(page, 4);

  let keys = "dddd";
  while ((await skeleton.count()) > 0) {
    await finger.button("fight");
    keys += "\t";
  }
  await finger.hold(page.getByRole("button", { name: "West", exact: true }), () =>
    page.waitForSelector(".tile-core-wall + .player"),
  );
  const summary = folder.json("replay a");
  assert.equal(summary.player.exp, 5);
  assert.deepEqual(summary, folder.json(`run s.toml --keys ${keys}A`));
});

test("every screen of a game is reached by touch, and fits", async (t) => {
  const { page, finger } = await onPhone(t, {}, "--set tiles:pictures=true");
  // An exported game adds such a button.
  await page.$eval("#tools", (tools) => {
    tools.append(Object.assign(document.createElement("button"), { textContent: "Saves" }));
  });
  await fits(page, "title");
  await finger.entry("Tallow");
  await fits(page, "intro");
  await finger.button("begin");
  await fits(page, "encounter");
  await finger.entry(/sexton/i);
  if (await page.locator("#panel").isVisible()) await finger.button("go on");
  await fits(page, "map");

  await finger.button("items");
  await fits(page, "items");
  await finger.entry("candle");
  await fits(page, "item");
  await finger.entry("throw");
  await fits(page, "aim");
  await finger.button("back");
  await finger.button("back");
  await finger.button("back");
  await finger.button("look");
  await finger.button("details");
  await fits(page, "details");
  await finger.button("back");
  await finger.button("back");
  for (const command of ["help", "history", "mods", "report"]) {
    await finger.button("menu");
    await finger.entry(command);
    await fits(page, command);
    await finger.button("back");
  }

  await finger.button("menu");
  await fits(page, "menu");
  await finger.entry("abandon");
  await fits(page, "question");
  await finger.button("no");
  await finger.button("menu");
  await finger.entry("abandon");
  await finger.button("yes");
  await sees(page, "#panel-title", "The end");
  await fits(page, "end");
  await finger.button("past runs");
  await finger.entry("Tallow");
  await fits(page, "past-run");
});

test("a finger aims with one tap, and throws with a second", async (t) => {
  const { folder, page, finger } = await onPhone(t, {
    "m/mod.toml": manifest("m", "item.rock = { glyph = '*', thrown = 1 }"),
    "s.toml": "mods = ['m']\nmap = '@*...'\nlegend.'*' = 'm:rock'",
  });
  await finger.tap(page.locator(".item-m-rock"));
  await finger.button("pick up");
  await finger.button("throw");
  await finger.entry("rock");
  await finger.tap(page.locator(".on-core-floor").last());
  await isAtTurn(page, 2);
  await finger.tap(page.locator(".cursor"));
  await isAtTurn(page, 3);
  const byKeys = folder.json("run s.toml --keys dgtaddd\n");
  assert.equal(folder.json("replay a").digest, byKeys.digest);
});

test("a long list scrolls under a finger, and a double tap chooses once", async (t) => {
  const option = (n) =>
    `{ id = 'o${n}', text = 'Pin ${n}', results = [{ effect = 'gold -= 1', next = 'start' }] }`;
  const options = Array.from({ length: 40 }, (_, n) => option(n)).join(", ");
  const shop = `text = 'Pins.', options = [${options}, { id = 'leave', text = 'Leave.' }]`;
  const { folder, page, finger } = await onPhone(t, {
    "m/mod.toml": manifest("m", `encounter.shop = { ${shop} }`),
    "s.toml": "mods = ['m']\nmap = '@'\nencounter = 'm:shop'\nplayer.gold = 9",
  });
  await finger.tap(page.locator(".entry").nth(3), 2);
  await finger.swipeUp(page.locator("#panel-lines"), 200);
  await page.waitForFunction(() => document.getElementById("panel-lines").scrollTop > 50);
  assert.equal(folder.json("replay a").player.gold, 8);
});

test("the gauntlet is paused, stepped and sped up by touch", async (t) => {
  const line = "--game gauntlet --set gauntlet:tick=60000";
  const { page, finger } = await onPhone(t, {}, line);
  await fits(page, "gauntlet-intro");
  await finger.button("begin");
  await finger.button("pause");
  await finger.button("step");
  await isAtTurn(page, 1);
  await finger.button("faster");
  await sees(page, "#hints", "×2");
  await fits(page, "gauntlet");
});

test("tiles that a theme makes large still show 17 columns of a small phone", async (t) => {
  const files = {
    "s.toml": CRYPT,
    "t/theme.css": ":root { --tile-width: 64px; --tile-height: 64px }",
  };
  const small = { ...PHONE, viewport: { width: 320, height: 568 } };
  const { page } = await onPhone(t, files, "--scenario s.toml --theme t", small);
  await fits(page, "small");
});
