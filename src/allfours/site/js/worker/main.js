/** The worker: it runs `allfours.offline`, and carries messages between that and the page. */

/** @import {Bundles, FromWorker, ToWorker} from "../types.js" */
import { DownloadError, download, stored } from "./bundles.js";
import { read, write } from "./database.js";
import { startInterpreter } from "./interpreter.js";

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);
/** @type {BroadcastChannel | null} */
let otherTabs = null;
/** Python's App, once it has started. @type {any} */
let app = null;
/** @type {ToWorker[]} */
const early = [];

/**
 * Pyodide would wait for ever on a promise that fails with what it does not take for an error, such
 * as Chromium's QuotaExceededError. @param {unknown} cause @returns {never}
 */
function failPlainly(cause) {
  throw new Error(String(cause), { cause });
}

/** @param {Bundles} bundles @param {(packed: ArrayBuffer) => void} install */
function platform(bundles, install) {
  /** @type {Map<string, Promise<void>>} */
  const installing = new Map();
  return {
    /** @type {typeof read} */
    read: (...range) => read(...range).catch(failPlainly),
    /** @param {string} json */
    async write(json) {
      const written = await write(json).catch(failPlainly);
      if (written) otherTabs?.postMessage("wrote");
      return written;
    },
    /** @param {keyof Bundles} name */
    need(name) {
      if (!installing.has(name)) {
        const installed = download(bundles[name]).then(install).catch(failPlainly);
        installed.catch(() => installing.delete(name));
        installing.set(name, installed);
      }
      return installing.get(name);
    },
    has: (/** @type {keyof Bundles} */ name) => stored(bundles[name]).then(Boolean, () => false),
    send: (/** @type {number} */ id, /** @type {string} */ text) =>
      tell({ type: "send", id, text }),
    close: (/** @type {number} */ id, /** @type {number} */ code) =>
      tell({ type: "close", id, code }),
    warn: (/** @type {string} */ words) => tell({ type: "warn", words }),
  };
}

/** @param {Bundles} bundles @param {string} friendsUrl */
async function start(bundles, friendsUrl) {
  try {
    const { pyodide, install } = await startInterpreter(bundles, (share) =>
      tell({ type: "progress", share }),
    );
    app = pyodide.pyimport("allfours.offline.app").App(platform(bundles, install), friendsUrl);
  } catch (error) {
    console.warn(error);
    const words =
      error instanceof DownloadError
        ? "The game could not be fetched. Check your connection."
        : `The game could not start, perhaps because this browser is too old. (${String(error).trim().split("\n").at(-1)})`;
    return tell({ type: "failed", words });
  }
  tell({ type: "ready" });
  for (const message of early.splice(0)) handle(message);
}

/** @param {ToWorker} message */
async function handle(message) {
  if (message.type === "start") return start(message.bundles, message.friendsUrl);
  if (!app) return early.push(message);
  try {
    if (message.type === "request") {
      const { id, method, address, body, accept } = message;
      const reply = JSON.parse(await app.request(method, address, body, accept));
      tell({ type: "reply", id, reply });
    } else if (message.type === "connect") app.connect(message.id, message.address);
    else if (message.type === "receive") app.receive(message.id, message.text);
    else if (message.type === "disconnect") app.disconnect(message.id);
    else app.refresh();
  } catch (error) {
    crash(error);
  }
}

/** The App reports its own failures, so this one is the interpreter's. @param {unknown} error */
function crash(error) {
  console.error(error);
  tell({ type: "crashed" });
}

addEventListener("message", ({ data }) => handle(data));
addEventListener(
  "unhandledrejection",
  ({ reason }) => reason?.pyodide_fatal_error && crash(reason),
);
try {
  otherTabs = new BroadcastChannel("allfours");
  otherTabs.onmessage = () => app && handle({ type: "refresh" });
} catch {
  // Firefox refuses it along with storage, and then tabs share no games.
}
setInterval(() => tell({ type: "alive" }), 2000);

const name = `allfours worker ${Math.random()}`;
navigator.locks
  ?.request(name, () => new Promise(() => tell({ type: "locked", name })))
  .catch(() => {}); // Where storage is refused so are locks, and only silence tells of the end.
