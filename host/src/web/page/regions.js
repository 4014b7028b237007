// Draws a frame's texts: the sidebar, the log, the keys, the title screen and the panel.

/** @import { Frame, Line, Region } from "./types.js" */
import { byId, setAttribute, setVariable } from "./dom.js";
import { writeLines, writeLog } from "./lines.js";
import { touchLayout } from "./room.js";

/**
 * How far each key scrolls a panel on a touch screen, as a share of the panel's height.
 * @type {Record<string, number | undefined>}
 */
const SCROLL_KEYS = { ArrowUp: -0.1, ArrowDown: 0.1, PageUp: -0.8, PageDown: 0.8 };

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

/**
 * @param {Frame} frame
 * @param {Frame | null} previous
 */
export function drawRegions(frame, previous) {
  const { panel } = frame;
  for (const role of ["sidebar", "nearby", "log", "page", "hints"]) {
    const region = frame.texts.find((text) => text.name === role);
    placeRegion(byId(role), region);
    const lines = region?.lines ?? [];
    if (role === "log") writeLog(byId(role), lines, frame.turn !== previous?.turn);
    else writeLines(byId(role), lines);
    if (role === "page") setVariable(byId(role), "art-columns", artColumns(lines));
  }
  placeRegion(byId("panel"), panel);
  writeLines(byId("panel-lines"), panel?.lines ?? []);
  setVariable(byId("panel"), "art-columns", artColumns(panel?.lines ?? []));
  if (panel?.name !== previous?.panel?.name) byId("panel-title").textContent = panel?.name ?? "";
  if (touchLayout.matches) arrangeForTouch(frame, previous);
}

/**
 * The width of a game's cover or opening text. Those may be pictures, so they shrink and never wrap.
 * @param {Line[]} lines
 */
function artColumns(lines) {
  let widest = 1;
  for (const [span] of lines) {
    if (span?.classes === "story") widest = Math.max(widest, [...span.text].length);
  }
  return widest;
}

/**
 * Scrolls to what is new, and gives the buttons with long captions more room.
 * @param {Frame} frame
 * @param {Frame | null} previous
 */
function arrangeForTouch(frame, previous) {
  for (const button of byId("hints").querySelectorAll(".control")) {
    const caption = button.lastElementChild?.textContent.trim() ?? "";
    button.classList.toggle("wide", caption.length > 14 || /\S{9}/.test(caption));
  }

  // While the player looks, the log describes a cell, and is read from the top.
  const isLooking = frame.looks.some(([, classes]) => classes.split(" ").includes("cursor"));
  byId("log").scrollTop = isLooking ? 0 : byId("log").scrollHeight;

  const lines = byId("panel-lines");
  /** @param {Frame | null} shown */
  const beginning = (shown) =>
    JSON.stringify([shown?.panel?.name, shown?.panel?.lines[0]?.[0]?.text]);
  if (beginning(frame) !== beginning(previous)) {
    lines.scrollTop = frame.screen === "history" ? lines.scrollHeight : 0;
  } else if (JSON.stringify(frame.panel) !== JSON.stringify(previous?.panel)) {
    lines.querySelector(".entry:has(.selected)")?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Lets a keyboard scroll a text on a touch screen, where the game does not scroll it.
 * @param {string} key
 */
export function scrollPanelByKey(key) {
  const lines = byId("panel-lines");
  if (touchLayout.matches && !lines.querySelector(".entry")) {
    lines.scrollTop += (SCROLL_KEYS[key] ?? 0) * lines.clientHeight;
  }
}
