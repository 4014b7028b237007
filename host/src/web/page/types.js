// The shapes of what the host sends, as `frame.rs`, `input.rs` and `export.rs` write them.

/** @typedef {[x: number, y: number]} Pos */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */

/**
 * @typedef {{ key: string } | { shift: string } | { wheel: string } | { entry: number }
 *   | { click: Pos } | { hover: Pos | null }
 *   | { size: { columns: number, rows: number, tiles: Pos } }} Input
 */

/**
 * @typedef {[glyph: string | null, classes: string, ink: string | null, paper: string | null,
 *   health: number | null]} Look
 */

/** @typedef {{ text: string, classes?: string, ink?: string, input?: Input }[]} Line */

/** @typedef {{ name: string, area: Rect, lines: Line[] }} Region */

/**
 * @typedef {object} Frame
 * @property {number} heard How many of this page's inputs have gone into it.
 * @property {boolean} mouse
 * @property {number | null} turn
 * @property {string} classes
 * @property {Rect} view
 * @property {number[]} cells
 * @property {Look[]} looks
 * @property {Region[]} texts
 * @property {Region | null} panel
 */

/** @typedef {{ frame: Frame } | { themes: string[] }} Output */

/**
 * @typedef {object} Mark
 * @property {number} at The number of its still.
 * @property {"fault" | "change" | "death" | "victory" | "level" | "bookmark"} kind
 * @property {number | null} actor
 * @property {string} words
 * @property {string} [was]
 * @property {string} [now]
 */

/**
 * @typedef {object} Programme
 * @property {string} game
 * @property {string} seed
 * @property {string[]} notes
 * @property {string[]} themes
 * @property {number} firstTurn
 * @property {number} length How many stills there are, one for each turn.
 * @property {number} reelLength
 * @property {number} start
 * @property {Mark[]} marks
 */

/**
 * @typedef {[id: number, name: string, pos: Pos, health: [now: number, most: number],
 *   statuses: string[], thought: string, marks: Pos[]]} Figure
 */

/** @typedef {[actor: number, by: string, words: string]} Decision */

/**
 * @typedef {object} Still
 * @property {string} classes
 * @property {Rect} view
 * @property {Look[]} looks
 * @property {number[]} all
 * @property {(number | null)[]} seen Null where it is as in `all`.
 * @property {Line[]} sidebar
 * @property {Figure[]} actors
 * @property {Line[]} earlier The log before this turn.
 * @property {Line[]} log
 * @property {Decision[]} decisions
 */

export {};
