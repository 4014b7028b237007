// Lays out the markers over a replay's slider, in lanes.

/** @import { Mark, MarkKind, Overview } from "./types.js" */
import { PLAYER_ID } from "./actors.js";
import { byId, makeElement, setVariable } from "./dom.js";

/**
 * Each kind of mark has a shape as well as a colour, and a key that goes to the next. What often
 * shares a turn with something else has a lane to itself. Within a lane, an earlier kind gets room
 * before a later one.
 * @type {{ kind: MarkKind, sign: string, key: string, lane: string, name: string }[]}
 */
export const MARK_KINDS = [
  { kind: "fault", sign: "!", key: "f", lane: "fault", name: "fault" },
  { kind: "change", sign: "≠", key: "c", lane: "change", name: "changed decision" },
  { kind: "outcome", sign: "Δ", key: "o", lane: "outcome", name: "changed outcome" },
  { kind: "bookmark", sign: "¶", key: "b", lane: "bookmark", name: "bookmark" },
  { kind: "victory", sign: "★", key: "v", lane: "story", name: "victory" },
  { kind: "level", sign: "»", key: "l", lane: "story", name: "level" },
  { kind: "encounter", sign: "?", key: "n", lane: "story", name: "encounter" },
  { kind: "console", sign: ">", key: "`", lane: "story", name: "console command" },
  { kind: "death", sign: "†", key: "d", lane: "story", name: "death" },
];
/** A marker is left out if it is fewer pixels than this from one that is already in its lane. */
const MIN_MARKER_SPACING = 16;

/**
 * Whether a mark is the player's death or victory.
 * @param {Mark} mark
 */
export function endsRun({ kind, actor }) {
  return (kind === "death" || kind === "victory") && actor === PLAYER_ID;
}

/**
 * Adds the lanes, and lays them out again whenever their width changes.
 * @param {Overview} overview
 * @param {(mark: Mark) => void} onClick
 */
export function addMarkers({ marks, turns }, onClick) {
  /** @type {Map<string, { mark: Mark, sign: string }[]>} */
  const lanes = new Map();
  for (const { kind, sign, lane } of MARK_KINDS) {
    for (const mark of marks.filter((mark) => mark.kind === kind)) {
      const entries = lanes.get(lane) ?? [];
      lanes.set(lane, entries);
      // The end of the run is given room before anything else.
      if (endsRun(mark)) entries.unshift({ mark, sign });
      else entries.push({ mark, sign });
    }
  }

  const span = Math.max(turns[turns.length - 1] - turns[0], 1);
  for (const entries of lanes.values()) {
    const lane = makeElement("div", "lane");
    const layOut = () => {
      const minGap = MIN_MARKER_SPACING / lane.clientWidth;
      /** @type {number[]} */
      const taken = [];
      const markers = [];
      for (const { mark, sign } of entries) {
        const along = (turns[mark.at] - turns[0]) / span;
        if (taken.some((other) => Math.abs(other - along) < minGap)) continue;
        taken.push(along);
        const marker = makeElement("span", `marker ${mark.kind}`, sign);
        marker.classList.toggle("end", endsRun(mark));
        marker.title = `Turn ${turns[mark.at]}: ${mark.now?.join("") ?? mark.words}`;
        marker.onclick = () => onClick(mark);
        setVariable(marker, "along", along);
        markers.push(marker);
      }
      lane.replaceChildren(...markers);
    };
    byId("markers").append(lane);
    layOut();
    new ResizeObserver(layOut).observe(lane);
  }
}
