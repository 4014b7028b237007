// An exported game plays as the program does. These need `cargo xtask page` and `cargo xtask examples`.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { downloadSave, exporting, turnOf } from "./export_game_rig.js";
import { launch, manifest, press, sees, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const TURNS = 300;
/** The last of them answers a question, and takes a step if there is none. */
const KEYS = [..."dd.s.aaw.d.1"];

/** Each game's player is made sturdy, so that aimless keys last for all the turns. */
const GAMES = [
  { game: "lamp", player: "lamp:lamplighter" },
  { game: "tallow", player: "tallow:robber" },
  { game: "classic", player: "classic:defender" },
  { game: "gauntlet", player: "gauntlet:hero", flags: " --set gauntlet:tick=60000" },
  { game: "mine", player: "mine:hero", flags: " --mod mine", isFresh: true },
];

for (const { game, player, flags = "", isFresh } of GAMES) {
  test(`${game} plays ${TURNS} turns from disk, as it does in \`run\``, async (t) => {
    const sturdy = manifest("sturdy", `patch.monster.'${player}' = { hp = 9999, max_hp = 9999 }`);
    const { folder, open, requests } = await exporting(t, browser, { "sturdy/mod.toml": sturdy });
    if (isFresh) folder.json("mod new mine --template game");
    const mods = `--mod sturdy${flags}`;
    folder.json(`export --game ${game} ${mods} --out game.html`);

    const page = await press(await open(`${folder.url("game.html")}#seed=7`), "Escape");
    let keys = "";
    while ((await turnOf(page)) < TURNS) {
      assert.ok(keys.length < TURNS * 3, `it is stuck at ${await page.innerText("#game")}`);
      const key = KEYS[keys.length % KEYS.length];
      keys += key;
      await press(page, key);
    }
    await shot(page, `export-${game}`);

    await downloadSave(page, folder.path("page.journal"));
    const native = folder.json(`run --game ${game} ${mods} --seed 7 --keys ${keys}`);
    const verified = folder.json(`replay page.journal --verify ${mods}`);
    assert.deepEqual([verified.turn, verified.digest], [native.turn, native.digest]);
    assert.deepEqual(verified.faults, []);
    assert.deepEqual(requests, []);
  });
}

/** Plays some turns beside one monster for each of `brains`, in the page and in `run`. */
async function playAmong(t, brains, files, flags = "") {
  const glyphs = brains.map((_, n) => String.fromCharCode(97 + n));
  let data = `level.pen = { map = '@#${glyphs.join("")}', legend = { ${glyphs.map((it) => `${it} = '${it}'`)} } }
    game.pen = { extends = 'core:basic', levels = ['pen'] }`;
  for (const [n, brain] of brains.entries()) {
    data += `\nmonster.${glyphs[n]} = { glyph = '${glyphs[n]}', hp = 5, brain = '${brain}' }`;
  }
  const { folder, open } = await exporting(t, browser, {
    "m/mod.toml": manifest("m", data),
    ...files,
  });
  folder.json(`export --game pen --mod m${flags} --out game.html`);
  const page = await press(await open(`${folder.url("game.html")}#seed=1`), "Escape . . .");
  await downloadSave(page, folder.path("page.journal"));
  const native = folder.json(`run --game pen --mod m${flags} --seed 1 --keys ...`);
  return { page, native, played: folder.json("replay page.journal") };
}

function causes(summary) {
  return summary.faults.map(({ part, turn, cause }) => `${turn} ${part} ${cause}`);
}

test("a Rust mod faults in the page as it does natively, and has fresh memory", async (t) => {
  const brains = ["spinner", "recurser", "hoarder", "panicker", "counter"];
  const ids = brains.map((name) => `faulty:${name}`);
  const flags = ` --mod ${resolve("tests/mods/faulty")}`;
  const { page, native, played } = await playAmong(t, ids, {}, flags);
  const firstTurn = played.faults.slice(0, 4);
  assert.deepEqual(
    firstTurn.map((fault) => fault.cause),
    ["fuel", "stack", "memory", "panic"],
  );
  assert.match(firstTurn[3].detail, /the moon is in the wrong house/);
  assert.deepEqual(causes(played), causes(native));
  assert.deepEqual(played.actors, native.actors);
  await sees(page, "#log", "faulty");
});

test("a Lua mod runs out of fuel in the same turn as it does natively", async (t) => {
  // Each turn does more work than the last, and the third does too much.
  const script = `
    local Toiler = shiver.monster("toiler")
    Toiler.rounds = 1000
    function Toiler:on_monster_turn(turn)
      for _ = 1, self.rounds do local _ = {} end
      self.rounds = self.rounds * 5
    end
    function Spin(_, _) while true do end end
    shiver.monster("spinner").on_monster_turn = Spin`;
  const files = { "m/scripts/main.lua": script };
  const { native, played } = await playAmong(t, ["toiler", "spinner"], files);
  assert.deepEqual(causes(played), causes(native));
  assert.ok(causes(played).includes("1 m:spinner fuel"), causes(played).join());
  const toils = causes(played).filter((it) => it.includes("toiler"));
  assert.deepEqual(toils, ["3 m:toiler fuel"]);
});
