// An exported replay: shows the still that the timeline is at, through the player's eyes or all.

/** @import { Figure, Look, Mark, Pos, Still } from "./types.js" */
import { Board } from "./board.js";
import { byId, setAttribute, wear } from "./dom.js";
import { PLAYER, showActors, showDecisions, showMarks } from "./inspector.js";
import { writeLines, writeLog } from "./lines.js";
import { openReels } from "./reels.js";
import { Timeline } from "./timeline.js";

/** How many turns a step with Shift takes. */
const LEAP = 50;

const { programme, stillAt } = await openReels(byId("packets").textContent ?? "");
const everything = /** @type {HTMLInputElement} */ (byId("everything"));

/** @type {Still | null} */
let still = null;
/** @type {number | null} */
let selected = null;
/** @type {Pos} */
let camera = [0, 0];

const board = new Board(byId("map"), drawMap);
const timeline = new Timeline(programme, show);

/**
 * The first of `shown` cells along an axis. It stays put until the focus nears an edge.
 * @param {number} old
 * @param {number} focus
 * @param {number} shown
 * @param {number} first
 * @param {number} length
 */
function follow(old, focus, shown, first, length) {
  const margin = Math.floor(shown / 3);
  const holds = focus >= old + margin && focus < old + shown - margin;
  const start = holds ? old : focus - Math.floor(shown / 2);
  return Math.max(first, Math.min(start, first + length - shown));
}

/**
 * @param {Still} still
 * @param {Pos} pos
 * @param {boolean} isAllShown
 */
function lookAt({ view, looks, all, seen }, [x, y], isAllShown) {
  const n = (y - view[1]) * view[2] + x - view[0];
  return looks[(isAllShown ? null : seen[n]) ?? all[n]];
}

/**
 * @param {Still} still
 * @param {Figure} actor
 */
function appearance(still, [, , pos]) {
  const isSeen = lookAt(still, pos, false)[1].startsWith("actor");
  return { look: lookAt(still, pos, true), isSeen };
}

function drawMap() {
  if (!still) return;
  const [now, [left, top, width, height], room] = [still, still.view, board.room()];
  const [across, down] = [Math.min(room[0], width), Math.min(room[1], height)];
  const [chosen, player] = [selected, PLAYER].map((id) => now.actors.find((it) => it[0] === id));
  const [x, y] = (chosen ?? player)?.[2] ?? camera;
  camera = [follow(camera[0], x, across, left, width), follow(camera[1], y, down, top, height)];
  const states = new Map(chosen?.[6].map((pos) => [String(pos), "in-mind"]));
  if (chosen) states.set(String(chosen[2]), "cursor");
  board.draw([...camera, across, down], (n) => {
    /** @type {Pos} */
    const pos = [camera[0] + (n % across), camera[1] + Math.floor(n / across)];
    const [look, state] = [lookAt(now, pos, everything.checked), states.get(String(pos))];
    return state ? /** @type {Look} */ (look.with(1, `${look[1]} ${state}`)) : look;
  });
}

/**
 * Selects an actor, and lifts the fog if that hides it.
 * @param {number | null} id
 */
function select(id) {
  selected = id;
  const actor = still?.actors.find((it) => it[0] === id);
  if (still && actor && !appearance(still, actor).isSeen) everything.checked = true;
  drawTurn();
}

function drawTurn() {
  if (!still) return;
  const [now, marks] = [still, programme.marks.filter((mark) => mark.at === timeline.at)];
  drawMap();
  showMarks(marks, selected);
  showDecisions(now, selected);
  showActors(now.actors, selected, (actor) => appearance(now, actor));
}

/** @param {Mark} [mark] */
async function show(mark) {
  const at = timeline.at;
  const found = await stillAt(at);
  // The slider may have moved on while a reel was unpacked.
  if (at !== timeline.at) return;
  still = found;
  setAttribute(document.documentElement, "class", still.classes);
  writeLines(byId("sidebar"), still.sidebar);
  const faded = still.earlier.map((line) => line.map(({ text }) => ({ text, classes: "faint" })));
  writeLog(byId("log"), [...faded, ...still.log], true);
  byId("log").scrollTop = byId("log").scrollHeight;
  if (typeof mark?.actor === "number") select(mark.actor);
  else drawTurn();
  setAttribute(byId("replay"), "data-turn", String(programme.firstTurn + at));
}

byId("map").onclick = (event) => {
  const cell = String(board.cellAt(event));
  select(still?.actors.find(([, , pos]) => String(pos) === cell)?.[0] ?? null);
};

byId("actors").onclick = ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) select(Number(button.value) === selected ? null : Number(button.value));
};

everything.onchange = drawMap;

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTheControls =
    target instanceof HTMLSelectElement ||
    (key === " " && (target instanceof HTMLButtonElement || target === everything));
  if (isTheControls || event.ctrlKey || event.altKey || event.metaKey) return;
  const step = event.shiftKey ? LEAP : 1;
  if (key === "ArrowLeft") timeline.goTo(timeline.at - step);
  else if (key === "ArrowRight") timeline.goTo(timeline.at + step);
  else if (key === "Home") timeline.goTo(0);
  else if (key === "End") timeline.goTo(programme.length);
  else if (key === " ") timeline.playOrPause();
  else if (key === "Escape") select(null);
  else if (key === "e") everything.click();
  else if (/^[fcbvld]$/.test(key)) timeline.jump(key);
  else return;
  event.preventDefault();
});

wear(programme.themes);
document.title = `${programme.game}, seed ${programme.seed}: a Shiver replay`;
byId("title").textContent = programme.game;
byId("notes").textContent = [`Seed ${programme.seed}`, ...programme.notes].join(" · ");
timeline.goTo(programme.start);
