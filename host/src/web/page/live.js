// Plays the game: keys and clicks go to the host, and its frames come back to be drawn.

/** @import { BrowserInput, Frame, ServerMessage } from "./types.js" */
/** @import { ConnectionState } from "./connection.js" */
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { applyThemes, byId, setAttribute } from "./dom.js";
import { inputOf } from "./keys.js";
import { showConnectionNotice, showFailureNotice } from "./notice.js";
import { Pointer } from "./pointer.js";
import { PromptInput, sendableText } from "./prompt.js";
import { drawRegions, scrollPanelByKey } from "./regions.js";
import { measureRoom, touchLayout } from "./room.js";

/** After this long with no answer, the page says that it is waiting. */
const LATE_MS = 1000;

const game = byId("game");
const board = new Board(byId("map"), sendSize);
const pointer = new Pointer(board, send);
const promptInput = new PromptInput(send);
const connection = new Connection(receive, showConnectionState);

/** @type {Frame | null} */
let shown = null;
/** The size that was last sent, as JSON. */
let sentSize = "";
let lateTimer = 0;

/** @param {ServerMessage} message */
function receive(message) {
  if ("frame" in message) draw(message.frame);
  else if ("themes" in message) applyThemes(message.themes);
  else showFailureNotice(message.failure);
}

/** @param {BrowserInput} input */
function send(input) {
  connection.send(input);
  setWaiting(true);
}

/**
 * A transition in the style sheet could do without the timer, but it would make the browser paint
 * at each key, and the answer would then have to wait for the frame after that.
 * @param {boolean} isWaiting
 */
function setWaiting(isWaiting) {
  if (isWaiting === game.hasAttribute("data-waiting")) return;
  setAttribute(game, "data-waiting", isWaiting ? "" : null);
  setAttribute(game, "data-late", null);
  clearTimeout(lateTimer);
  if (isWaiting) lateTimer = setTimeout(() => setAttribute(game, "data-late", ""), LATE_MS);
}

/** Tells the host how much room there is, if that has changed. */
function sendSize() {
  const size = measureRoom(board);
  const json = JSON.stringify(size);
  if (json === sentSize) return;
  sentSize = json;
  send({ size });
}

/** @param {Frame} frame */
function draw(frame) {
  const { looks, cells } = frame;
  const isUpToDate = frame.heard >= connection.sent;
  setAttribute(document.documentElement, "class", frame.classes);
  setAttribute(game, "data-screen", frame.screen);
  setAttribute(game, "data-covered", frame.panel ? "" : null);
  board.draw(frame.view, (n) => looks[cells[n]]);
  drawRegions(frame, shown);
  promptInput.draw(frame.typed, isUpToDate);
  shown = frame;
  pointer.frame = frame;
  setAttribute(game, "data-turn", frame.turn === null ? null : String(frame.turn));
  setWaiting(!isUpToDate);
}

/** @param {ConnectionState} state */
function showConnectionState(state) {
  const isNews = showConnectionNotice(state, () => connection.open());
  if (!isNews || state !== "playing") return;
  sentSize = "";
  sendSize();
  game.focus();
}

/**
 * Whether the game is to have a key or pasted text, which it is not if some other control has it.
 * @param {Event} event
 */
function isForGame({ target }) {
  const isForControl = target instanceof Element && target.closest("#tools, #typed") !== null;
  return !game.inert && !isForControl && !document.querySelector("dialog[open]");
}

addEventListener("keydown", (event) => {
  const input = isForGame(event) && inputOf(event, shown?.controlLetters ?? "");
  if (!input) return;
  event.preventDefault();
  scrollPanelByKey(event.key);
  send(event.repeat ? { again: input } : input);
});

addEventListener("paste", (event) => {
  if (isForGame(event)) send({ paste: sendableText(event.clipboardData?.getData("text") ?? "") });
});

// A dialog gives the focus back to the tool that opened it, where the game would get no keys.
addEventListener("close", () => game.focus(), { capture: true });

touchLayout.addEventListener("change", sendSize);
new ResizeObserver(sendSize).observe(byId("letters"));
connection.open();
