// Translates what a mouse or a finger does into the game's inputs.

/** @import { Board } from "./board.js" */
/** @import { BrowserInput, FirstInput, Frame } from "./types.js" */
import { byId } from "./dom.js";
import { inputAt } from "./lines.js";
import { touchLayout } from "./room.js";

/** How many pixels the wheel turns for one line. */
const WHEEL_STEP = 40;
const LONG_PRESS_MS = 450;
/** A tap that follows another this soon, in the same place, is the second of two. */
const DOUBLE_TAP_MS = 500;
/** How many pixels a finger may stray and still be in the same place. */
const FINGER_SLOP = 16;

/** @type {(a: MouseEvent, b: MouseEvent) => boolean} */
const areInSamePlace = (a, b) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <= FINGER_SLOP;

export class Pointer {
  /**
   * What is on the screen.
   * @type {Frame | null}
   */
  frame = null;
  #board;
  #send;
  /** Whether the last press was a finger's or a pen's. */
  #isFinger = false;
  /**
   * Where the finger came down, while it is on the map or on the arrows.
   * @type {PointerEvent | null}
   */
  #press = null;
  #longPressTimer = 0;
  /** Whether the last press has looked or run, so that its end is no tap. */
  #isLongPress = false;
  /** @type {MouseEvent | null} */
  #lastTap = null;
  /** The cell under the pointer that was last sent, as JSON. */
  #sentHover = "null";
  /** How far the wheel has turned since its last step. */
  #wheelPixels = 0;

  /**
   * @param {Board} board
   * @param {(input: BrowserInput) => void} send
   */
  constructor(board, send) {
    this.#board = board;
    this.#send = send;
    const game = byId("game");
    game.addEventListener("pointerdown", (event) => this.#onDown(event));
    game.addEventListener("pointermove", (event) => this.#onMove(event));
    game.addEventListener("pointerleave", (event) => this.#onMove(event));
    game.addEventListener("pointerup", () => this.#endPress());
    game.addEventListener("pointercancel", () => this.#endPress());
    game.addEventListener("click", (event) => this.#onClick(event));
    game.addEventListener("contextmenu", (event) => this.#onContextMenu(event));
    game.addEventListener("wheel", (event) => this.#onWheel(event), { passive: true });
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    this.#endPress();
    this.#isFinger = event.pointerType !== "mouse";
    this.#isLongPress = false;
    const { target } = event;
    if (!this.#isFinger || !(target instanceof Element) || !target.closest("#map, #pad")) return;
    this.#press = event;
    this.#longPressTimer = setTimeout(() => this.#beginLongPress(event), LONG_PRESS_MS);
  }

  #endPress() {
    clearTimeout(this.#longPressTimer);
    this.#press = null;
  }

  /** @param {PointerEvent} press */
  #beginLongPress(press) {
    clearTimeout(this.#longPressTimer);
    const move = padCommandAt(press.target);
    if (move === "wait" || this.frame?.panel) return;
    this.#isLongPress = true;
    this.#sentHover = "";
    if (move) this.#send({ run: move });
    else this.#hover(press.target);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    if (event.pointerType === "mouse") {
      if (this.frame?.mouse) this.#hover(event.target);
      return;
    }
    // A finger that slides over the map looks at each cell. What it looked at last stays described.
    if (!this.#press || padCommandAt(this.#press.target) || event.type !== "pointermove") return;
    if (!this.#isLongPress && !areInSamePlace(event, this.#press))
      this.#beginLongPress(this.#press);
    if (this.#isLongPress) this.#hover(document.elementFromPoint(event.clientX, event.clientY));
  }

  /** @param {EventTarget | null} target */
  #hover(target) {
    const hover = this.#board.cellOf(target);
    const json = JSON.stringify(hover);
    if (this.frame?.panel || json === this.#sentHover) return;
    this.#sentHover = json;
    this.#send({ hover });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const { frame } = this;
    if (!frame || (!frame.mouse && !this.#isFinger) || this.#isLongPress) return;
    const input = event.target instanceof Element && this.#inputOfClick(event.target, frame);
    if (!input) return;
    const last = this.#lastTap;
    const isSecondTap =
      last !== null &&
      event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      areInSamePlace(event, last);
    const isSecond = this.#isFinger ? isSecondTap : event.detail > 1;
    // A tap that has only moved the cursor is meant to be followed by another.
    this.#lastTap = "hover" in input ? null : event;
    this.#send(isSecond ? { again: input } : input);
  }

  /**
   * @param {Element} target
   * @param {Frame} frame
   * @returns {FirstInput | null}
   */
  #inputOfClick(target, frame) {
    if (target.closest("#tools")) return null;
    if (frame.panel && !target.closest("#panel, #controls")) return { key: "Esc" };
    const command = padCommandAt(target);
    if (command) return { command };
    const cell = this.#board.cellOf(target);
    if (!cell) return inputAt(target.closest(".control"));
    // A finger hides its cell, so it aims with one tap and confirms with another.
    const isAiming = this.#isFinger && frame.screen === "cursor" && !target.matches(".cursor");
    return isAiming ? { hover: cell } : { click: cell };
  }

  /** @param {MouseEvent} event */
  #onContextMenu(event) {
    // The input of a prompt keeps its menu, for pasting.
    if (event.target instanceof HTMLInputElement) return;
    // A browser takes a long press for a right click.
    if (this.#isFinger) event.preventDefault();
    if (this.#isFinger || !this.frame?.mouse) return;
    event.preventDefault();
    this.#send({ key: "Esc" });
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (!this.frame?.mouse || event.ctrlKey || touchLayout.matches) return;
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.#wheelPixels += isInPixels ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(this.#wheelPixels) < WHEEL_STEP) return;
    this.#send({ wheel: this.#wheelPixels < 0 ? "Up" : "Down" });
    this.#wheelPixels = 0;
  }
}

/**
 * The command of one of the arrows on the screen.
 * @param {EventTarget | null} target
 */
function padCommandAt(target) {
  return target instanceof HTMLButtonElement && target.closest("#pad") ? target.value : null;
}
