/** The socket to a table. It comes back by itself, and the server then sends everything again. */

/** @import {Problem, Update} from "./types.js" */

const GONE = 4404;
const PING_EVERY = 15_000;
const PATIENCE = 5_000;

/**
 * An object is merged in by key or place, and anything else replaces. Neither is altered.
 * @param {any} whole @param {any} change @returns {any}
 */
function merged(whole, change) {
  if (whole === null || change?.constructor !== Object) return change;
  const next = Array.isArray(whole) ? [...whole] : { ...whole };
  for (const [key, value] of Object.entries(change)) next[key] = merged(whole[key] ?? null, value);
  return next;
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #gone = false;

  /**
   * @param {string} table
   * @param {{update(update: Update, fresh: boolean): void, problem(problem: Problem): void,
   *   lost(): void}} listener `fresh` marks the first update of a connection.
   */
  constructor(table, listener) {
    this.url = `${location.origin.replace(/^http/, "ws")}/t/${table}/socket`;
    this.listener = listener;
    this.#connect();
    setInterval(() => this.#socket && this.send({ type: "ping" }), PING_EVERY);
    // A phone that has slept may hold a socket that is dead without knowing it.
    const wake = () => {
      if (document.hidden || this.#gone) return;
      if (this.#socket) this.send({ type: "ping" });
      else this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
  }

  /** @param {{type: string}} command @returns {boolean} Whether it went. */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    // Not every command is answered, but a ping is, so silence means that the line is dead.
    if (command.type === "ping" || command.type === "play") this.#expectWord();
    return true;
  }

  #expectWord() {
    this.#silence ||= setTimeout(() => this.#drop(), PATIENCE);
  }

  #heardWord() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(this.url);
    /** @type {Update | null} */ let latest = null;
    this.#socket = socket;
    this.#expectWord();
    socket.onmessage = ({ data }) => {
      this.#heardWord();
      const message = JSON.parse(data);
      if (message.type === "problem") this.listener.problem(message);
      if (message.type !== "table" && message.type !== "change") return;
      const fresh = latest === null;
      latest = message.type === "table" ? message : merged(latest, message);
      this.#failures = 0;
      // The page marks the scenes that it is given, and later changes must not carry that on.
      this.listener.update(structuredClone(/** @type {Update} */ (latest)), fresh);
    };
    socket.onclose = ({ code }) => {
      this.#gone = code === GONE;
      this.#drop();
    };
  }

  #drop() {
    this.#heardWord();
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
    if (this.#gone) return;
    this.listener.lost();
    const wait = Math.min(250 * 2 ** this.#failures++, 3000) * (0.7 + Math.random() * 0.6);
    this.#retry = setTimeout(() => this.#connect(), wait);
  }
}
