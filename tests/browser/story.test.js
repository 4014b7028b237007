// An exported replay tells the story of its run, on a desk and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CRYPT, PHONE, isAtTurn, launch, manifest, press, sees, setUp, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const SIZES = {
  desk: {},
  phone: PHONE,
};

/** Whether an element is on top at its corners, so that it is neither scrolled away nor covered. */
function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (x, y) => element.contains(document.elementFromPoint(x, y));
    return isOnTop(left + 4, top + 4) && isOnTop(right - 4, bottom - 4);
  });
}

const WELL = `[encounter.well]
name = 'A well'
text = 'Something glints far below.'
options = [
  { id = 'pay', text = 'Drop a coin.', prereq = 'gold > 0', unavailable = 'no gold' },
  { id = 'climb', text = 'Climb down.', results = [{ text = 'Coins!', effect = 'gold += 42', next = 'start' }] },
  { id = 'leave', text = 'Walk on.' },
]`;

for (const [size, options] of Object.entries(SIZES)) {
  test(`the player's death has its marker just after another death, on a ${size}`, async (t) => {
    const files = {
      "m/mod.toml": manifest(
        "m",
        `monster.rat = { glyph = 'r', hp = 1, brain = 'core:idle' }
        tile.pit = { extends = 'core:floor', glyph = '^', encounter = 'pit' }
        encounter.pit = { text = 'A pit.', options = [
          { id = 'fall', text = 'Fall.', results = [{ effect = 'hp -= 999', lethal = true }] }] }`,
      ),
      "s.toml": `mods = ['m']\nmap = '@r^'\nlegend = { r = 'm:rat', '^' = 'm:pit' }
        choices = ['fall']\nkeys = '${".".repeat(400)}${"d".repeat(12)}'`,
    };
    const { folder, open } = await setUp(t, browser, files, options);
    const summary = folder.json("run s.toml --save a");
    assert.equal(summary.outcome, "dead");
    folder.json("replay a --html a.html");
    const page = await open(folder.url("a.html"));
    await sees(page, "#kinds", "2 deaths");
    assert.ok(await isInView(page.locator(".marker.death.end")));
    await page.locator(".marker.death.end").click();
    await isAtTurn(page, summary.turn);
    await sees(page, ".card.death", "You were killed");
  });

  test(`an encounter shows its options, the choice and the result, on a ${size}`, async (t) => {
    const files = {
      "m/mod.toml": manifest("m", WELL),
      "s.toml": "mods = ['m']\nmap = '@..'\nencounter = 'm:well'\nchoices = ['climb', 'leave']",
    };
    const { folder, open } = await setUp(t, browser, files, options);
    folder.json("run s.toml --turns 2 --save a");
    folder.json("replay a --html a.html");
    const page = await open(folder.url("a.html"));
    const offered = () => page.locator(".options li").allInnerTexts();
    assert.deepEqual(await offered(), ["Drop a coin. (no gold)", "Climb down. chosen", "Walk on."]);
    assert.ok(await isInView(page.locator(".card.encounter")));

    await sees(await press(page, "ArrowRight"), "#encounter", /You chose: Climb down.Coins!\+42/);
    await sees(page, "#turn", "Turn 0, step 1");
    assert.deepEqual(await offered(), ["Drop a coin.", "Climb down.", "Walk on. chosen"]);
    await shot(page, `encounter-${size}`);
    await page.getByRole("slider").fill("1");
    await isAtTurn(page, 1);
    assert.equal(await page.locator(".card.encounter").count(), 0);
  });

  test(`the verdict and the selected card stay in view of many changes, on a ${size}`, async (t) => {
    const files = {
      "lazy/mod.toml": manifest("lazy", "patch.monster.'core:skeleton'.brain = 'core:idle'"),
      "s.toml": `map = '''\n${".......s\n".repeat(5)}@......s\n${".......s\n".repeat(5)}'''
        legend.s = 'core:skeleton'`,
    };
    const { folder, open } = await setUp(t, browser, files, options);
    folder.json("run s.toml --turns 6 --save a");
    folder.json("replay a --html a.html --verify --mod lazy", 1);
    const page = await open(folder.url("a.html"));
    for (const line of await page.locator("#notes summary, #notes li").all()) {
      assert.ok(await isInView(line), await line.innerText());
    }
    await sees(page, "#notes", "6 of 7 outcomes");

    await page.locator(".marker.change").nth(2).click();
    await sees(page, ".card.selected", "chose to move");
    assert.ok(await isInView(page.locator(".card.selected")));
    assert.ok(await isInView(page.locator(".card.change h2").first()));
    await shot(page, `changes-${size}`);
    await page.locator("#actors button").last().click();
    assert.ok(await isInView(page.locator(".card.selected")));

    await isAtTurn(await press(page, "o"), 4);
    await sees(page, ".card.outcome del", "moved to");
    assert.equal(await page.locator(".marker.outcome").count(), 6);
    assert.ok(await isInView(page.locator("#play")));
  });
}

