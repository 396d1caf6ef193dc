/** Under a game's result: accuracy, any change of rating, the match, what to do next and the deal's check. */

/** @import {Game, Update} from "allfours.present.table.messages" */
/** @import {Judging} from "allfours.present.coach.messages" */
/** @import {Notices} from "../../shared/js/notices.js" */
import { accuracyLine } from "../../coach/js/accuracy.js";
import { ask } from "../../coach/js/asking.js";
import { verdict } from "../../fair_deal/js/fair-deal.js";
import { findAnother } from "../../lobby/js/strangers.js";
import { fetchFragment } from "../../shared/js/dialogs.js";
import { button, el, fill, inline, linkButton, redraw } from "../../shared/js/dom.js";
import { drawMatch } from "./people.js";

const POST = { method: "POST" };

export class ResultFooter {
  #rating = el("div", { class: "rating-line", role: "status", hidden: true });
  accuracy = el("div", { class: "accuracy-line", role: "status" });
  #match = el("div");
  #actions = inline();
  #verdict = el("div");
  root = el("div", {}, this.#rating, this.#match, this.#actions, this.#verdict);
  #ratingAskedFor = "";
  #judging = "";

  /** @param {Notices} notices @param {() => void} start @param {() => void} toSeats */
  constructor(notices, start, toSeats) {
    this.notices = notices;
    this.start = start;
    this.toSeats = toSeats;
  }

  /** @param {Update} update @param {Game} game */
  async draw({ info, scene }, game) {
    const { permissions: may, closed, tournament } = info;
    const played = scene?.you !== null;
    const again = info.mayHost && !closed && (!may.guests || info.commitment !== null);
    const open = may.guests && may.rematch && !closed;
    this.#drawRating(game, played);
    this.#drawAccuracy(game.id, played);
    drawMatch(this.#match, info);
    redraw(this.#actions, [game.id, again, info.again, closed], () => [
      info.strangers && findAnother(info.strangers.lobby),
      again && button(info.again, this.start, "gold", { id: "again" }),
      open && !again && el("small", { class: "waiting" }, "The host starts the next game."),
      open && button("Seats", this.toSeats, "", { id: "to-seats" }),
      !open && tournament && linkButton("Next match", tournament, "gold"),
      played && linkButton("Review", `/games/${game.id}/review`),
      played && linkButton("Replay", `/games/${game.id}`),
    ]);
    const checked = played ? await verdict(game, scene?.seats.length ?? 0) : null;
    redraw(this.#verdict, game.id, () => [checked]);
    // A rematch may sweep the result away, but not the news that its deal was false.
    const fault = checked?.querySelector(".problem")?.textContent;
    if (fault) this.notices.set("false-deal", `${fault}.`);
  }

  /** The next game must not wait for the coach. Where you stand goes over whatever is left. */
  stopJudging() {
    this.#judging = "";
  }

  /** @param {string} id @param {boolean} played */
  async #drawAccuracy(id, played) {
    this.accuracy.hidden = !played;
    if (this.#judging === id || !played) return;
    this.#judging = id;
    fill(this.accuracy, el("small", {}, "Working out your accuracy…"));
    try {
      while (this.#judging === id) {
        /** @type {Judging} */
        const { done, accuracy, worst } = await ask({ set() {} }, `/games/${id}/judge`, POST);
        if (done < 1 || this.#judging !== id) continue;
        const toWorst = worst && linkButton("Worst choice", worst, "small");
        return fill(this.accuracy, accuracyLine(accuracy, toWorst));
      }
    } catch {
      if (this.#judging !== id) return;
      this.stopJudging();
      const again = button("Show my accuracy", () => this.#drawAccuracy(id, played), "small");
      fill(this.accuracy, again);
    }
  }

  /** Each game is asked about once, or again if that failed. @param {Game} game @param {boolean} played */
  async #drawRating({ id, rated }, played) {
    if (this.#ratingAskedFor === id) return;
    this.#ratingAskedFor = id;
    fill(this.#rating);
    this.#rating.hidden = !(played && rated);
    if (this.#rating.hidden) return;
    const { ok, nodes } = await fetchFragment(`/games/${id}/rating`);
    if (this.#ratingAskedFor !== id) return;
    if (ok) fill(this.#rating, ...nodes);
    else this.#ratingAskedFor = "";
  }
}
