// Runs the timeline of a replay: its slider, its buttons, and playback.
//
// The slider counts turns. The arrows and playback also stop at the scenes between two turns.

/** @import { Mark, MarkKind, Overview } from "./types.js" */
import { byId, makeElement } from "./dom.js";
import { MARK_KINDS, addMarkers } from "./markers.js";

/** How long playback still waits after a press ends. A tap's click comes a moment after that. */
const CLICK_MILLISECONDS = 150;

export class Timeline {
  /** The index of the scene that is shown. */
  at = 0;
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** @type {number | undefined} */
  #timer;
  /** Playback shows no other scene until this time. */
  #heldUntil = 0;
  #overview;
  #onMove;

  /**
   * @param {Overview} overview
   * @param {(mark?: Mark) => void} onMove It is given the mark that was jumped to, if one was.
   */
  constructor(overview, onMove) {
    this.#overview = overview;
    this.#onMove = onMove;
    this.#slider.min = String(overview.turns[0]);
    this.#slider.max = String(overview.turns.at(-1));
    this.#slider.oninput = () => this.goToTurn(this.#slider.valueAsNumber);
    this.#slider.onpointerdown = () => this.#setTimer(undefined);
    byId("back").onclick = () => this.goTo(this.at - 1);
    byId("on").onclick = () => this.goTo(this.at + 1);
    byId("play").onclick = () => this.playOrPause();
    addMarkers(overview, (mark) => this.goTo(mark.at, mark));
    for (const { kind, sign, key, name } of MARK_KINDS) {
      const count = overview.marks.filter((mark) => mark.kind === kind).length;
      if (count === 0) continue;
      const label = ` ${count} ${name}${count === 1 ? "" : "s"}`;
      const button = makeElement("button", kind, makeElement("b", "", sign), label);
      button.title = `Go to the next ${name} (${key})`;
      button.onclick = () => this.jump(kind);
      byId("kinds").append(button);
    }
  }

  /** The number of the turn that is shown. */
  get turn() {
    return this.#overview.turns[this.at];
  }

  /**
   * Makes playback wait while `element` is pressed, so that a click lands on what was pressed.
   * @param {HTMLElement} element
   */
  holdWhilePressed(element) {
    element.addEventListener("pointerdown", ({ button }) => {
      if (button === 0) this.#heldUntil = Infinity;
    });
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      addEventListener(type, () => {
        this.#heldUntil = Math.min(this.#heldUntil, performance.now() + CLICK_MILLISECONDS);
      });
    }
  }

  /**
   * Pauses, and shows a scene.
   * @param {number} at
   * @param {Mark} [mark]
   */
  goTo(at, mark) {
    this.#setTimer(undefined);
    this.#show(at, mark);
  }

  /**
   * Pauses, and shows the end of a turn.
   * @param {number} turn
   */
  goToTurn(turn) {
    const at = this.#overview.turns.findIndex((number) => number >= turn);
    this.goTo(at < 0 ? Infinity : at);
  }

  /**
   * Goes to the next mark of a kind, or round to the first.
   * @param {MarkKind} kind
   */
  jump(kind) {
    const marks = this.#overview.marks.filter((mark) => mark.kind === kind);
    const next = marks.find((mark) => mark.at > this.at) ?? marks[0];
    if (next) this.goTo(next.at, next);
  }

  playOrPause() {
    if (this.#timer === undefined) this.#playFrom(this.#isAtEnd() ? 0 : this.at + 1);
    else this.#setTimer(undefined);
  }

  #isAtEnd() {
    return this.at === this.#overview.turns.length - 1;
  }

  /** @param {number} at */
  #playFrom(at) {
    this.#show(at);
    if (this.#isAtEnd()) this.#setTimer(undefined);
    else this.#awaitNextScene();
  }

  #awaitNextScene() {
    const playOn = () => {
      if (performance.now() < this.#heldUntil) this.#awaitNextScene();
      else this.#playFrom(this.at + 1);
    };
    this.#setTimer(setTimeout(playOn, Number(this.#speed.value)));
  }

  /**
   * @param {number} at
   * @param {Mark} [mark]
   */
  #show(at, mark) {
    const { turns } = this.#overview;
    this.at = Math.max(0, Math.min(at, turns.length - 1));
    const step = this.at - turns.indexOf(this.turn);
    const label = step === 0 ? `Turn ${this.turn}` : `Turn ${this.turn}, step ${step}`;
    this.#slider.valueAsNumber = this.turn;
    this.#slider.ariaValueText = label;
    byId("turn").textContent = step === 0 ? `${label} of ${turns.at(-1)}` : label;
    this.#onMove(mark);
  }

  /** @param {number | undefined} timer */
  #setTimer(timer) {
    clearTimeout(this.#timer);
    this.#timer = timer;
    // Replacing the text between a press and its release would lose the click.
    const label = timer === undefined ? "Play" : "Pause";
    if (byId("play").textContent !== label) byId("play").textContent = label;
  }
}
