// The shapes of what the host sends, and is sent, as `scene_json.rs`, `input.rs`, `export.rs`,
// `marks.rs` and `chunk.rs` define them.

/** @typedef {[x: number, y: number]} Pos */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */

/**
 * The room that the page has, in characters and in tiles.
 * @typedef {{ columns: number, rows: number, tiles: Pos,
 *   touch?: { sidebar: number, log: [columns: number, rows: number] } }} PageSize
 */

/**
 * @typedef {{ key: string } | { shift: string } | { wheel: string } | { entry: number }
 *   | { click: Pos } | { hover: Pos | null } | { command: string } | { run: string }
 *   | { text: string } | { paste: string } | { size: PageSize }} FirstInput
 */

/**
 * With `again`, it came of holding a key down, or of the second click of two.
 * @typedef {FirstInput | { again: FirstInput }} BrowserInput
 */

/**
 * @typedef {"map" | "view" | "cursor" | "title" | "menu" | "encounter" | "question" | "prompt"
 *   | "intro" | "history" | "text" | "end"} ScreenKind
 */

/**
 * How a cell is drawn. The ink is the glyph's colour, and the paper is the colour behind it.
 * @typedef {[glyph: string | null, classes: string, ink: string | null, paper: string | null,
 *   health: number | null]} CellAppearance
 */

/** @typedef {{ text: string, classes?: string, ink?: string, input?: FirstInput }[]} Line */

/** @typedef {{ name: string, area: Rect, lines: Line[] }} Region */

/**
 * One scene of the game.
 * @typedef {object} Frame
 * @property {number} heard How many of this page's inputs have gone into it.
 * @property {boolean} mouse
 * @property {string} controlLetters The letters that the game takes with Control.
 * @property {ScreenKind} screen
 * @property {string | null} typed What has been typed into the prompt, if one is open.
 * @property {number | null} turn
 * @property {string} classes
 * @property {Rect} view
 * @property {number[]} cells For each cell of `view`, an index into `looks`.
 * @property {CellAppearance[]} looks
 * @property {Region[]} texts
 * @property {Region | null} panel
 */

/** @typedef {{ frame: Frame } | { themes: string[] } | { failure: string }} ServerMessage */

/**
 * @typedef {"fault" | "change" | "outcome" | "bookmark" | "victory" | "level" | "encounter"
 *   | "console" | "death"} MarkKind
 */

/**
 * Something that a replay's timeline points out. `was` and `now` are texts in pieces, of which
 * every second one is not in the other text.
 * @typedef {object} Mark
 * @property {number} at The index of its scene.
 * @property {MarkKind} kind
 * @property {number | null} actor
 * @property {string} words
 * @property {string[]} [was]
 * @property {string[]} [now]
 */

/**
 * What a replay says of the whole run.
 * @typedef {object} Overview
 * @property {string} game
 * @property {string} seed
 * @property {string[]} notes
 * @property {string[]} themes
 * @property {number[]} turns The turn of each scene. It is repeated for a scene between two turns.
 * @property {number} reelLength How many scenes each chunk holds.
 * @property {number} start The index of the scene to open at.
 * @property {Mark[]} marks
 */

/**
 * @typedef {[id: number, name: string, pos: Pos, health: [now: number, most: number],
 *   statuses: string[], thought: string, marks: Pos[]]} ActorRow
 */

/** @typedef {[actor: number, by: string, words: string]} Decision */

/**
 * What came of a choice in an encounter, or of an encounter that offered none.
 * @typedef {{ name: string, choice: string | null, text: string, changes: string[] }} ChoiceResult
 */

/**
 * An encounter that waits for a choice, and the option that the player went on to choose.
 * @typedef {{ name: string, text: string,
 *   options: { text: string, unavailable: string | null, chosen: boolean }[] }} EncounterPage
 */

/**
 * One scene of a replay: the end of a turn, or a moment between two turns.
 * @typedef {object} Still
 * @property {string} classes
 * @property {Rect} view
 * @property {CellAppearance[]} looks
 * @property {number[]} all The map with nothing hidden, as indexes into `looks`.
 * @property {(number | null)[]} seen The map as the player knew it: null where it is as in `all`.
 * @property {Line[]} sidebar
 * @property {ActorRow[]} actors
 * @property {Line[]} earlier The log before this scene.
 * @property {Line[]} log
 * @property {Decision[]} decisions
 * @property {ChoiceResult[]} results
 * @property {EncounterPage | null} encounter
 */

export {};
