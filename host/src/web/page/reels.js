// Reads the packets that `export.rs` wrote into the page.

/** @import { Decision, Line, Look, Programme, Rect, Still } from "./types.js" */

/** @typedef {[length: number, ...changes: unknown[]]} Patch */

/**
 * @typedef {object} Reel
 * @property {Look[]} looks
 * @property {Line[]} earlier
 * @property {({ classes: string, view: Rect, log: Line[], decisions: Decision[] }
 *   & Record<(typeof PATCHED)[number], Patch>)[]} stills
 */

const PATCHED = /** @type {const} */ (["all", "seen", "sidebar", "actors"]);
const EARLIER_LINES = 40;

/** @param {string} packet */
function unpack(packet) {
  const bytes = Uint8Array.from(atob(packet), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(stream).json();
}

/**
 * @param {unknown[]} list
 * @param {Patch} patch
 */
function applyPatch(list, patch) {
  list.length = patch[0];
  for (let n = 1, at = 0; n < patch.length; n += 2, at += 1) {
    at += Number(patch[n]);
    list[at] = patch[n + 1];
  }
}

/**
 * The programme, and a way to get any still. Only one reel is kept unpacked.
 * @param {string} text
 */
export async function openReels(text) {
  const [first, ...packets] = text.split("\n");
  /** @type {Programme} */
  const programme = await unpack(first);
  /** @type {{ number: number, reel: Promise<Reel> } | null} */
  let open = null;

  /**
   * @param {number} at
   * @returns {Promise<Still>}
   */
  async function stillAt(at) {
    const number = Math.floor(at / programme.reelLength);
    if (open?.number !== number) open = { number, reel: unpack(packets[number]) };
    const { looks, earlier, stills } = await open.reel;
    const [lists, last] = [
      { all: [], seen: [], sidebar: [], actors: [] },
      at % programme.reelLength,
    ];
    for (const still of stills.slice(0, last + 1)) {
      for (const name of PATCHED) applyPatch(lists[name], still[name]);
    }
    const before = earlier.concat(stills.slice(0, last).flatMap((still) => still.log));
    return { ...stills[last], ...lists, looks, earlier: before.slice(-EARLIER_LINES) };
  }

  return { programme, stillAt };
}
