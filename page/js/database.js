// Keeps the player's files in the browser's IndexedDB. The layout is stored data, so it must not change.
//
// A file is kept as pieces, so that a turn writes only itself. Each game has a folder, and an owner:
// the tab that opened it last, which alone may write there.

const DATABASE = "shiver";
/** Older runs stay in the database, but are not read as the page opens. */
const MAX_RUNS_READ = 30;

/** @typedef {{ path: string, offset: number, modified: number, bytes: Uint8Array }} Piece */

/** Another tab has taken the game. */
export class Displaced extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function completionOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    // Only `write` aborts one of its own accord.
    transaction.onabort = () => reject(transaction.error ?? new Displaced());
  });
}

/**
 * @param {string} path
 * @param {number} offset
 */
function piecesFrom(path, offset) {
  return IDBKeyRange.bound([path, offset], [path, Infinity]);
}

/** @param {Piece[]} pieces All of one file's, in order. */
function joinPieces(pieces) {
  const last = pieces[pieces.length - 1];
  const bytes = new Uint8Array(last.offset + last.bytes.length);
  for (const piece of pieces) {
    bytes.set(piece.bytes.subarray(0, bytes.length - piece.offset), piece.offset);
  }
  return { ...last, offset: 0, bytes };
}

export class Database {
  /** What this tab is known by, as an owner. */
  tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** Fails if the browser lets this page keep nothing. */
  static async open() {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("pieces", { keyPath: ["path", "offset"] });
      request.result.createObjectStore("owners");
    };
    return new Database(await resultOf(request));
  }

  /**
   * Takes `folders` from whichever tab had them.
   * @param {string[]} folders
   */
  claim(folders) {
    const transaction = this.#database.transaction("owners", "readwrite");
    for (const folder of folders) transaction.objectStore("owners").put(this.tab, folder);
    return completionOf(transaction);
  }

  /**
   * The files in `folder`, each as one piece. Those that were in several are kept as one from now on.
   * @param {string} folder
   */
  async read(folder) {
    const store = this.#database.transaction("pieces").objectStore("pieces");
    // "0" is the character after "/".
    const keys = await resultOf(
      store.getAllKeys(IDBKeyRange.bound([`${folder}/`], [`${folder}0`])),
    );
    const paths = [...new Set(keys.map((key) => /** @type {[string, number]} */ (key)[0]))];
    const runs = paths.filter((path) => path.endsWith(".journal"));
    runs.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const unread = new Set(runs.slice(0, -MAX_RUNS_READ));

    const wanted = paths.filter((path) => !unread.has(path));
    /** @type {Piece[][]} */
    const files = await Promise.all(
      wanted.map((path) => resultOf(store.getAll(piecesFrom(path, 0)))),
    );
    const whole = files.map(joinPieces);
    // This only makes the next opening quicker, so it does not matter if there is no room for it.
    this.write(whole.filter((_, n) => files[n].length > 1)).catch(() => {});
    return whole;
  }

  /**
   * Keeps all of `pieces` or none. Each replaces whatever its file had from its offset on.
   * @param {Piece[]} pieces
   */
  async write(pieces) {
    const transaction = this.#database.transaction(["owners", "pieces"], "readwrite");
    for (const folder of new Set(pieces.map((piece) => piece.path.split("/")[0]))) {
      const owner = transaction.objectStore("owners").get(folder);
      owner.onsuccess = () => {
        if (owner.result !== this.tab) transaction.abort();
      };
    }
    try {
      for (const piece of pieces) {
        transaction.objectStore("pieces").delete(piecesFrom(piece.path, piece.offset));
        transaction.objectStore("pieces").put(piece);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await completionOf(transaction);
  }
}
