// The real program in an empty folder, and the Chromium or the Firefox that is on PATH.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** Only a test that is failing ever waits this long. `PATIENCE`, in seconds, shortens that. */
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;

const BROWSER = process.env.SHIVER_BROWSER ?? "chromium";
export const IS_FIREFOX = BROWSER === "firefox";

/** The options of `setUp` for a phone. */
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

function findProgram(names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.find((path) => fs.existsSync(path));
  if (!found) throw new Error(`there is no \`${names[0]}\` on PATH`);
  return found;
}

/** What Playwright keeps behind a browser or a page. Only that has the session of WebDriver BiDi. */
export function internalsOf(object) {
  return object._connection.toImpl(object);
}

async function launchFirefox() {
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  const executablePath = findProgram(["firefox-esr", "firefox"]);
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  // Playwright always sets a colour scheme, which Firefox ESR cannot do. The page has only one.
  const session = internalsOf(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, ...rest) =>
    method === "emulation.setMediaFeaturesOverride" ? {} : send(method, ...rest);
  return browser;
}

export function launch() {
  if (IS_FIREFOX) return launchFirefox();
  if (BROWSER !== "chromium") throw new Error("SHIVER_BROWSER must be chromium or firefox");
  const executablePath = findProgram(["chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Folder {
  root = fs.mkdtempSync(join(tmpdir(), "shiver-"));
  #options = { cwd: this.root, env: { ...process.env, SHIVER_HOME: join(this.root, "home") } };
  #servers = [];
  #program;

  constructor(files = {}, profile = "debug") {
    const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");
    this.#program = join(target, profile, "shiver");
    // The tests share one cache, or each would wait for the bundled mods to be compiled.
    const cache = join(target, "tmp", `browser-cache-${profile}`);
    fs.mkdirSync(cache, { recursive: true });
    fs.mkdirSync(this.path("home"));
    fs.symlinkSync(cache, this.path("home/cache"));
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
  }

  path(name) {
    return join(this.root, name);
  }

  url(name) {
    return pathToFileURL(this.path(name)).href;
  }

  /** What `shiver` prints with the words of `line` and `--json`. It must exit with `status`. */
  json(line, status = 0) {
    const words = [...line.split(" "), "--json"];
    const ran = spawnSync(this.#program, words, { ...this.#options, maxBuffer: 1 << 28 });
    if (ran.status !== status) throw new Error(`shiver ${line}\n${ran.error ?? ran.stderr}`);
    return JSON.parse(ran.stdout);
  }

  /**
   * Starts `shiver serve`, by way of the words of `wrapper` if it has any. Gives its address, and a
   * way to stop it with a signal or wait for it.
   */
  async serve(line = "", wrapper = []) {
    const [program, ...words] = [...wrapper, this.#program, ...`serve ${line}`.trim().split(" ")];
    const server = spawn(program, words, this.#options);
    const ended = once(server, "close");
    let said = "";
    server.stderr.on("data", (more) => (said += more));
    const stop = (signal) => (signal && server.kill(signal), ended);
    this.#servers.push(stop);
    for await (const address of createInterface(server.stdout)) return { address, stop };
    await ended;
    throw new Error(`shiver serve ${line}\n${said}`);
  }

  async remove() {
    await Promise.all(this.#servers.map((stop) => stop("SIGKILL")));
    fs.rmSync(this.root, { recursive: true });
  }
}

/**
 * A folder and a way to open tabs, for one test. That fails if a page's script throws anything
 * that matches none of `expectedErrors`.
 */
export async function setUp(t, browser, files, options = {}) {
  const folder = new Folder(files);
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const errors = [];
  const expectedErrors = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (it) => {
    if (!expectedErrors.some((pattern) => pattern.test(it.error()))) errors.push(it.error());
  });
  t.after(async () => {
    await context.close();
    await folder.remove();
    if (errors.length > 0) throw errors[0];
  });
  const open = async (url) => {
    const page = await context.newPage();
    await page.goto(url);
    return settled(page);
  };
  return { folder, context, open, expectedErrors };
}

/** Waits until the page has drawn the answer to everything that it has sent. */
export async function settled(page) {
  await page.waitForSelector("#game:not([data-waiting]) #hints .line, #replay[data-turn]");
  return page;
}

/** Presses keys, which have Playwright's names and spaces between them. */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  return settled(page);
}

/** Waits until `selector` has `text` in it. */
export function sees(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export function isAtTurn(page, turn) {
  return page.waitForSelector(`main[data-turn="${turn}"]`);
}

/** The map's rows, as far as they have anything in them. */
export function glyphs(page) {
  return page.$$eval(".row", (rows) => {
    const texts = rows.map((row) =>
      [...row.children].map((cell) => cell.textContent || " ").join(""),
    );
    return texts.map((text) => text.trim()).filter(Boolean);
  });
}

/** With SHOTS set to a folder, keeps a picture of the page there. */
export async function shot(page, name) {
  if (process.env.SHOTS)
    fs.writeFileSync(join(process.env.SHOTS, `${name}.png`), await paint(page));
}

/** A picture of the page. To hide the caret, Playwright would add a style that the page forbids. */
export function paint(page) {
  return page.screenshot({ caret: "initial" });
}

export function manifest(id, data = "") {
  return `id = "${id}"\nversion = "0.1.0"\n${data}`;
}

export const CRYPT = `map = '''
##############
#@..........s#
##############'''
legend.s = 'core:skeleton'`;
