/** @import { ClientMessage, ServerFrame, ServerMessage } from "#protocol" */
import { API } from "./api.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {() => string | null} token asked for at each attempt
 * @property {(message: ServerMessage) => void} received
 * @property {() => void} lost
 */

/** A table's websocket, which comes back by itself until it is closed. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #url;
  #listener;

  /** @param {string} tableId @param {Listener} listener */
  constructor(tableId, listener) {
    const origin = location.origin.replace(/^http/, "ws");
    this.#url = `${origin}${API}/tables/${encodeURIComponent(tableId)}/ws`;
    this.#listener = listener;
  }

  open() {
    this.close();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => this.send({ type: "hello", token: this.#listener.token() });
    socket.onmessage = ({ data }) => {
      for (const message of /** @type {ServerFrame} */ (JSON.parse(data))) {
        if (message.type === "snapshot") this.#retryMs = FIRST_RETRY_MS;
        if (this.#socket === socket) this.#listener.received(message);
      }
    };
    socket.onclose = () => this.tryAgain();
  }

  tryAgain() {
    this.close();
    // The jitter keeps a restarted house from meeting all its clients at once.
    this.#retry = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#listener.lost();
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#retry);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onmessage = socket.onclose = null;
    // Closing during the handshake is reported as an error.
    socket.onopen = () => socket.close();
    if (socket.readyState === WebSocket.OPEN) socket.close();
  }
}
