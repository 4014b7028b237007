// Draws the map. Each cell on screen has an element, which is touched only when the cell changes.

/** @import { CellAppearance, Pos, Rect } from "./types.js" */
import { Badges } from "./badges.js";
import { makeElement, setVariable } from "./dom.js";

/** The most tiles along a side, as the host counts them. */
const MAX_TILES = 255;
/** Tiles shrink until this many fit across, which shows eight cells on each side of the player. */
const MIN_TILES_ACROSS = 17;

// The index of each field in a `CellAppearance`.
const GLYPH = 0;
const CLASSES = 1;
const INK = 2;
const PAPER = 3;
const HEALTH = 4;

export class Board {
  #grid = makeElement("div", "grid");
  #badges = new Badges();
  /** An element for measuring a tile, whose size a theme may change. */
  #gauge = makeElement("div", "gauge");
  /** @type {{ element: HTMLElement, text: Text, appearance: CellAppearance }[]} */
  #cells = [];
  /** @type {Rect} */
  #view = [0, 0, 0, 0];
  #frame;

  /**
   * @param {HTMLElement} frame
   * @param {() => void} onResize
   */
  constructor(frame, onResize) {
    this.#frame = frame;
    frame.append(this.#gauge, this.#grid);
    const observer = new ResizeObserver(onResize);
    observer.observe(frame);
    observer.observe(this.#gauge);
  }

  /**
   * Sizes the tiles for the frame, and returns how many of them fit across and down.
   * @returns {Pos}
   */
  fitTiles() {
    let { width, height } = this.#gauge.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.#frame;
    const maxWidth = Math.floor(clientWidth / MIN_TILES_ACROSS);
    const mustShrink = maxWidth > 0 && width > maxWidth;
    if (mustShrink) [width, height] = [maxWidth, Math.round((height * maxWidth) / width)];
    setVariable(this.#grid, "tile-width", mustShrink ? `${width}px` : null);
    setVariable(this.#grid, "tile-height", mustShrink ? `${height}px` : null);
    /** @param {number} tiles */
    const whole = (tiles) => Math.min(Math.floor(tiles) || 1, MAX_TILES);
    return [whole(clientWidth / width), whole(clientHeight / height)];
  }

  /**
   * The cell of the level that an element shows.
   * @param {EventTarget | null} element
   * @returns {Pos | null}
   */
  cellOf(element) {
    const n = this.#cells.findIndex((cell) => cell.element === element);
    const [x, y, width] = this.#view;
    return n < 0 ? null : [x + (n % width), y + Math.floor(n / width)];
  }

  /**
   * @param {Rect} view
   * @param {(n: number) => CellAppearance} appearanceOf Takes an index in reading order.
   */
  draw(view, appearanceOf) {
    const [, , width, height] = view;
    if (width !== this.#view[2] || height !== this.#view[3]) this.#makeCells(width, height);
    this.#view = view;
    // This runs for every cell of every frame, so it indexes arrays and makes no iterators.
    for (let n = 0; n < this.#cells.length; n += 1) {
      const cell = this.#cells[n];
      const old = cell.appearance;
      const next = appearanceOf(n);
      cell.appearance = next;
      if (next[GLYPH] !== old[GLYPH]) cell.text.data = next[GLYPH] ?? "";
      if (next[CLASSES] !== old[CLASSES]) cell.element.className = `cell ${next[CLASSES]}`;
      if (next[INK] !== old[INK]) setVariable(cell.element, "ink", next[INK]);
      if (next[PAPER] !== old[PAPER]) setVariable(cell.element, "paper", next[PAPER]);
      if (next[HEALTH] !== old[HEALTH]) setVariable(cell.element, "health", next[HEALTH]);
      if (next[CLASSES] !== old[CLASSES] || next[HEALTH] !== old[HEALTH]) {
        this.#badges.update(n, width, next);
      }
    }
  }

  /**
   * Makes blank cells. They stand in rows, so that the browser can skip a row that has not changed.
   * @param {number} width
   * @param {number} height
   */
  #makeCells(width, height) {
    this.#cells = Array.from({ length: width * height }, () => {
      const text = new Text();
      return {
        element: makeElement("div", "cell", text),
        text,
        appearance: [null, "", null, null, null],
      };
    });
    const elements = this.#cells.map((cell) => cell.element);
    const rows = Array.from({ length: height }, (_, y) =>
      makeElement("div", "row", ...elements.slice(y * width, (y + 1) * width)),
    );
    setVariable(this.#grid, "across", width);
    this.#badges.clear();
    this.#grid.replaceChildren(...rows, this.#badges.element);
  }
}
