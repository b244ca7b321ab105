/** @import { ClientMessage, GameMessage, ServerMessage } from "#protocol" */
import { API } from "./api.js";

/** @typedef {ServerMessage | GameMessage} Heard */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** A frozen host or a dead network closes nothing, so a house that is this late counts as lost. */
const SILENCE_MS = 10_000;
/** How long a socket has, when the device wakes, to show that it outlived the sleep. */
const PROBE_MS = 1000;
const ANSWERED_AT_ONCE = ["hello", "sit", "bet", "away", "play", "move"];

/**
 * @typedef {object} Listener
 * @property {() => string | null} token asked for at each attempt
 * @property {(message: Heard) => void} received
 * @property {(reason: string) => void} lost `reason` is the house's, or ""
 */

/** A table's websocket, which comes back by itself until it is closed. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #answerDue = 0;
  #newsDue = 0;
  #probeDue = 0;
  #greeted = false;
  #waking = new AbortController();
  #url;
  #listener;

  /** @param {string} tableId @param {Listener} listener */
  constructor(tableId, listener) {
    const origin = location.origin.replace(/^http/, "ws");
    this.#url = `${origin}${API}/tables/${encodeURIComponent(tableId)}/ws`;
    this.#listener = listener;
  }

  open() {
    this.#hangUp();
    this.#listenForWaking();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#awaitAnswer();
    socket.onopen = () => this.send({ type: "hello", token: this.#listener.token() });
    socket.onmessage = ({ data }) => {
      this.#stopAwaitingAnswer();
      for (const message of /** @type {Heard[]} */ (JSON.parse(data))) {
        if (this.#socket === socket) this.#receive(message);
      }
    };
    socket.onclose = () => this.tryAgain();
  }

  tryAgain(reason = "") {
    this.#hangUp();
    // The jitter keeps a restarted house from meeting all its clients at once.
    this.#retry = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#listener.lost(reason);
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (ANSWERED_AT_ONCE.includes(message.type)) this.#awaitAnswer();
  }

  /** @param {number | null} time when the table's clock runs out, by `performance.now()` */
  expectNewsBy(time) {
    clearTimeout(this.#newsDue);
    if (time === null || !this.#socket) return;
    const left = Math.max(time - performance.now(), 0);
    this.#newsDue = setTimeout(() => this.#giveUp(), left + SILENCE_MS);
  }

  close() {
    this.#waking.abort();
    this.#hangUp();
  }

  /** @param {Heard} message */
  #receive(message) {
    if (message.type === "snapshot") {
      this.#retryMs = FIRST_RETRY_MS;
      this.#greeted = true;
    }
    if (message.type === "pong") {
      clearTimeout(this.#probeDue);
      this.#probeDue = 0;
    } else this.#listener.received(message);
  }

  #listenForWaking() {
    this.#waking.abort();
    this.#waking = new AbortController();
    const { signal } = this.#waking;
    const wake = () => this.#wake();
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    // A page's first load shows it too, while its first socket is still opening.
    addEventListener("pageshow", ({ persisted }) => (persisted || this.#greeted) && wake(), {
      signal,
    });
    addEventListener("online", wake, { signal });
  }

  /** A socket that died during a sleep may still look open, so it is asked for a sign of life. */
  #wake() {
    if (this.#probeDue) return;
    if (!this.#greeted || this.#socket?.readyState !== WebSocket.OPEN) return this.#startOver();
    this.send({ type: "ping" });
    this.#probeDue = setTimeout(() => this.#startOver(), PROBE_MS);
  }

  #startOver() {
    const wasLive = this.#greeted;
    this.#retryMs = FIRST_RETRY_MS;
    this.#socket?.close();
    this.open();
    if (wasLive) this.#listener.lost("");
  }

  #hangUp() {
    clearTimeout(this.#probeDue);
    this.#probeDue = 0;
    this.#greeted = false;
    clearTimeout(this.#retry);
    clearTimeout(this.#newsDue);
    this.#stopAwaitingAnswer();
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onmessage = socket.onclose = null;
    // Closing during the handshake is reported as an error.
    socket.onopen = () => socket.close();
    if (socket.readyState === WebSocket.OPEN) socket.close();
  }

  #awaitAnswer() {
    this.#answerDue ||= setTimeout(() => this.#giveUp(), SILENCE_MS);
  }

  #stopAwaitingAnswer() {
    clearTimeout(this.#answerDue);
    this.#answerDue = 0;
  }

  #giveUp() {
    // Browsers shake hands with a host one socket at a time, so a stuck one would block the next.
    this.#socket?.close();
    this.tryAgain();
  }
}
