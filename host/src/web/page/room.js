// Chooses between the layouts for a desk and for touch, and measures the room that there is.

/** @import { Board } from "./board.js" */
/** @import { PageSize } from "./types.js" */
import { byId, setAttribute } from "./dom.js";

/** A narrow window gets the layout for touch too, since the other one does not fit it. */
export const touchLayout = matchMedia("(any-pointer: coarse), (max-width: 600px)");

/** The columns and rows that margins take on a desk. */
const DESK_MARGINS = { columns: 6, rows: 2 };
/** The columns that the padding of a region and of a panel take on a touch screen. */
const TOUCH_MARGINS = { region: 2, panel: 4 };
/** The width and the height of `#letters`, in characters. */
const LETTERS = 10;

/**
 * Lays the page out, and returns its size.
 * @param {Board} board
 * @returns {PageSize}
 */
export function measureRoom(board) {
  const game = byId("game");
  setAttribute(game, "data-touch", touchLayout.matches ? "" : null);
  const letters = byId("letters").getBoundingClientRect();
  const limit = touchLayout.matches ? 255 : 1024;
  /** @param {number} count */
  const whole = (count) => Math.max(0, Math.min(Math.floor(count) || 0, limit));
  /** @type {(element: HTMLElement, margin: number) => number} */
  const columnsOf = (element, margin) =>
    whole((element.clientWidth * LETTERS) / letters.width - margin);
  /** @type {(element: HTMLElement, margin: number) => number} */
  const rowsOf = (element, margin) =>
    whole((element.clientHeight * LETTERS) / letters.height - margin);

  // A tool's button is about twice as high as the line of keys that it stands in.
  const rows = rowsOf(game, DESK_MARGINS.rows + (byId("tools").hasChildNodes() ? 1 : 0));
  const tiles = board.fitTiles();
  if (!touchLayout.matches) return { columns: columnsOf(game, DESK_MARGINS.columns), rows, tiles };
  const log = byId("log");
  return {
    columns: columnsOf(byId("veil"), TOUCH_MARGINS.panel),
    rows,
    tiles,
    touch: {
      sidebar: columnsOf(byId("nearby"), TOUCH_MARGINS.region),
      log: [columnsOf(log, TOUCH_MARGINS.region), rowsOf(log, 0)],
    },
  };
}
