/** Sending a table's score to its tournament. What is unsent is stored, and tried until it arrives. */

/** @import {Keeper} from "./keeper.js" */
/** @import {Kept, Table} from "./types.js" */
import { Failure, fetchText } from "../dialogs.js";
import { byId, redraw, setAttribute } from "../dom.js";
import { every, listen } from "../lifetime.js";
import { allKept, readKept, writeKept } from "./kept.js";

const RETRY_EVERY = 3000;
const ASK_EVERY = 10_000;
const PATIENCE = 8000;
const FOR_GOOD = [400, 404];

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

/** Throws unless it has arrived. @param {string} key @param {NonNullable<Kept["report"]>} report */
async function post(key, { id, revision, score, address }) {
  const { text } = await fetchText(`${address}/report`, {
    method: "POST",
    body: JSON.stringify({ sheet: id, revision, score }),
    headers: { "Content-Type": "application/json" },
    signal: AbortSignal.timeout(PATIENCE),
  });
  const status = JSON.parse(text); // A hall's sign-in page may answer in the server's place.
  const kept = readKept(key);
  if (kept?.report?.id === id)
    writeKept(key, {
      ...kept,
      report: { ...kept.report, sent: Math.max(revision, kept.report.sent) },
    });
  return status;
}

/** Those of other matches, whose pages were closed without a signal. @param {string} [but] */
export function sendUnsent(but) {
  for (const { key, report } of allKept())
    if (key !== but && report && report.sent < report.revision) post(key, report).catch(() => {});
}

export class Reporter {
  #isBusy = false;
  #heard = 0;
  /** @type {Failure | null} */ #failure = null;

  /** @param {Keeper} keeper @param {Table} table */
  constructor(keeper, table) {
    this.keeper = keeper;
    this.table = table;
    this.key = keeper.given.key;
    keeper.addEventListener("change", () => this.#note());
    every(() => this.#send(), RETRY_EVERY);
    listen(window, "online", () => this.#send());
    this.#note();
    this.#send();
  }

  get isCutOff() {
    return this.#failure?.status === 0;
  }

  get isUnsent() {
    const report = readKept(this.key)?.report;
    return Boolean(report && report.sent < report.revision);
  }

  /** For a match whose result the organiser has taken away. */
  startAgain() {
    const { names, terms } = this.table;
    writeKept(this.key, null);
    this.keeper.begin(names, terms, true);
  }

  #note() {
    const kept = readKept(this.key);
    if (kept && this.keeper.isBegun) {
      const { address } = this.table;
      const { score } = this.keeper.now.match;
      const last = kept.report ?? { id: newId(), revision: 0, sent: 0, score: kept.sheet.start };
      const isNews = JSON.stringify(score) !== JSON.stringify(last.score);
      const report = isNews ? { ...last, score, revision: last.revision + 1 } : last;
      writeKept(this.key, { ...kept, report: { ...report, address } });
      if (isNews) this.keeper.isResultWithdrawn = false;
      if (isNews && this.#failure?.status) this.#failure = null;
      if (isNews) this.#send();
    }
    this.#draw();
  }

  async #send() {
    const report = readKept(this.key)?.report;
    const isDue = this.isUnsent || (!document.hidden && Date.now() - this.#heard > ASK_EVERY);
    if (this.#isBusy || !isDue || FOR_GOOD.includes(this.#failure?.status ?? 0)) return;
    this.#isBusy = true;
    try {
      const options = { signal: AbortSignal.timeout(PATIENCE) };
      const status = await (report && this.isUnsent
        ? post(this.key, report)
        : fetchText(`${this.table.address}/status`, options).then(({ text }) => JSON.parse(text)));
      [this.keeper.status, this.#heard, this.#failure] = [status, Date.now(), null];
    } catch (error) {
      this.#failure = error instanceof Failure ? error : new Failure();
    }
    this.#isBusy = false;
    const { status, now } = this.keeper;
    this.keeper.isResultWithdrawn = !this.#failure && !this.isUnsent && now.isOver && !status?.over;
    this.keeper.announce();
    if (!this.#failure) this.#send();
  }

  #draw() {
    const [state, text] = this.#standing();
    setAttribute(byId("sending"), "data-state", state);
    redraw(byId("sending"), text, () => [text]);
  }

  #standing() {
    const { status, now } = this.keeper;
    const failure = this.#failure;
    if (failure && FOR_GOOD.includes(failure.status)) return ["refused", failure.message];
    if (failure && now.isOver && this.isUnsent)
      return ["waiting", "No signal. Keep this page open, and the result will send itself."];
    if (failure && !status?.over)
      return ["waiting", "No signal. Carry on: the score is kept here."];
    if (this.isUnsent) return ["sending", now.isOver ? "Sending the result…" : ""];
    if (status?.disputed) return ["disputed", "The organiser has been asked to settle this."];
    return status?.over ? ["sent", "The result is in."] : ["ready", ""];
  }
}
