// Runs the timeline of a replay: its slider, its markers, and playback.

/** @import { Mark, Overview } from "./types.js" */
import { byId, makeElement, setVariable } from "./dom.js";

/** Each kind of mark has a shape as well as a colour. The first is drawn on top. */
const MARK_KINDS = /** @type {const} */ ([
  { kind: "fault", sign: "!", plural: "faults" },
  { kind: "change", sign: "≠", plural: "changes" },
  { kind: "bookmark", sign: "¶", plural: "bookmarks" },
  { kind: "victory", sign: "★", plural: "victories" },
  { kind: "level", sign: "»", plural: "levels" },
  { kind: "death", sign: "†", plural: "deaths" },
]);
/** A marker is left out if it is fewer pixels than this from the last of its kind. */
const MIN_MARKER_SPACING = 16;

export class Timeline {
  /** The index of the turn that is shown. */
  at = 0;
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** @type {number | undefined} */
  #timer;
  #overview;
  #onMove;

  /**
   * @param {Overview} overview
   * @param {(mark?: Mark) => void} onMove It is given the mark that was jumped to, if one was.
   */
  constructor(overview, onMove) {
    this.#overview = overview;
    this.#onMove = onMove;
    this.#slider.max = String(overview.length - 1);
    this.#slider.oninput = () => this.goTo(this.#slider.valueAsNumber);
    byId("back").onclick = () => this.goTo(this.at - 1);
    byId("on").onclick = () => this.goTo(this.at + 1);
    byId("play").onclick = () => this.playOrPause();
    for (const { kind, sign, plural } of MARK_KINDS) {
      const marks = overview.marks.filter((mark) => mark.kind === kind);
      if (marks.length === 0) continue;
      const count = ` ${marks.length} ${marks.length === 1 ? kind : plural}`;
      const button = makeElement("button", kind, makeElement("b", "", sign), count);
      byId("kinds").append(button);
      button.title = `Go to the next ${kind} (${kind[0]})`;
      button.onclick = () => this.jump(kind[0]);
      this.#addMarkers(marks, sign);
    }
  }

  /**
   * @param {Mark[]} marks
   * @param {string} sign
   */
  #addMarkers(marks, sign) {
    // Faults and changes often share a turn with something else, so each has a lane to itself.
    const name = ["fault", "change"].includes(marks[0].kind) ? marks[0].kind : "story";
    let lane = document.getElementById(`${name}-lane`);
    if (!lane) {
      lane = makeElement("div", "lane");
      lane.id = `${name}-lane`;
      byId("markers").append(lane);
    }
    let last = -Infinity;
    for (const mark of marks) {
      const along = mark.at / Math.max(this.#overview.length - 1, 1);
      if ((along - last) * lane.clientWidth < MIN_MARKER_SPACING) continue;
      last = along;
      const marker = makeElement("span", `marker ${mark.kind}`, sign);
      marker.title = `Turn ${this.#overview.firstTurn + mark.at}: ${mark.words}`;
      marker.onclick = () => this.goTo(mark.at, mark);
      setVariable(marker, "along", along);
      lane.prepend(marker);
    }
  }

  /**
   * Pauses, and shows a turn.
   * @param {number} at
   * @param {Mark} [mark]
   */
  goTo(at, mark) {
    this.#setTimer(undefined);
    const { firstTurn, length } = this.#overview;
    this.at = Math.max(0, Math.min(at, length - 1));
    this.#slider.valueAsNumber = this.at;
    this.#slider.ariaValueText = `Turn ${firstTurn + this.at}`;
    byId("turn").textContent = `Turn ${firstTurn + this.at} of ${firstTurn + length - 1}`;
    this.#onMove(mark);
  }

  /**
   * Goes to the next mark whose kind starts with a letter, or round to the first.
   * @param {string} letter
   */
  jump(letter) {
    const marks = this.#overview.marks.filter((mark) => mark.kind[0] === letter);
    const next = marks.find((mark) => mark.at > this.at) ?? marks[0];
    if (next) this.goTo(next.at, next);
  }

  playOrPause() {
    const last = this.#overview.length - 1;
    /** @param {number} at */
    const playFrom = (at) => {
      this.goTo(at);
      if (at < last) this.#setTimer(setTimeout(playFrom, Number(this.#speed.value), at + 1));
    };
    if (this.#timer === undefined) playFrom(this.at < last ? this.at + 1 : 0);
    else this.#setTimer(undefined);
  }

  /** @param {number | undefined} timer */
  #setTimer(timer) {
    clearTimeout(this.#timer);
    this.#timer = timer;
    byId("play").textContent = timer === undefined ? "Play" : "Pause";
  }
}
