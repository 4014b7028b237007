// The page's link to a game that runs in its own worker. It takes the place of the socket to a server.
//
// What a turn wrote is in the database before that turn is drawn, so closing the tab loses none.

/** @import { BrowserInput, ServerMessage } from "../../host/src/web/page/types.js" */
/** @import { Piece } from "./database.js" */
/** @import { Answer } from "./worker.js" */
import { byId, makeElement } from "../../host/src/web/page/dom.js";
import { Database, Displaced } from "./database.js";
import { downloadFile, makeFileInput, showDialog } from "./dialogs.js";

/** The largest file that is read as a save. */
const MAX_SAVE_BYTES = 256 << 20;

/** @param {string} id */
function embedded(id) {
  return byId(id).textContent ?? "";
}

/** @param {string} id */
function embeddedText(id) {
  return new TextDecoder().decode(Uint8Array.from(atob(embedded(id)), (c) => c.charCodeAt(0)));
}

function startWorker() {
  const url = URL.createObjectURL(new Blob([embeddedText("worker")], { type: "text/javascript" }));
  const { trustedTypes } = /** @type {any} */ (window);
  const policy = trustedTypes?.createPolicy("worker", { createScriptURL: () => url });
  return new Worker(policy?.createScriptURL("") ?? url);
}

/** The seed that the address asks for. It is taken off, so that reloading goes on with the run. */
function takeSeed() {
  const seed = new URLSearchParams(location.hash.slice(1)).get("seed");
  if (seed !== null) history.replaceState(null, "", location.pathname + location.search);
  return seed;
}

