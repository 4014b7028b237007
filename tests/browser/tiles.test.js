// Pictures from a sprite sheet, judged by the pixels that are painted.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import { buildTheme } from "../../mods/tiles/art/build.js";
import { encodePng } from "../../mods/tiles/art/png.js";
import { launch, paint, press, sees, setUp, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/** The colour that is painted at a point of a cell, which is given in shares of the cell's size. */
async function paintedColor(page, selector, [across, down]) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  const point = [x + width * across, y + height * down].map(Math.floor);
  const read = async ([bytes, point]) => {
    const picture = await createImageBitmap(
      new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))]),
    );
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return [...canvas.getImageData(...point, 1, 1).data.slice(0, 3)];
  };
  return page.evaluate(read, [(await paint(page)).toString("base64"), point]);
}

const [MIDDLE, BOTTOM_LEFT] = [
  [0.5, 0.5],
  [0.15, 0.95],
];
const [BLUE, GREEN, HEALTH] = [
  [0, 0, 200],
  [0, 200, 0],
  [255, 120, 112],
];

/** A sheet of four cells that is over 2 MB, since the two on the left are noise. */
function largeSheet() {
  const side = 1100;
  const pixels = randomBytes(side * side * 4);
  for (let y = 0; y < side; y++) {
    const color = Buffer.from([...(y < side / 2 ? BLUE : GREEN), 255]);
    pixels.fill(color, (y * side + side / 2) * 4, (y + 1) * side * 4);
  }
  return encodePng(side, pixels);
}

test("the manual's sprites are painted from a large sheet, under health bars", async (t) => {
  const sheet = largeSheet();
  assert.ok(sheet.length > 2 << 20);
  const { folder, open } = await setUp(t, browser, {
    "t/sprites.toml": readFileSync("docs/browser.md", "utf8").match(/```toml\n([^`]*)/)[1],
    "t/art/dungeon.png": sheet,
    "t/theme.css": ".player { content: url(me.png) }",
    "t/me.png": encodePng(1, Buffer.from([...GREEN, 255])),
    "s.toml": `map = '@.s'\nplayer = { hp = 10, max_hp = 20 }
      legend.s = { monster = 'core:skeleton', hp = 2, brain = 'core:idle' }`,
  });
  const page = await open((await folder.serve("--scenario s.toml --theme t")).address);
  await shot(page, "sprites");
  assert.deepEqual(await paintedColor(page, ".tile-core-floor", MIDDLE), BLUE);
  for (const actor of [".actor-core-skeleton", ".player"]) {
    assert.deepEqual(await paintedColor(page, actor, MIDDLE), GREEN);
    assert.deepEqual(await paintedColor(page, actor, BOTTOM_LEFT), HEALTH);
  }
});

test("the bundled pictures are switched on in the game, and stay on", async (t) => {
  const { folder, open } = await setUp(t, browser, {});
  const picture = (page) =>
    page.$eval(".player", (it) => getComputedStyle(it, "::before").backgroundImage);
  const server = await folder.serve("--game lamp --seed 1");
  const page = await open(server.address);
  assert.equal(await picture(await press(page, "Escape Escape M")), "none");
  await page.getByText("tiles:pictures").click();
  await sees(page, "#log", "is changed");
  assert.match(await picture(page), /data:image\/png/);
  await shot(page, "tiles");
  // A tab that is left open would reconnect to the next server, and could take the game.
  await page.close();
  await server.stop("SIGINT");
  assert.match(await picture(await open((await folder.serve("--game classic")).address)), /data:/);
});

test("the bundled sheet is what its source makes", () => {
  // Each version of zlib compresses in its own way, so a picture is compared by its pixels.
  const contents = (bytes) => {
    const start = bytes.indexOf("IDAT");
    return start < 0 ? bytes : inflateSync(bytes.subarray(start + 4));
  };
  for (const { file, bytes } of buildTheme()) {
    const isFresh = contents(readFileSync(file)).equals(contents(bytes));
    assert.ok(isFresh, "run `node mods/tiles/art/build.js`");
  }
});
