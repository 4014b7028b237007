// Plays the game: keys and clicks go to the host, and its frames come back to be drawn.

/** @import { BrowserInput, Frame, Region, ServerMessage } from "./types.js" */
/** @import { ConnectionState } from "./connection.js" */
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { applyThemes, byId, makeElement, setAttribute, setVariable } from "./dom.js";
import { inputOf } from "./keys.js";
import { inputAt, writeLines, writeLog } from "./lines.js";

const NOTICES = {
  lost: "The server has gone away. Your run is saved. Reconnecting as soon as it is back…",
  displaced: "The game is now being played in another tab.",
  finished: "Your run is saved, and the server has stopped. You can close this tab.",
};
/** The columns and rows that margins take. */
const MARGINS = { columns: 6, rows: 2 };
/** The width and the height of `#letters`, in characters. */
const LETTERS = 10;
/** How many pixels the wheel turns for one line. */
const WHEEL_STEP = 40;

const game = byId("game");
const board = new Board(byId("map"), sendSize);
const connection = new Connection(receive, showConnectionState);

/** @type {Frame | null} */
let shown = null;
let isPlaying = false;
/** The size that was last sent, as JSON. */
let sentSize = "";
/** The cell under the pointer that was last sent, as JSON. */
let sentHover = "null";
/** How far the wheel has turned since its last step. */
let wheelPixels = 0;

/** @param {ServerMessage} message */
function receive(message) {
  if ("frame" in message) draw(message.frame);
  else applyThemes(message.themes);
}

/** @param {BrowserInput} input */
function send(input) {
  connection.send(input);
  setAttribute(game, "data-waiting", "");
}

/** Tells the host how much room there is, if that has changed. */
function sendSize() {
  const letters = byId("letters").getBoundingClientRect();
  /** @param {number} count */
  const whole = (count) => Math.max(0, Math.min(Math.floor(count) || 0, 1024));
  const columns = whole((game.clientWidth * LETTERS) / letters.width - MARGINS.columns);
  const rows = whole((game.clientHeight * LETTERS) / letters.height - MARGINS.rows);
  const input = { size: { columns, rows, tiles: board.tilesThatFit() } };
  const json = JSON.stringify(input);
  if (json === sentSize) return;
  sentSize = json;
  send(input);
}

/**
 * Shows an element with room for a region's lines, or hides it if there is no region.
 * @param {HTMLElement} element
 * @param {Region | null | undefined} region
 */
function placeRegion(element, region) {
  setAttribute(element, "hidden", region ? null : "");
  const [x, y, columns, rows] = region?.area ?? [0, 0, 0, 0];
  setVariable(element, "x", x);
  setVariable(element, "y", y);
  setVariable(element, "columns", columns);
  setVariable(element, "rows", rows);
}

/** @param {Frame} frame */
function draw(frame) {
  const { texts, panel, looks, cells } = frame;
  setAttribute(document.documentElement, "class", frame.classes);
  board.draw(frame.view, (n) => looks[cells[n]]);
  for (const role of ["sidebar", "log", "page", "hints"]) {
    const region = texts.find((text) => text.name === role);
    placeRegion(byId(role), region);
    const lines = region?.lines ?? [];
    if (role === "log") writeLog(byId(role), lines, frame.turn !== shown?.turn);
    else writeLines(byId(role), lines);
  }
  placeRegion(byId("panel"), panel);
  writeLines(byId("panel-lines"), panel?.lines ?? []);
  if (panel?.name !== shown?.panel?.name) byId("panel-title").textContent = panel?.name ?? "";
  shown = frame;
  setAttribute(game, "data-covered", panel ? "" : null);
  setAttribute(game, "data-turn", frame.turn === null ? null : String(frame.turn));
  setAttribute(game, "data-waiting", frame.heard < connection.sent ? "" : null);
}

/** @param {ConnectionState} state */
function showConnectionState(state) {
  const notice = byId("notice");
  if (notice.className === state) return;
  notice.className = state;
  isPlaying = state === "playing";
  game.inert = !isPlaying;
  if (state === "playing") {
    notice.replaceChildren();
    sentSize = "";
    sendSize();
    game.focus();
    return;
  }
  notice.replaceChildren(makeElement("p", "", NOTICES[state]));
  if (state === "displaced") {
    const button = makeElement("button", "", "Play here");
    notice.append(button);
    button.onclick = () => connection.open();
    button.focus();
  }
}

addEventListener("keydown", (event) => {
  const input = isPlaying && inputOf(event);
  if (!input) return;
  event.preventDefault();
  send(input);
});

game.addEventListener("click", (event) => {
  if (!shown?.mouse || !(event.target instanceof Element)) return;
  const input = inputAt(event.target.closest(".control"));
  const cell = board.cellAt(event);
  if (shown.panel && !event.target.closest("#panel, #hints .control")) send({ key: "Esc" });
  else if (input) send(input);
  else if (cell) send({ click: cell });
});

game.addEventListener("contextmenu", (event) => {
  if (!shown?.mouse) return;
  event.preventDefault();
  send({ key: "Esc" });
});

for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
  game.addEventListener(type, (event) => {
    if (!shown?.mouse || shown.panel || event.pointerType === "touch") return;
    const hover = board.cellAt(event);
    const json = JSON.stringify(hover);
    if (json === sentHover) return;
    sentHover = json;
    send({ hover });
  });
}

game.addEventListener(
  "wheel",
  (event) => {
    wheelPixels +=
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(wheelPixels) < WHEEL_STEP) return;
    if (shown?.mouse && !event.ctrlKey) send({ wheel: wheelPixels < 0 ? "Up" : "Down" });
    wheelPixels = 0;
  },
  { passive: true },
);

new ResizeObserver(sendSize).observe(byId("letters"));
connection.open();