export class Connection {
  /** How many inputs it has carried. */
  sent = 0;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Database | null} */
  #database = null;
  /** @type {Piece[]} What the database has yet to take. */
  #unsaved = [];
  /** Whether the player has been told that the latest turns are not being kept. */
  #hasWarned = false;
  /** Each of the worker's messages waits for the one before it to be saved. */
  #queue = Promise.resolve();
  #button = makeElement("button", "", "Saves");
  #fileInput = makeFileInput((file) => this.#load(file));
  #onMessage;
  #onStateChange;

  /**
   * @param {(message: ServerMessage) => void} onMessage
   * @param {(state: "playing") => void} onStateChange
   */
  constructor(onMessage, onStateChange) {
    this.#onMessage = onMessage;
    this.#onStateChange = onStateChange;
  }

  async open() {
    /** @type {{ title: string, folders: string[] }} */
    const { title, folders } = JSON.parse(embeddedText("about"));
    document.title = title;
    this.#button.onclick = () => this.#offerFiles();
    byId("tools").append(this.#button, this.#fileInput);
    addEventListener("hashchange", () => {
      if (location.hash.includes("seed=")) location.reload();
    });
    addEventListener("beforeunload", (event) => {
      if (this.#hasWarned && this.#worker) event.preventDefault();
    });

    const worker = startWorker();
    const files = await this.#readFiles(folders);
    worker.onmessage = ({ data }) => (this.#queue = this.#queue.then(() => this.#receive(data)));
    worker.onerror = ({ message }) =>
      this.#fail(message ?? "This browser would not start the game.");
    worker.postMessage({
      engine: embedded("engine"),
      bundle: embedded("bundle"),
      files,
      seed: takeSeed(),
    });
    this.#worker = worker;
    this.#onStateChange("playing");
  }

  /** @param {BrowserInput} input */
  send(input) {
    if (!this.#worker) return;
    this.#worker.postMessage({ request: { input } });
    this.sent += 1;
  }

  /**
   * Takes the games from any other tab, and reads what the browser has kept of them.
   * @param {string[]} folders
   */
  async #readFiles(folders) {
    try {
      const database = await Database.open();
      // If there is no room even for this, what has been kept can still be read and downloaded.
      await database.claim(folders).catch((error) => this.#warnOfFailedSave(error));
      const files = await Promise.all(folders.map((folder) => database.read(folder)));
      this.#database = database;

      const channel = new BroadcastChannel("shiver");
      channel.postMessage(folders);
      channel.onmessage = ({ data }) => {
        if (folders.some((folder) => data.includes(folder))) this.#giveWay();
      };
      return files.flat();
    } catch {
      this.#warn(
        "This browser does not let the page keep anything, as in some private windows. " +
          "You can play, but download your save before you close the tab.",
        { "Play anyway": () => {} },
      );
      return [];
    }
  }

  /** @param {Answer[]} answers */
  async #receive(answers) {
    const messages = [];
    for (const { json, bytes } of answers) {
      const message = JSON.parse(json);
      if ("write" in message) this.#unsaved.push({ ...message.write, modified: Date.now(), bytes });
      else messages.push({ message, bytes });
    }
    await this.#save();
    for (const { message, bytes } of messages) {
      if (!this.#worker) return;
      if ("download" in message) downloadFile(message.download, bytes);
      else if ("failed" in message) this.#fail(message.failed);
      else if ("refused" in message)
        showDialog(`That cannot be done: ${message.refused}.`, { Close: () => {} });
      else if ("exited" in message) this.#offerFiles();
      else this.#onMessage(message);
    }
  }

  /** What cannot be saved now is tried again with the next turn. */
  async #save() {
    if (!this.#database) this.#unsaved = [];
    if (!this.#database || this.#unsaved.length === 0) return;
    try {
      await this.#database.write(this.#unsaved);
      this.#unsaved = [];
      this.#hasWarned = false;
      this.#button.textContent = "Saves";
    } catch (error) {
      if (error instanceof Displaced) this.#giveWay();
      else this.#warnOfFailedSave(error);
    }
  }

  /** @param {unknown} error */
  #warnOfFailedSave(error) {
    const isFull = error instanceof Error && error.name === "QuotaExceededError";
    const why = isFull
      ? "The browser's storage for this page is full"
      : `The browser refused (${error})`;
    this.#warn(
      `${why}, so your latest turns are not saved. They will be as soon as that is possible. ` +
        "Until then, download your save before you close the tab.",
      { "Download the save": () => this.#download(), "Play on": () => {} },
    );
  }

  /**
   * @param {string} text
   * @param {import("./dialogs.js").Choices} choices
   */
  #warn(text, choices) {
    if (!this.#hasWarned) showDialog(text, choices);
    this.#hasWarned = true;
    this.#button.textContent = "Not saved";
  }

  #offerFiles() {
    const state = this.#hasWarned
      ? "This browser is not keeping your latest turns."
      : "This browser keeps every turn, so you can close the tab at any time.";
    showDialog(`${state} A save is a file that Shiver can open anywhere.`, {
      "Back to the game": () => {},
      "Download the save": () => this.#download(),
      "Load a save": () => this.#fileInput.click(),
    });
  }

  #download() {
    this.#worker?.postMessage({ request: { download: null } });
  }

  /** @param {File} file */
  async #load(file) {
    if (file.size > MAX_SAVE_BYTES) {
      showDialog(`${file.name} is over the limit of 256 MiB for a save.`, { Close: () => {} });
      return;
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.#worker?.postMessage({ request: { load: file.name }, bytes });
  }

  #giveWay() {
    // The other tab cannot have what was never saved, so this one must stay able to hand that over.
    if (this.#hasWarned) {
      this.#database = null;
      showDialog(
        "The game is now open in another tab too, which lacks the turns that were not saved.",
        {
          "Download the save": () => this.#download(),
        },
      );
      return;
    }
    this.#stop("The game is now being played in another tab.", "Play here");
  }

  /** @param {string} why */
  #fail(why) {
    const kept = this.#hasWarned ? "" : "\n\nEvery turn that you have seen is saved.";
    this.#stop(`The game cannot go on.\n\n${why}${kept}`, "Open it again");
  }

  /**
   * @param {string} text
   * @param {string} label
   */
  #stop(text, label) {
    this.#worker?.terminate();
    this.#worker = null;
    showDialog(text, { [label]: () => location.reload() }, false);
  }
}
