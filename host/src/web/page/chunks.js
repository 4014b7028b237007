// Reads the packets that `export.rs` and `chunk.rs` wrote into the page.

/** @import { CellAppearance, Line, Overview, Still } from "./types.js" */

/**
 * A list's new length and then, for each entry that changes, how many entries are skipped before it
 * and its new value.
 * @typedef {[length: number, ...changes: unknown[]]} Patch
 */

/**
 * @typedef {object} Chunk
 * @property {CellAppearance[]} looks
 * @property {Line[]} earlier
 * @property {(Pick<Still, "classes" | "view" | "log" | "decisions" | "results" | "encounter">
 *   & Record<(typeof PATCHED_LISTS)[number], Patch>)[]} stills
 */

const PATCHED_LISTS = /** @type {const} */ (["all", "seen", "sidebar", "actors"]);
const MAX_EARLIER_LINES = 40;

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
  let index = 0;
  for (let n = 1; n < patch.length; n += 2) {
    index += Number(patch[n]);
    list[index] = patch[n + 1];
    index += 1;
  }
}

/**
 * Returns the overview, and a function that gets any scene. Only one chunk is kept unpacked.
 * @param {string} text
 */
export async function openChunks(text) {
  const [first, ...packets] = text.split("\n");
  /** @type {Overview} */
  const overview = await unpack(first);
  /** @type {{ number: number, chunk: Promise<Chunk> } | null} */
  let unpacked = null;

  /**
   * @param {number} at
   * @returns {Promise<Still>}
   */
  async function stillAt(at) {
    const number = Math.floor(at / overview.reelLength);
    if (unpacked?.number !== number) unpacked = { number, chunk: unpack(packets[number]) };
    const { looks, earlier, stills } = await unpacked.chunk;
    const lists = { all: [], seen: [], sidebar: [], actors: [] };
    const last = at % overview.reelLength;
    for (const still of stills.slice(0, last + 1)) {
      for (const name of PATCHED_LISTS) applyPatch(lists[name], still[name]);
    }
    const before = earlier.concat(stills.slice(0, last).flatMap((still) => still.log));
    return { ...stills[last], ...lists, looks, earlier: before.slice(-MAX_EARLIER_LINES) };
  }

  return { overview, stillAt };
}
