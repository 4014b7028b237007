// Draws lines of text. A line that stays keeps its element, so that a screen reader says only what
// is new.

/** @import { BrowserInput, Line } from "./types.js" */
import { makeElement, setVariable } from "./dom.js";

/** @type {WeakMap<EventTarget, BrowserInput>} */
const inputs = new WeakMap();
/** @type {WeakMap<Element, string>} */
const jsonOfLine = new WeakMap();

/**
 * What a click on a piece of text is to send.
 * @param {EventTarget | null} target
 */
export function inputAt(target) {
  return (target && inputs.get(target)) ?? null;
}

/** @param {Line} line */
export function lineElement(line) {
  const element = makeElement("div", "line");
  /** @type {HTMLElement | null} */
  let control = null;
  for (const [n, { text, classes = "", ink = null, input }] of line.entries()) {
    const span = makeElement("span", classes, text);
    setVariable(span, "ink", ink);
    if (/^(█+|░+)$/.test(text)) {
      span.classList.add("bar");
      span.ariaHidden = "true";
    }
    // Neighbours that do the same thing are one control.
    if (!input) control = null;
    else if (JSON.stringify(input) !== JSON.stringify(line[n - 1]?.input)) {
      control = makeElement("span", "entry" in input ? "control entry" : "control");
      element.append(control);
      inputs.set(control, input);
    }
    (control ?? element).append(span);
  }
  return element;
}

/**
 * Makes `lines` the children of `region`.
 * @param {HTMLElement} region
 * @param {Line[]} lines
 */
export function writeLines(region, lines) {
  for (const [n, line] of lines.entries()) {
    const old = region.children[n];
    const json = JSON.stringify(line);
    if (old && jsonOfLine.get(old) === json) continue;
    const element = lineElement(line);
    jsonOfLine.set(element, json);
    if (old) old.replaceWith(element);
    else region.append(element);
  }
  while (region.children.length > lines.length) region.lastElementChild?.remove();
}

/**
 * Does the same for the log, whose lines move up and fade. In a new turn, a bright line counts as
 * new even if the last turn had the same words.
 * @param {HTMLElement} region
 * @param {Line[]} lines
 * @param {boolean} isNewTurn
 */
export function writeLog(region, lines, isNewTurn) {
  const old = [...region.children];
  for (const line of lines) {
    const words = line.map((span) => span.text).join("");
    const isFaint = line[0]?.classes?.includes("faint") ?? false;
    const isSame = (/** @type {Element} */ element) =>
      element.textContent === words &&
      (isFaint || (!isNewTurn && !element.querySelector(".faint")));
    const at = old.findIndex(isSame);
    if (at < 0) {
      region.insertBefore(lineElement(line), old[0] ?? null);
      continue;
    }
    for (const scrolledOff of old.splice(0, at)) scrolledOff.remove();
    if (isFaint) {
      for (const span of old[0].children) span.className = "faint";
    }
    old.shift();
  }
  for (const left of old) left.remove();
}
