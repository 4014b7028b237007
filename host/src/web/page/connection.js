// The socket to the game. A key is sent once or not at all, so no turn can be played twice.

/** @import { BrowserInput, ServerMessage } from "./types.js" */

/** @typedef {"playing" | "lost" | "displaced" | "finished"} ConnectionState */

/**
 * The codes with which the server closes a socket for good, as in `connection.rs`.
 * @type {Record<number, ConnectionState | undefined>}
 */
const FINAL_STATES = { 4000: "displaced", 4001: "finished" };
const RETRY_MS = 500;

export class Connection {
  /** How many inputs this socket has carried. */
  sent = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #onMessage;
  #onStateChange;

  /**
   * @param {(message: ServerMessage) => void} onMessage
   * @param {(state: ConnectionState) => void} onStateChange
   */
  constructor(onMessage, onStateChange) {
    this.#onMessage = onMessage;
    this.#onStateChange = onStateChange;
  }

  /** Takes the game, from another tab if one has it. */
  open() {
    if (this.#socket) return;
    const [, token] = location.pathname.split("/");
    const socket = new WebSocket(`ws://${location.host}/${token}/socket`);
    this.#socket = socket;
    socket.onopen = () => {
      this.sent = 0;
      this.#onStateChange("playing");
    };
    socket.onmessage = ({ data }) => this.#onMessage(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#socket = null;
      const state = FINAL_STATES[code] ?? "lost";
      this.#onStateChange(state);
      if (state === "lost") setTimeout(() => this.open(), RETRY_MS);
    };
  }

  /** @param {BrowserInput} input */
  send(input) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(input));
    this.sent += 1;
  }
}
