// Shows the turn of a replay that the timeline is at, as the player saw it or with nothing hidden.

/** @import { ActorRow, Mark, Pos, Still } from "./types.js" */
import { PLAYER_ID, findActor, idOf, positionOf, showActors } from "./actors.js";
import { Board } from "./board.js";
import { showEncounter, showMarks, showSelected, showVerdict } from "./cards.js";
import { openChunks } from "./chunks.js";
import { applyThemes, byId, setAttribute } from "./dom.js";
import { writeLines, writeLog } from "./lines.js";
import { MARK_KINDS } from "./markers.js";
import { Timeline } from "./timeline.js";

/** How many turns a step with Shift takes. */
const SHIFT_STEP = 50;

const { overview, stillAt } = await openChunks(byId("packets").textContent ?? "");
const everything = /** @type {HTMLInputElement} */ (byId("everything"));

/** @type {Still | null} */
let still = null;
/** @type {number | null} */
let selected = null;
/** @type {Pos} */
let camera = [0, 0];

const board = new Board(byId("map"), drawMap);
const timeline = new Timeline(overview, showTurn);

/**
 * Where the camera starts along one axis, given that it shows `shown` of the `length` cells from
 * `first`. It stays at `old` until the focus nears an edge.
 * @param {number} old
 * @param {number} focus
 * @param {number} shown
 * @param {number} first
 * @param {number} length
 */
function scrollAxis(old, focus, shown, first, length) {
  const margin = Math.floor(shown / 3);
  const isWellInside = focus >= old + margin && focus < old + shown - margin;
  const start = isWellInside ? old : focus - Math.floor(shown / 2);
  return Math.max(first, Math.min(start, first + length - shown));
}

/**
 * @param {Still} still
 * @param {Pos} pos
 * @param {boolean} isAllShown
 */
function appearanceAt({ view, looks, all, seen }, [x, y], isAllShown) {
  const n = (y - view[1]) * view[2] + x - view[0];
  return looks[(isAllShown ? null : seen[n]) ?? all[n]];
}

/**
 * @param {Still} still
 * @param {ActorRow} actor
 */
function describeActor(still, actor) {
  const pos = positionOf(actor);
  const [, seenClasses] = appearanceAt(still, pos, false);
  return { appearance: appearanceAt(still, pos, true), isSeen: seenClasses.startsWith("actor") };
}

function drawMap() {
  if (!still) return;
  const current = still;
  const [left, top, width, height] = current.view;
  const [roomAcross, roomDown] = board.fitTiles();
  const across = Math.min(roomAcross, width);
  const down = Math.min(roomDown, height);
  const chosen = findActor(current.actors, selected);
  const followed = chosen ?? findActor(current.actors, PLAYER_ID);
  const [x, y] = followed ? positionOf(followed) : camera;
  camera = [
    scrollAxis(camera[0], x, across, left, width),
    scrollAxis(camera[1], y, down, top, height),
  ];
  /** @type {Map<string, string>} The extra class of each cell that has one. */
  const highlights = new Map();
  if (chosen) {
    const [, , pos, , , , markedCells] = chosen;
    for (const marked of markedCells) highlights.set(String(marked), "in-mind");
    highlights.set(String(pos), "cursor");
  }
  board.draw([...camera, across, down], (n) => {
    /** @type {Pos} */
    const pos = [camera[0] + (n % across), camera[1] + Math.floor(n / across)];
    const appearance = appearanceAt(current, pos, everything.checked);
    const highlight = highlights.get(String(pos));
    if (!highlight) return appearance;
    const [glyph, classes, ink, paper, health] = appearance;
    return [glyph, `${classes} ${highlight}`, ink, paper, health];
  });
}

/**
 * Selects an actor, and shows everything if the player could not see that actor.
 * @param {number | null} id
 * @param {Mark} [mark] The mark that led to it, if one did.
 */
function select(id, mark) {
  selected = id;
  const actor = still && findActor(still.actors, id);
  if (still && actor && !describeActor(still, actor).isSeen) everything.checked = true;
  drawTurn(mark);
}

/** @param {Mark} [wanted] The mark that was jumped to, if one was. */
function drawTurn(wanted) {
  if (!still) return;
  const current = still;
  const marks = overview.marks.filter((mark) => mark.at === timeline.at);
  drawMap();
  showSelected(current, selected);
  showEncounter(current);
  showMarks(marks, selected, wanted);
  showActors(current.actors, selected, (actor) => describeActor(current, actor));
}

/** @param {Mark} [mark] */
async function showTurn(mark) {
  const at = timeline.at;
  const found = await stillAt(at);
  // The slider may have moved on while a chunk was unpacked.
  if (at !== timeline.at) return;
  still = found;
  setAttribute(document.documentElement, "class", still.classes);
  writeLines(byId("sidebar"), still.sidebar);
  const faded = still.earlier.map((line) => line.map(({ text }) => ({ text, classes: "faint" })));
  writeLog(byId("log"), [...faded, ...still.log], true);
  byId("log").scrollTop = byId("log").scrollHeight;
  if (mark && findActor(still.actors, mark.actor)) select(mark.actor, mark);
  else drawTurn(mark);
  if (mark) byId("details").scrollTop = 0;
  setAttribute(byId("replay"), "data-turn", String(timeline.turn));
}

timeline.holdWhilePressed(byId("map"));
timeline.holdWhilePressed(byId("inspector"));

byId("map").onclick = (event) => {
  const cell = String(board.cellOf(event.target));
  const clicked = still?.actors.find((actor) => String(positionOf(actor)) === cell);
  select(clicked ? idOf(clicked) : null);
};

byId("actors").onclick = ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) select(Number(button.value) === selected ? null : Number(button.value));
};

everything.onchange = drawMap;

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isForFocusedControl =
    target instanceof HTMLSelectElement ||
    (key === " " && target instanceof Element && target.matches("button, summary, #everything"));
  if (isForFocusedControl || event.ctrlKey || event.altKey || event.metaKey) return;
  const marked = MARK_KINDS.find((kind) => kind.key === key);
  if (key === "ArrowLeft" && event.shiftKey) timeline.goToTurn(timeline.turn - SHIFT_STEP);
  else if (key === "ArrowRight" && event.shiftKey) timeline.goToTurn(timeline.turn + SHIFT_STEP);
  else if (key === "ArrowLeft") timeline.goTo(timeline.at - 1);
  else if (key === "ArrowRight") timeline.goTo(timeline.at + 1);
  else if (key === "Home") timeline.goTo(0);
  else if (key === "End") timeline.goTo(Infinity);
  else if (key === " ") timeline.playOrPause();
  else if (key === "Escape") select(null);
  else if (key === "e") everything.click();
  else if (marked) timeline.jump(marked.kind);
  else return;
  event.preventDefault();
});

applyThemes(overview.themes);
document.title = `${overview.game}, seed ${overview.seed}: a Shiver replay`;
byId("title").textContent = overview.game;
byId("seed").textContent = `Seed ${overview.seed}`;
showVerdict(overview);
timeline.goTo(overview.start);
