// Draws lines of text. A line that stays keeps its element, so that a screen reader says only what
// is new.

/** @import { FirstInput, Line } from "./types.js" */
import { makeElement, setVariable } from "./dom.js";

/** @type {WeakMap<EventTarget, FirstInput>} */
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

/** @param {FirstInput} input */
function makeControl(input) {
  const control = makeElement("span", "entry" in input ? "control entry" : "control");
  control.role = "button";
  inputs.set(control, input);
  return control;
}

/** @param {Line[number]} span */
function spanElement({ text, classes = "", ink }) {
  const span = makeElement("span", classes, text);
  setVariable(span, "ink", ink ?? null);
  if (/^(█+|░+)$/.test(text)) {
    span.classList.add("bar");
    span.ariaHidden = "true";
  }
  return span;
}

/** @param {Line} line */
export function lineElement(line) {
  const element = makeElement("div", "line");
  /** @type {HTMLElement | null} */
  let control = null;
  for (const [n, span] of line.entries()) {
    // Neighbours that do the same thing are one control.
    if (!span.input) control = null;
    else if (JSON.stringify(span.input) !== JSON.stringify(line[n - 1]?.input)) {
      control = makeControl(span.input);
      element.append(control);
    }
    (control ?? element).append(spanElement(span));
  }
  return element;
}

/**
 * The index of the entry of a list that a line belongs to, if it belongs to one.
 * @param {Line} line
 */
function entryOf(line) {
  const input = line[0]?.input;
  return input && "entry" in input ? input.entry : null;
}

/**
 * Groups the lines of each entry of a list. Any other line is a group by itself.
 * @param {Line[]} lines
 */
function groupByEntry(lines) {
  /** @type {Line[][]} */
  const groups = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group && entryOf(line) !== null && entryOf(line) === entryOf(group[0])) group.push(line);
    else groups.push([line]);
  }
  return groups;
}

/** @param {Line[]} group */
function groupElement(group) {
  const entry = entryOf(group[0]);
  if (entry === null) return lineElement(group[0]);
  const control = makeControl({ entry });
  for (const line of group) control.append(makeElement("div", "line", ...line.map(spanElement)));
  return control;
}

/**
 * Makes `lines` the contents of `region`.
 * @param {HTMLElement} region
 * @param {Line[]} lines
 */
export function writeLines(region, lines) {
  const groups = groupByEntry(lines);
  for (const [n, group] of groups.entries()) {
    const old = region.children[n];
    const json = JSON.stringify(group);
    if (old && jsonOfLine.get(old) === json) continue;
    const element = groupElement(group);
    jsonOfLine.set(element, json);
    if (old) old.replaceWith(element);
    else region.append(element);
  }
  while (region.children.length > groups.length) region.lastElementChild?.remove();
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
