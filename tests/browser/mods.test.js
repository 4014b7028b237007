// What a mod can do to the page, live and exported: restyle it, and nothing more.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { launch, manifest, paint, press, sees, setUp, shot } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/** A server of the test's own that stands for anywhere else, and counts who comes. */
async function elsewhere(t) {
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const visits = [];
  server.on("connection", (socket) => visits.push(socket));
  t.after(() => (server.close(), server.closeAllConnections()));
  return { url: `http://127.0.0.1:${server.address().port}/`, visits };
}

function svg(inside) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">${inside}</svg>`;
}

function styleOf(page, selector, property) {
  return page.$eval(selector, (it, property) => getComputedStyle(it)[property], property);
}

test("the manual's theme gives pictures and sizes, under the player's own", async (t) => {
  const manual = readFileSync("docs/browser.md", "utf8");
  const { folder, open } = await setUp(t, browser, {
    "m/mod.toml": manifest("m"),
    "m/theme/theme.css": manual.match(/```css\n([^`]*)/)[1],
    "m/theme/skeleton.svg": svg(`<circle cx="4" cy="4" r="3" fill="ivory"/>`),
    "m/theme/flagstone.svg": svg(`<rect width="7.5" height="7.5" fill="#334"/>`),
    "mine/theme.css": ".player { color: rgb(1 200 3) }",
    "s.toml": "map = '#@..s#'\nlegend.s = 'core:skeleton'",
  });
  const { address } = await folder.serve("--scenario s.toml --save a --mod m --theme mine");
  const live = await open(address);
  folder.json("replay a --html a.html --mod m --theme mine");
  for (const page of [live, await open(folder.url("a.html"))]) {
    assert.match(await styleOf(page, ".actor-core-skeleton", "content"), /data:image\/svg/);
    assert.match(await styleOf(page, ".player", "backgroundImage"), /data:image\/svg/);
    assert.equal(await styleOf(page, ".actor-core-skeleton", "width"), "32px");
    assert.equal(await styleOf(page, ".player", "color"), "rgb(1, 200, 3)");
  }
  await shot(live, "theme");
});

test("a mod's names, texts and theme run no script and ask for nothing", async (t) => {
  const { url, visits } = await elsewhere(t);
  const markup = `</script></style></title><img src=${url} onerror=window.ran=1><script>window.ran=1</script>`;
  const text = JSON.stringify(markup);
  const { folder, context, open } = await setUp(t, browser, {
    "m/mod.toml": manifest(
      "m",
      `game.it = { extends = 'core:basic', name = ${text}, intro = ${text} }
      monster.it = { name = ${text}, description = ${text}, glyph = '<', hp = 1, brain = 'core:hunter' }
      encounter.it = { name = ${text}, text = ${text}, options = [{ id = 'a', text = ${text} }] }`,
    ),
    "m/theme/theme.css": `/* ${markup} */ #log::after { content: ${text} }
      .actor-m-it { content: url(it.svg) } .cell { background: url(it.svg); mask: url(it.svg) }`,
    "m/theme/it.svg": svg(
      `<script>top.ran=1;fetch("${url}")</script><style>@import "${url}";</style>
      <image href="${url}" width="8" height="8"/><rect width="8" height="8" fill="#555"/>`,
    ),
    "s.toml": "mods = ['m']\ngame = 'm:it'\nmap = '@i'\nlegend.i = 'm:it'\nencounter = 'm:it'",
  });
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const { address } = await folder.serve("--scenario s.toml --save a");
  const live = await open(address);
  await sees(live, "#panel-title", markup);
  await sees(await press(live, "1 Escape . Tab Tab Tab"), "#log", "<img src");
  folder.json("replay a --html a.html --mod m");
  const replay = await open(folder.url("a.html"));
  await sees(replay, "h1", markup);
  await replay.locator(".actor-m-it").click();
  await sees(replay, "#decisions", markup);
  await sees(await press(replay, "d"), "#marks", markup);

  for (const page of [live, replay]) {
    await paint(page);
    assert.equal(await page.evaluate("window.ran"), undefined);
    assert.equal(await page.locator("img").count(), 0);
  }
  const asked = requests.filter((it) => !it.startsWith("data:"));
  assert.deepEqual([asked, visits], [[address, folder.url("a.html")], []]);
});

test("a sheet that got past the host's check would be stopped by the page's policy", async (t) => {
  const { url, visits } = await elsewhere(t);
  const { folder, context, open, expectedErrors } = await setUp(t, browser, {
    "s.toml": "map = '@'",
    "bare.html": "<body>Bare",
  });
  const { address } = await folder.serve("--scenario s.toml --save a");
  folder.json("replay a --html a.html");
  // Firefox reports a refusal as an error of the page.
  expectedErrors.push(/Content-Security-Policy.*img-src/);
  const wear = (url) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`body { background: url(${url}) }`);
    document.adoptedStyleSheets = [sheet];
  };
  for (const page of [await open(address), await open(folder.url("a.html"))]) {
    await page.evaluate(() => {
      window.refusal = new Promise((resolve) =>
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)),
      );
    });
    await page.evaluate(wear, url);
    assert.equal(await page.evaluate("refusal"), "img-src");
  }
  assert.equal(visits.length, 0);

  // With no policy, the same sheet does get through.
  const bare = await context.newPage();
  await bare.goto(folder.url("bare.html"));
  await Promise.all([bare.waitForResponse(url), bare.evaluate(wear, url)]);
  assert.ok(visits.length > 0);
});
