// Lines of text. One that stays keeps its element, so a screen reader says only what is new.

/** @import { Input, Line } from "./types.js" */
import { make, setVariable } from "./dom.js";

/** @type {WeakMap<EventTarget, Input>} */
const inputs = new WeakMap();
/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * What a click on a piece of text is to send.
 * @param {EventTarget | null} target
 */
export function inputAt(target) {
  return (target && inputs.get(target)) ?? null;
}

/** @param {Line} line */
export function lineElement(line) {
  const element = make("div", "line");
  /** @type {HTMLElement | null} */
  let control = null;
  line.forEach(({ text, classes = "", ink = null, input }, n) => {
    const span = make("span", classes, text);
    setVariable(span, "ink", ink);
    if (/^(█+|░+)$/.test(text)) {
      span.classList.add("bar");
      span.ariaHidden = "true";
    }
    // Neighbours that do the same thing are one control.
    if (!input) control = null;
    else if (JSON.stringify(input) !== JSON.stringify(line[n - 1]?.input)) {
      control = element.appendChild(make("span", "entry" in input ? "control entry" : "control"));
      inputs.set(control, input);
    }
    (control ?? element).append(span);
  });
  return element;
}

/**
 * Makes `lines` the children of `region`.
 * @param {HTMLElement} region
 * @param {Line[]} lines
 */
export function writeLines(region, lines) {
  lines.forEach((line, n) => {
    const [old, json] = [region.children[n], JSON.stringify(line)];
    if (old && written.get(old) === json) return;
    const element = lineElement(line);
    written.set(element, json);
    if (old) old.replaceWith(element);
    else region.append(element);
  });
  while (region.children.length > lines.length) region.lastElementChild?.remove();
}

/**
 * The same for the log, whose lines move up and fade. In a new turn a bright line is news even if
 * the last turn had the same words.
 * @param {HTMLElement} region
 * @param {Line[]} lines
 * @param {boolean} isNewTurn
 */
export function writeLog(region, lines, isNewTurn) {
  const old = [...region.children];
  for (const line of lines) {
    const words = line.map((span) => span.text).join("");
    const isFaint = line[0]?.classes?.includes("faint") ?? false;
    const isSame = (/** @type {Element} */ it) =>
      it.textContent === words && (isFaint || (!isNewTurn && !it.querySelector(".faint")));
    const at = old.findIndex(isSame);
    for (const passed of old.splice(0, Math.max(at, 0))) passed.remove();
    const kept = at < 0 ? undefined : old.shift();
    if (!kept) region.insertBefore(lineElement(line), old[0] ?? null);
    else if (isFaint) for (const span of kept.children) span.className = "faint";
  }
  for (const left of old) left.remove();
}
