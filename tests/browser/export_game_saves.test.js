// An exported game loses no turn. These need `cargo xtask page`.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { button, downloadSave, exporting, keepDownload, loadSave } from "./export_game_rig.js";
import { isAtTurn, launch, manifest, press, sees, settled, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const DATA = `level.hall = { map = '@.........c', legend.c = 'clerk' }
  monster.clerk = { glyph = 'c', hp = 5, brain = 'clerk' }
  game.hall = { extends = 'core:basic', name = 'The Hall', levels = ['hall'] }
  game.other = { extends = 'core:basic', name = 'The Other', levels = ['hall'] }
  setting.bells = { description = 'Whether bells ring.', default = false }`;

/** The clerk counts the turns of all runs in the profile. */
const SCRIPT = `
  shiver.monster("clerk").on_monster_turn = function(_, turn)
    local count = (turn:load("profile", "count") or 0) + 1
    turn:store("profile", "count", count)
    turn:say("Count " .. count .. ", bells " .. tostring(turn:setting("bells")) .. ".")
  end`;

async function exported(t) {
  const files = { "m/mod.toml": manifest("m", DATA), "m/scripts/main.lua": SCRIPT };
  const rig = await exporting(t, browser, files);
  rig.folder.json("export --game hall --mod m --out game.html");
  return { ...rig, url: rig.folder.url("game.html") };
}

function dialogSays(page, text) {
  return sees(page, "dialog[open]", text);
}

test("a run, a setting and the profile outlast the tab and a newer export", async (t) => {
  const { folder, open, url } = await exported(t);
  let page = await open(url);
  await sees(page, "#page", "The Hall");
  assert.equal(await page.title(), "The Hall");
  await shot(page, "export-title");
  await press(page, "Enter d d M");
  await page.getByText("m:bells").click();
  await press(await settled(page), "Escape d");
  await sees(page, "#log", "Count 3, bells true.");
  await page.close();

  const newer = manifest("m", DATA).replace("0.1.0", "0.2.0").replace("glyph = 'c'", "glyph = 'C'");
  writeFileSync(folder.path("m/mod.toml"), newer);
  folder.json("export --game hall --mod m --out game.html");
  page = await open(url);
  await isAtTurn(page, 3);
  await sees(page, ".actor-m-clerk", "C");
  await page.close();

  page = await press(await open(`${url}#seed=9`), ".");
  await sees(page, "#log", "Count 4, bells true.");
  // The seed is used once, so a reload does not begin yet another run.
  await page.reload();
  await isAtTurn(page, 1);
});

test("two games keep their runs and profiles apart", async (t) => {
  const { folder, open, url } = await exported(t);
  folder.json("export --game other --mod m --out other.html");
  const hall = await press(await open(`${url}#seed=1`), ". . .");
  const other = await press(await open(`${folder.url("other.html")}#seed=1`), ".");
  await sees(other, "#log", "Count 1,");
  await isAtTurn(await press(hall, "."), 4);
});

test("a second tab takes the run, and the first can take it back", async (t) => {
  const { open, url } = await exported(t);
  const first = await press(await open(`${url}#seed=1`), "d d");
  const second = await press(await open(url), "d");
  await isAtTurn(second, 3);
  await dialogSays(first, "another tab");
  await shot(first, "export-second-tab");
  await button(first, "Play here").click();
  await isAtTurn(first, 3);
  await dialogSays(second, "another tab");
});

test("forbidden storage is explained, and the save can still be had", async (t) => {
  const { folder, context, open, url } = await exported(t);
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("no", "SecurityError");
    };
  });
  const page = await open(`${url}#seed=1`);
  await dialogSays(page, "does not let the page keep anything");
  await button(page, "Play anyway").click();
  await press(page, "d d");
  await downloadSave(page, folder.path("a"));
  assert.equal(folder.json("replay a").turn, 2);
});

test("full storage is explained once, and the turns are kept when there is room", async (t) => {
  const { open, url } = await exported(t);
  const page = await press(await open(`${url}#seed=1`), "d");
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await press(page, "d");
  await dialogSays(page, "storage for this page is full");
  await shot(page, "export-full");
  await button(page, "Play on").click();
  await isAtTurn(await press(page, "d"), 3);
  await button(page, "Not saved").waitFor();

  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await press(page, "d");
  await button(page, "Saves").waitFor();
  await page.reload();
  await isAtTurn(page, 4);
});

test("a save goes from the program to the page and back, as does a bug report", async (t) => {
  const { folder, open, url } = await exported(t);
  folder.json("run --game hall --mod m --seed 5 --keys ddd --save a");
  const page = await open(url);
  await loadSave(page, folder.path("a"));
  await isAtTurn(page, 3);
  await press(page, "a");
  await downloadSave(page, folder.path("b"));
  const resumed = folder.json("run --mod m --save b --keys d");
  assert.equal(resumed.digest, folder.json("run --mod m --save a --keys ad").digest);

  await keepDownload(page, folder.path("report"), () => press(page, "! o d d Enter"));
  assert.equal(folder.json("replay report --verify --mod m").turn, 4);
});

test("a save from a page of Shiver 0.2 goes on", async (t) => {
  const { folder, open } = await exporting(t, browser);
  const frozen = resolve("tests/frozen/0.2");
  cpSync(`${frozen}/hall`, folder.path("hall"), { recursive: true });
  folder.json("export --game hall --mod hall --out game.html");
  const page = await open(folder.url("game.html"));
  await loadSave(page, `${frozen}/export.journal`);
  await isAtTurn(page, 3);
  await sees(await press(page, "d"), "#log", "Count 4.");
});

test("what is no save of this game is refused by name, and the run goes on", async (t) => {
  const { folder, open, url } = await exported(t);
  folder.json("run --game classic --turns 1 --save classic.journal");
  const page = await press(await open(`${url}#seed=1`), "d");
  const refusals = { "m/mod.toml": /mod\.toml.* recording/, "classic.journal": /run of Classic/ };
  for (const [name, why] of Object.entries(refusals)) {
    await loadSave(page, folder.path(name));
    await dialogSays(page, why);
    await button(page, "Close").click();
  }
  await isAtTurn(await press(page, "d"), 2);

  await page.goto(`${url}#seed=seven`);
  await dialogSays(page, "`seven` for a seed");
  await isAtTurn(page, 2);
});
