// Draws health bars, threat marks and the like over the map. They are not part of their cells, so
// that they show over any picture that a theme gives a cell.

/** @import { CellAppearance } from "./types.js" */
import { makeElement, setVariable } from "./dom.js";

/** The classes of a cell that give it a badge. */
const BADGE_STATES = /(?<=^| )(?:wounded|threat|ally|neutral|asleep)(?= |$)/g;

export class Badges {
  element = makeElement("div", "badges");
  /** @type {Map<number, HTMLElement>} */
  #byCell = new Map();

  /**
   * Gives a cell the badge that it needs, or none.
   * @param {number} n The cell's index in reading order.
   * @param {number} width How many cells a row has.
   * @param {CellAppearance} appearance
   */
  update(n, width, [, classes, , , health]) {
    const states = classes.match(BADGE_STATES);
    let badge = this.#byCell.get(n);
    if (!states) {
      badge?.remove();
      this.#byCell.delete(n);
      return;
    }
    if (!badge) {
      badge = makeElement("div", "");
      setVariable(badge, "x", n % width);
      setVariable(badge, "y", Math.floor(n / width));
      this.#byCell.set(n, badge);
      this.element.append(badge);
    }
    badge.className = `badge ${states.map((state) => `badge-${state}`).join(" ")}`;
    setVariable(badge, "health", health);
  }

  clear() {
    this.#byCell.clear();
    this.element.replaceChildren();
  }
}
