// Playing in the page.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { CRYPT, glyphs, isAtTurn, launch, manifest } from "./rig.js";
import { press, sees, setUp, settled, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const IN_THE_CRYPT = "--scenario s.toml --save a";

async function playing(t, files = { "s.toml": CRYPT }, line = IN_THE_CRYPT) {
  const rig = await setUp(t, browser, files);
  const server = await rig.folder.serve(line);
  return { ...rig, server, page: await rig.open(server.address) };
}

test("a fight by keyboard, with a reload in the middle, ends as it does in `run`", async (t) => {
  const { folder, page } = await playing(t);
  await press(page, "d ArrowRight l 6");
  await sees(page, "#log", "Skeleton shivers to its bones.");
  await sees(page, "#sidebar", "skeleton");
  const before = [await glyphs(page), await page.innerText("#game")];
  await page.reload();
  await isAtTurn(await settled(page), 4);
  assert.deepEqual([await glyphs(page), await page.innerText("#game")], before);

  await press(page, "d d d d d");
  await shot(page, "fight");
  await press(page, "d d d d d d Shift+ArrowLeft");
  const summary = folder.json("replay a");
  assert.deepEqual([summary.actors, summary.player.exp], [[], 5]);
  assert.deepEqual(summary, folder.json(`run s.toml --keys ${"d".repeat(15)}A`));
  assert.equal(await page.locator(".actor-core-skeleton").count(), 0);
});

test("the page says when it is waiting for a turn, and only then", async (t) => {
  const { server, page } = await playing(t);
  const waiting = page.getByText("Waiting for the mods");
  assert.equal(await waiting.isVisible(), false);
  server.stop("SIGSTOP");
  await page.keyboard.press("d");
  // An animation that began at each key would delay the painting of its answer.
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await waiting.waitFor();
  await shot(page, "waiting");
  server.stop("SIGCONT");
  await isAtTurn(page, 1);
  await waiting.waitFor({ state: "hidden" });
});

test("an encounter survives a reload, and is chosen by key or by click", async (t) => {
  const files = { "s.toml": "map = '.@.'\nencounter = 'core:beggar'\nplayer.gold = 5" };
  for (const choose of [
    (page) => press(page, "ArrowDown Enter"),
    (page) => page.getByText("Walk past.").click(),
  ]) {
    const { folder, page } = await playing(t, files);
    await page.reload();
    await page.getByRole("dialog", { name: "A beggar" }).waitFor();
    await shot(page, "encounter");
    await choose(page);
    await sees(page, "#panel", /He lets you go|A stone catches you/);
    assert.equal(folder.json("replay a").digest, folder.json("run s.toml --keys 2").digest);
  }
});

test("the mouse looks, travels, presses hints and closes panels", async (t) => {
  const { page } = await playing(t);
  await page.locator(".tile-core-wall").first().hover();
  await sees(page, "#log", "You see: wall.");
  await page.locator(".tile-core-floor").nth(1).click();
  await isAtTurn(page, 2);
  await page.locator("#hints").getByText("help").click();
  await page.getByRole("dialog").waitFor();
  await page.mouse.click(2, 2);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await isAtTurn(await settled(page), 2);
});

test("from the title screen to the exit, by keyboard alone", async (t) => {
  const { page, server } = await playing(t, {}, "");
  await sees(page, "#page", "S H I V E R");
  await shot(page, "title");
  const number = (await page.innerText("#page")).match(/(\d) +Classic/)[1];
  await isAtTurn(await press(page, number), 0);
  await press(page, "Escape . Escape");
  for (const [key, title] of Object.entries({ "?": "keys", m: "Messages", Enter: "", M: "Mods" })) {
    await press(page, key);
    await page.getByRole("dialog", { name: new RegExp(title) }).waitFor();
    await shot(page, `panel-${title}`);
    await press(page, "Escape");
  }
  await sees(await press(page, "v"), "#log", "You see: yourself");
  const isTheBrowsers = (options) => dispatchEvent(new KeyboardEvent("keydown", options));
  for (const [keys, expected] of [
    [{ key: "Tab", shiftKey: true }, true],
    [{ key: "r", ctrlKey: true }, true],
    [{ key: "Tab" }, false],
  ]) {
    assert.equal(await page.evaluate(isTheBrowsers, { ...keys, cancelable: true }), expected);
  }
  await press(page, "Escape x");
  await page.keyboard.press("x");
  await sees(page, "[role=alert]", "Your run is saved, and the server has stopped");
  assert.deepEqual(await server.stop(), [0, null]);
});

test("the log is a live region that gains only what is new, even in the same words", async (t) => {
  const rules = "miss = 0, block = 0, crit = 0, spread = 0, attack = 1, hp = 500";
  const { page } = await playing(t, {
    "m/mod.toml": manifest("m", `monster.it = { glyph = 'i', brain = 'core:hunter', ${rules} }`),
    "s.toml": `mods = ['m']\nmap = '@i'\nlegend.i = 'm:it'\nplayer = { ${rules} }`,
  });
  await press(page, "d d d d d d d d");
  const log = page.getByRole("log");
  assert.equal(await log.getAttribute("aria-live"), "polite");
  await log.evaluate((log) => {
    window.added = [];
    const note = (it) => window.added.push(...[...it.addedNodes].map((node) => node.textContent));
    new MutationObserver((all) => all.forEach(note)).observe(log, { childList: true });
  });
  await press(page, "d Escape");
  assert.match((await page.evaluate("added")).join("|"), /^You hit[^|]*\|The it hits[^|]*$/);
});

test("only cells on screen exist, and a step touches only those that change", async (t) => {
  const rows = Array.from({ length: 200 }, (_, y) => (y === 100 ? "@" : ".").padStart(100, "."));
  const map = rows.map((row) => row.padEnd(200, ".")).join("\n");
  const { page } = await playing(t, { "s.toml": `map = '''\n${map}'''\nplayer.sight = 200` });
  const count = () =>
    page.$eval("#map", (map) => {
      const { width, height } = map.querySelector(".cell").getBoundingClientRect();
      const fit = Math.floor(map.clientWidth / width) * Math.floor(map.clientHeight / height);
      return map.querySelectorAll(".cell").length - fit;
    });
  assert.equal(await count(), 0);
  await page.$eval("#map", (map) => {
    window.touched = new Set();
    const note = ({ target }) => window.touched.add(target.closest?.("*") ?? target.parentNode);
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((all) => all.forEach(note)).observe(map, everything);
  });
  await press(page, "d");
  assert.equal(await page.evaluate("touched.size"), 2);

  await page.setViewportSize({ width: 390, height: 700 });
  await page.waitForFunction(() => document.querySelectorAll(".cell").length < 500);
  await shot(await settled(page), "narrow");
  assert.equal(await count(), 0);
});

test("a second tab takes the game, and the first can take it back", async (t) => {
  const { folder, page: first, open, server } = await playing(t);
  await press(first, "d");
  const second = await open(server.address);
  await sees(first, "[role=alert]", "another tab");
  await shot(first, "displaced");
  await first.keyboard.press("d");
  await isAtTurn(await press(second, "d"), 2);
  await first.bringToFront();
  await first.keyboard.press("Enter");
  await sees(second, "[role=alert]", "another tab");
  await isAtTurn(first, 2);
  assert.equal(folder.json("replay a").turn, 2);
});

test("when the server is killed the page says so, and goes on once it is back", async (t) => {
  const { folder, page, server } = await playing(t);
  await press(page, "d d");
  await server.stop("SIGKILL");
  await sees(page, "[role=alert]", "The server has gone away");
  await page.keyboard.press("d");
  await folder.serve(IN_THE_CRYPT);
  await page.waitForSelector("#notice.playing", { state: "attached" });
  await isAtTurn(await press(page, "d"), 3);
  assert.deepEqual(folder.json("replay a"), folder.json("run s.toml --keys ddd"));
});

test("a held key and a double click do not act on the screen that they bring up", async (t) => {
  const { page } = await playing(t);
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await sees(await settled(page), "#panel-title", "Commands");
  await page.getByText("mods and settings").dblclick();
  await sees(await settled(page), "#panel-title", "Mods and settings");
  await isAtTurn(page, 0);
});

test("a prompt is an input that can be edited, and a question has a no", async (t) => {
  const { folder, page } = await playing(t);
  await press(page, "`");
  await page.getByRole("textbox").fill("et gold 7");
  await press(page, "Home s End 1");
  await shot(page, "prompt");
  await press(page, "Enter d x");
  await page.locator("#hints").getByRole("button", { name: "no" }).click();
  await isAtTurn(await press(page, "d"), 2);
  assert.equal(folder.json("replay a").player.gold, 71);
});

test("the game takes only the Control keys that are bound, and none from a dialog", async (t) => {
  const settings = "[keys]\nwait = ['Ctrl-B']";
  const { page } = await playing(t, { "s.toml": CRYPT, "home/settings.toml": settings });
  await isAtTurn(await press(page, "Control+b"), 1);
  await page.evaluate(() =>
    document.body.appendChild(document.createElement("dialog")).showModal(),
  );
  await press(page, "d Escape");
  await isAtTurn(await press(page, "d"), 2);
});

test("a turn that cannot be saved is explained, and play goes on once it can be", async (t) => {
  const { folder, open } = await setUp(t, browser, { "s.toml": "map = '@.'" });
  folder.json("run s.toml --turns 1 --save a");
  const limit = statSync(folder.path("a")).size + 100;
  const fullDisk = ["sh", "-c", `trap '' XFSZ; exec prlimit --fsize=${limit} "$0" "$@"`];
  const server = await folder.serve(IN_THE_CRYPT, fullDisk);
  const page = await open(server.address);
  await page.keyboard.type(".".repeat(20));
  assert.deepEqual(await server.stop(), [2, null]);
  await sees(page, "[role=alert]", /your last move is not saved.*File too large/);
  await shot(page, "failure");

  await folder.serve(IN_THE_CRYPT);
  await page.waitForSelector("#notice.playing", { state: "attached" });
  const { turn } = folder.json("replay a");
  await isAtTurn(await press(page, "."), turn + 1);
});
