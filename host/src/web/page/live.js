// The game: keys and clicks go to the host, and its frames come back to be drawn.

/** @import { Frame, Input, Region } from "./types.js" */
/** @import { Standing } from "./link.js" */
import { Board } from "./board.js";
import { byId, make, setAttribute, setVariable, wear } from "./dom.js";
import { inputOf } from "./keys.js";
import { inputAt, writeLines, writeLog } from "./lines.js";
import { Link } from "./link.js";

const NOTICES = {
  lost: "The server has gone away. Your run is saved. Reconnecting as soon as it is back…",
  displaced: "The game is now being played in another tab.",
  finished: "Your run is saved, and the server has stopped. You can close this tab.",
};
/** The columns and rows that margins take, and the size of `#letters` in each. */
const MARGINS = { columns: 6, rows: 2 };
const LETTERS = 10;
/** How many pixels the wheel turns for one line. */
const WHEEL_STEP = 40;

const game = byId("game");
const board = new Board(byId("map"), measure);
const link = new Link((it) => ("frame" in it ? draw(it.frame) : wear(it.themes)), stand);

/** @type {Frame | null} */
let shown = null;
let isPlaying = false;
/** What was last said of the size and the pointer, and how far the wheel has turned. */
let [size, pointed, turned] = ["", "null", 0];

/** @param {Input} input */
function send(input) {
  link.send(input);
  setAttribute(game, "data-waiting", "");
}

function measure() {
  const letters = byId("letters").getBoundingClientRect();
  /** @param {number} count */
  const whole = (count) => Math.max(0, Math.min(Math.floor(count) || 0, 1024));
  const columns = whole((game.clientWidth * LETTERS) / letters.width - MARGINS.columns);
  const rows = whole((game.clientHeight * LETTERS) / letters.height - MARGINS.rows);
  const input = { size: { columns, rows, tiles: board.room() } };
  if (size !== (size = JSON.stringify(input))) send(input);
}

/**
 * Shows an element with room for a region's lines, or hides it for want of one.
 * @param {HTMLElement} element
 * @param {Region | null | undefined} region
 */
function place(element, region) {
  setAttribute(element, "hidden", region ? null : "");
  ["x", "y", "columns", "rows"].forEach((it, n) => setVariable(element, it, region?.area[n] ?? 0));
  return region?.lines ?? [];
}

/** @param {Frame} frame */
function draw(frame) {
  const { texts, panel, looks, cells } = frame;
  setAttribute(document.documentElement, "class", frame.classes);
  board.draw(frame.view, (n) => looks[cells[n]]);
  for (const role of ["sidebar", "log", "page", "hints"]) {
    const region = texts.find((it) => it.name === role);
    const lines = place(byId(role), region);
    if (role === "log") writeLog(byId(role), lines, frame.turn !== shown?.turn);
    else writeLines(byId(role), lines);
  }
  writeLines(byId("panel-lines"), place(byId("panel"), panel));
  if (panel?.name !== shown?.panel?.name) byId("panel-title").textContent = panel?.name ?? "";
  shown = frame;
  setAttribute(game, "data-covered", panel && "");
  setAttribute(game, "data-turn", frame.turn === null ? null : String(frame.turn));
  setAttribute(game, "data-waiting", frame.heard < link.sent ? "" : null);
}

/** @param {Standing} standing */
function stand(standing) {
  const notice = byId("notice");
  if (notice.className === standing) return;
  notice.className = standing;
  game.inert = !(isPlaying = standing === "playing");
  if (standing === "playing") {
    notice.replaceChildren();
    size = "";
    measure();
    game.focus();
    return;
  }
  notice.replaceChildren(make("p", "", NOTICES[standing]));
  if (standing === "displaced") {
    const button = notice.appendChild(make("button", "", "Play here"));
    button.onclick = () => link.open();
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
  const [input, cell] = [inputAt(event.target.closest(".control")), board.cellAt(event)];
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
    if (pointed !== (pointed = JSON.stringify(hover))) send({ hover });
  });
}

game.addEventListener(
  "wheel",
  (event) => {
    turned +=
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(turned) < WHEEL_STEP) return;
    if (shown?.mouse && !event.ctrlKey) send({ wheel: turned < 0 ? "Up" : "Down" });
    turned = 0;
  },
  { passive: true },
);

new ResizeObserver(measure).observe(byId("letters"));
link.open();
