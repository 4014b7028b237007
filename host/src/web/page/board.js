// The map: an element for each cell on screen, which is touched only when its look changes.

/** @import { Look, Pos, Rect } from "./types.js" */
import { make, setVariable } from "./dom.js";

/** The most tiles along a side, as the host counts them. */
const MOST_TILES = 255;

export class Board {
  #grid = make("div", "grid");
  /** It is as large as a tile, whatever a theme makes of that. */
  #gauge = make("div", "gauge");
  /** @type {{ element: HTMLElement, text: Text, look: Look }[]} */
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
   * How many tiles fit across and down.
   * @returns {Pos}
   */
  room() {
    const tile = this.#gauge.getBoundingClientRect();
    /** @param {number} tiles */
    const whole = (tiles) => Math.min(Math.floor(tiles) || 1, MOST_TILES);
    return [
      whole(this.#frame.clientWidth / tile.width),
      whole(this.#frame.clientHeight / tile.height),
    ];
  }

  /**
   * The cell of the level that an event happened on.
   * @param {MouseEvent} event
   * @returns {Pos | null}
   */
  cellAt(event) {
    const n = this.#cells.findIndex((cell) => cell.element === event.target);
    const [x, y, width] = this.#view;
    return n < 0 ? null : [x + (n % width), y + Math.floor(n / width)];
  }

  /**
   * @param {Rect} view
   * @param {(n: number) => Look} lookOf The look of each of its cells, in reading order.
   */
  draw(view, lookOf) {
    const [, , width, height] = view;
    if (width !== this.#view[2] || height !== this.#view[3]) this.#lay(width, height);
    this.#view = view;
    this.#cells.forEach((cell, n) => {
      const { element, text, look: old } = cell;
      const look = (cell.look = lookOf(n));
      if (look[0] !== old[0]) text.data = look[0] ?? "";
      if (look[1] !== old[1]) element.className = `cell ${look[1]}`;
      if (look[2] !== old[2]) setVariable(element, "ink", look[2]);
      if (look[3] !== old[3]) setVariable(element, "paper", look[3]);
      if (look[4] !== old[4]) setVariable(element, "health", look[4]);
    });
  }

  /**
   * Makes blank cells. They stand in rows, so that the browser can pass over a row that is as it was.
   * @param {number} width
   * @param {number} height
   */
  #lay(width, height) {
    this.#cells = Array.from({ length: width * height }, () => {
      const text = new Text();
      return { element: make("div", "cell", text), text, look: [null, "", null, null, null] };
    });
    const elements = this.#cells.map((cell) => cell.element);
    const rows = Array.from({ length: height }, () =>
      make("div", "row", ...elements.splice(0, width)),
    );
    setVariable(this.#grid, "across", width);
    this.#grid.replaceChildren(...rows);
  }
}
