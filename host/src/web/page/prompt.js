// The input of a prompt. While it has the focus it holds the text, and the game is sent a copy.

/** @import { BrowserInput } from "./types.js" */
import { byId } from "./dom.js";

/** The most that a prompt holds, which also keeps a message within the server's limit. */
const MAX_TEXT_BYTES = 800;

/**
 * As much of `text` as can be sent, on one line.
 * @param {string} text
 */
export function sendableText(text) {
  const line = text.slice(0, MAX_TEXT_BYTES).replace(/[\r\n]+$/, "");
  const letters = [...line.replace(/[\p{Cc}\p{Cs}]/gu, " ")];
  const encoder = new TextEncoder();
  while (encoder.encode(JSON.stringify(letters.join(""))).length > MAX_TEXT_BYTES + 2)
    letters.pop();
  return letters.join("");
}

export class PromptInput {
  element = /** @type {HTMLInputElement} */ (byId("typed"));

  /** @param {(input: BrowserInput) => void} send */
  constructor(send) {
    this.element.addEventListener("input", () => {
      const text = sendableText(this.element.value);
      if (text !== this.element.value) this.element.value = text;
      send({ text });
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.isComposing || event.repeat || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      // The prompt may be about to close, so the keys that follow are the game's.
      byId("game").focus();
      send({ key: event.key === "Enter" ? "Enter" : "Esc" });
    });
  }

  /**
   * @param {string | null} typed What the game has of the text, if a prompt is open.
   * @param {boolean} isUpToDate Whether the game has had every key that was pressed.
   */
  draw(typed, isUpToDate) {
    const hasFocus = document.activeElement === this.element;
    if (typed === null && hasFocus) byId("game").focus();
    this.element.hidden = typed === null;
    if (typed === null || hasFocus) return;
    this.element.value = typed;
    if (isUpToDate) this.element.focus();
  }
}
