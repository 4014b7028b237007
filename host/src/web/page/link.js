// The socket to the game. A key is sent once or not at all, so no turn can be played twice.

/** @import { Input, Output } from "./types.js" */

/** @typedef {"playing" | "lost" | "displaced" | "finished"} Standing */

/**
 * The codes with which the server closes a socket for good, as in `server.rs`.
 * @type {Record<number, Standing | undefined>}
 */
const ENDINGS = { 4000: "displaced", 4001: "finished" };
const RETRY_MS = 500;

export class Link {
  /** How many inputs this socket has carried. */
  sent = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #onOutput;
  #onStanding;

  /**
   * @param {(output: Output) => void} onOutput
   * @param {(standing: Standing) => void} onStanding
   */
  constructor(onOutput, onStanding) {
    this.#onOutput = onOutput;
    this.#onStanding = onStanding;
  }

  /** Takes the game, from another tab if one has it. */
  open() {
    if (this.#socket) return;
    const [, token] = location.pathname.split("/");
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/${token}/socket`));
    socket.onopen = () => {
      this.sent = 0;
      this.#onStanding("playing");
    };
    socket.onmessage = ({ data }) => this.#onOutput(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#socket = null;
      const standing = ENDINGS[code] ?? "lost";
      this.#onStanding(standing);
      if (standing === "lost") setTimeout(() => this.open(), RETRY_MS);
    };
  }

  /** @param {Input} input */
  send(input) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(input));
    this.sent += 1;
  }
}
