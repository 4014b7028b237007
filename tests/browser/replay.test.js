// An exported replay, opened from disk.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import loadWabt from "wabt";
import { Finger } from "./finger.js";
import { glyphs, isAtTurn, launch, manifest, press, sees, setUp, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const CRASHING = `(module
  (memory (export "memory") 1)
  (func (export "shiver_abi") (result i32) i32.const 1)
  (func (export "shiver_buffer") (param i32) (result i32) i32.const 4096)
  (func (export "on_monster_turn") (param i32 i32) (result i64) unreachable))`;

/** A skeleton comes to be killed, while a monster behind a wall crashes. */
const FILES = {
  "m/mod.toml": manifest("m", "monster.glitch = { glyph = 'g', hp = 5, brain = 'it' }"),
  "m/mod.wasm": (await loadWabt()).parseWat("", CRASHING).toBinary({}).buffer,
  "lazy/mod.toml": manifest("lazy", "patch.monster.'core:skeleton'.brain = 'core:idle'"),
  "s.toml": `mods = ['m']
    map = '''
    ##############
    #@.....s.#.g.#
    ##############'''
    legend = { s = 'core:skeleton', g = 'm:glitch' }`,
};

async function exported(t, flags = "", status = 0, options = {}) {
  const { folder, open } = await setUp(t, browser, FILES, options);
  const summary = folder.json("run s.toml --keys ......dddddd --save a");
  folder.json(`replay a --html a.html${flags}`, status);
  return { folder, summary, page: await open(folder.url("a.html")) };
}

test("scrubbing to any turn, either way, shows what `replay --turn` says", async (t) => {
  const { folder, open } = await setUp(t, browser, {
    "m/mod.toml": manifest("m", "patch.monster.'classic:defender' = { hp = 9999, max_hp = 9999 }"),
  });
  folder.json("run --game classic --mod m --bot random --turns 600 --save a");
  folder.json("replay a --html a.html");
  const page = await open(folder.url("a.html"));
  for (const turn of [600, 249, 250, 251, 37, 500, 0]) {
    await page.getByRole("slider").fill(String(turn));
    await isAtTurn(page, turn);
    const { player, actors, messages } = folder.json(`replay a --turn ${turn}`);
    const rows = Array.from({ length: 11 }, () => Array(31).fill("."));
    for (const { x, y } of actors) rows[y][x] = "e";
    rows[player.y][player.x] = "@";
    assert.equal((await glyphs(page)).join("\n"), rows.map((row) => row.join("")).join("\n"));
    const log = await page.locator("#log .line").allTextContents();
    assert.deepEqual(log.slice(-40), messages.slice(-40));
    await sees(page, "#sidebar", `${player.hp}/9999`);
  }
  const track = await page.getByRole("slider").boundingBox();
  await page.mouse.move(track.x + 8, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width, track.y, { steps: 20 });
  await isAtTurn(page, 600);
});

test("markers lead to faults and deaths, and a click shows a decision", async (t) => {
  const { page, summary } = await exported(t);
  assert.deepEqual((await glyphs(page))[1], "#@.....s.#");
  assert.equal(await page.locator(".marker.fault").count(), summary.faults.length);
  await page.locator(".marker.death").click();
  await sees(page, "#marks", "The skeleton #2 died.");
  await sees(page, "#log", /skeleton/i);

  await page.getByRole("button", { name: "3 faults" }).click();
  await isAtTurn(page, summary.faults[0].turn);
  await sees(page, "#marks", "crashed on turn 1 and lost its move");
  assert.match((await glyphs(page))[1], /#\.g\.#$/);
  await shot(page, "replay-fault");

  await page.getByRole("slider").fill("3");
  await isAtTurn(page, 3);
  await page.locator(".actor-core-skeleton").click();
  await sees(page, "#decisions li", "The skeleton #2 chose to move west. It thought “hunting”.");
});

test("a replay works by keyboard alone, and plays to its end", async (t) => {
  const { page, summary } = await exported(t);
  await isAtTurn(await press(page, "End ArrowLeft"), summary.turn - 1);
  await isAtTurn(await press(page, "Home f f"), 2);
  await press(page, "Escape Tab Tab Tab Tab Enter");
  await sees(page, "#decisions", "skeleton #2");
  await isAtTurn(await press(page, "ArrowRight"), 3);
  await sees(page, "button:focus", "skeleton #2");
  await press(page, "Tab Tab Space");
  await isAtTurn(page, summary.turn);
  await sees(page, "#play", "Play");
});

test("with --verify a changed turn shows both decisions, on a phone too", async (t) => {
  const phone = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };
  const { page } = await exported(t, " --verify --mod m --mod lazy", 1, phone);
  await sees(page, "#notes", /\d+ of \d+ decisions changed/);
  await new Finger(page).tap(page.locator(".marker.change").nth(-3));
  await sees(page, ".card.change", /WasThe skeleton #2 chose to move west.*NowThe .* to wait/);
  assert.match(await page.locator(".card.change del").first().innerText(), /^move west/);
  assert.equal(await page.locator(".card.change ins").first().innerText(), "wait");
  await shot(page, "replay-phone");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  const slider = await page.getByRole("slider").boundingBox();
  assert.ok(slider.y + slider.height <= 760);
});
