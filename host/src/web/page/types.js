// The shapes of what the host sends, and is sent, as `scene_json.rs`, `input.rs`, `export.rs` and
// `chunk.rs` define them.

/** @typedef {[x: number, y: number]} Pos */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */

/**
 * @typedef {{ key: string } | { shift: string } | { wheel: string } | { entry: number }
 *   | { click: Pos } | { hover: Pos | null }
 *   | { size: { columns: number, rows: number, tiles: Pos } }} BrowserInput
 */

/**
 * How a cell is drawn. The ink is the glyph's colour, and the paper is the colour behind it.
 * @typedef {[glyph: string | null, classes: string, ink: string | null, paper: string | null,
 *   health: number | null]} CellAppearance
 */

/** @typedef {{ text: string, classes?: string, ink?: string, input?: BrowserInput }[]} Line */

/** @typedef {{ name: string, area: Rect, lines: Line[] }} Region */

/**
 * One scene of the game.
 * @typedef {object} Frame
 * @property {number} heard How many of this page's inputs have gone into it.
 * @property {boolean} mouse
 * @property {number | null} turn
 * @property {string} classes
 * @property {Rect} view
 * @property {number[]} cells For each cell of `view`, an index into `looks`.
 * @property {CellAppearance[]} looks
 * @property {Region[]} texts
 * @property {Region | null} panel
 */

/** @typedef {{ frame: Frame } | { themes: string[] }} ServerMessage */

/**
 * Something that a replay's timeline points out.
 * @typedef {object} Mark
 * @property {number} at The index of its turn.
 * @property {"fault" | "change" | "death" | "victory" | "level" | "bookmark"} kind
 * @property {number | null} actor
 * @property {string} words
 * @property {string} [was]
 * @property {string} [now]
 */

/**
 * What a replay says of the whole run.
 * @typedef {object} Overview
 * @property {string} game
 * @property {string} seed
 * @property {string[]} notes
 * @property {string[]} themes
 * @property {number} firstTurn
 * @property {number} length How many turns there are.
 * @property {number} reelLength How many turns each chunk holds.
 * @property {number} start The index of the turn to open at.
 * @property {Mark[]} marks
 */

/**
 * @typedef {[id: number, name: string, pos: Pos, health: [now: number, most: number],
 *   statuses: string[], thought: string, marks: Pos[]]} ActorRow
 */

/** @typedef {[actor: number, by: string, words: string]} Decision */

/**
 * One turn of a replay.
 * @typedef {object} Still
 * @property {string} classes
 * @property {Rect} view
 * @property {CellAppearance[]} looks
 * @property {number[]} all The map with nothing hidden, as indexes into `looks`.
 * @property {(number | null)[]} seen The map as the player knew it: null where it is as in `all`.
 * @property {Line[]} sidebar
 * @property {ActorRow[]} actors
 * @property {Line[]} earlier The log before this turn.
 * @property {Line[]} log
 * @property {Decision[]} decisions
 */

export {};
