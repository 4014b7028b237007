// Questions, secrets and darkness in the page. These need `cargo xtask examples`.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { launch, press, sees, setUp, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/** Opens `scenario` in a page, with one of the example mods. */
async function play(t, example, scenario) {
  const mods = `mods = ${JSON.stringify([resolve("mods/examples", example)])}`;
  const { folder, open } = await setUp(t, browser, { "s.toml": `${mods}\n${scenario}` });
  const { address } = await folder.serve("--scenario s.toml --save a");
  return { folder, page: await open(address) };
}

test("an option is clicked, and its question is answered by typing", async (t) => {
  const { folder, page } = await play(t, "genie", "map = '@.'\nencounter = 'genie:genie'");
  await sees(page, "#game", "1 gold for each hit point");
  await shot(page, "questions");
  await page.getByText("Let my name be known.").click();
  await press(page, "< b > A d a Enter");
  await sees(page, "#game", "It is done.");
  assert.match(folder.json("replay a").messages.join(), /ring with "<b>Ada"/);
});

test("a theme cannot tell which phial is which", async (t) => {
  const { page } = await play(t, "phials", "map = '@b'\nlegend.b = 'phials:balm'");
  await press(page, "v d");
  await sees(page, "#game", "You have not tried one.");
  assert.doesNotMatch(await page.content(), /balm/);
});

test("cells that are seen without light are marked", async (t) => {
  const { page } = await play(t, "torches", "level = 'torches:crypt'\nplayer.darkvision = 8");
  await page.waitForSelector(".cell.unlit");
  await shot(page, "light");
  assert.equal(await page.locator(".player.unlit").count(), 0);
});
