// Translates the browser's key events into the game's inputs.

/** @import { FirstInput } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const ARROWS = {
  ArrowUp: "Up",
  ArrowRight: "Right",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  PageUp: "PageUp",
  PageDown: "PageDown",
  End: "End",
  Home: "Home",
};

/** @type {Record<string, string | undefined>} */
const NAMED_KEYS = {
  Enter: "Enter",
  Escape: "Esc",
  Tab: "Tab",
  Backspace: "Backspace",
  Clear: "5",
};

/**
 * Returns null for a key that is left to the browser. Shift with Tab is one, so that the keyboard
 * can leave the game.
 * @param {KeyboardEvent} event
 * @param {string} controlLetters The letters that the game takes with Control.
 * @returns {FirstInput | null}
 */
export function inputOf(event, controlLetters) {
  const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
  const isWithControl = ctrlKey && !shiftKey && !altKey && !metaKey && key.length === 1;
  if (isWithControl && controlLetters.includes(key.toLowerCase())) return { key: `Ctrl-${key}` };
  // Many keyboards need AltGr, or on a Mac Option, for `<` or `@`.
  const isTyped = event.getModifierState("AltGraph") || (!ctrlKey && /^[^\w\s]$/u.test(key));
  if (metaKey || ((ctrlKey || altKey) && !isTyped) || (shiftKey && key === "Tab")) return null;
  const arrow = ARROWS[key];
  if (arrow) return shiftKey ? { shift: arrow } : { key: arrow };
  const name = NAMED_KEYS[key] ?? (/^\P{C}$/u.test(key) ? key : null);
  return name === null ? null : { key: name };
}