test("a changed outcome has its difference marked, and one turn is said to be one", async (t) => {
  const ghoul = (attack) =>
    manifest("m", `monster.ghoul = { glyph = 'g', hp = 5, brain = 'core:hunter', ${attack} }`);
  const files = {
    "old/mod.toml": ghoul("miss = 0, crit = 0, attack = 1"),
    "new/mod.toml": ghoul("miss = 0, crit = 0, attack = 300"),
    "s.toml": "map = '@...g'\nlegend.g = 'm:ghoul'\nplayer.hp = 500",
  };
  const { folder, open } = await setUp(t, browser, files);
  folder.json("run s.toml --mod old --turns 10 --save a");
  folder.json("replay a --html a.html --verify --turn 9 --mod new", 1);
  const page = await open(folder.url("a.html"));
  await sees(page, "#notes", "only turn 9 was judged");
  await sees(page, ".card.outcome ins", /^300$/);
  assert.ok(await isInView(page.locator(".card.outcome")));
  await shot(page, "outcome");
});

test("a report opens on what the player was looking at", async (t) => {
  const { folder, open } = await setUp(t, browser, { "s.toml": CRYPT });
  const game = await open((await folder.serve("--scenario s.toml --save a")).address);
  for (const line of ["d`set gold 71\n", "!too rich\n", "`set gold 5\n", "d"]) {
    await game.keyboard.type(line);
  }
  await isAtTurn(game, 2);
  folder.json("replay a --html a.html");
  const page = await open(folder.url("a.html"));
  await sees(page, ".card.bookmark", "too rich");
  await sees(page, "#sidebar", "Gold 71");
  await shot(page, "bookmark");
  await sees(await press(page, "End"), "#sidebar", "Gold 5");
  await page.locator(".marker.bookmark").click();
  await sees(page, "#sidebar", "Gold 71");
});

test("a slow click during playback lands on what was pressed, and playback goes on", async (t) => {
  const { folder, open } = await setUp(t, browser, {
    "m/mod.toml": manifest("m", "patch.monster.'classic:defender' = { hp = 9999, max_hp = 9999 }"),
  });
  folder.json("run --game classic --mod m --bot random --turns 200 --save a");
  folder.json("replay a --html a.html");
  const page = await open(folder.url("a.html"));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole("slider").fill("20");
  await page.locator("#play").click();
  const turn = async () => Number(await page.getAttribute("#replay", "data-turn"));

  for (const pressed of ["#map .player", "#actors button"]) {
    await page.locator(pressed).first().hover();
    await page.mouse.down();
    await page.clock.runFor(2000);
    await page.mouse.up();
    await sees(page, ".card.selected h2", "#1");
    const turnAtClick = await turn();
    await press(page, "Escape");
    await page.clock.runFor(1000);
    assert.ok((await turn()) > turnAtClick);
  }

  await page.locator("#play").hover();
  await page.mouse.down();
  await page.clock.runFor(1000);
  await page.mouse.up();
  await sees(page, "#play", "Play");
});
