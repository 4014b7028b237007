// A finger on the screen. Playwright can only tap, and only in Chromium, so this speaks each
// browser's own protocol.

import { setTimeout as sleep } from "node:timers/promises";
import { IS_FIREFOX, internalsOf, settled } from "./rig.js";

/** The page takes two taps in one place for a double tap, unless they are this far apart. */
const PAUSE_BETWEEN_TAPS_MS = 520;

export class Finger {
  #page;
  #devTools;
  #lastTap = { x: -100, y: -100 };

  constructor(page) {
    this.#page = page;
  }

  /** Each step is `{ x, y }` to move there, "down" or "up". */
  async #perform(...steps) {
    await (IS_FIREFOX ? this.#performInFirefox(steps) : this.#performInChromium(steps));
  }

  async #performInChromium(steps) {
    this.#devTools ??= await this.#page.context().newCDPSession(this.#page);
    const sent = [];
    for (const [n, step] of steps.entries()) {
      if (steps[n + 1] === "down") continue;
      let event = { type: "touchMove", touchPoints: [step] };
      if (step === "down") event = { type: "touchStart", touchPoints: [steps[n - 1]] };
      if (step === "up") event = { type: "touchEnd", touchPoints: [] };
      // They go together, so that a busy machine does not turn a tap into a long press.
      sent.push(this.#devTools.send("Input.dispatchTouchEvent", event));
    }
    await Promise.all(sent);
  }

  async #performInFirefox(steps) {
    const session = internalsOf(this.#page).delegate._session;
    const actions = steps.map((step) => {
      if (step === "down") return { type: "pointerDown", button: 0 };
      return step === "up" ? { type: "pointerUp", button: 0 } : { type: "pointerMove", ...step };
    });
    await session.send("input.performActions", {
      context: session.sessionId,
      actions: [{ type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions }],
    });
  }

  async #centreOf(locator) {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  /** Taps `times` in quick succession, and waits for the game's answer. */
  async tap(locator, times = 1) {
    const point = await this.#centreOf(locator);
    const isWhereItWas = Math.hypot(point.x - this.#lastTap.x, point.y - this.#lastTap.y) < 20;
    if (isWhereItWas) await sleep(PAUSE_BETWEEN_TAPS_MS);
    this.#lastTap = point;
    await this.#page.evaluate(() => {
      window.tapped = new Promise((resolve) => addEventListener("click", resolve, { once: true }));
    });
    await this.#perform(...Array(times).fill([point, "down", "up"]).flat());
    await this.#page.evaluate("tapped.then(() => {})");
    await settled(this.#page);
  }

  /** Taps the button that has this caption. */
  button(caption) {
    return this.tap(this.#page.locator("#hints .control", { hasText: caption }).first());
  }

  /** Taps the entry of a list that has this text. */
  entry(text) {
    const list = this.#page.locator("#game[data-covered] #panel, #game:not([data-covered]) #page");
    return this.tap(list.locator(".entry", { hasText: text }).first());
  }

  /** Keeps the finger on `locator` until `whileHeld` is done. */
  async hold(locator, whileHeld) {
    await this.#perform(await this.#centreOf(locator), "down");
    await whileHeld();
    await this.#perform("up");
    await settled(this.#page);
  }

  /** Drags from the middle of `locator`, this many pixels upwards. */
  async swipeUp(locator, pixels) {
    const { x, y } = await this.#centreOf(locator);
    if (IS_FIREFOX) {
      // An emulated finger never scrolls anything in Firefox, so the wheel stands in for it there.
      await this.#page.mouse.move(x, y);
      return this.#page.mouse.wheel(0, pixels);
    }
    const path = [1, 2, 3, 4].map((quarter) => ({ x, y: y - (pixels * quarter) / 4 }));
    await this.#perform({ x, y }, "down", ...path, "up");
  }
}
